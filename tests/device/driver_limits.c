/* The limits that OpenCL lets a driver set, and the watchdog of a GPU that drives a display. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/reopen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static anyblas_context *ctx;

static void reopen_as(shim_config config, const char *backend, const char *title)
{
    config.reuses_objects = true;
    heading("%s", title);
    reopen_shimmed(&ctx, config, backend);
}

/* Whether the job is right, and ran on that backend with no warning. */
static bool runs_on(const char *backend, kind which, int64_t order, bool in_buffer)
{
    job j = make_job(which, order, 0);

    start_capture();
    const bool right = job_succeeds(ctx, &j, in_buffer) && !strcmp(job_route.backend, backend);
    free_job(&j);
    return !count_warnings(end_capture()) && right;
}

/* At this order gemv and symv take their largest groups. */
static void kernel_groups(void)
{
    enum { ORDER = 520 };

    reopen_as((shim_config){.not_nvidia = true, .units = 8, .max_kernel_group = 256}, "opencl",
              "256 work-items for a kernel");
    for (kind which = GEMV; which <= SYMV; which++)
        ok(runs_on("opencl", which, ORDER, true), "%s", kind_names[which]);
    reopen_as((shim_config){.not_nvidia = true, .units = 8, .max_kernel_group = 64}, "opencl",
              "64 work-items for a kernel");
    for (kind which = 0; which < KINDS; which++)
        ok(runs_on("opencl", which, which < GEMM ? ORDER : 160, true), "%s", kind_names[which]);
    reopen_as((shim_config){.not_nvidia = true, .max_group = 64, .max_kernel_group = 16}, "opencl",
              "16 work-items for a kernel");
    ok(runs_on("opencl", SYMV, 160, true), "symv");
    ok(runs_on("cpu", TRSM, 160, true), "no gemm variant is so small, and the CPU takes trsm");
}

/* A matrix of order 500 just fits. */
static void allocations(void)
{
    anyblas_storage buffer;

    reopen_as((shim_config){.max_allocation = 1 << 20}, "opencl", "1 MiB for a buffer");
    ok(runs_on("opencl", SWAP, 500, false) && runs_on("opencl", DOT, 500, false) &&
           runs_on("opencl", GEAM, 500, false),
       "host operands that fit only one by one");
    ok(runs_on("opencl", GEMM, 700, false) && runs_on("opencl", TRSM, 700, false),
       "level 3 on operands that do not fit at all");
    ok(anyblas_alloc(ctx, ANYBLAS_F32, 300000, &buffer) == ANYBLAS_ERROR_MEMORY &&
           strstr(anyblas_last_error(), "the driver's limit for a buffer is 1048576"),
       "a larger buffer is refused by the limit's name");
}

/* On the shim's clock the CPU is slow, so `auto` takes the device from the second call on. */
static void subnormals(void)
{
    enum { N = 256, SIZE = N * N };
    static float a[SIZE], c[SIZE];
    const anyblas_matrix in = anyblas_col_major(anyblas_host(a, SIZE), N, N),
                         out = anyblas_col_major(anyblas_host(c, SIZE), N, N);

    a[0] = 0x1p100F, a[1] = 0x1p-140F;
    for (int flushes = 0; flushes <= 1; flushes++) {
        reopen_as((shim_config){CL_DEVICE_TYPE_GPU, .flushes_floats = flushes, .cpu_seconds = 10},
                  "auto", flushes ? "no subnormal floats" : "subnormal floats");
        for (int i = 0; i < 2; i++)
            need(anyblas_gemm(ctx, 1, in, in, 0, out));
        const anyblas_route route = anyblas_last_route();
        ok(c[1] == 0x1p-40F && !strcmp(route.backend, flushes ? "cpu" : "opencl"),
           "auto keeps them: %s", route.reason);
    }
    reopen_as((shim_config){.flushes_floats = true}, "opencl", "no subnormal floats");
    need(anyblas_transpose(ctx, in, out));
    ok(same_bits(&c[N], &a[1], sizeof *a), "opencl moves them unchanged");
    need(anyblas_gemm(ctx, 1, in, in, 0, out));
    ok(!strcmp(anyblas_last_route().backend, "opencl") && (c[1] == 0 || c[1] == 0x1p-40F),
       "and may multiply them as zeros");
}

/* One unit at 300 MHz is taken to do 1.2e9 operations on floats a second, and move 7.5e7 bytes. */
static void watchdog(void)
{
    static const struct {
        kind kind;
        int64_t order;
        double bytes, operations; /* the least, over the order squared and cubed */
    } jobs[] = {{AXPY, 2600, 12, 0},     {DOT, 3200, 8, 0},  {GEAM, 2600, 12, 0},
                {TRANSPOSE, 3200, 8, 0}, {GEMV, 4500, 4, 0}, {SYMV, 4500, 4, 0},
                {GER, 3200, 8, 0},       {GEMM, 1100, 0, 2}, {BATCH, 1100, 0, 2},
                {TRMM, 1300, 0, 1}};

    reopen_as((shim_config){CL_DEVICE_TYPE_GPU, .not_nvidia = true, .units = 1, .megahertz = 300},
              "opencl", "a slow GPU");
    for (int i = 0; i < COUNT(jobs); i++) {
        const double n = (double)jobs[i].order;
        const double seconds = n * n * (jobs[i].bytes / 7.5e7 + n * jobs[i].operations / 1.2e9);
        seen.launches = 0;
        const bool right = runs_on("opencl", jobs[i].kind, jobs[i].order, true);
        const int packs = strstr(job_route.kernel, "plain") ? 2 : 0;
        ok(right && seen.launches >= ceil(2 * seconds) + packs, "%s of %.1f s takes %d launches",
           kind_names[jobs[i].kind], seconds, seen.launches);
    }
}

/* A product whose one tile would take 1.8 s. */
static void long_sum(void)
{
    enum { N = 32, K = 1 << 20, SIZE = N * N };
    static float c[SIZE];
    anyblas_storage ones;
    int right = 0;

    need(anyblas_alloc(ctx, ANYBLAS_F32, (int64_t)N * K, &ones));
    need(anyblas_copy(ctx, anyblas_strided(anyblas_host(&(float){1}, 1), ones.length, 0),
                      anyblas_whole(ones)));
    const anyblas_matrix a = anyblas_col_major(ones, N, K);
    seen.launches = 0;
    need(anyblas_gemm(ctx, 1, a, anyblas_transposed(a), 0,
                      anyblas_col_major(anyblas_host(c, SIZE), N, N)));
    for (int i = 0; i < SIZE; i++)
        right += c[i] == K;
    ok(right == SIZE && seen.launches >= 4, "a long sum takes %d launches", seen.launches);
    anyblas_free(&ones);
}

int main(void)
{
    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    kernel_groups();
    allocations();
    subnormals();
    watchdog();
    long_sum();
    anyblas_close(ctx);
    return done();
}
