/* Tracking whether the process has forked or is exiting, and running the exit tasks. */
#include "base/process.h"

#include "base/background.h"
#include "base/error.h"
#include "base/loader.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

_Atomic ab_phase ab_present_phase;
static _Thread_local bool is_exiting;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ab_exit_task *tasks;

bool ab_another_thread_is_exiting(void)
{
    return ab_present_phase == AB_EXITING && !is_exiting;
}

const char *ab_why_no_driver(void)
{
    static const char *const reasons[] = {[AB_EXITING] = "the process is exiting",
                                          [AB_FORKED] =
                                              "the process was forked after OpenCL had been used"};
    return reasons[ab_present_phase];
}

static void note_fork(void)
{
    ab_present_phase = AB_FORKED;
}

void ab_note_exit(void)
{
    ab_phase running = AB_RUNNING;

    if (!atomic_compare_exchange_strong(&ab_present_phase, &running, AB_EXITING))
        return;
    is_exiting = true;
    ab_stop_background_task();
    pthread_mutex_lock(&lock);
    for (const ab_exit_task *task = tasks; task; task = task->next)
        task->run(task->data);
    pthread_mutex_unlock(&lock);
}

/* A driver's compiler registers destructors whenever it runs, so no atexit handler is sure to
 * precede them all. */
__attribute__((constructor)) static void register_main_thread_exit(void)
{
    ab_before_exit_handlers(ab_note_exit);
}

/* The exit handler covers a thread that exits while the driver is still being loaded. */
static void register_handlers(void)
{
    atexit(ab_note_exit);
    pthread_atfork(NULL, NULL, note_fork);
}

anyblas_status ab_prepare_for_driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    if (ab_present_phase != AB_RUNNING)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "%s", ab_why_no_driver());
    pthread_once(&once, register_handlers);
    return ANYBLAS_OK;
}

/* Covers an exit by a thread other than the main one. The handler is registered after the driver
 * has been loaded, and so runs before the driver's own. */
static void register_exit_handler(void)
{
    atexit(ab_note_exit);
}

void ab_add_exit_task(ab_exit_task *task)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, register_exit_handler);
    pthread_mutex_lock(&lock);
    task->next = tasks, tasks = task;
    pthread_mutex_unlock(&lock);
}

void ab_remove_exit_task(ab_exit_task *task)
{
    ab_exit_task **place = &tasks;

    pthread_mutex_lock(&lock);
    while (*place && *place != task)
        place = &(*place)->next;
    if (*place)
        *place = task->next;
    pthread_mutex_unlock(&lock);
}
