/* The module's side of a call under `anyblas run`. */
#include "dropin/module.h"

#include "dropin/context.h"
#include "route/context.h"

const bool ab_defers_openblas = true;

/* A limit that the program has put on its provider's threads holds for our OpenBLAS too. Returns
 * the count to restore, or 0. */
static int limit_threads(const ab_provider *provider)
{
    if (!provider || !provider->threads || ab_drop_in_context()->choice.mode == AB_AUTO)
        return 0;
    const int own = ab_cpu.threads();
    if (own <= provider->threads)
        return 0;
    ab_cpu.set_threads(provider->threads);
    return own;
}

static anyblas_context *open_module(anyblas_context *shared)
{
    ab_share_context(shared);
    return ab_drop_in_context();
}

/* Calls nest when a provider, in the midst of one, calls a name that only AnyBLAS has. */
static void run(void (*call_entry)(void *arguments), void *arguments, ab_provider *provider)
{
    const int threads = limit_threads(provider);
    ab_provider *const outer = ab_current_provider;

    ab_current_provider = provider;
    call_entry(arguments);
    ab_current_provider = outer;
    if (threads)
        ab_cpu.set_threads(threads);
}

const ab_module ab_run_module = {open_module, run, ab_log_cpu_call, ab_note_exit};
