/* The background task's thread, and waiting for it. There are no locks, which a fork could leave
 * held. */
#include "base/background.h"

#include "base/signals.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* The longest waits for the task. A fork waits only for the kernel that is being built, and
 * ab_await_background_task for all of them. */
enum { FORK_MILLISECONDS = 10000, MOST_MILLISECONDS = 120000 };

static atomic_bool busy;
static atomic_int stoppers;
static _Thread_local bool is_task;
static struct {
    void (*run)(void *data);
    void *data;
} task;

bool ab_is_background_task(void)
{
    return is_task;
}

void ab_mark_as_background_task(void)
{
    is_task = true;
}

bool ab_task_must_stop(void)
{
    return is_task && stoppers;
}

/* A driver may itself fork, on the task's thread. */
void ab_pause_for_background_task(int milliseconds)
{
    const int program_errno = errno;
    int state;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    while (busy && !is_task && milliseconds-- > 0)
        usleep(1000);
    pthread_setcancelstate(state, NULL);
    errno = program_errno;
}

void ab_await_background_task(void)
{
    ab_pause_for_background_task(MOST_MILLISECONDS);
}

void ab_stop_background_task(void)
{
    stoppers++;
    ab_pause_for_background_task(MOST_MILLISECONDS);
    stoppers--;
}

static void before_fork(void)
{
    stoppers += !is_task;
    ab_pause_for_background_task(FORK_MILLISECONDS);
}

static void after_fork_in_parent(void)
{
    stoppers -= !is_task;
}

static void after_fork_in_child(void)
{
    stoppers = 0;
    busy = false;
}

static void register_fork_handlers(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

static void *run_task(void *nothing)
{
    is_task = true;
    task.run(task.data);
    busy = false;
    return nothing;
}

bool ab_start_background_task(void (*run)(void *data), void *data)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    sigset_t before;
    pthread_t thread;

    pthread_once(&once, register_fork_handlers);
    if (atomic_exchange(&busy, true))
        return false;
    task.run = run, task.data = data;
    ab_block_signals(&before);
    const bool started = !stoppers && !pthread_create(&thread, NULL, run_task, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_detach(thread);
    else
        busy = false;
    return started;
}
