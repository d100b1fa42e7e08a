/* Level 1 inputs that other BLAS libraries have got wrong, with their literal results. */
#include "tests/support/literal.h"

#include <float.h>

static bool is_single(void)
{
    return real_type(type) == ANYBLAS_F32;
}

static void factors(void)
{
    const wide nan = is_complex(type) ? make_wide(NAN, NAN) : NAN;
    const wide infinity = is_complex(type) ? make_wide(INFINITY, INFINITY) : INFINITY;
    anyblas_storage y = NUMBERS(nan, infinity);

    GIVES("scal by 0 multiplies", anyblas_scal(ctx, 0, anyblas_whole(y)), y, nan, nan);
    y = NUMBERS(make_wide(1, 1), 0);
    GIVES("scal by NaN", anyblas_scal(ctx, NAN, anyblas_whole(y)), y, nan, nan);
    y = NUMBERS(INFINITY, 7, 1);
    GIVES("a real factor keeps an infinity in its part",
          anyblas_scal(ctx, 2, anyblas_strided(y, 2, 2)), y, INFINITY, 7, 2);
    y = NUMBERS(1, 2, 3);
    GIVES("axpy broadcasts a zero increment",
          anyblas_axpy(ctx, 1, anyblas_strided(NUMBERS(5), 3, 0), anyblas_whole(y)), y, 6, 7, 8);
    GIVES("axpy by 0 does not read x",
          anyblas_axpy(ctx, 0, VECTOR(nan, nan, nan), anyblas_whole(y)), y, 6, 7, 8);
    GIVES("a negative increment reverses",
          anyblas_copy(ctx, anyblas_strided(NUMBERS(1, 0, 2, 0, 3), 3, -2), anyblas_whole(y)), y, 3,
          2, 1);
    y = NUMBERS(nan, nan);
    GIVES("axpby by 0 and 0 reads nothing",
          anyblas_axpby(ctx, 0, VECTOR(nan, nan), 0, anyblas_whole(y)), y, 0, 0);
    if (!is_complex(type))
        return;
    y = NUMBERS(1 + 2 * I, 0, 3);
    GIVES("axpy onto itself",
          anyblas_axpy(ctx, I, anyblas_strided(y, 2, 2), anyblas_strided(y, 2, 2)), y, -1 + 3 * I,
          0, 3 + 3 * I);
}

/* The same rules where the CPU backend works on several elements at once, or on blocks of them. */
static void long_vectors(void)
{
    enum { N = 1100 };
    static wide given[N], wanted[N];

    for (int i = 0; i < N; i++)
        given[i] = i % 3 ? i % 7 : HUGE_VALL, wanted[i] = i % 3 ? 0 : NAN;
    anyblas_storage y = stored(type, given, N);
    holds("a long scal by 0 multiplies each part", anyblas_scal(ctx, 0, anyblas_whole(y)), y, 0,
          wanted, N);
    for (int i = 0; i < N; i++)
        wanted[i] = i % 3 ? 5 * (i % 7) : HUGE_VALL;
    y = stored(type, given, N);
    holds("a long axpby by reals keeps an infinity in its part",
          anyblas_axpby(ctx, 2, anyblas_conjugated(anyblas_whole(stored(type, given, N))), 3,
                        anyblas_whole(y)),
          y, 0, wanted, N);

    for (int i = 0; i < N; i++)
        given[i] = i == 3 || i == 200 || i == 300 ? -9 : i % 7;
    y = stored(ANYBLAS_I64, LIST(0));
    GIVES("a long iamax in reverse takes the first of a tie",
          anyblas_iamax(ctx, anyblas_strided(stored(type, given, N), N, -1), y), y, N - 1 - 300);
}

static void norms(void)
{
    const long double huge = is_single() ? 0x1p125L : 0x1p1021L;
    const long double tiny = is_single() ? 0x1p-149L : 0x1p-1074L;
    const anyblas_storage r = REALS(-1);

    NEARLY("nrm2, increment -1", anyblas_nrm2(ctx, anyblas_strided(NUMBERS(3, 4), 2, -1), r), r, 5);
    NEARLY("nrm2, increment 0", anyblas_nrm2(ctx, anyblas_strided(NUMBERS(3), 4, 0), r), r, 6);
    NEARLY("nrm2 of 2e20", anyblas_nrm2(ctx, VECTOR(2e20), r), r, 2e20);
    NEARLY("nrm2 of 2e-28", anyblas_nrm2(ctx, VECTOR(2e-28), r), r, 2e-28);
    NEARLY("nrm2 near overflow", anyblas_nrm2(ctx, VECTOR(3 * huge, 1, 4 * huge), r), r, 5 * huge);
    GIVES("nrm2 of subnormals", anyblas_nrm2(ctx, VECTOR(3 * tiny, 4 * tiny), r), r, 5 * tiny);
    for (int i = 0; i < 2; i++) {
        const long double edge =
            ldexpl(1, (is_single() ? (int[]){-65, 40} : (int[]){-513, 484})[i]);
        NEARLY("nrm2 across two scales", anyblas_nrm2(ctx, VECTOR(3.75 * edge, 5 * edge), r), r,
               6.25 * edge);
    }
    GIVES("nrm2 of Inf", anyblas_nrm2(ctx, VECTOR(1, INFINITY, -INFINITY), r), r, INFINITY);
    GIVES("nrm2 of NaN", anyblas_nrm2(ctx, VECTOR(huge, NAN, tiny), r), r, NAN);
    GIVES("nrm2 of nothing", anyblas_nrm2(ctx, anyblas_whole(anyblas_host_const(NULL, type, 0)), r),
          r, 0);
    GIVES("asum, increment -1", anyblas_asum(ctx, anyblas_strided(NUMBERS(3, -4), 2, -1), r), r, 7);
}

