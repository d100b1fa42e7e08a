/* A test's own process: its children, threads, memory and stderr. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

/* For a scenario that has a process of its own: ends it with a failure unless this holds. */
void require(bool holds, const char *what);

/* Whether `run` returns, or exits with 0, in a forked child within that time. */
bool passes_in_child(void (*run)(void), unsigned seconds);

/* Starts no driver in this process. A child that crashes does not count as finding none. */
bool child_finds_no_device(void);

/* The threads for which `counts` holds. `stat` is the start of their /proc/self/task/ID/stat. */
int count_threads(bool (*counts)(pid_t thread, const char *stat));
bool is_copy_thread(pid_t thread, const char *stat);

/* The process's resident memory, without what malloc merely caches, which varies by megabytes. */
long resident_bytes(void);

/* What is written to stderr between the two calls. The text lasts until the next capture. */
void start_capture(void);
const char *end_capture(void);

int count_warnings(const char *text);

#endif
