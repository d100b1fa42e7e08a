/* Emulated products against exact arithmetic: what the guard must pass, what it must refuse, and a
 * search for data that passes it and breaks the bound.
 *
 *     accuracy.test [CASES]    searches that many cases for each type and tier */
#include "tests/emulation/product.h"
#include "tests/support/backends.h"
#include "tests/support/job.h"

#include <anyblas_lapack.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ORDER = 24, DEPTH = 1024, USUAL_CASES = 300 };

static anyblas_context *ctx;
static uint64_t seed;
static int64_t cases = USUAL_CASES;

static int digits_of(anyblas_type type)
{
    return -ilogb(roundoff(type));
}

static int below(int64_t limit)
{
    return (int)(next_random(&seed) % (uint64_t)limit);
}

static double gaussian(void)
{
    const double radius = sqrt(-2 * log((1 - random_real(&seed)) / 2));
    return radius * cos(M_PI * random_real(&seed));
}

typedef enum {
    GAUSSIAN,
    POSITIVE,
    SCALED_LINES,
    SOME_TINY,
    SOME_ZERO_LINES,
    OPPOSED, /* the first that must be refused */
    HALF_ZEROS,
    TRIANGLE,
    PERMUTATION,
    DOMINANT,
    HUGE_LINE,
    TINY_LINE,
    SUBNORMAL_LINE,
    INFINITE,
    NOT_A_NUMBER,
    DATA_KINDS
} data_kind;

static double draw_real(const product *p, data_kind data, int side, int64_t line, int64_t e)
{
    const bool doubles = real_type(p->type) == ANYBLAS_F64, special = side && line == 5;
    const double x = gaussian();

    switch (data) {
    case POSITIVE:
        return fabs(random_real(&seed));
    case SCALED_LINES:
        return ldexp(x, (int)(line * 7 % 21 - 10) * (doubles ? 20 : 3));
    case SOME_TINY:
        return below(100) ? x : rounded(p->type, doubles ? 1e-310 : 1e-40);
    case SOME_ZERO_LINES:
        return line % 5 ? x : 0;
    case OPPOSED:
        return x * exp2((side ? 8 : -8) * (double)e / (double)p->length);
    case HALF_ZEROS:
        return below(2) * x;
    case TRIANGLE:
        return side || e <= line * p->length / p->n ? x : 0;
    case PERMUTATION:
        return side ? x : e == line * 14 % p->length;
    case DOMINANT:
        return e == line ? 100 : x;
    case HUGE_LINE:
        return special ? ldexp(x, doubles ? 900 : 100) : x;
    case TINY_LINE:
        return special ? ldexp(x, doubles ? -900 : -80) : x;
    case SUBNORMAL_LINE:
        return special ? (doubles ? DBL_TRUE_MIN : FLT_TRUE_MIN) : x;
    case INFINITE:
    case NOT_A_NUMBER:
        return special && e == p->length - 1 ? (data == INFINITE ? -INFINITY : NAN) : x;
    default:
        return x;
    }
}

static product make_filled(anyblas_type type, int64_t n, int64_t k, data_kind data)
{
    product p = make_product(type, n, k);

    for (int side = 0; side < 2; side++)
        for (int64_t at = 0; at < n * p.length; at++)
            p.sides[side][at] = draw_real(&p, data, side, at / p.length, at % p.length);
    return p;
}

/* Whether another product of the same data has this verdict and the same bits. */
static bool repeats(product *p, anyblas_math math, verdict wanted)
{
    const size_t bytes = (size_t)(p->n * p->n) * anyblas_type_size(p->type);
    void *first = memcpy(allocate(1, bytes), p->c, bytes);

    multiply(ctx, p, math);
    const bool same = p->verdict == wanted && same_bits(first, p->c, bytes);
    free(first);
    return same;
}

