/* The one context of a process that uses the drop-in. It opens at the first call, and stays open.
 */
#include "blas/fast.h"
#include "core/context.h"
#include "core/dispatch.h"
#include "core/log.h"

#include <stdlib.h>

static anyblas_context *context;
atomic_bool ab_may_cut_short;

/* With no way to return a status, the only alternative would be a silently wrong result. */
static _Noreturn void give_up(void)
{
    fprintf(stderr, "anyblas: %s\n", anyblas_last_error());
    abort();
}

static void open_context(void)
{
    ab_settings settings;

    if (anyblas_open(&context, NULL) != ANYBLAS_OK) {
        ab_warn_once();
        if (ab_read_settings(&settings) != ANYBLAS_OK)
            settings = (ab_settings){0};
        if (ab_new_context(&context, &(ab_choice){.mode = AB_CPU}, &settings) != ANYBLAS_OK)
            give_up();
    }
    context->drop_in = true;
    ab_may_cut_short = ab_takes_shortcuts(context);
}

void ab_run_drop_in(ab_call *call)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, open_context);
    if (ab_dispatch(context, call) != ANYBLAS_OK)
        give_up();
}

void ab_hold_drop_in(ab_operand *a, int64_t length, ab_room *room)
{
    if (ab_give_room(a, length, room) != ANYBLAS_OK)
        give_up();
}
