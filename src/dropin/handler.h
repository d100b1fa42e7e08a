/* Reporting a wrong argument. The program's own handlers come first. libblas.so.3 has the default
 * ones in xerbla.c, and the preloaded library has none, so as not to hide any that load later. */
#ifndef AB_DROPIN_HANDLER_H
#define AB_DROPIN_HANDLER_H

#include <stddef.h>

/* What the default handlers print. `name` need not end in a NUL. */
void ab_print_fault(const char *name, size_t length, int number);

#endif