static void kinds_of_data(anyblas_type type)
{
    static const char *const names[DATA_KINDS] = {"Gaussian data",
                                                  "positive data",
                                                  "scaled lines",
                                                  "some subnormal elements",
                                                  "some lines of zeros",
                                                  "opposed gradings",
                                                  "half zeros",
                                                  "a triangle",
                                                  "a permutation",
                                                  "dominant diagonals",
                                                  "a huge line",
                                                  "a tiny line",
                                                  "a subnormal line",
                                                  "an Inf",
                                                  "a NaN"};

    for (data_kind data = GAUSSIAN; data < DATA_KINDS; data++) {
        product p = make_filled(type, ORDER, DEPTH, data);
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        if (data < OPPOSED) {
            const errors e = errors_of(&p);
            ok(p.verdict == EMULATED && is_within_bound(&p, e) && e.typical <= e.typical_plain,
               "%s: %s: emulated, with a typical error of %.2f u, against %.2f", type_letters(type),
               names[data], e.typical, e.typical_plain);
        } else {
            ok(p.verdict == REFUSED &&
                   (data >= SUBNORMAL_LINE || is_within_bound(&p, errors_of(&p))) &&
                   repeats(&p, ANYBLAS_MATH_DEFAULT, NOT_JUDGED),
               "%s: %s: refused, with the ordinary result", type_letters(type), names[data]);
        }
        free_product(&p);
    }
}

/* The last step of an LU. Its terms cancel, so a plain sum errs far less than on random data. */
static void schur_complement(anyblas_type type)
{
    enum { N = DEPTH + ORDER };
    const int64_t parts = parts_of(type), size = (int64_t)N * N;
    double *lu = allocate(size * parts, sizeof *lu);
    int64_t pivots[N], info;
    product p = make_product(type, ORDER, DEPTH);
    anyblas_context *cpu;

    for (int64_t e = 0; e < size * parts; e++)
        lu[e] = random_real(&seed);
    need(anyblas_open(&cpu, "cpu"));
    need(anyblas_getrf(cpu, anyblas_col_major(anyblas_host_typed(lu, type, size), N, N),
                       anyblas_whole(anyblas_host(pivots, N)), anyblas_host(&info, 1)));
    for (int64_t line = 0; line < ORDER; line++)
        for (int64_t e = 0; e < p.length; e++) {
            p.sides[0][line * p.length + e] =
                lu[(DEPTH + line + e / parts * N) * parts + e % parts];
            p.sides[1][line * p.length + e] = lu[(DEPTH + line) * N * parts + e];
        }
    p.is_update = true;
    multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
    const errors e = errors_of(&p);
    ok(p.verdict == EMULATED && is_within_bound(&p, e) && e.typical <= e.typical_plain,
       "%s: a Schur complement: emulated, with a typical error of %.3f u, against %.3f",
       type_letters(type), e.typical, e.typical_plain);
    anyblas_close(cpu), free_product(&p), free(lu);
}

static void complementary_zeros(anyblas_type type)
{
    product p = make_filled(type, ORDER, DEPTH, GAUSSIAN);

    for (int64_t e = 0; e < p.length; e += parts_of(type))
        memset(p.sides[below(2)] + e, 0, (size_t)parts_of(type) * sizeof(double));
    multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
    ok(p.verdict && get_element(type, p.c, 0) == 0 && is_within_bound(&p, errors_of(&p)),
       "%s: complementary zeros give 0", type_letters(type));
    free_product(&p);
}

