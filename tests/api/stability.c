/* Solves must be backward stable on ill-conditioned triangles, which multiplying by the inverses of
 * diagonal blocks is not. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <stdlib.h>
#include <string.h>

/* Every PERIOD rows start with STEEP that hold -1 below a diagonal near 1, so that errors there
 * grow by about 2^STEEP. Later rows do not use them, or floats would overflow. */
enum { N = 1100, PERIOD = 128, STEEP = 22, DISTINCT = 3 /* columns, which then repeat */ };

static uint64_t seed;

static wide draw(anyblas_type type)
{
    const double re = random_real(&seed);
    return make_wide(re, is_complex(type) ? random_real(&seed) : 0);
}

/* An upper triangle is the lower one with its rows and its columns reversed. */
static int64_t place(bool upper, int64_t i)
{
    return upper ? N - 1 - i : i;
}

static void *make_triangle(anyblas_type type, bool upper)
{
    void *a = allocate((int64_t)N * N, anyblas_type_size(type));

    for (int64_t j = 0; j < N; j++)
        for (int64_t i = j; i < N; i++) {
            const bool together = i / PERIOD == j / PERIOD && i % PERIOD < STEEP;
            const wide x = i == j               ? 1 + draw(type) / 16
                           : j % PERIOD < STEEP ? -together
                                                : draw(type) / 64;
            put_element(type, a, place(upper, i) + place(upper, j) * N, x);
        }
    return a;
}

/* Row i of a times x, and the sum of the sizes of its terms. */
static wide row_times(anyblas_type type, const void *a, const void *x, int64_t i, int64_t j,
                      long double *size)
{
    wide sum = 0;

    *size = 0;
    for (int64_t k = 0; k < N; k++) {
        const wide factor = get_element(type, a, i + k * N),
                   unknown = get_element(type, x, k + j * N);
        sum += factor * unknown, *size += size_of(factor) * size_of(unknown);
    }
    return sum;
}

static void solve(anyblas_context *ctx, anyblas_type type, bool upper, int64_t cols)
{
    const size_t column = N * anyblas_type_size(type);
    void *a = make_triangle(type, upper), *truth = allocate(DISTINCT, column),
         *b = allocate(DISTINCT, column);
    char *x = allocate(cols, column);
    long double size, residual = 0, error = 0;

    for (int64_t e = 0; e < (int64_t)DISTINCT * N; e++)
        put_element(type, truth, e, draw(type));
    for (int64_t e = 0; e < (int64_t)DISTINCT * N; e++)
        put_element(type, b, e, row_times(type, a, truth, e % N, e / N, &size));
    for (int64_t j = 0; j < cols; j++)
        memcpy(x + (size_t)j * column, (char *)b + (size_t)(j % DISTINCT) * column, column);
    const anyblas_matrix view = anyblas_col_major(anyblas_host_typed(x, type, N * cols), N, cols);
    need(anyblas_trsm(ctx, 1,
                      (upper ? anyblas_upper : anyblas_lower)(
                          anyblas_col_major(anyblas_host_const(a, type, (int64_t)N * N), N, N)),
                      view, view));
    for (int64_t j = cols - 1; j >= 0; j -= cols / 2 + 1)
        for (int64_t i = 0; i < N; i++) {
            const int64_t given = i + j % DISTINCT * N;
            const wide miss = row_times(type, a, x, i, j, &size) - get_element(type, b, given);
            residual =
                cabsl(miss) / size <= residual || isnan(residual) ? residual : cabsl(miss) / size;
            error = fmaxl(error,
                          cabsl(get_element(type, x, i + j * N) - get_element(type, truth, given)));
        }
    /* The second condition shows that the triangle is as bad as it is meant to be. */
    ok(residual <= sqrt(N) * roundoff(type) && error > 1e4 * roundoff(type),
       "%s, %s, %lld columns: a residual of %.1Lf roundings, and an error of %.0Lf",
       type_letters(type), upper ? "upper" : "lower", (long long)cols, residual / roundoff(type),
       error / roundoff(type));
    free(a), free(truth), free(b), free(x);
}

/* In the chain kernel, a work-group takes this NaN to mean that another's value has not arrived. */
static void all_ones(anyblas_context *ctx)
{
    double *a = make_triangle(ANYBLAS_F64, false), x[N];
    const anyblas_vector view = anyblas_whole(anyblas_host(x, N));

    memset(x, 0xff, sizeof x);
    need(anyblas_trsv(ctx, anyblas_lower(anyblas_col_major(anyblas_host(a, (int64_t)N * N), N, N)),
                      view, view));
    ok(isnan(x[0]) && isnan(x[N - 1]), "a NaN with every bit set passes through trsv");
    free(a);
}

static void run(anyblas_context *ctx)
{
    anyblas_description about;

    need(anyblas_describe(ctx, &about));
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type++) {
        solve(ctx, type, type % 2, 1);
        solve(ctx, type, !(type % 2), about.device.gpu ? 3000 : 20);
    }
    all_ones(ctx);
}

int main(void)
{
    at_each_tier(run);
    return done();
}
