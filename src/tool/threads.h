/* Spreading the checks' and the benchmark's own work over the processors. */
#ifndef TOOL_THREADS_H
#define TOOL_THREADS_H

#include <stdint.h>

/* The processors that this process may run on. */
int usable_threads(void);

/* Calls `work` on so many threads, this one among them, and waits for them. */
void on_threads(int count, void *(*work)(void *), void *data);

/* Calls `work` once for each part from 0 to count - 1, on all usable threads. */
void parallel_for(int64_t count, void (*work)(void *data, int64_t part), void *data);

#endif
