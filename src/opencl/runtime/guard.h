/* Guards that keep this backend and the driver from disturbing the program that calls them. Each
 * holds from its macro to the end of the enclosing block. */
#ifndef AB_OPENCL_RUNTIME_GUARD_H
#define AB_OPENCL_RUNTIME_GUARD_H

#include "base/signals.h"

#include <fenv.h>

/* For every entry to the backend. The thread cannot be cancelled, and computes in the default
 * floating-point environment; afterwards it has its own modes, exception flags and errno again. It
 * takes nanoseconds, and makes no system call. */
#define AB_GUARD_CALL()                                                                            \
    __attribute__((cleanup(ab_leave_call), unused)) const ab_call_guard call_guard = ab_enter_call()

/* For where a driver may load libraries, compile or start threads. In addition, asynchronous
 * signals are blocked, which those threads inherit; and the driver's changes to signal handlers,
 * the signal stack and environment variables are undone. It makes over a hundred system calls. */
#define AB_GUARD_SETUP()                                                                           \
    __attribute__((cleanup(ab_leave_setup))) ab_setup_guard setup_guard;                           \
    ab_enter_setup(&setup_guard)

typedef struct {
    int cancel_state, error_number;
#ifdef __x86_64__
    unsigned mxcsr; /* all that floats and doubles use, and far quicker to reach than a fenv_t */
#else
    fenv_t floating_point;
#endif
} ab_call_guard;

typedef struct {
    ab_call_guard call;
    fenv_t floating_point;
    sigset_t mask;
    stack_t signal_stack;
} ab_setup_guard;

ab_call_guard ab_enter_call(void);
void ab_leave_call(const ab_call_guard *guard);

void ab_enter_setup(ab_setup_guard *guard);
void ab_leave_setup(ab_setup_guard *guard);

#endif
