/* Fault injection at the portable tier: each OpenCL call of a job fails in turn, from the opening
 * of the device on, in each of the shim's three ways. tier_failures.c covers the other tiers and
 * types. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"

#include <anyblas/cblas.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Level 3 is then large enough for `auto`, and has two or three tiles each way. */
enum { ORDER = 208, CAP = 640 << 10, CAP_IN_PLACE = 480 << 10 };

/* On a GPU, where opening a context is slow, only one call in so many is made to fail. */
enum { GPU_STRIDE = 23 };

/* A factorization makes the same few calls over and over. */
enum { LAPACK_STRIDE = 5 };

typedef enum { AUTO, PINNED, ASKED_FOR, IN_BUFFERS } setting;

static int stride = 1;
static job present;
static float *array;

static void arm(int call, failure how)
{
    seen.calls = 0;
    shim.failing_call = call, shim.failure = how;
}

static anyblas_status open_portable(anyblas_context **ctx, const char *backend)
{
    const anyblas_status status = anyblas_open(ctx, backend);

    if (!status)
        need(anyblas_set_memory(*ctx, present.kind >= TRMM ? CAP_IN_PLACE : CAP)),
            need(anyblas_set_tier(*ctx, ANYBLAS_TIER_PORTABLE));
    return status;
}

/* The first call is slow on the shim's clock, so the second waits for the device. */
static bool survives_auto(anyblas_context **ctx, anyblas_storage *memory, bool pinned, int call,
                          failure how)
{
    need(open_portable(ctx, "auto"));
    if (pinned)
        need(anyblas_alloc_pinned(*ctx, ANYBLAS_F32, present.length, memory));
    need(reset_and_run(*ctx, &present, *memory));
    arm(call, how);
    return !reset_and_run(*ctx, &present, *memory) &&
           holds_result(&present, anyblas_pointer(*memory));
}

/* The call must either succeed, or fail and leave its operands untouched. */
static bool survives_on_host(anyblas_context **ctx, anyblas_storage memory, int call, failure how)
{
    arm(call, how);
    anyblas_status status = open_portable(ctx, "opencl");
    if (status)
        return names_the_cause(status) && !*ctx;
    status = reset_and_run(*ctx, &present, memory);
    return status ? names_the_cause(status) && is_untouched(&present, array)
                  : holds_result(&present, array);
}

static bool survives_in_buffers(anyblas_context **ctx, anyblas_storage *buffer, int call,
                                failure how)
{
    anyblas_status status;

    need(open_portable(ctx, "opencl"));
    arm(call, how);
    if ((status = anyblas_alloc(*ctx, ANYBLAS_F32, present.length, buffer)) ||
        (status = anyblas_copy(*ctx, anyblas_host(present.given, present.length), *buffer)) ||
        (status = run_job(*ctx, &present, *buffer)) || (status = anyblas_wait(*ctx)))
        return names_the_cause(status);
    shim.failing_call = 0;
    need(anyblas_copy(*ctx, *buffer, anyblas_host(array, present.length)));
    return holds_result(&present, array);
}

/* Overwrites the result once it is checked, so that a late write during the closing of the device
 * shows. Sets *reached to whether there were as many OpenCL calls as `call`. */
static bool survives(setting where, int call, failure how, bool *reached)
{
    const int objects = seen.objects;
    anyblas_storage memory = anyblas_host(array, present.length);
    anyblas_context *ctx = NULL;
    bool right = where <= PINNED      ? survives_auto(&ctx, &memory, where == PINNED, call, how)
                 : where == ASKED_FOR ? survives_on_host(&ctx, memory, call, how)
                                      : survives_in_buffers(&ctx, &memory, call, how);

    *reached = seen.calls >= call;
    memcpy(array, present.given, (size_t)present.length * sizeof *array);
    anyblas_close(ctx);
    anyblas_free(&memory);
    shim.failing_call = 0;
    return right && is_untouched(&present, array) && seen.objects == objects;
}

