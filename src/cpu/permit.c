/* The permits of permit.h. Up to half are owned, each by one thread until it ends. The rest are a
 * semaphore, from which other threads borrow one for each call. */
#include "cpu/permit.h"

#include "base/integer.h"
#include "cpu/openblas.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Thread_local bool ab_owns_permit;
static _Thread_local bool is_ending;
_Atomic uintptr_t ab_first_owner;

static int permits;
static atomic_int unowned; /* of the half that threads may own */
static sem_t lendable;
static pthread_key_t owner_key; /* its destructor frees the permit of a thread that ends */
static bool has_key;

/* OpenBLAS has max(50, 2 MAX_THREADS) buffers, and its own threads keep up to MAX_THREADS. */
static int spare_buffers(void)
{
    static const char label[] = "MAX_THREADS=";
    const char *found = strstr(ab_describe_openblas(), label);

    return (int)ab_max(25, found ? strtol(found + strlen(label), NULL, 10) : 0);
}

/* A serial build may have no lock on its table, and then gives two callers one buffer. In an OpenMP
 * build, callers spin while another has the threads, so only enough enter to keep each core busy.
 */
static int count_permits(void)
{
    switch (ab_openblas.openblas_get_parallel()) {
    case AB_SERIAL_BUILD:
        return 1;
    case AB_OPENMP_BUILD:
        return (int)ab_min(spare_buffers(), 2 * sysconf(_SC_NPROCESSORS_ONLN));
    default:
        return spare_buffers();
    }
}

/* Also for the child of a fork, where the other threads that held permits do not exist. */
static void free_all_permits(void)
{
    ab_first_owner = ab_owns_permit ? ab_this_thread() : 0;
    unowned = has_key ? permits / 2 - ab_owns_permit : 0;
    sem_init(&lendable, 0, (unsigned)(permits - permits / 2));
}

static void release_at_thread_exit(void *unused)
{
    (void)unused;
    atomic_compare_exchange_strong(&ab_first_owner, &(uintptr_t){ab_this_thread()}, 0);
    ab_owns_permit = false, is_ending = true;
    unowned++;
}

static void set_up(void)
{
    permits = count_permits();
    has_key = !pthread_key_create(&owner_key, release_at_thread_exit);
    free_all_permits();
    pthread_atfork(NULL, NULL, free_all_permits);
}

static bool try_to_own(void)
{
    int left = is_ending ? 0 : unowned;

    while (left > 0 && !atomic_compare_exchange_weak(&unowned, &left, left - 1))
        continue;
    if (left <= 0)
        return false;
    ab_owns_permit = !pthread_setspecific(owner_key, &owner_key);
    if (ab_owns_permit)
        atomic_compare_exchange_strong(&ab_first_owner, &(uintptr_t){0}, ab_this_thread());
    else
        unowned++;
    return ab_owns_permit;
}

/* sem_wait is a cancellation point and may set errno, neither of which a BLAS call should do. */
bool ab_wait_for_permit(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int error = errno;
    int cancellation;

    pthread_once(&once, set_up);
    if (!try_to_own() && sem_trywait(&lendable)) {
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
        while (sem_wait(&lendable))
            continue; /* a signal handler ran */
        pthread_setcancelstate(cancellation, &cancellation);
    }
    errno = error;
    return !ab_owns_permit;
}

void ab_return_permit(void)
{
    sem_post(&lendable);
}
