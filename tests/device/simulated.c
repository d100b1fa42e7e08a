/* A few small trials for oclgrind.sh. They reach each source of a plain kernel, each portable
 * engine of gemm, and most of the real types' tiles. */
#include "tests/support/shim.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

#include <stdlib.h>
#include <string.h>

/* So many columns reach solve_tiny. A triangle of that order would take too long. */
enum { LONG = 1100 };

static harness present;
static char reached[2048];
static bool emulates;

static void reopen_as(shim_config config)
{
    anyblas_context *ctx;

    close_harness(&present), anyblas_close(present.ctx);
    shim = config;
    need(anyblas_open(&ctx, "opencl"));
    need(anyblas_set_tier(ctx, ANYBLAS_TIER_PORTABLE));
    need(open_harness(&present, ctx));
}

/* With `plain`, there is one member, no cap, and no factor that is zero. */
static bool passes(const char *name, anyblas_type type, const int64_t sizes[3], int trials,
                   bool plain)
{
    const routine *r = routine_named(name);
    bool passed = true;

    for (int64_t serial = 0; passed && trials; serial += 7) {
        trial_run a = {r, .trial = fresh_trial(type, serial)};
        a.trial.m = sizes[0], a.trial.n = sizes[1], a.trial.k = sizes[2];
        r->draw(&a.trial);
        a.trial.emulated = emulates, a.trial.strict &= !emulates;
        if (solves_with_order(&a.trial, LONG))
            continue;
        if (plain && (a.trial.alpha == 0 || a.trial.memory || a.trial.forms[C].count > 1))
            continue;
        passed = run_trial(&present, &a, stderr);
        trials--;
        if (passed && !strstr(reached, a.route.kernel))
            snprintf(reached + strlen(reached), sizeof reached - strlen(reached), "%s;",
                     a.route.kernel);
    }
    return passed;
}

static void families(void)
{
    static const struct {
        const char *name;
        int64_t sizes[3];
        int trials;
    } all[] = {{"copy", {0, 300}, 3},
               {"convert", {0, 300}, 3},
               {"swap", {0, 1100}, 2},
               {"scal", {0, 70}, 2},
               {"axpby", {0, 1100}, 4},
               {"rot", {0, 70}, 2},
               {"dot", {0, 5000}, 3},
               {"nrm2", {0, 9000}, 2},
               {"asum", {0, 70}, 2},
               {"iamax", {0, 9000}, 2},
               {"mul", {0, 40}, 9},
               {"sum", {0, 40}, 12},
               {"fill", {33, 35}, 4},
               {"gemm-grouped", {33, 17, 19}, 3},
               {"gemm", {5, 3, 6}, 12},
               {"gemv", {9, 700}, 4},
               {"ger", {600, 9}, 2},
               {"copy-matrix", {33, 35}, 6},
               {"geam", {33, 35}, 5},
               {"dgmm", {33, 5}, 2},
               {"transpose-in-place", {67, 40}, 9},
               {"gemv", {70, 45}, 8},
               {"gemv", {260, 300}, 3},
               {"gemv", {3, 30000}, 2},
               {"hemv", {140, 0}, 8},
               {"trmv", {45, 0}, 6},
               {"trsv", {140, 0}, 6},
               {"ger", {33, 35}, 2},
               {"her2", {35, 0}, 4},
               {"gemm", {33, 17, 19}, 6},
               {"gemm", {5, 3, 1100}, 3},
               {"hemm", {35, 9}, 3},
               {"trmm", {35, 9}, 4},
               {"trsm", {131, 3}, 4},
               {"trsm", {35, 35}, 3},
               {"trsm", {3, LONG}, 2},
               {"her2k", {35, 0, 9}, 3},
               {"getrf", {140, 20}, 2},
               {"getrs-transposed", {0, 9, 3}, 1},
               {"getri", {0, 35}, 2},
               {"posv", {0, 35, 2}, 2},
               {"potri", {0, 20}, 2},
               {"geqrf", {40, 9}, 2},
               {"geqrf", {2100, 2}, 1},
               {"syev", {0, 7}, 2},
               {"gelsd", {6, 5, 2}, 1}};

    for (int i = 0; i < COUNT(all); i++)
        ok(passes(all[i].name, ANYBLAS_F32, all[i].sizes, all[i].trials, false) &&
               passes(all[i].name, ANYBLAS_C64, all[i].sizes, all[i].trials, false),
           "%s", all[i].name);
    ok(strstr(reached, "gemm batch") && strstr(reached, "gemm interleaved"),
       "they reach gemm's other two engines");
}

/* An emulated product runs the guard's kernels, and those of the INT8 product too. */
static void emulation(void)
{
    emulates = true;
    ok(passes("gemm", ANYBLAS_F64, (int64_t[]){35, 5, 130}, 2, true) &&
           passes("gemm", ANYBLAS_C32, (int64_t[]){5, 3, 70}, 1, true),
       "emulation");
    emulates = false;
}

/* A variant is the best of those that build, so the others are made to fail. */
static void variant(shim_config config, anyblas_type type, const char *name)
{
    char *end, tile[64];
    const int64_t rows = strtoll(strchr(name, ' '), &end, 10), cols = strtoll(end + 1, NULL, 10);

    snprintf(tile, sizeof tile, "-DTILE_ROWS=%lld -DTILE_COLS=%lld ", (long long)rows,
             (long long)cols);
    config.only_tile = tile, config.failing_build = *name == 'p' ? "=DIRECT" : "=PLAIN";
    reopen_as(config);
    *reached = '\0';
    ok(passes("gemm", type, (int64_t[]){rows + 2, cols + 1, 35}, 2, true) && strstr(reached, name),
       "%sgemm %s", type_letters(type), name);
}

static void variants(void)
{
    static const struct {
        anyblas_type type;
        const char *name;
    } all[] = {{ANYBLAS_F32, "plain 128x128"}, {ANYBLAS_F32, "plain 128x64"},
               {ANYBLAS_F16, "plain 64x64"},   {ANYBLAS_C32, "plain 32x32"},
               {ANYBLAS_F32, "direct 64x64"},  {ANYBLAS_F32, "direct 32x32"},
               {ANYBLAS_F32, "direct 128x16"}, {ANYBLAS_F32, "direct 16x128"},
               {ANYBLAS_F64, "plain 128x64"},  {ANYBLAS_C64, "plain 64x64"},
               {ANYBLAS_F64, "plain 32x32"},   {ANYBLAS_F64, "direct 32x32"},
               {ANYBLAS_F64, "direct 128x16"}, {ANYBLAS_F64, "direct 16x128"}};

    for (int i = 0; i < COUNT(all); i++)
        variant((shim_config){.capability = 70}, all[i].type, all[i].name);
}

static void intel_variants(void)
{
    static const char *const names[] = {"plain 64x64", "direct 32x32", "direct 128x16",
                                        "direct 16x128"};

    heading("an Intel GPU");
    for (int i = 0; i < COUNT(names); i++)
        variant((shim_config){.type = CL_DEVICE_TYPE_GPU, .vendor = INTEL, .not_nvidia = true},
                ANYBLAS_F32, names[i]);
}

int main(void)
{
    reopen_as((shim_config){.units = 8});
    heading("%s", present.device.name);
    families();
    emulation();
    variants();
    intel_variants();
    close_harness(&present), anyblas_close(present.ctx);
    return done();
}
