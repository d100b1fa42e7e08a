/* Which calls are emulated: every routine that may be, in every layout and place; the profile's
 * rule; and what happens when a kernel or a launch fails. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/reopen.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

#include <stdlib.h>

enum { TRIALS = 16 };

static anyblas_context *ctx;

static void reopen_as(shim_config config, anyblas_math math)
{
    config.reuses_objects = true;
    reopen_shimmed(&ctx, config, "opencl");
    need(anyblas_set_math(ctx, math));
}

/* Every other trial has a cap that cuts it into blocks, and sends host operands through the
 * pipeline. */
static void trials(harness *h, const char *name, anyblas_type type, const int64_t sizes[3])
{
    const routine *r = routine_named(name);
    int emulated = 0;
    bool passed = true;

    for (int64_t serial = 0; serial < TRIALS; serial++) {
        trial_run a = {r, .trial = fresh_trial(type, serial)};
        a.trial.m = sizes[0], a.trial.n = sizes[1], a.trial.k = sizes[2];
        r->draw(&a.trial);
        a.trial.large = a.trial.solves; /* so that a sample of its residuals is taken */
        a.trial.strict = false, a.trial.emulated = true;
        a.trial.memory = serial % 2 ? (is_complex(type) ? 3 : 1) << 20 : 0;
        start_capture();
        const bool right = run_trial(h, &a, stderr);
        const char *log = end_capture();
        if (!right)
            fputs(log, stderr); /* the trial's report was captured with the log */
        passed &= right;
        emulated += strstr(log, "emulated)") && !count_warnings(log);
    }
    ok(passed && emulated, "%s%s: %d of %d trials are emulated", type_letters(type), name, emulated,
       TRIALS);
}

static bool is_capped(anyblas_context *opened)
{
    anyblas_description capped, whole;

    need(anyblas_describe(opened, &capped));
    need(anyblas_set_tier(opened, ANYBLAS_TIER_WGMMA));
    need(anyblas_describe(opened, &whole));
    need(anyblas_set_tier(opened, capped.tier));
    return capped.tier < whole.tier;
}

/* Only the kernel that multiplies differs between tiers, so the first few routines do for the lower
 * ones. */
static void routines(anyblas_context *opened)
{
    enum { AT_EVERY_TIER = 3 };
    static const struct {
        const char *name;
        int64_t sizes[3];
        bool complex_only;
    } all[] = {{"gemm", {67, 35, 300}, false},  {"gemm", {290, 150, 333}, false},
               {"gemmt", {131, 0, 200}, false}, {"symm", {150, 131, 0}, false},
               {"hemm", {150, 131, 0}, true},   {"syrk", {131, 0, 200}, false},
               {"herk", {131, 0, 200}, true},   {"her2k", {70, 0, 200}, true},
               {"syr2k", {70, 0, 200}, false},  {"trsm", {270, 260, 0}, false},
               {"getrf", {300, 300, 0}, false}};
    harness h;

    need(open_harness(&h, opened));
    need(anyblas_set_log(opened, ANYBLAS_LOG_CALLS));
    const int count = is_capped(opened) ? AT_EVERY_TIER : COUNT(all);
    for (int i = 0; i < count; i++)
        trials(&h, all[i].name, all[i].complex_only ? ANYBLAS_C64 : ANYBLAS_F64, all[i].sizes);
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type += type == ANYBLAS_F32 ? 2 : 1)
        trials(&h, all[0].name, type, all[0].sizes);
    close_harness(&h);
}

/* Whether a product asks for an INT8 kernel. Nothing is built or run. */
static bool tries_int8(anyblas_type type, int64_t n, int64_t k)
{
    anyblas_storage a, c;

    need(anyblas_alloc(ctx, type, n * k, &a)), need(anyblas_alloc(ctx, type, n * n, &c));
    seen.counted_builds = 0;
    anyblas_gemm(ctx, 1, anyblas_col_major(a, n, k), anyblas_row_major(a, k, n), 0,
                 anyblas_col_major(c, n, n));
    anyblas_free(&a), anyblas_free(&c);
    return seen.counted_builds;
}

static void when_it_pays(void)
{
    static const struct {
        cl_uint capability;
        anyblas_tier tier;
        anyblas_math math;
        anyblas_type type;
        int64_t n, k, cap;
        bool emulates;
    } all[] = {{89, 0, 0, ANYBLAS_F64, 1024, 1024, 0, true},
               {89, 0, 0, ANYBLAS_C64, 1024, 1024, 0, true},
               {89, 0, 0, ANYBLAS_F32, 1024, 1024, 0, false},
               {89, 0, 0, ANYBLAS_F64, 128, 128, 0, false},
               {89, 0, 0, ANYBLAS_F64, 2048, 32, 0, false},
               {89, 0, 0, ANYBLAS_F64, 1024, 1024, 1 << 20, false},
               {89, 0, ANYBLAS_MATH_STRICT, ANYBLAS_F64, 1024, 1024, 0, false},
               {89, ANYBLAS_TIER_PORTABLE, 0, ANYBLAS_F64, 1024, 1024, 0, false},
               {75, 0, 0, ANYBLAS_F64, 1024, 1024, 0, false},
               {90, 0, 0, ANYBLAS_F64, 1024, 1024, 0, false},
               {90, 0, 0, ANYBLAS_F64, 6144, 6144, 0, true},
               {90, ANYBLAS_TIER_MMA, 0, ANYBLAS_F64, 6144, 6144, 0, false}};

    for (int i = 0; i < COUNT(all); i++) {
        reopen_as((shim_config){.capability = all[i].capability,
                                .counted_build = "FACTORS=I8",
                                .failing_build = "TILE_ROWS",
                                .idle = true},
                  all[i].math);
        need(anyblas_set_tier(ctx, all[i].tier)), need(anyblas_set_memory(ctx, all[i].cap));
        shim.failing_launches = 1 << 30;
        ok(tries_int8(all[i].type, all[i].n, all[i].k) == all[i].emulates,
           "capability %u, case %d: %s", all[i].capability, i,
           all[i].emulates ? "tried" : "not tried");
    }
}