static void sweep(setting where, kind which, unsigned flags)
{
    const int step = stride * (which >= GESV ? LAPACK_STRIDE : 1);
    int call = 1, runs = 0;
    bool right = true, reached = true;

    present = make_job(which, ORDER, flags);
    array = allocate(present.length, sizeof *array);
    for (failure how = FAILS_ONCE; right && how <= FAILS_LATE; how++)
        for (call = 1 + (int)(which + 7 * how) % step, reached = true; right && reached;
             call += step, runs++)
            if (!(right = survives(where, call, how, &reached)))
                note("failure %d of call %d: %s", (int)how, call, anyblas_last_error());
    ok(right && runs * step > 3 * (where <= PINNED ? 60 : 8), "%s with flags %u, in %d runs",
       kind_names[which], flags, runs);
    free(array), free_job(&present);
}

static void call_drop_in(void)
{
    const int n = ORDER, ld = (int)(present.length / 3 / n);
    float *a = array, *b = a + present.length / 3, *c = b + present.length / 3;

    memcpy(array, present.given, (size_t)present.length * sizeof *array);
    if (present.kind == AXPY)
        cblas_saxpy(n * ld, 2, b, 1, c, 1);
    else if (present.kind == GEMM)
        cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, -1, a, ld, b, ld, 2, c, ld);
    else
        cblas_strsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasUnit, n, n, -2, a, ld,
                    c, ld);
}

/* The drop-in has one context for the process, so the failures start once its kernels are built. */
static void sweep_drop_in(kind which)
{
    int runs = 0;
    bool right = true;

    present = make_job(which, ORDER, 0);
    array = allocate(present.length, sizeof *array);
    call_drop_in();
    for (failure how = FAILS_ONCE; how <= FAILS_LATE; how++)
        for (int call = 1; right && (call == 1 || seen.calls >= call - 1); call++, runs++) {
            arm(call, how);
            call_drop_in();
            right = holds_result(&present, array);
        }
    shim.failing_call = 0;
    ok(right && runs > 3 * 4, "%s, in %d runs", kind_names[which], runs);
    free(array), free_job(&present);
}

int main(void)
{
    static const struct {
        kind kind;
        unsigned flags;
    } tiled[] = {{GEMM, 0},          {BATCH, ROW_MAJOR}, {SYMM, ON_THE_RIGHT},
                 {GEMMT, ROW_MAJOR}, {SYRK, 0},          {SYR2K, UPPER_PART},
                 {TRMM, 0},          {TRMM, ROW_MAJOR},  {TRMM, ON_THE_RIGHT},
                 {TRSM, UPPER_PART}, {TRSM, ROW_MAJOR},  {TRSM, ON_THE_RIGHT},
                 {GESV, 0},          {GETRI, ROW_MAJOR}, {POSV, UPPER_PART}};
    anyblas_description about;

    /* OpenBLAS's idle threads would spin through every run. */
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    anyblas_context *ctx = open_backend("opencl");
    if (!ctx)
        return done();
    need(anyblas_describe(ctx, &about));
    stride = about.device.gpu ? GPU_STRIDE : 1;
    anyblas_close(ctx);
    shim = (shim_config){CL_DEVICE_TYPE_GPU, .max_group = 64, .reuses_objects = true,
                         .cpu_seconds = 100};
    heading("auto");
    for (int i = 0; i < COUNT(tiled); i++)
        sweep(AUTO, tiled[i].kind, tiled[i].flags);
    heading("auto, pinned");
    sweep(PINNED, GEMM, ZERO_BETA);
    sweep(PINNED, TRMM, 0);
    heading("opencl, on the host");
    for (kind which = 0; which <= GEMM; which++)
        sweep(ASKED_FOR, which, 0);
    heading("opencl, in buffers");
    for (kind which = 0; which < KINDS; which++)
        sweep(IN_BUFFERS, which, 0);

    heading("the drop-in");
    setenv("ANYBLAS_BACKEND", "opencl", 1), setenv("ANYBLAS_MEMORY", "480K", 1);
    setenv("ANYBLAS_TIER", "portable", 1);
    start_capture();
    sweep_drop_in(AXPY), sweep_drop_in(GEMM), sweep_drop_in(TRSM);
    const char *said = end_capture();
    ok(strstr(said, "; computing on the CPU\n") && !strchr(said, '\n')[1], "warns once");
    return done();
}
