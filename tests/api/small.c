/* A small call that stays on the CPU takes no lock and allocates nothing but a workspace. This
 * links the library's objects, and has the linker send their calls of those functions here. */
#include "tests/support/tap.h"
#include "verify/harness.h"

#include <string.h>

enum { TRIALS = 24 };

static bool watching;
static int allocations, locks;
static const routine *watched;

#define WATCH(count, result, function, parameters, arguments)                                      \
    result __real_##function parameters;                                                           \
    result __wrap_##function parameters;                                                           \
    result __wrap_##function parameters                                                            \
    {                                                                                              \
        (count) += watching;                                                                       \
        return __real_##function arguments;                                                        \
    }

/* clang-format off */
WATCH(allocations, void *, malloc, (size_t size), (size))
WATCH(allocations, void *, calloc, (size_t count, size_t size), (count, size))
WATCH(locks, int, pthread_mutex_lock, (pthread_mutex_t *mutex), (mutex))
/* clang-format on */

CALL(call_and_watch)
{
    watching = true;
    const anyblas_status status = watched->call(ctx, t, v);
    watching = false;
    return status;
}

static bool passes(harness *r, int64_t side)
{
    routine spy = *watched;
    bool passed = true;

    spy.call = call_and_watch;
    for (anyblas_type type = ANYBLAS_F32; type <= spy.last_type; type++)
        for (int64_t serial = 0; passed && serial < TRIALS; serial++) {
            trial_run a = {&spy, .trial = fresh_trial(type, 5 * serial)};
            a.trial.m = side, a.trial.n = side + 1, a.trial.k = side + 2;
            spy.draw(&a.trial);
            for (int i = A; i < OPERANDS; i++)
                a.trial.forms[i].on_device = false;
            passed = run_trial(r, &a, stderr);
        }
    return passed;
}

static bool takes_workspace(const routine *r)
{
    const routine *other = orthogonal_routines;

    while (other->name && other != r)
        other++;
    return other->name;
}

int main(void)
{
    harness r = {.lock = PTHREAD_MUTEX_INITIALIZER};

    need(anyblas_open(&r.ctx, "auto"));
    for (int i = 0; (watched = routine_at(i)); i++) {
        if (strstr(watched->name, "grouped")) /* it allocates a list of its products */
            continue;
        allocations = locks = 0;
        ok(passes(&r, 20) && !locks && (!allocations || takes_workspace(watched)), "%s",
           watched->name);
    }
    watched = level3_routines;
    allocations = 0;
    ok(passes(&r, 40) && allocations, "the watch sees the scratch of a larger 16-bit gemm");
    anyblas_close(r.ctx);
    return done();
}
