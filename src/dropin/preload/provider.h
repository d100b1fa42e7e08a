/* Finding the function that a call would have reached without AnyBLAS. */
#ifndef AB_DROPIN_PRELOAD_PROVIDER_H
#define AB_DROPIN_PRELOAD_PROVIDER_H

#include "dropin/preload/stubs.h"

/* The provider of a binding whose first call returns to `caller`, or NULL if there is none. `stub`
 * is NULL for a shared binding. */
ab_function ab_find_provider(const ab_binding *binding, ab_function stub, const void *caller);

/* The function of this name in the library that holds `provider`, and perhaps in that library's
 * dependencies; or NULL. */
ab_function ab_find_near(ab_function provider, const char *name, bool with_dependencies);

#endif
