/* A small call that stays on the CPU takes no lock and allocates nothing. */
#include "tap.h"
#include "tool/check/rig.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { TRIALS = 24 };

static _Thread_local bool watching;
static int costs;
static const routine *watched;

static void *next_after(void *caller, const char *name)
{
    Dl_info about;

    if (watching) {
        watching = false;
        costs += dladdr(caller, &about) && strstr(about.dli_fname, "/libanyblas.");
        watching = true;
    }
    return dlsym(RTLD_NEXT, name);
}

#define EXPORT __attribute__((visibility("default"), no_sanitize("address")))
#define NEXT(function) ((__typeof__(function) *)next_after(__builtin_return_address(0), #function))

EXPORT void *malloc(size_t size)
{
    return NEXT(malloc)(size);
}

EXPORT int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    return NEXT(pthread_mutex_lock)(mutex);
}

CALL(call_and_watch)
{
    watching = true;
    const anyblas_status status = watched->call(ctx, t, v);
    watching = false;
    return status;
}

static bool passes(rig *r, int64_t side)
{
    routine spy = *watched;
    bool passed = true;

    spy.call = call_and_watch;
    for (anyblas_type type = ANYBLAS_F32; type <= spy.last_type; type++)
        for (int64_t serial = 0; passed && serial < TRIALS; serial++) {
            attempt a = {&spy, .trial = fresh_trial(type, 5 * serial)};
            a.trial.m = side, a.trial.n = side + 1, a.trial.k = side + 2;
            spy.draw(&a.trial);
            for (int i = A; i <= C; i++)
                a.trial.forms[i].on_device = false;
            passed = run_attempt(r, &a, stdout);
        }
    return passed;
}

int main(void)
{
    rig r = {.lock = PTHREAD_MUTEX_INITIALIZER};

    need(anyblas_open(&r.ctx, "auto"));
    for (int i = 0; (watched = routine_at(i)); i++) {
        costs = 0;
        ok(passes(&r, 20) && !costs, "%s", watched->name);
    }
    watched = level3_routines;
    ok(passes(&r, 40) && costs, "the watch sees the scratch of a larger 16-bit gemm");
    anyblas_close(r.ctx);
    return done();
}
