/* A call gives the same bits every time: on a GPU a thousand times, in every kernel family, and
 * at the shapes that split-k and stream-k are for. */
#include "tests/support/backends.h"
#include "tests/support/job.h"

#include <stdlib.h>

static int times;
static uint64_t seed;

/* Whether a call on a buffer that starts as `given` always leaves the same bytes from element
 * `first_written` on. */
static bool repeats(anyblas_context *ctx, anyblas_storage given, int64_t first_written,
                    anyblas_status (*call)(anyblas_context *, const void *, anyblas_storage),
                    const void *what)
{
    const int64_t count = given.length - first_written;
    const size_t size = anyblas_type_size(given.type);
    void *results[] = {allocate(count, size), allocate(count, size)};
    anyblas_storage original, buffer;
    int same = 0;

    need(anyblas_alloc(ctx, given.type, given.length, &original));
    need(anyblas_alloc(ctx, given.type, given.length, &buffer));
    need(anyblas_copy(ctx, given, original));
    for (int i = 0; i < times; i++) {
        need(anyblas_copy(ctx, original, buffer));
        need(call(ctx, what, buffer));
        need(anyblas_copy(ctx, anyblas_slice(buffer, first_written, count),
                          anyblas_host_typed(results[i > 0], given.type, count)));
        same += same_bits(results[0], results[i > 0], (size_t)count * size);
    }
    anyblas_free(&original), anyblas_free(&buffer), free(results[0]), free(results[1]);
    return same == times;
}

static anyblas_status call_job(anyblas_context *ctx, const void *j, anyblas_storage memory)
{
    return run_job(ctx, j, memory);
}

typedef struct {
    anyblas_type type;
    int64_t m, n, k;
} product;

static anyblas_status call_gemm(anyblas_context *ctx, const void *what, anyblas_storage memory)
{
    const product *p = what;
    const int64_t b = p->m * p->k, c = b + p->k * p->n;

    return anyblas_gemm(ctx, 1, anyblas_col_major(memory, p->m, p->k),
                        anyblas_col_major(anyblas_slice(memory, b, c - b), p->k, p->n), 1,
                        anyblas_col_major(anyblas_slice(memory, c, p->m * p->n), p->m, p->n));
}

static void products(anyblas_context *ctx, int64_t shrink)
{
    static const product all[] = {{ANYBLAS_F32, 1024, 1024, 1024}, {ANYBLAS_F32, 64, 64, 32768},
                                  {ANYBLAS_F64, 1536, 1536, 1536}, {ANYBLAS_F64, 64, 64, 32768},
                                  {ANYBLAS_C64, 768, 768, 768},    {ANYBLAS_F16, 1024, 1024, 1024}};

    for (int i = 0; i < COUNT(all); i++) {
        const product p = {all[i].type, all[i].m / shrink, all[i].n / shrink, all[i].k / shrink};
        const int64_t factors = (p.m + p.n) * p.k, length = factors + p.m * p.n;
        void *given = allocate(length, anyblas_type_size(p.type));
        for (int64_t e = 0; e < length * (is_complex(p.type) ? 2 : 1); e++)
            put_element(real_type(p.type), given, e, random_real(&seed));
        ok(repeats(ctx, anyblas_host_typed(given, p.type, length), factors, call_gemm, &p),
           "%sgemm %lldx%lldx%lld, %d times", type_letters(p.type), (long long)p.m, (long long)p.n,
           (long long)p.k, times);
        free(given);
    }
}

static void on_the_host(anyblas_context *ctx, const job *j)
{
    float *results[] = {allocate(j->length, sizeof(float)), allocate(j->length, sizeof(float))};
    int same = 0;

    for (int i = 0; i < times; i++) {
        need(reset_and_run(ctx, j, anyblas_host(results[i > 0], j->length)));
        same += same_bits(results[0], results[i > 0], (size_t)j->length * sizeof(float));
    }
    ok(same == times, "%s on host operands, %d times", kind_names[j->kind], times);
    free(results[0]), free(results[1]);
}

int main(void)
{
    anyblas_context *ctx = open_backend("opencl");
    anyblas_description about;

    if (!ctx)
        return done();
    need(anyblas_describe(ctx, &about));
    times = about.device.gpu ? 1000 : 5;
    for (kind which = 0; which < KINDS; which++) {
        job j = make_job(which, about.device.gpu ? 520 : 300, 0);
        make_inexact(&j, &seed);
        ok(repeats(ctx, anyblas_host(j.given, j.length), j.length / 3 * 2, call_job, &j),
           "%s, %d times", kind_names[which], times);
        if (which == GEMM)
            on_the_host(ctx, &j);
        free_job(&j);
    }
    products(ctx, about.device.gpu ? 1 : 8);
    anyblas_close(ctx);
    return done();
}
