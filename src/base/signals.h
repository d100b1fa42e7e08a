/* Keeping a program's signals from the threads that a library starts. */
#ifndef AB_BASE_SIGNALS_H
#define AB_BASE_SIGNALS_H

#include <signal.h>

/* Blocks all signals but those that a thread raises itself, such as SIGSEGV. A new thread inherits
 * the mask of its creator, which restores `before` afterwards. */
static inline void ab_block_signals(sigset_t *before)
{
    static const int synchronous[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t blocked;

    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof synchronous / sizeof *synchronous; i++)
        sigdelset(&blocked, synchronous[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, before);
}

#endif