/* The lines of a are rotations of x d, and those of b of x / d, for powers of two d. */
static void rotations(anyblas_type type)
{
    const int most = real_type(type) == ANYBLAS_F64 ? 500 : 50;
    int emulated = 0, refused = 0;
    bool right = true;

    for (int spread = 0; spread <= most;
         spread += spread < 10 ? 1 : most / 10 - spread % (most / 10)) {
        product p = make_product(type, 8, 256);
        for (int64_t e = 0; e < p.length; e++) {
            const double x = 1.5 + random_real(&seed) / 2;
            const int d = (int)(e / parts_of(type) * (2 * spread + 1) / 256) - spread;
            for (int64_t line = 0; line < p.n; line++) {
                const int64_t at = line * p.length + (e + 62 * line) % p.length;
                p.sides[0][at] = ldexp(x, d), p.sides[1][at] = ldexp(x, -d);
            }
        }
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        right &= is_within_bound(&p, errors_of(&p));
        emulated += p.verdict == EMULATED, refused += p.verdict == REFUSED;
        free_product(&p);
    }
    ok(right && emulated && refused, "%s: rotations are within the bound at every spread",
       type_letters(type));
}

/* The longest sums take several blocks. */
static void growth(anyblas_type type)
{
    double first = 0;
    bool right = true;

    for (int64_t k = 128; k <= 1 << 17; k *= 32) {
        product p = make_filled(type, 4, k, POSITIVE);
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        const errors e = errors_of(&p);
        first = first > 0 ? first : e.worst / (double)k;
        right &= p.verdict == EMULATED && is_within_bound(&p, e) && e.worst <= first * (double)k;
        free_product(&p);
    }
    ok(right, "%s: the worst error grows at most linearly with k", type_letters(type));
}

static void beyond_int32(void)
{
    product p = make_product(ANYBLAS_F64, 1, 1 << 18);

    for (int64_t e = 0; e < p.length; e++)
        p.sides[0][e] = p.sides[1][e] = 127;
    multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
    ok(p.verdict == EMULATED && *(double *)p.c == 4228120576, "2^18 terms of 127 x 127");
    free_product(&p);
}

/* The terms' sizes add up to just under 2 to the type's digits, and the factors share those bits in
 * every way. */
static void integers(anyblas_type type, bool is_update)
{
    const int bits = digits_of(type) - ilogb(DEPTH * (double)parts_of(type));
    bool right = true;

    for (int left = 0; left <= bits; left++) {
        product p = make_product(type, 4, DEPTH);
        p.is_update = is_update;
        for (int side = 0; side < 2; side++)
            for (int64_t at = 0; at < p.n * p.length; at++)
                p.sides[side][at] =
                    copysign(ceil(ldexp(0.75 + random_real(&seed) / 4, side ? bits - left : left)),
                             left % 2 ? 1 : random_real(&seed));
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        right &= p.verdict == EMULATED && errors_of(&p).worst == 0;
        free_product(&p);
    }
    ok(right, "%s: integer %s are exact", type_letters(type), is_update ? "updates" : "products");
}

/* Equal lines have the largest product that their norms allow. Over a factor of two, their norm
 * meets the limit from just below. Their few digits are kept whole, so only the result is rounded.
 */
static void fullest_sums(anyblas_type type, bool is_update)
{
    bool right = true;

    for (int step = 0; step < 128; step++) {
        product p = make_product(type, 2, 256);
        p.is_update = is_update;
        for (int64_t at = 0; at < p.n * p.length; at++) {
            p.sides[0][at] = (1 + step / 128.0) * (at < p.length ? 1 : -1);
            p.sides[1][at] = p.sides[0][at] * (at % parts_of(type) ? -1 : 1);
        }
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        right &= p.verdict == EMULATED && errors_of(&p).worst <= 1.5;
        free_product(&p);
    }
    ok(right, "%s: the fullest %s do not wrap", type_letters(type), is_update ? "updates" : "sums");
}

/* Data near the guard's limits. Some of each line is depressed or zero, and the factors may be so
 * in opposite places. All terms may have one sign. And the digits below a random place may be
 * 0111..., so that if scaling cuts there, every element is rounded the same way by nearly half. */