/* Neither verdict is read by the host, and each gives the result. */
static void no_wait(void)
{
    enum { N = 128, SIZE = N * N };
    double *x = allocate(SIZE, sizeof *x), corner[2];
    anyblas_storage a, c;

    reopen_as((shim_config){0}, ANYBLAS_MATH_EMULATED);
    need(anyblas_alloc(ctx, ANYBLAS_F64, SIZE, &a)),
        need(anyblas_alloc(ctx, ANYBLAS_F64, SIZE, &c));
    int64_t received = 0;
    for (int dense = 0; dense < 2; dense++) {
        for (int i = 0; i < SIZE; i++)
            x[i] = dense || !i ? 3 : 0;
        need(anyblas_copy(ctx, anyblas_host(x, SIZE), a));
        received -= seen.received;
        need(anyblas_gemm(ctx, 1, anyblas_col_major(a, N, N), anyblas_col_major(a, N, N), 0,
                          anyblas_col_major(c, N, N)));
        received += seen.received + !strstr(anyblas_last_route().kernel, "int8");
        need(anyblas_copy(ctx, anyblas_slice(c, 0, 1), anyblas_host(&corner[dense], 1)));
    }
    ok(!received && corner[0] == 9 && corner[1] == 9 * N, "the host reads no verdict");
    anyblas_free(&a), anyblas_free(&c), free(x);
}

/* A guard that passes everything is among the faults. */
static void miscompiled(const job *j)
{
    static const char *const faults[][3] = {
        {"void gemm_int8(", "terms.s0 + terms.s1", "terms.s0 + terms.s0"},
        {"void pack_int8(", "p - OFFSET % p", "0"},
        {"void measure(", "(ulong)size * size", "size"},
        {"void scale_lines(", "rise + SIZE_BITS", "rise + 1 + SIZE_BITS"},
        {"void judge(", "is_safe(a, b) ?", "true ?"},
        {"void rebuild(", "1 << (FRACTION_BITS - 1)", "0"}};

    for (int i = 0; i < COUNT(faults); i++) {
        reopen_as((shim_config){.miscompiles = {faults[i][0], faults[i][1], faults[i][2]}},
                  ANYBLAS_MATH_EMULATED);
        need(anyblas_set_tier(ctx, ANYBLAS_TIER_PORTABLE));
        start_capture();
        const bool right = job_succeeds(ctx, j, true) && !strstr(job_route.kernel, "int8");
        ok(count_warnings(end_capture()) == 1 && right, "a wrong %s) gives way", faults[i][0]);
    }
}

/* Every INT8 kernel but the plain one has tiles of 128 columns. The shim itself must refuse them
 * all, since a real GPU would build them. */
static void tensor_cores_fail(const job *j)
{
    enum { TENSOR_KERNELS = 3 };

    reopen_as((shim_config){.capability = 90,
                            .failing_build = "TILE_COLS=128",
                            .counted_build = "FACTORS=I8"},
              ANYBLAS_MATH_EMULATED);
    seen.failed_builds = 0;
    start_capture();
    bool right = job_succeeds(ctx, j, true) && ran_int8_at(job_route, ANYBLAS_TIER_PORTABLE);
    const char *said = end_capture();
    right &= seen.failed_builds >= TENSOR_KERNELS;
    seen.counted_builds = 0;
    right &= strstr(said, "gemm int8 wgmma") && strstr(said, "gemm int8 mma");
    ok(right && job_succeeds(ctx, j, true) && !seen.counted_builds,
       "INT8 kernels that do not build are retired");
}

/* Under `opencl`, a call on host operands either succeeds or writes nothing. */
static void calls_fail(const job *j)
{
    float *array = allocate(j->length, sizeof *array);
    const anyblas_storage memory = anyblas_host(array, j->length);

    reopen_as((shim_config){0}, ANYBLAS_MATH_EMULATED);
    need(reset_and_run(ctx, j, memory));
    seen.calls = 0;
    need(reset_and_run(ctx, j, memory));
    bool right = strstr(anyblas_last_route().kernel, "int8");
    const int calls = seen.calls;
    for (int call = 1; call <= calls; call++) {
        seen.calls = 0;
        shim.failing_call = call;
        const anyblas_status status = reset_and_run(ctx, j, memory);
        right &=
            status ? names_the_cause(status) && is_untouched(j, array) : holds_result(j, array);
    }
    shim.failing_call = 0;
    ok(right, "each of its %d OpenCL calls may fail", calls);
    free(array);
}

int main(void)
{
    at_each_tier(routines);
    if (!anyblas_device_count())
        return done();
    job j = make_job(GEMM, 100, 0);
    heading("%s", "");
    no_wait();
    calls_fail(&j);
    miscompiled(&j);
    tensor_cores_fail(&j);
    when_it_pays();
    anyblas_close(ctx), free_job(&j);
    return done();
}
