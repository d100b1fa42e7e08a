/* Work that the library does on a thread of its own while the program goes on. A process has at
 * most one such task at a time. A fork stops it first, so that the child never finds a library half
 * loaded. */
#ifndef AB_BASE_BACKGROUND_H
#define AB_BASE_BACKGROUND_H

#include <stdbool.h>

/* Returns false if a task is running or being stopped, or the system has no thread to give. */
bool ab_start_background_task(void (*run)(void *data), void *data);

/* Whether this thread is the task's; and whether it is, and is to return as soon as it can. */
bool ab_is_background_task(void);
bool ab_task_must_stop(void);

/* Makes this thread, which the task's has started and waits for, count as the task's. */
void ab_mark_as_background_task(void);

/* Returns once there is no task, or after so long. */
void ab_pause_for_background_task(int milliseconds);

/* Each returns once there is no task. The second asks it to stop. Both give up after a while, since
 * the task may be waiting for a lock that the caller holds, such as the dynamic loader's. */
void ab_await_background_task(void);
void ab_stop_background_task(void);

#endif
