/* Shapes that strain a grid or the workspace, and calls from many threads. */
#include "tap.h"

#include <pthread.h>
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
    need(anyblas_copy(ctx, anyblas_whole(host), anyblas_whole(buffer)));
    need(anyblas_transpose(ctx, anyblas_row_major(buffer, m, n), anyblas_row_major(buffer, n, m)));
    need(anyblas_copy(ctx, anyblas_whole(buffer), anyblas_whole(host)));
    for (int64_t i = 0; i < m * n; i++)
        right += (int64_t)data[i] == i % m * n + i / m;
    need(anyblas_transpose(ctx, anyblas_row_major(host, n, m), anyblas_row_major(host, m, n)));
    for (int64_t i = 0; i < m * n; i++)
        right += (int64_t)data[i] == i;
    ok(right == 2 * m * n, "%lldx%lld in place and back", (long long)m, (long long)n);
    need(anyblas_set_memory(ctx, 0));
    anyblas_free(&buffer), free(data);
}

enum { THREADS = 8, ORDER = 48 };

typedef struct {
    anyblas_context *ctx;
    float factor;
    bool right;
} worker;

static void *work(void *data)
{
    worker *w = data;
    float a[ORDER * ORDER], c[ORDER * ORDER] = {0};
    const anyblas_matrix in = anyblas_col_major(anyblas_host(a, COUNT(a)), ORDER, ORDER);
    const anyblas_matrix out = anyblas_row_major(anyblas_host(c, COUNT(c)), ORDER, ORDER);

    for (int i = 0; i < COUNT(a); i++)
        a[i] = w->factor;
    w->right = true;
    for (int call = 0; call < 20; call++)
        w->right &= anyblas_gemm(w->ctx, 1, in, in, 1, out) == ANYBLAS_OK;
    for (int i = 0; i < COUNT(c); i++)
        w->right &= c[i] == 20 * ORDER * w->factor * w->factor;
    return NULL;
}

static void threads(anyblas_context *ctx)
{
    pthread_t ids[THREADS];
    worker workers[THREADS];
    bool right = true;

    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){ctx, (float)i + 1, false};
        pthread_create(&ids[i], NULL, work, &workers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(ids[i], NULL);
        right &= workers[i].right;
    }
    ok(right, "threads share a context");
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
    threads(ctx);
}

int main(void)
{
    on_both_backends(run);
    return done();
}
