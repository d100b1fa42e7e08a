/* Copies of operands that lie against unmapped pages, so that a stray read ends the process. */
#ifndef VERIFY_GUARD_H
#define VERIFY_GUARD_H

#include <stddef.h>

typedef enum { NO_GUARD, GUARD_BEFORE, GUARD_AFTER } guard_side;

typedef struct {
    char *data, *mapping;
    size_t mapped;
} guarded;

/* Copies `bytes` to where the first or the last of them touches an unmapped page. The rest of the
 * copy's pages has all bits set, which is a NaN. Exits if there is no memory. */
guarded guarded_copy(const void *from, size_t bytes, guard_side side);
void free_guarded(const guarded *g);

#endif
