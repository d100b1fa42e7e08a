/* Contexts and the buffers that belong to them. */
#ifndef AB_ROUTE_CONTEXT_H
#define AB_ROUTE_CONTEXT_H

#include "base/error.h"
#include "base/process.h"
#include "route/cost.h"

#include <pthread.h>
#include <stdatomic.h>

struct anyblas_context {
    ab_choice choice;
    _Atomic unsigned log;
    _Atomic anyblas_math math;
    _Atomic anyblas_tier tier;
    _Atomic int64_t memory;
    bool drop_in;               /* its calls' operands may overlap, and its calls cannot fail */
    _Atomic int64_t references; /* the caller's, and one for each buffer and warm-up */
    atomic_int warm_ups;        /* that have been asked for, and have not ended */

    /* The fields after `searched` are set once, under the lock, and then only read. */
    pthread_mutex_t lock;
    _Atomic bool searched;
    ab_device *device;
    anyblas_device facts;
    char reason[AB_SENTENCE];

    ab_exit_task at_exit; /* finishes the work on a queue that is the context's own */
    ab_timing_history history;
    struct ab_list *_Atomic spare_list; /* see ab_borrow_list */
};

struct anyblas_buffer {
    anyblas_context *context;
    void *host, *device; /* one or the other */
    void *pin;           /* the device backend's handle for a pinned `host`, or NULL */
    /* A hash of the view through which getrf wrote pivots, if nothing has written it since; or 0.
     */
    _Atomic uint64_t valid_pivots;
};

/* Whether its memory is unusable, because it belongs to the driver of the process from which this
 * one was forked. */
static inline bool ab_is_lost_by_fork(const struct anyblas_buffer *buffer)
{
    return (buffer->device || buffer->pin) && ab_phase_of_process() == AB_FORKED;
}

static inline ab_settings ab_settings_of(const anyblas_context *ctx)
{
    return (ab_settings){ctx->log, ctx->math, ctx->tier, .memory = ctx->memory};
}

/* The context's settings, and those that the drop-in adds for each call. */
static inline ab_settings ab_settings_for(const anyblas_context *ctx, const ab_call *call)
{
    ab_settings settings = ab_settings_of(ctx);

    settings.raises_exceptions = ctx->drop_in;
    if (ctx->drop_in)
        settings.threads = call->provider ? call->provider->threads : ab_cpu.threads();
    return settings;
}

/* False if every call must go to a device. */
static inline bool ab_allows_fast_paths(const anyblas_context *ctx)
{
    return ctx->choice.mode != AB_OPENCL;
}

/* Defined, if at all, by a library that loads this one and may never need OpenBLAS. */
AB_SHARED extern const bool ab_defers_openblas;

/* A context that has not yet looked for a device. The CPU backend need not be loaded yet. */
AB_SHARED anyblas_status ab_new_context(anyblas_context **ctx, const ab_choice *choice,
                                        const ab_settings *settings);

/* The context's device, which the first call opens, or NULL. */
ab_device *ab_device_of(anyblas_context *ctx);

/* Why it has that device, or none. */
const char *ab_reason_of(const anyblas_context *ctx);

/* Why its open device cannot take a call, or NULL. One that `auto` is free to place must also get
 * the results that the CPU would give it. */
const char *ab_why_unfit(const anyblas_context *ctx, const ab_call *call, bool free_to_choose);

/* Host memory for one call, or NULL. The context keeps a block for the next, since the page faults
 * of a fresh one may take longer than the call. */
void *ab_borrow_list(anyblas_context *ctx, int64_t bytes);
void ab_return_list(anyblas_context *ctx, void *memory);

void ab_drop_context(anyblas_context *ctx);

/* Storage that owns the memory of `buffer` from now on. On failure that is still the caller's. */
anyblas_status ab_new_buffer(const struct anyblas_buffer *buffer, anyblas_type type, int64_t count,
                             anyblas_storage *storage);

#endif
