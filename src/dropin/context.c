/* The one context of a process that uses the drop-in. */
#include "dropin/context.h"

#include "route/choice.h"
#include "route/dispatch.h"

#include <stdlib.h>

static anyblas_context *_Atomic shared_context;
static anyblas_context *context;
static _Thread_local double fast_path_start;
_Thread_local ab_provider *ab_current_provider;
atomic_bool ab_fast_paths_ready;

void ab_must_succeed(anyblas_status status)
{
    if (status == ANYBLAS_OK)
        return;
    fprintf(stderr, "anyblas: %s\n", anyblas_last_error());
    abort();
}

static void open_context(void)
{
    ab_choice choice;
    ab_settings settings;

    context = shared_context;
    if (context)
        return;
    const bool has_settings = ab_read_settings(&settings) == ANYBLAS_OK;

    if (has_settings && ab_read_choice(&choice, NULL) == ANYBLAS_OK && choice.mode == AB_AUTO) {
        ab_must_succeed(ab_new_context(&context, &choice, &settings));
    } else if (anyblas_open(&context, NULL) != ANYBLAS_OK) {
        ab_warn_once();
        ab_must_succeed(ab_cpu.load());
        ab_must_succeed(ab_new_context(&context, &(ab_choice){.mode = AB_CPU},
                                       has_settings ? &settings : &(ab_settings){0}));
    }
    context->drop_in = true;
}

anyblas_context *ab_drop_in_context(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, open_context);
    return context;
}

void ab_share_context(anyblas_context *ctx)
{
    shared_context = ctx;
}

bool ab_begin_fast_path(void)
{
    const anyblas_context *ctx = ab_drop_in_context();

    if (!ab_allows_fast_paths(ctx) || (ab_current_provider && ctx->choice.mode == AB_AUTO))
        return false;
    ab_must_succeed(ab_cpu.load());
    if (ctx->log & AB_LOG_EACH_CALL)
        fast_path_start = ab_seconds();
    else
        ab_fast_paths_ready = true;
    return true;
}

bool ab_end_fast_path(const ab_logged_call *call)
{
    ab_log_cpu_call(call, NULL, fast_path_start);
    return true;
}

void ab_log_cpu_call(const ab_logged_call *call, const char *reason, double start)
{
    anyblas_route route = ab_small_route(context);

    route.reason = reason ? reason : route.reason;
    if (context->log & AB_LOG_EACH_CALL)
        ab_log_call(context->log, call, &route, ANYBLAS_OK, start);
}

void ab_run_drop_in(const char *symbol, ab_call *call)
{
    anyblas_context *ctx = ab_drop_in_context();

    call->symbol = symbol;
    call->provider = ab_current_provider;
    if (!call->provider)
        ab_must_succeed(ab_cpu.load());
    ab_must_succeed(ab_dispatch(ctx, call));
}

void ab_run_long_level2(const char *symbol, ab_call *call)
{
    const ab_logged_call logged = {symbol, AB_SHAPE(call->a.rows, call->b.rows * call->b.cols)};
    const double start = ab_seconds();

    ab_drop_in_context();
    ab_must_succeed(ab_cpu.load());
    if (ab_simplify(call))
        ab_must_succeed(ab_cpu.run(call));
    ab_log_cpu_call(&logged, "too long for a device", start);
}