static void draw_case(product *p)
{
    const bool opposed = below(3), signed_terms = !below(4);
    const bool has_more_moduli = p->is_update && real_type(p->type) == ANYBLAS_F64;
    const int cut = digits_of(p->type) + below(8) - (has_more_moduli ? 3 : 7);

    for (int side = 0; side < 2; side++) {
        const double depressed = below(3) ? below(60) / 100.0 : 0, noise = below(100) / 100.0;
        const double floor_size =
            below(4) ? exp2(-below((int64_t)digits_of(p->type) * 10) / 10.0) : 0;
        const double grading = below(2) * below(30) / 10.0, peak = below(4) ? 1 : 1 + below(30);
        const double top = exp2(random_real(&seed));
        const int scale = below(41) - 20;
        for (int64_t at = 0; at < p->n * p->length; at++) {
            const int64_t e = side && opposed ? p->length - 1 - at % p->length : at % p->length;
            const double place = (double)e / (double)p->length;
            double x = top * (1 + noise * random_real(&seed)) * exp2(-grading * place);
            x *= !e ? peak : 1 - place <= depressed ? floor_size : 1;
            x = x > 0 ? ldexp(floor(ldexp(x, cut)) + 0.499, scale - cut) : 0;
            p->sides[side][at] = signed_terms && below(2) ? -x : x;
        }
    }
}

static void search(anyblas_type type)
{
    int64_t emulated = 0, broken = 0;
    double nearest = 0;

    for (int64_t number = 0; number < cases; number++) {
        seed = (uint64_t)number << 8 | type;
        product p = make_product(type, 2, 3 + below(16 << below(6)));
        p.is_update = number % 3 == 2;
        draw_case(&p);
        multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
        const errors e = errors_of(&p);
        if (!is_within_bound(&p, e) && !broken++)
            note("case %lld errs by %g u in %lld terms", (long long)number, e.worst,
                 (long long)p.length);
        if (p.verdict == EMULATED)
            emulated++, nearest = fmax(nearest, e.worst / (double)terms_allowed(&p));
        free_product(&p);
    }
    ok(!broken && emulated > cases / 10,
       "%s: %lld of %lld hard cases pass the guard, and reach %.2f of the bound",
       type_letters(type), (long long)emulated, (long long)cases, nearest);
}

/* The first cap leaves room for a few tiles at any tier, and the second for the portable one's. */
static void same_bits_everywhere(anyblas_type type)
{
    static const int64_t caps[] = {2 << 20, 300 << 10};
    product p = make_filled(type, 300, 600, GAUSSIAN);
    anyblas_description about;

    need(anyblas_describe(ctx, &about));
    multiply(ctx, &p, ANYBLAS_MATH_EMULATED);
    bool same = p.verdict == EMULATED && ran_int8_at(p.route, about.tier);
    for (int i = 0; i < COUNT(caps); i++) {
        need(anyblas_set_memory(ctx, caps[i] * (2 * parts_of(type) - 1)));
        same &= repeats(&p, ANYBLAS_MATH_EMULATED, EMULATED);
    }
    need(anyblas_set_memory(ctx, 0)), need(anyblas_set_tier(ctx, ANYBLAS_TIER_PORTABLE));
    same &= repeats(&p, ANYBLAS_MATH_EMULATED, EMULATED);
    need(anyblas_set_tier(ctx, about.tier));
    ok(same, "%s: the same bits under small caps, and at the portable tier", type_letters(type));
    multiply(ctx, &p, ANYBLAS_MATH_STRICT);
    ok(p.verdict == NOT_JUDGED, "%s: strict math is not emulated", type_letters(type));
    free_product(&p);
}

static void run(anyblas_context *opened)
{
    ctx = opened;
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type++) {
        seed = type;
        kinds_of_data(type);
        complementary_zeros(type);
        rotations(type);
        integers(type, false), fullest_sums(type, false);
        if (real_type(type) == ANYBLAS_F64)
            integers(type, true), fullest_sums(type, true), schur_complement(type);
        same_bits_everywhere(type);
        if (!is_complex(type))
            growth(type);
        search(type);
    }
    beyond_int32();
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cases = strtoll(argv[1], NULL, 10);
    at_each_tier(run);
    return done();
}
