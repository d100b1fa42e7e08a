/* A limit on the threads that are inside OpenBLAS at once. Each of its level 2 and level 3 routines
 * may take a buffer from a table of fixed size, and crashes or exits when the table is full. So a
 * thread holds a permit during such a call, and waits if none is free. */
#ifndef AB_CPU_PERMIT_H
#define AB_CPU_PERMIT_H

#include <stdbool.h>

/* The first threads to call keep their permits until they end, which spares their later calls any
 * atomic operation. The others borrow one for each call. */
extern _Thread_local bool ab_owns_permit;

bool ab_wait_for_permit(void);
void ab_return_permit(void);

/* Returns whether the permit is borrowed, for ab_release_permit. Calls must not nest. */
static inline bool ab_acquire_permit(void)
{
    return !ab_owns_permit && ab_wait_for_permit();
}

static inline void ab_release_permit(bool borrowed)
{
    if (borrowed)
        ab_return_permit();
}

#endif
