/* The default F32 and C32 product against the strict one. Where the device splits each float into
 * three bfloat16 terms, these are the conditions on which that may be the default. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_DEPTH = 512, SAMPLES = 4000 };

typedef enum { SIGNED, POSITIVE, SCALED, FALLING, RISING, CANCELLING, KINDS } kind;

static anyblas_context *ctx;
static bool splits; /* whether the device should split floats */
static uint64_t seed;

/* c = a b^T, with a and b row-major. Counts are in floats, `parts` to an element. */
typedef struct {
    anyblas_type type;
    int64_t parts, n, k;
    float *a, *b, *c, *strict;
    bool on_host; /* where it is cut into tiles, which may take any kernel */
} product;

static product make(anyblas_type type, int64_t n, int64_t k)
{
    const int64_t parts = is_complex(type) ? 2 : 1;
    return (product){type,
                     parts,
                     n,
                     k,
                     allocate(n * k * parts, sizeof(float)),
                     allocate(n * k * parts, sizeof(float)),
                     allocate(n * n * parts, sizeof(float)),
                     allocate(n * n * parts, sizeof(float)),
                     false};
}

static void drop(product *p)
{
    free(p->a), free(p->b), free(p->c), free(p->strict);
}

static anyblas_storage place(const product *p, float *numbers, int64_t count)
{
    const anyblas_storage host = anyblas_host_typed(numbers, p->type, count);
    anyblas_storage buffer;

    if (p->on_host)
        return host;
    need(anyblas_alloc(ctx, p->type, count, &buffer));
    need(anyblas_copy(ctx, host, buffer));
    return buffer;
}

/* Returns whether each took the path that it should. */
static bool multiply(const product *p)
{
    const int64_t n = p->n, k = p->k;
    anyblas_storage a = place(p, p->a, n * k), b = place(p, p->b, n * k);
    bool split[2]; /* by default, and when strict */

    for (int strict = 1; strict >= 0; strict--) {
        float *result = strict ? p->strict : p->c;
        anyblas_storage c = place(p, result, n * n);
        need(anyblas_set_math(ctx, strict ? ANYBLAS_MATH_STRICT : ANYBLAS_MATH_DEFAULT));
        need(anyblas_gemm(ctx, 1, anyblas_row_major(a, n, k), anyblas_col_major(b, k, n), 0,
                          anyblas_col_major(c, n, n)));
        split[strict] = strstr(anyblas_last_route().kernel, "split");
        need(anyblas_copy(ctx, c, anyblas_host_typed(result, p->type, n * n)));
        anyblas_free(&c);
    }
    anyblas_free(&a), anyblas_free(&b);
    if (!split[1] && (split[0] == splits || p->on_host))
        return true;
    note("the default was%s split, and the strict one%s", split[0] ? "" : " not",
         split[1] ? " was" : " not");
    return false;
}

/* Graded terms fall or rise by 2^20 along the sum. Cancelling ones nearly undo the first half in
 * the second. */
static void fill(const product *p, kind data)
{
    const int64_t length = p->k * p->parts, half = p->k / 2 * p->parts;
    const int64_t fresh = p->k > 100000 ? 16 : p->n; /* very long rows repeat, to save time */

    for (int64_t i = 0; i < fresh * length; i++)
        for (int side = 0; side < 2; side++) {
            float *x = (side ? p->b : p->a) + i;
            double value = random_real(&seed);
            if (data == POSITIVE)
                value = fabs(value);
            if (data == SCALED)
                value = ldexp(value, (int)(next_random(&seed) % 41) - 20);
            if (data == FALLING || data == RISING)
                value *= exp2((data == RISING ? 10 : -10) * (double)(i % length) / (double)length);
            if (data == CANCELLING && i % length >= half)
                value = side ? x[-half] : -x[-half] * (1 + value / 1024);
            *x = fabs(value) < 0x1p-50 ? 0 : (float)value;
        }
    for (int64_t row = fresh; row < p->n; row++) {
        memcpy(p->a + row * length, p->a + row % fresh * length, (size_t)length * sizeof *p->a);
        memcpy(p->b + row * length, p->b + row % fresh * length, (size_t)length * sizeof *p->b);
    }
}

