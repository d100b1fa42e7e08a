/* Fork and exit: the times at which an OpenCL driver cannot be relied on. */
#ifndef AB_BASE_PROCESS_H
#define AB_BASE_PROCESS_H

#include "base/export.h"

#include <anyblas.h>

typedef enum {
    AB_RUNNING,
    AB_EXITING, /* a driver's compiler may have been destroyed */
    AB_FORKED   /* from a process that had used a driver, whose threads and memory are not here */
} ab_phase;

/* Only process.c changes it. It is read inline, since a call would make a fast path save its
 * registers. */
extern __attribute__((visibility("hidden"))) _Atomic ab_phase ab_present_phase;

static inline ab_phase ab_phase_of_process(void)
{
    return ab_present_phase;
}

/* Whether another thread is ending the process, and may take the driver away at any moment. */
bool ab_another_thread_is_exiting(void);

/* Why there is no device in the present phase, or NULL. The string is static. */
const char *ab_why_no_driver(void);

/* Begins the phase AB_EXITING, stops the background task and runs the exit tasks. This library sees
 * to that itself if the main thread loaded it. */
AB_SHARED void ab_note_exit(void);

/* Must precede the first use of a driver: from then on, a forked child is AB_FORKED. Fails unless
 * the phase is AB_RUNNING. */
anyblas_status ab_prepare_for_driver(void);

/* Work to finish when the process exits, before any driver is torn down. */
typedef struct ab_exit_task {
    void (*run)(void *data);
    void *data;
    struct ab_exit_task *next;
} ab_exit_task;

/* The task must last until it is removed. Removing one that was never added does nothing. */
void ab_add_exit_task(ab_exit_task *task);
void ab_remove_exit_task(ab_exit_task *task);

#endif
