/* Waiting for the dynamic loader's lock, writing to the read-only tables of a library, and running
 * before its destructors. */
#include "base/loader.h"

#include "base/signals.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { MOST_MILLISECONDS = 500 /* that a caller waits for the lock */ };

/* The number of libraries ever loaded, when the lock was last seen to be free. Constructors run
 * only after that number has grown. */
static _Atomic unsigned long long loads_when_free;

/* The process in which a thread of ours is waiting for the lock, or 0. A child has no such thread.
 */
static _Atomic pid_t waiting_in;
static _Atomic int64_t waiting_since = INT64_MAX;

static int read_loads(struct dl_phdr_info *first, size_t size, void *loads)
{
    (void)size;
    *(unsigned long long *)loads = first->dlpi_adds;
    return 1;
}

/* dl_iterate_phdr takes another lock, which is never held for long. */
static unsigned long long count_loads(void)
{
    unsigned long long loads = 0;

    dl_iterate_phdr(read_loads, &loads);
    return loads;
}

static void *wait_for_lock(void *nothing)
{
    const unsigned long long loads = count_loads();
    Dl_info unused;

    dladdr(&loads_when_free, &unused); /* which takes the lock */
    loads_when_free = loads;
    waiting_since = INT64_MAX;
    waiting_in = 0;
    return nothing;
}

/* Uses integers, so as to raise no floating-point flag. */
static int64_t milliseconds(void)
{
    struct timespec t;

    clock_gettime(CLOCK_MONOTONIC_COARSE, &t);
    return (int64_t)t.tv_sec * 1000 + t.tv_nsec / 1000000;
}

/* The loader's lock has no trylock, so a helper thread, which can afford to block, takes it. */
static bool start_waiting(void)
{
    sigset_t before;
    pthread_t thread;

    waiting_since = milliseconds();
    ab_block_signals(&before);
    const int error = pthread_create(&thread, NULL, wait_for_lock, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        waiting_in = 0;
    else
        pthread_detach(thread);
    return !error;
}

/* No BLAS routine is a cancellation point. */
static void pause_briefly(void)
{
    int state;

    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    usleep(20);
    pthread_setcancelstate(state, NULL);
}

bool ab_loader_is_free(void)
{
    for (const unsigned long long loads = count_loads(); loads_when_free < loads; pause_briefly()) {
        const pid_t process = getpid();
        if (atomic_exchange(&waiting_in, process) != process && !start_waiting())
            break;
        if (milliseconds() - waiting_since > MOST_MILLISECONDS)
            return false;
    }
    return true;
}

typedef struct {
    uintptr_t page, page_size;
    int protection;
} page_query;

/* The loader makes the whole pages of the RELRO segment read-only after it has relocated them. */
static int read_protection(struct dl_phdr_info *library, size_t size, void *data)
{
    page_query *query = data;
    bool relro = false;

    (void)size;
    for (const ElfW(Phdr) *p = library->dlpi_phdr; p < library->dlpi_phdr + library->dlpi_phnum;
         p++) {
        const uintptr_t start = library->dlpi_addr + p->p_vaddr, end = start + p->p_memsz;
        if (query->page < (start & -query->page_size))
            continue;
        relro |= p->p_type == PT_GNU_RELRO && query->page < (end & -query->page_size);
        if (p->p_type == PT_LOAD && query->page < end)
            query->protection = PROT_READ | (p->p_flags & PF_W ? PROT_WRITE : 0) |
                                (p->p_flags & PF_X ? PROT_EXEC : 0);
    }
    if (relro)
        query->protection = PROT_READ;
    return query->protection;
}

bool ab_edit_library(void *start, size_t size, void (*edit)(void *start, size_t size))
{
    const size_t page_size = (size_t)getpagesize(), lead = (uintptr_t)start % page_size;
    char *page = (char *)start - lead;
    page_query query = {(uintptr_t)page, page_size, 0};

    if (!dl_iterate_phdr(read_protection, &query) ||
        mprotect(page, lead + size, query.protection | PROT_WRITE))
        return false;
    edit(start, size);
    mprotect(page, lead + size, query.protection);
    return true;
}

/* glibc's support for C++'s thread_local. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *in_library);

static void call_function(void *function)
{
    ((void (*)(void))function)();
}

/* exit runs the calling thread's thread_local destructors before any atexit handler. The main
 * thread's run at no other time. */
void ab_before_exit_handlers(void (*function)(void))
{
    if (gettid() == getpid())
        __cxa_thread_atexit_impl(call_function, (void *)function, &loads_when_free);
}
