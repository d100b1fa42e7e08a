/* Level 3 on host operands: what is transferred, and in how much memory. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/reopen.h"

#include <stdlib.h>
#include <string.h>

enum { SCHEDULER_BYTES = 1 << 17 /* bytes outside the cap, at most */ };

static anyblas_context *ctx;
static bool is_gpu;

/* A sanitizer holds freed memory back, which would look like growth. */
EXPORT const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=1";
}

static void reopen(shim_config config, int64_t cap)
{
    config.reuses_objects = !is_gpu;
    reopen_shimmed(&ctx, config, "opencl");
    need(anyblas_set_memory(ctx, cap));
    seen.most_bytes = 0;
}

/* Whether the job is right, and ran on the device. */
static bool works_in(const job *j, anyblas_storage memory)
{
    seen.sent = seen.received = seen.direct = 0;
    need(reset_and_run(ctx, j, memory));
    return holds_result(j, anyblas_pointer(memory)) &&
           !strcmp(anyblas_last_route().backend, "opencl");
}

static bool works(kind which, int64_t n, unsigned flags)
{
    job j = make_job(which, n, flags);
    float *array = allocate(j.length, sizeof *array);
    const bool right = works_in(&j, anyblas_host(array, j.length));

    free(array), free_job(&j);
    return right;
}

/* Traffic is counted in whole matrices of order n. A triangle moves as rectangles that cover it. */
static void traffic(void)
{
    static const struct {
        kind kind;
        unsigned flags;
        double up, down;
    } cases[] = {{GEMM, ZERO_BETA, 2, 1},       {GEMM, 0, 3, 1},
                 {SYMM, ZERO_BETA, 1.5, 1},     {SYRK, ZERO_BETA, 1, 0.5},
                 {SYR2K, UPPER_PART, 2.5, 0.5}, {TRMM, 0, 1.5, 1},
                 {TRSM, ON_THE_RIGHT, 1.5, 1}};
    enum { N = 1100 };
    const double matrix = 4.0 * N * N;

    heading("traffic");
    reopen((shim_config){0}, 0);
    for (int i = 0; i < COUNT(cases); i++) {
        const bool right = works(cases[i].kind, N, cases[i].flags);
        const double up = (double)seen.sent / matrix, down = (double)seen.received / matrix;
        ok(right && up >= cases[i].up - 0.01 && up < cases[i].up + 0.15 &&
               down < cases[i].down + 0.15,
           "%s sends %.2f matrices, and receives %.2f", kind_names[cases[i].kind], up, down);
    }
}

/* Operands ten times the cap. */
static void beyond_the_cap(int64_t n)
{
    const int64_t cap = 12 * n * n / 10;

    heading("order %lld, capped at %lld bytes", (long long)n, (long long)cap);
    reopen((shim_config){0}, cap);
    for (kind which = GEMM; which <= TRSM; which++) {
        const unsigned flags = (5 * which) % 16;
        const bool right = works(which, n, flags) && works(which, n, ~flags);
        ok(right && seen.most_bytes <= cap + SCHEDULER_BYTES, "%s, in %lld", kind_names[which],
           (long long)seen.most_bytes);
    }
    job j = make_job(GEMM, n, 0);
    float *array = allocate(j.length, sizeof *array);
    bool right = works_in(&j, anyblas_host(array, j.length));
    const long before = resident_bytes();
    const int objects = seen.objects;
    for (int i = 0; i < 5; i++)
        right &= works_in(&j, anyblas_host(array, j.length));
    ok(right && seen.objects == objects && resident_bytes() - before < (8 << 20),
       "memory stays flat");
    free(array), free_job(&j);
}

static void devices_short_of_memory(void)
{
    enum { N = 600, GRANTED = 900 << 10 };

    heading("a device that grants less than the cap");
    reopen((shim_config){.granted_bytes = GRANTED}, 0);
    ok(works(GEMM, N, 0) && works(TRSM, N, 0) && seen.bytes <= GRANTED, "in all");
    reopen((shim_config){.most_bytes = GRANTED / 4}, 0);
    ok(works(SYRK, N, 0), "in one buffer");
}

/* Returns how many matrices went straight to or from the storage, or -1 for a wrong result. */
static double directly(kind which, unsigned flags)
{
    enum { N = 520 };
    job j = make_job(which, N, flags);
    anyblas_storage pinned;

    need(anyblas_alloc_pinned(ctx, ANYBLAS_F32, j.length, &pinned));
    seen.watched = anyblas_pointer(pinned), seen.end_of_watched = seen.watched + 4 * j.length;
    const bool right = works_in(&j, pinned);
    anyblas_free(&pinned), free_job(&j);
    return right ? (double)seen.direct / (4.0 * N * N) : -1;
}

static void pinned_storage(void)
{
    heading("pinned storage");
    reopen((shim_config){0}, 0);
    ok(directly(GEMM, ZERO_BETA) == 3, "factors and a fresh result skip the copy");
    ok(directly(GEMM, ROW_MAJOR) == 3, "a result that is also read takes it on its way back");
    ok(directly(TRSM, 0) == 1, "so does one in place");
    ok(directly(SYRK, ZERO_BETA) == 1, "and a triangle");
}

int main(void)
{
    anyblas_description about;

    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    need(anyblas_describe(ctx, &about));
    is_gpu = about.device.gpu;
    traffic();
    beyond_the_cap(480);
    if (is_gpu)
        beyond_the_cap(3001);
    devices_short_of_memory();
    pinned_storage();
    anyblas_close(ctx);
    return done();
}