static void indices(void)
{
    const anyblas_storage at = stored(ANYBLAS_I64, LIST(99));
    const anyblas_storage x = NUMBERS(8, -7, 9, 5, 9, 8, 7, 7);

    GIVES("iamax takes the first of a tie", anyblas_iamax(ctx, anyblas_whole(x), at), at, 2);
    GIVES("iamax of one NaN", anyblas_iamax(ctx, VECTOR(NAN), at), at, 0);
    GIVES("iamax in reverse", anyblas_iamax(ctx, anyblas_strided(x, 8, -1), at), at, 3);
    GIVES("iamax of zeros", anyblas_iamax(ctx, VECTOR(0, 0, 0), at), at, 0);
    GIVES("iamax of nothing", anyblas_iamax(ctx, anyblas_strided(x, 0, 1), at), at, -1);
    need(anyblas_iamax(ctx, VECTOR(5, NAN, INFINITY, 8, 9), at));
    ok(creall(read_back(at, 0)) >= 0 && creall(read_back(at, 0)) < 5,
       "iamax with a NaN is in range");
}

static void dots(void)
{
    anyblas_storage r = NUMBERS(0);
    wide terms[64] = {0x1p24};

    if (is_complex(type)) {
        const anyblas_vector x = VECTOR(1 + 2 * I), y = VECTOR(3 + 4 * I);
        GIVES("dot", anyblas_dot(ctx, x, y, r), r, -5 + 10 * I);
        GIVES("conjugated dot", anyblas_dot(ctx, anyblas_conjugated(x), y, r), r, 11 - 2 * I);
    }
    if (type != ANYBLAS_F32)
        return;
    for (int i = 1; i < COUNT(terms); i++)
        terms[i] = 1;
    const anyblas_vector x = anyblas_whole(stored(type, terms, COUNT(terms)));
    r = stored(ANYBLAS_F64, LIST(0));
    GIVES("dot sums floats in double", anyblas_dot(ctx, x, x, r), r, 0x1p48 + 63);
}

static anyblas_storage at(anyblas_storage storage, int64_t i)
{
    return anyblas_slice(storage, i, 1);
}

static anyblas_status rotmg(anyblas_storage v)
{
    return anyblas_rotmg(ctx, at(v, 0), at(v, 1), at(v, 2), at(v, 3), anyblas_slice(v, 4, 5));
}

static void real_rotations(void)
{
    const long double huge = is_single() ? FLT_MAX / 8 : DBL_MAX / 8;
    anyblas_storage v = NUMBERS(3, 4, 0, 0);

    NEARLY("rotg", anyblas_rotg(ctx, at(v, 0), at(v, 1), at(v, 2), at(v, 3)), v, 5, 5.0 / 3, 0.6,
           0.8);
    v = NUMBERS(-4 * huge, 3 * huge, 0, 0);
    NEARLY("rotg near overflow", anyblas_rotg(ctx, at(v, 0), at(v, 1), at(v, 2), at(v, 3)), v,
           -5 * huge, -0.6, 0.8, -0.6);
    v = NUMBERS(0, 0, 7, 7);
    GIVES("rotg of zeros", anyblas_rotg(ctx, at(v, 0), at(v, 1), at(v, 2), at(v, 3)), v, 0, 0, 1,
          0);
    v = NUMBERS(1.6e9, 8e8, 8, 7, 0, 0, 0, 0, 0);
    GIVES("rotmg rescales both rows", rotmg(v), anyblas_slice(v, 2, 7), 45312, 7, -1, 4096, -3584,
          1792, 4096);
    v = NUMBERS(0x1p-30, 0x1p-31, 8, 7, 0, 0, 0, 0, 0);
    GIVES("rotmg rescales upwards", rotmg(v), anyblas_slice(v, 2, 7), 11.0625 / 4096, 7, -1,
          1.0 / 4096, -0.875 / 4096, 0.4375 / 4096, 1.0 / 4096);
    v = NUMBERS(-1, 1, 1, 1, 7, 7, 7, 7, 7);
    GIVES("rotmg of a negative weight", rotmg(v), v, 0, 0, 0, 1, -1, 0, 0, 0, 0);
    v = NUMBERS(INFINITY, 1, 1, 1, 0, 0, 0, 0, 0);
    GIVES("rotmg of Inf returns", rotmg(v), v, INFINITY, 1, 1, 1, 0, 1, -1, 0, 1);
}

static void complex_rotations(void)
{
    const anyblas_storage c = REALS(7);
    anyblas_storage v = NUMBERS(3 * I, 4, 0);

    NEARLY("rotg", anyblas_rotg(ctx, at(v, 0), at(v, 1), c, at(v, 2)), v, 5 * I, 4, 0.8 * I);
    NEARLY("its cosine", ANYBLAS_OK, c, 0.6);
    v = NUMBERS(0, 2 * I, 0);
    GIVES("rotg from 0", anyblas_rotg(ctx, at(v, 0), at(v, 1), c, at(v, 2)), v, 2, 2 * I, -I);
}

static void run(void)
{
    factors();
    long_vectors();
    norms();
    indices();
    dots();
    if (is_complex(type))
        complex_rotations();
    else
        real_rotations();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
