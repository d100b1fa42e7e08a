/* Saving and restoring the state of the calling thread and its process. */
#include "opencl/runtime/guard.h"

#include "base/background.h"
#include "opencl/runtime/libraries.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* The process as it was before the earliest of the setup guards that now overlap. A later one might
 * take what the driver has done for the program's own state. */
static struct {
    pthread_mutex_t lock;
    int guards;
    struct sigaction actions[NSIG];
    char **variables; /* a copy of environ, or NULL if there was no memory for one */
    int libraries;    /* that were loaded */
} saved = {.lock = PTHREAD_MUTEX_INITIALIZER};

ab_call_guard ab_enter_call(void)
{
    ab_call_guard guard = {.error_number = errno};

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &guard.cancel_state);
#ifdef __x86_64__
    guard.mxcsr = _mm_getcsr();
    if ((guard.mxcsr & ~(unsigned)_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(_MM_MASK_MASK);
#else
    fegetenv(&guard.floating_point);
    fesetenv(FE_DFL_ENV);
#endif
    return guard;
}

void ab_leave_call(const ab_call_guard *guard)
{
#ifdef __x86_64__
    if (_mm_getcsr() != guard->mxcsr)
        _mm_setcsr(guard->mxcsr);
#else
    fesetenv(&guard->floating_point);
#endif
    pthread_setcancelstate(guard->cancel_state, &(int){0});
    errno = guard->error_number;
}

static char **copy_environ(void)
{
    size_t count = 0;

    while (environ && environ[count])
        count++;
    char **copy = calloc(count + 1, sizeof *copy);
    if (copy && count)
        memcpy(copy, environ, count * sizeof *copy);
    return copy;
}

static bool has_entry(char *const *variables, const char *entry)
{
    while (*variables && *variables != entry)
        variables++;
    return *variables;
}

/* Undoes the setting of `entry` if its name occurs in a driver's library. Otherwise another thread
 * of the program has set it. Beside the background task the program is sure to be running, and may
 * well change a common variable such as PATH, so only a new one is then taken for the driver's. */
static void restore_variable(char *const *before, const char *entry)
{
    const size_t length = strcspn(entry, "=");
    char *name = strndup(entry, length);

    if (name && ab_driver_has_name(name)) {
        while (*before && strncmp(*before, entry, length + 1) != 0)
            before++;
        if (!*before)
            unsetenv(name);
        else if (!ab_is_background_task())
            putenv(*before);
    }
    free(name);
}

static void restore_variables(char *const *before)
{
    char **now = before ? copy_environ() : NULL;

    for (char **entry = now; entry && *entry; entry++)
        if (!has_entry(before, *entry))
            restore_variable(before, *entry);
    free(now);
}

/* A new disposition that is not the driver's code comes from another thread of the program. */
static void restore_handlers(const struct sigaction before[NSIG])
{
    struct sigaction now;

    for (int number = 1; number < NSIG; number++)
        if (!sigaction(number, NULL, &now) && now.sa_handler != before[number].sa_handler &&
            ab_driver_has_address((uintptr_t)now.sa_handler))
            sigaction(number, &before[number], NULL);
}

void ab_enter_setup(ab_setup_guard *guard)
{
    *guard = (ab_setup_guard){.call = ab_enter_call()};
    fegetenv(&guard->floating_point);
    fesetenv(FE_DFL_ENV);
    ab_block_signals(&guard->mask);
    sigaltstack(NULL, &guard->signal_stack);
    pthread_mutex_lock(&saved.lock);
    if (!saved.guards++) {
        for (int number = 1; number < NSIG; number++)
            sigaction(number, NULL, &saved.actions[number]);
        saved.variables = copy_environ();
        saved.libraries = ab_count_libraries();
    }
    pthread_mutex_unlock(&saved.lock);
}

/* Signals are unblocked last, so that one that has waited finds the program's own handler. */
void ab_leave_setup(ab_setup_guard *guard)
{
    pthread_mutex_lock(&saved.lock);
    /* What is loaded beside the background task may be the program's. */
    if (!ab_is_background_task())
        ab_note_driver_libraries(saved.libraries);
    restore_handlers(saved.actions);
    restore_variables(saved.variables);
    if (!--saved.guards)
        free(saved.variables);
    pthread_mutex_unlock(&saved.lock);
    sigaltstack(&guard->signal_stack, NULL);
    fesetenv(&guard->floating_point);
    pthread_sigmask(SIG_SETMASK, &guard->mask, NULL);
    ab_leave_call(&guard->call);
}
