/* Where `auto` sends calls on host operands. The shim presents the device at hand as a GPU, and its
 * fake clock says how long each backend takes. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/reopen.h"

#include <stdlib.h>
#include <string.h>

#define ENOUGH "enough work to move the operands"
#define TOO_LITTLE "too little work to move the operands"

enum { MEDIUM = 200, LARGER = 400 };

static anyblas_context *ctx;

static void reopen_as(shim_config config, const char *title)
{
    config.type = config.type ? config.type : CL_DEVICE_TYPE_GPU;
    config.max_group = 64; /* which leaves few kernels to build */
    heading("%s", title);
    reopen_shimmed(&ctx, config, "auto");
    platform_queries = 0;
}

static bool went(const char *backend, const char *reason)
{
    const anyblas_route route = anyblas_last_route();
    return !strcmp(route.backend, backend) && (!reason || !strcmp(route.reason, reason));
}

/* Makes a call some times, and returns how many ran on the device; or -1 if one was wrong. */
static int repeat(kind which, int64_t n, int times)
{
    job j = make_job(which, n, 0);
    float *array = allocate(j.length, sizeof *array);
    int on_device = 0;

    for (int i = 0; i < times && on_device >= 0; i++) {
        need(reset_and_run(ctx, &j, anyblas_host(array, j.length)));
        on_device = holds_result(&j, array) ? on_device + went("opencl", NULL) : -1;
        await_warm_up(ctx);
    }
    free(array), free_job(&j);
    return on_device;
}

static void small_calls(void)
{
    int on_device = 0;

    reopen_as((shim_config){.cpu_seconds = 10}, "small calls, however slow");
    for (kind which = 0; which < KINDS; which++)
        on_device += abs(repeat(which, which < GEMM ? 700 : which < GESV ? 150 : 140, 20));
    routed("cpu", TOO_LITTLE);
    ok(!on_device && !platform_queries, "never open OpenCL");
}

/* Each call would save nearly 0.03 s, and the device gets ready once 0.25 s is lost. */
static void medium_calls(void)
{
    reopen_as(
        (shim_config){.cpu_seconds = 0.03, .device_seconds = 0.0003, .empty_platform_first = true},
        "medium calls");
    ok(repeat(GEMM, MEDIUM, 7) == 0 && !platform_queries, "a few do not open OpenCL");
    routed("cpu", "too little work so far to look for a GPU");
    ok(repeat(GEMM, MEDIUM, 20) >= 15, "many reach the GPU");
    routed("opencl", ENOUGH);
    ok(repeat(TRSM, LARGER, 3) == 0, "another routine must pay for its kernels");
    routed("cpu", "too little work so far to repay building the kernels");
    ok(repeat(TRSM, LARGER, 12) >= 4, "and does");
    ok(repeat(GESV, MEDIUM, 15) >= 3, "as does a factorization");

    shim.device_seconds = 0.045;
    repeat(GEMM, MEDIUM, 40);
    const int trials = repeat(GEMM, MEDIUM, 512);
    ok(trials == 4, "a GPU that has become slow gets %d calls of 512", trials);
    shim.device_seconds = 0.003;
    repeat(GEMM, MEDIUM, 512);
    ok(repeat(GEMM, MEDIUM, 10) >= 9, "and all again once it has recovered");
}

static void slow_device(void)
{
    reopen_as((shim_config){.cpu_seconds = 2, .device_seconds = 10},
              "a GPU that is slower than it seems");
    const int tries = repeat(GEMM, MEDIUM, 50);
    ok(tries >= 1 && tries <= 4, "gets %d calls of 50", tries);
    routed("cpu", "such calls have been no faster on the device");
}

/* Whether repeated large calls ever go to a card of this capability. No kernel runs there. */
static bool would_take(cl_uint capability, anyblas_type type, anyblas_tier tier)
{
    enum { N = 1024, SIZE = N * N };
    void *array = allocate((int64_t)2 * SIZE, sizeof(double));
    const anyblas_storage both = anyblas_host_typed(array, type, (int64_t)2 * SIZE);
    int on_device = 0;

    reopen_as((shim_config){.capability = capability,
                            .units = 8,
                            .idle = true,
                            .cpu_seconds = 0.02,
                            .device_seconds = 1},
              "FP64");
    need(anyblas_set_tier(ctx, tier));
    for (int i = 0; i < 100 && !on_device; i++) {
        const anyblas_matrix a = anyblas_col_major(both, N, N);
        need(anyblas_gemm(ctx, 1, a, a, 0,
                          anyblas_col_major(anyblas_slice(both, SIZE, SIZE), N, N)));
        on_device = went("opencl", NULL);
        await_warm_up(ctx);
    }
    free(array);
    return on_device;
}

static void weak_doubles(void)
{
    ok(would_take(80, ANYBLAS_F64, ANYBLAS_TIER_PORTABLE),
       "a card that is strong in it gets dgemm");
    ok(!would_take(86, ANYBLAS_F64, ANYBLAS_TIER_PORTABLE) && platform_queries,
       "a weak one does not");
    ok(would_take(86, ANYBLAS_F32, ANYBLAS_TIER_PORTABLE), "but gets sgemm");
    ok(would_take(86, ANYBLAS_F64, ANYBLAS_TIER_MMA), "and dgemm where it can emulate");
}

static void other_reasons(void)
{
    anyblas_description about;
    anyblas_storage x;

    reopen_as((shim_config){CL_DEVICE_TYPE_CPU, .cpu_seconds = 2}, "no GPU");
    ok(repeat(GEMM, MEDIUM, 3) == 0, "the result is right");
    routed("cpu", "no GPU");
    need(anyblas_describe(ctx, &about));
    ok(!strcmp(about.reason, "no OpenCL device is a GPU"), "%s", about.reason);

    reopen_as((shim_config){.failing_build = "TILE_ROWS", .cpu_seconds = 10}, "a bad GPU");
    ok(repeat(GEMM, MEDIUM, 2) == 0, "the result is right");
    routed("cpu", "the device failed");

    reopen_as((shim_config){.cpu_seconds = 10}, "a tiny cap");
    need(anyblas_set_memory(ctx, 2000));
    ok(repeat(GEMM, MEDIUM, 2) == 0, "the result is right");
    routed("cpu", "no room on the device");
    need(anyblas_alloc(ctx, ANYBLAS_F32, 1, &x));
    need(anyblas_zero(ctx, anyblas_whole(x)));
    routed("opencl", "an operand is on the device");
    anyblas_free(&x);
}

int main(void)
{
    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    small_calls();
    medium_calls();
    slow_device();
    weak_doubles();
    other_reasons();
    anyblas_close(ctx);
    return done();
}
