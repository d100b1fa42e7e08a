/* How a provider is called. Libraries differ in this under the same names, so it is found by calls
 * that are harmless in every convention, and whose results tell them apart. */
#ifndef AB_DROPIN_PRELOAD_CONVENTION_H
#define AB_DROPIN_PRELOAD_CONVENTION_H

#include "dropin/preload/stubs.h"

/* The bits of its integers, or 0 if there is no telling. */
int ab_integer_bits(const ab_name *name, ab_function provider);

/* Whether a provider with 32-bit integers returns this routine's result as gfortran does. */
bool ab_returns_like_gfortran(const ab_name *name, ab_function provider);

/* Its function `int f(void)` that gives the most threads that it may use, or NULL. */
ab_function ab_find_thread_limit(ab_function provider);

#endif
