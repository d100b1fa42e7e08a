/* Measuring whether the served calls fill the processors, and giving way to them if so. */
#include "base/priority.h"

#include "base/background.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* The process's processor time is counted in ticks, so calls are judged this much at a time. */
#define LEAST_NANOSECONDS 50000000

/* The processors count as full when the process uses this share of them. */
#define FULL 0.75

/* A call waits for this fraction of its own time. */
#define PAUSE (1.0 / 6)

/* A call that lasts longer than this loses little to one step. */
enum { GAP_MILLISECONDS = 1000 };

static _Atomic int64_t begun_calls, ended_calls;
static _Atomic int64_t elapsed, used; /* nanoseconds of the calls that are not yet judged */

/* This also means that no other program keeps them busy, which would starve an idle thread. */
static atomic_bool processors_are_full;

static int64_t processor_nanoseconds(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

int64_t ab_begin_serving(void)
{
    begun_calls++;
    return processor_nanoseconds();
}

void ab_end_serving(int64_t begun, double seconds, bool driver_was_starting)
{
    cpu_set_t allowed;

    used += processor_nanoseconds() - begun;
    elapsed += (int64_t)(1e9 * seconds);
    if (elapsed >= LEAST_NANOSECONDS) {
        const double busy =
            (double)atomic_exchange(&used, 0) / (double)atomic_exchange(&elapsed, 0);
        processors_are_full =
            !sched_getaffinity(0, sizeof allowed, &allowed) && busy >= FULL * CPU_COUNT(&allowed);
    }
    ended_calls++;
    if (processors_are_full && !driver_was_starting)
        ab_pause_for_background_task((int)(1000 * PAUSE * seconds));
}

/* The first sleep lets the call that has started the task begin. */
void ab_await_gap(void)
{
    const int64_t ended = ended_calls;

    for (int i = 0; ab_is_background_task() && i < GAP_MILLISECONDS; i++) {
        usleep(1000);
        if (ended_calls != ended || begun_calls == ended || ab_task_must_stop())
            return;
    }
}

typedef struct {
    void (*run)(void *data);
    void *data;
} step;

static void *run_when_idle(void *data)
{
    const step *s = data;

    ab_mark_as_background_task();
    pthread_setschedparam(pthread_self(), SCHED_IDLE, &(struct sched_param){0});
    s->run(s->data);
    return NULL;
}

/* A thread cannot take back its priority, so the step has a thread of its own. */
void ab_run_at_low_priority(void (*run)(void *data), void *data)
{
    step s = {run, data};
    pthread_t thread;

    if (ab_is_background_task() && processors_are_full &&
        !pthread_create(&thread, NULL, run_when_idle, &s))
        pthread_join(thread, NULL);
    else
        run(data);
}
