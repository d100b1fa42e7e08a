/* Shapes that strain a grid or the workspace. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <stdlib.h>

static anyblas_storage ones(anyblas_context *ctx, int64_t count)
{
    static const float one = 1;
    anyblas_storage buffer;

    need(anyblas_alloc(ctx, ANYBLAS_F32, count, &buffer));
    need(
        anyblas_copy(ctx, anyblas_strided(anyblas_host(&one, 1), count, 0), anyblas_whole(buffer)));
    return buffer;
}

static void product_of_ones(anyblas_context *ctx, int64_t m, int64_t n, int64_t k, int64_t cap)
{
    anyblas_storage a = ones(ctx, m * k), b = ones(ctx, n * k);
    float *c = allocate(m * n, sizeof *c);
    int64_t right = 0;

    need(anyblas_set_memory(ctx, cap));
    need(anyblas_gemm(ctx, 1, anyblas_col_major(a, m, k), anyblas_row_major(b, k, n), 0,
                      anyblas_col_major(anyblas_host(c, m * n), m, n)));
    for (int64_t i = 0; i < m * n; i++)
        right += c[i] == (float)k;
    ok(right == m * n, "gemm %lldx%lldx%lld with a cap of %lld", (long long)m, (long long)n,
       (long long)k, (long long)cap);
    need(anyblas_set_memory(ctx, 0));
    anyblas_free(&a), anyblas_free(&b), free(c);
}

/* In a buffer and on the host, with room for a thirtieth of a copy. */
static void transpose_without_room(anyblas_context *ctx, int64_t m, int64_t n)
{
    double *data = allocate(m * n, sizeof *data);
    anyblas_storage buffer, host = anyblas_host(data, m * n);
    int64_t right = 0;

    for (int64_t i = 0; i < m * n; i++)
        data[i] = (double)i;
    need(anyblas_set_memory(ctx, m * n * 8 / 30));
    need(anyblas_alloc(ctx, ANYBLAS_F64, m * n, &buffer));
    need(anyblas_copy(ctx, host, buffer));
    need(anyblas_transpose(ctx, anyblas_row_major(buffer, m, n), anyblas_row_major(buffer, n, m)));
    need(anyblas_copy(ctx, buffer, host));
    for (int64_t i = 0; i < m * n; i++)
        right += (int64_t)data[i] == i % m * n + i / m;
    need(anyblas_transpose(ctx, anyblas_row_major(host, n, m), anyblas_row_major(host, m, n)));
    for (int64_t i = 0; i < m * n; i++)
        right += (int64_t)data[i] == i;
    ok(right == 2 * m * n, "%lldx%lld in place and back", (long long)m, (long long)n);
    need(anyblas_set_memory(ctx, 0));
    anyblas_free(&buffer), free(data);
}

/* Every element of member k is k % 7, and of its product 64 times that. */
static void long_batch(anyblas_context *ctx)
{
    enum { MEMBERS = 65536, SIZE = 8 * 64 };
    const int64_t length = (int64_t)MEMBERS * 64;
    anyblas_storage a = ones(ctx, (int64_t)MEMBERS * SIZE), b = ones(ctx, (int64_t)MEMBERS * SIZE);
    float *c = allocate(length, sizeof *c);
    const anyblas_matrix columns = anyblas_col_major(a, SIZE, MEMBERS);
    int64_t right = 0;

    for (int k = 0; k < MEMBERS; k++)
        c[k] = (float)(k % 7);
    need(anyblas_dgmm(ctx, anyblas_whole(anyblas_host(c, MEMBERS)), anyblas_transposed(columns),
                      anyblas_transposed(columns)));
    need(
        anyblas_gemm(ctx, 1, anyblas_batch(anyblas_col_major(a, 8, 64), MEMBERS, SIZE),
                     anyblas_batch(anyblas_col_major(b, 64, 8), MEMBERS, SIZE), 0,
                     anyblas_batch(anyblas_col_major(anyblas_host(c, length), 8, 8), MEMBERS, 64)));
    for (int64_t i = 0; i < length; i++)
        right += (int64_t)c[i] == i / 64 % 7 * 64;
    ok(right == length, "%d products of 8x64 by 64x8", MEMBERS);
    anyblas_free(&a), anyblas_free(&b), free(c);
}

/* A long, narrow band, in the time that its band takes: y = a x, then back again. */
static void long_band(anyblas_context *ctx, anyblas_matrix (*part)(anyblas_matrix))
{
    enum { N = 200003 };
    anyblas_storage band = ones(ctx, 3 * (int64_t)N), x = ones(ctx, N);
    const anyblas_matrix a = part(anyblas_banded(anyblas_col_major(band, N, N), 1, 1));
    float before, after;

    need(anyblas_trmv(ctx, a, anyblas_whole(x), anyblas_whole(x)));
    need(anyblas_asum(ctx, anyblas_whole(x), anyblas_host(&before, 1)));
    need(anyblas_trsv(ctx, a, anyblas_whole(x), anyblas_whole(x)));
    need(anyblas_dot(ctx, anyblas_whole(x), anyblas_whole(x), anyblas_host(&after, 1)));
    ok(before == 2 * N - 1 && after == N, "a bidiagonal of order %d", N);
    anyblas_free(&band), anyblas_free(&x);
}

/* More members than go into one launch. */
static void longer_batch(anyblas_context *ctx)
{
    enum { MEMBERS = (1 << 20) + 3 };
    anyblas_storage a = ones(ctx, 1), c = ones(ctx, MEMBERS + 1);
    const anyblas_matrix each = anyblas_batch(anyblas_col_major(c, 1, 1), MEMBERS, 1);
    float sum;

    need(anyblas_gemm(ctx, 1, anyblas_col_major(a, 1, 1), anyblas_col_major(a, 1, 1), 2, each));
    need(anyblas_asum(ctx, anyblas_whole(c), anyblas_host(&sum, 1)));
    ok(sum == 3 * MEMBERS + 1, "%d products of 1x1", MEMBERS);
    anyblas_free(&a), anyblas_free(&c);
}

static void run(anyblas_context *ctx)
{
    product_of_ones(ctx, (1 << 21) + 1, 2, 2, 0);
    product_of_ones(ctx, 2, (1 << 21) + 1, 2, 0);
    product_of_ones(ctx, 40, 40, 1100000, 1 << 20);
    transpose_without_room(ctx, 1201, 499);
    transpose_without_room(ctx, 2048, 1024);
    transpose_without_room(ctx, 100003, 5);
    transpose_without_room(ctx, 40, 20011);
    transpose_without_room(ctx, 701, 701);
    long_band(ctx, anyblas_lower);
    long_band(ctx, anyblas_upper);
    long_batch(ctx);
    longer_batch(ctx);
}

int main(void)
{
    on_both_backends(run);
    return done();
}
