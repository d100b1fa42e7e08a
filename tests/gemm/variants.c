/* Each gemm variant that the other tests' small products seldom reach: those for unaligned
 * operands, and the 16-bit ones on mma.sync. It is linked to the library's objects, and retires the
 * others.
 *
 *     variants.test [PART OF A NAME] */
#include "opencl/gemm/variants.h"
#include "route/context.h"
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

enum { TRIALS = 6, GPU_TRIALS = 48 };

static bool is_seldom_chosen(const ab_gemm_variant *v)
{
    return v->engine == &ab_interleaved_engine || v->engine == &ab_half_mma_engine ||
           (ab_uses_tensor_cores(v->engine) && v->engine->reads >= AB_READS_GENERAL);
}

/* Up to three tiles each way. The sums have a few steps, or now and then enough for split-k. */
static void choose_sizes(trial *t, const ab_gemm_variant *v)
{
    t->m = 1 + any(t, 3 * v->tile_rows), t->n = 1 + any(t, 3 * v->tile_cols);
    t->k = 1 + any(t, any(t, 4) ? 5 * v->tile_depth : 3 * DEEP);
    t->integers = true, t->large = t->m * t->n * t->k > 100000;
}

/* A trial that the variant cannot serve runs on the CPU, and does not count. */
static bool passes(harness *h, const ab_gemm_variant *v, const char *name, anyblas_type type)
{
    int wanted = h->device.gpu ? GPU_TRIALS : TRIALS;

    for (int64_t serial = 0; wanted && serial < INT64_C(10) * GPU_TRIALS; serial++) {
        trial_run a = {routine_named(name), .trial = fresh_trial(type, serial)};
        choose_sizes(&a.trial, v);
        a.routine->draw(&a.trial);
        a.trial.strict = false, a.trial.memory = 0;
        if (!run_trial(h, &a, stderr))
            return false;
        wanted -= !strcmp(a.route.kernel, v->name);
    }
    return !wanted;
}

static void check(harness *h, const ab_gemm_variant *v)
{
    const char *const structured[] = {is_complex(v->type) ? "hemm" : "symm", "trmm"};

    ok(passes(h, v, "gemm", v->type), "%s%s", type_letters(v->type), v->name);
    if (v->type == ANYBLAS_F16)
        ok(passes(h, v, "gemm", ANYBLAS_BF16), "and in BF16");
    for (int i = 0; v->type != ANYBLAS_F16 && h->device.gpu && i < COUNT(structured); i++)
        ok(passes(h, v, structured[i], v->type), "and in %s", structured[i]);
}

int main(int argc, char **argv)
{
    anyblas_context *ctx = open_backend("opencl");
    harness h;

    if (!ctx)
        return done();
    need(open_harness(&h, ctx));
    ab_variants *all = ctx->device->variants;
    for (int i = 0; i < all->built_in; i++) {
        const ab_gemm_variant *v = &all->list[i];
        if (!is_seldom_chosen(v) || (argc > 1 && !strstr(v->name, argv[1])) ||
            v->engine->tier > ab_tier_of(&ctx->device->profile, ctx->tier))
            continue;
        ab_isolate_variant(all, i);
        check(&h, v);
    }
    close_harness(&h), anyblas_close(ctx);
    return done();
}
