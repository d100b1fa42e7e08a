/* What the library needs of the dynamic loader beyond dlopen and dlsym. */
#ifndef AB_BASE_LOADER_H
#define AB_BASE_LOADER_H

#include <stdbool.h>
#include <stddef.h>

/* Whether dlopen and dlsym can be called now, by any thread, without the risk of a deadlock.
 *
 * dlopen holds the loader's lock while a plugin's constructors run, and those may be waiting for
 * this thread, as they do for the workers of an OpenMP loop. The first caller to find the lock held
 * waits half a second for it. Otherwise this takes nanoseconds, unless a library has been loaded
 * since it was last called. */
bool ab_loader_is_free(void);

/* Runs `edit` while these bytes of a loaded library, which lie in one segment, can be written.
 * Returns false, without running it, if the system forbids that. */
bool ab_edit_library(void *start, size_t size, void (*edit)(void *start, size_t size));

/* Has `function` run before every atexit handler, if both this call and `exit` are made by the main
 * thread. */
void ab_before_exit_handlers(void (*function)(void));

#endif
