/* Keeping the background task out of the way of the calls that the CPU serves meanwhile.
 *
 * A threaded BLAS has a thread for each processor, and they wait for each other by spinning. Beside
 * one more busy thread, its calls take 1.5 to 5 times as long. */
#ifndef AB_BASE_PRIORITY_H
#define AB_BASE_PRIORITY_H

#include <stdbool.h>
#include <stdint.h>

/* These enclose such a call, which took `seconds`. The second takes what the first returned. If
 * the calls fill the processors, it waits a fraction of that time, for the task to have one. It
 * does not if the call began while the driver was starting, which has slowed it enough. */
int64_t ab_begin_serving(void);
void ab_end_serving(int64_t begun, double seconds, bool driver_was_starting);

/* On the task's thread, waits a while for the end of the present call. It comes before each step
 * that must have the usual priority, because the driver's threads would inherit any other. */
void ab_await_gap(void);

/* Runs a long step that starts no lasting thread. For the task, while the calls fill the
 * processors, it runs only when one is idle. */
void ab_run_at_low_priority(void (*run)(void *data), void *data);

#endif
