/* A limit on the threads that are inside OpenBLAS at once. Each of its level 2 and level 3 routines
 * may take a buffer from a table of fixed size, and crashes or exits when the table is full. So a
 * thread holds a permit during such a call, and waits if none is free. */
#ifndef AB_CPU_PERMIT_H
#define AB_CPU_PERMIT_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* The first threads to call keep their permits until they end, which spares their later calls any
 * atomic operation. The others borrow one for each call. */
extern _Thread_local bool ab_owns_permit;

/* One of those, or 0. It is known without a thread-local variable, whose address takes a call to
 * find in a shared library. */
extern __attribute__((visibility("hidden"))) _Atomic uintptr_t ab_first_owner;

bool ab_wait_for_permit(void);
void ab_return_permit(void);

static inline uintptr_t ab_this_thread(void)
{
#ifdef __x86_64__
    uintptr_t self;
    __asm__("mov %%fs:0, %0" : "=r"(self)); /* the thread pointer, by the ABI */
    return self;
#else
    return (uintptr_t)pthread_self();
#endif
}

/* Returns whether the permit is borrowed, for ab_release_permit. Calls must not nest. */
static inline bool ab_acquire_permit(void)
{
    const uintptr_t first = atomic_load_explicit(&ab_first_owner, memory_order_relaxed);

    return __builtin_expect(first != ab_this_thread(), false) && !ab_owns_permit &&
           ab_wait_for_permit();
}

static inline void ab_release_permit(bool borrowed)
{
    if (borrowed)
        ab_return_permit();
}

#endif