static void compare_errors(anyblas_type type, int64_t n, int64_t k, kind data, bool on_host)
{
    static const char *const names[] = {"signed",  "positive", "scaled",
                                        "falling", "rising",   "cancelling"};
    product p = make(type, n, k);
    long double ours = 0, theirs = 0;

    p.on_host = on_host;
    fill(&p, data);
    bool right = multiply(&p);
    for (int64_t s = 0; s < SAMPLES && s * k < 20000000; s++) {
        const int64_t at = (int64_t)(next_random(&seed) % (uint64_t)(n * n));
        wide sum = 0;
        long double size = 0;
        for (int64_t e = 0; e < k; e++) {
            const wide x = get_element(type, p.a, at % n * k + e),
                       y = get_element(type, p.b, at / n * k + e);
            sum += x * y, size += size_of(x) * size_of(y);
        }
        const long double error = cabsl(get_element(type, p.c, at) - sum) / size;
        const long double strict = cabsl(get_element(type, p.strict, at) - sum) / size;
        right &= error <= (double)(k * p.parts) * roundoff(type);
        ours += error * error, theirs += strict * strict;
    }
    if (splits)
        ok(right && ours <= theirs, "%s k=%lld %s%s: %.2Lf of the strict error", type_letters(type),
           (long long)k, names[data], on_host ? ", on the host" : "", sqrtl(ours / theirs));
    else
        ok(right, "%s k=%lld %s: within the error bound", type_letters(type), (long long)k,
           names[data]);
    drop(&p);
}

static void permutation(anyblas_type type, int64_t n)
{
    product p = make(type, n, n);

    fill(&p, SCALED);
    memset(p.b, 0, (size_t)(n * n * p.parts) * sizeof *p.b);
    for (int64_t j = 0; j < n; j++)
        put_element(type, p.b, j * n + (n + 5 - j) % n, 1);
    bool right = multiply(&p);
    for (int64_t at = 0; at < n * n; at++)
        right &=
            get_element(type, p.c, at) == get_element(type, p.a, at % n * n + (n + 5 - at / n) % n);
    ok(right, "%s: a permutation is exact", type_letters(type));
    drop(&p);
}

/* Row i has 1, 2, 4 or 8 terms, whose sizes add up to just under 2^24, and whose bits are shared
 * between the factors in every way. The strict product of these is exact. */
static void integers(int64_t n)
{
    bool right = true;

    for (int bits = 0; bits <= 12; bits += 4) {
        product p = make(ANYBLAS_F32, n, LEAST_DEPTH);
        for (int64_t i = 0; i < n; i++)
            for (int64_t term = 0, terms = 1 << i % 4; term < 8; term++) {
                const double sign = random_real(&seed), top = ldexp(1, 24 - bits) / (double)terms;
                p.a[i * p.k + term * 5] =
                    term < terms
                        ? (float)copysign(top - 1 - (double)(next_random(&seed) % 300), sign)
                        : 0;
                p.b[i * p.k + term * 5] =
                    (float)((1 << bits) - (int)(next_random(&seed) % (uint64_t)(bits * 2 + 1)));
            }
        right &= multiply(&p);
        for (int64_t at = 0; at < n * n; at++)
            right &= p.c[at] == p.strict[at];
        drop(&p);
    }
    ok(right, "integer products are exact");
}

static void special_values(anyblas_type type, int64_t n)
{
    static const float specials[] = {INFINITY, NAN,     FLT_TRUE_MIN, 0x1.234568p-112F,
                                     0x1p-70F, 3.4e38F, 0x1p100F};
    product p = make(type, n, LEAST_DEPTH);

    fill(&p, SIGNED);
    for (int i = 0; i < COUNT(specials); i++) {
        float *place = (i % 2 ? p.a : p.b) + (n - 1 - i) * p.k * p.parts + 77, was = *place;
        *place = specials[i];
        bool right = multiply(&p);
        for (int64_t at = 0; at < n * n * p.parts; at++)
            right &= p.c[at] == p.strict[at] || (isnan(p.c[at]) && isnan(p.strict[at]));
        ok(right, "%s: %g gives the strict result", type_letters(type), specials[i]);
        *place = was;
    }
    drop(&p);
}

static void run(anyblas_context *opened)
{
    anyblas_description about;

    ctx = opened;
    need(anyblas_describe(ctx, &about));
    splits = about.tier >= ANYBLAS_TIER_MMA &&
             (about.device.capability == 80 || about.device.capability == 90);

    /* Enough tiles for the split kernel to be the fastest, and for it not to use split-k. */
    const int64_t n = splits ? 2040 : 40;
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C32; type += 2) {
        for (kind data = SIGNED; data < KINDS; data++) {
            compare_errors(type, n, LEAST_DEPTH, data, false);
            if (splits)
                compare_errors(type, n, 4096, data, false);
            if (splits && type == ANYBLAS_F32)
                compare_errors(type, about.tier == ANYBLAS_TIER_MMA ? 384 : 256, 1000000, data,
                               false);
        }
        permutation(type, n);
        if (splits)
            special_values(type, n);
    }
    if (!splits) {
        skip("the default product against the strict one",
             "floats are not split, so both are one kernel");
        return;
    }
    integers(n);
    compare_errors(ANYBLAS_F32, 4096, 4096, POSITIVE, true);
    compare_errors(ANYBLAS_F32, 256, 250000, POSITIVE, true);
    compare_errors(ANYBLAS_F32, 256, 1000000, POSITIVE, true);
}

int main(void)
{
    at_each_tier(run);
    return done();
}
