/* Many threads get the same bits as one does: in a shared context, in their own, and in the
 * drop-in. */
#include "tests/support/backends.h"
#include "tests/support/job.h"

#include <anyblas/cblas.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 16, ROUNDS = 3, ORDER = 72, CAP = 200 << 10 /* which cuts gemm into tiles */ };

static const kind kinds[] = {AXPY, DOT, GEMV, GEMM, TRSM};
static job jobs[COUNT(kinds)], weighed;

typedef struct {
    const char *backend;     /* for a context of its own */
    anyblas_context *shared; /* or else */
    int number;
    bool right;
} worker;

static pthread_barrier_t start;

static anyblas_context *open_capped(const char *backend)
{
    anyblas_context *ctx;

    need(anyblas_open(&ctx, backend));
    need(anyblas_set_memory(ctx, CAP));
    return ctx;
}

static bool runs_in_buffer(anyblas_context *ctx, const job *j, float *array)
{
    anyblas_storage buffer;
    const bool ran = !anyblas_alloc(ctx, ANYBLAS_F32, j->length, &buffer) &&
                     !anyblas_copy(ctx, anyblas_host(j->given, j->length), buffer) &&
                     !run_job(ctx, j, buffer) &&
                     !anyblas_copy(ctx, buffer, anyblas_host(array, j->length));

    anyblas_free(&buffer);
    return ran;
}

/* A job on the host, and on a buffer. Sums of these numbers depend on their order. */
static float results[2][COUNT(kinds)][3 * ORDER * (ORDER + 3)];

static bool compute(anyblas_context *ctx, int in_buffer, int which, float *array)
{
    const job *j = &jobs[which];
    return in_buffer ? runs_in_buffer(ctx, j, array)
                     : !reset_and_run(ctx, j, anyblas_host(array, j->length));
}

static void *work(void *data)
{
    worker *w = data;
    float *array = allocate(jobs->length, sizeof *array);

    pthread_barrier_wait(&start);
    anyblas_context *ctx = w->shared ? w->shared : open_capped(w->backend);
    w->right = true;
    for (int i = 0; i < ROUNDS * COUNT(kinds); i++) {
        const int which = (w->number + i) % COUNT(kinds), in_buffer = (w->number + i) % 2;
        w->right &= compute(ctx, in_buffer, which, array) &&
                    same_bits(array, results[in_buffer][which], sizeof **results);
        w->right &=
            anyblas_scal(ctx, 1, anyblas_strided(anyblas_host(array, 1), -w->number - 1, 1)) &&
            strtol(strchr(anyblas_last_error(), '=') + 1, NULL, 10) == -w->number - 1;
    }
    if (!w->shared)
        anyblas_close(ctx);
    free(array);
    return NULL;
}

/* Large enough that `auto` consults its cost model. */
static void *work_under_auto(void *data)
{
    worker *w = data;
    float *array = allocate(weighed.length, sizeof *array);

    pthread_barrier_wait(&start);
    w->right = true;
    for (int i = 0; i < ROUNDS; i++)
        w->right &= !reset_and_run(w->shared, &weighed, anyblas_host(array, weighed.length)) &&
                    holds_result(&weighed, array);
    free(array);
    return NULL;
}

enum { M = 300, N = 200 };
static double matrix[M * N], products[THREADS + 1][N];

static void multiply(int number)
{
    cblas_dgemv(CblasColMajor, CblasTrans, M, N, 1, matrix, M, matrix, 1, 0, products[number], 1);
}

static void *call_drop_in(void *data)
{
    worker *w = data;

    pthread_barrier_wait(&start);
    multiply(w->number);
    w->right = true;
    return NULL;
}

static bool on_all(void *(*run)(void *), const char *backend, anyblas_context *shared)
{
    pthread_t ids[THREADS];
    worker workers[THREADS];
    bool right = true;

    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){backend, shared, i, false};
        pthread_create(&ids[i], NULL, run, &workers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(ids[i], NULL);
        right &= workers[i].right;
    }
    return right;
}

static void race_to_the_drop_in(uint64_t *random)
{
    long double first = 0;

    heading("the drop-in");
    for (int i = 0; i < M * N; i++)
        matrix[i] = random_real(random);
    for (int i = 0; i < M; i++)
        first += (long double)matrix[i] * matrix[i];
    setenv("ANYBLAS_BACKEND", anyblas_device_count() ? "opencl" : "cpu", 1);
    bool right = on_all(call_drop_in, NULL, NULL);
    multiply(THREADS);
    for (int i = 0; i < THREADS; i++)
        right &= same_bits(products[i], products[THREADS], sizeof *products);
    ok(right && fabsl(products[THREADS][0] - first) < 1e-11, "threads race to its first call");
}

static void share(anyblas_context *ctx)
{
    anyblas_description about;

    need(anyblas_describe(ctx, &about));
    need(anyblas_set_memory(ctx, CAP));
    for (int i = 0; i < 2 * COUNT(kinds); i++)
        if (!compute(ctx, i % 2, i / 2, results[i % 2][i / 2]))
            need(ANYBLAS_ERROR_DEVICE);
    ok(on_all(work, NULL, ctx), "threads share a context");
    ok(on_all(work, about.backend, NULL), "each opens its own");
}

int main(void)
{
    uint64_t random = 1;
    anyblas_context *ctx;

    pthread_barrier_init(&start, NULL, THREADS);
    race_to_the_drop_in(&random);
    for (int i = 0; i < COUNT(kinds); i++) {
        jobs[i] = make_job(kinds[i], ORDER, 0);
        make_inexact(&jobs[i], &random);
    }
    on_both_backends(share);
    weighed = make_job(GEMM, 170, 0);
    ctx = open_capped("auto");
    ok(on_all(work_under_auto, NULL, ctx), "they share a context under auto");
    anyblas_close(ctx);
    for (int i = 0; i < COUNT(kinds); i++)
        free_job(&jobs[i]);
    free_job(&weighed);
    return done();
}
