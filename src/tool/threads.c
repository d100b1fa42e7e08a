/* Running a function or a loop on several threads. */
#include "tool/threads.h"

#include <pthread.h>
#include <sched.h>

enum { MOST_THREADS = 64 };

int usable_threads(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
}

void on_threads(int count, void *(*work)(void *), void *data)
{
    pthread_t others[MOST_THREADS];
    int started = 0;

    while (started < count - 1 && started < MOST_THREADS &&
           !pthread_create(&others[started], NULL, work, data))
        started++;
    work(data);
    while (started)
        pthread_join(others[--started], NULL);
}

typedef struct {
    void (*work)(void *data, int64_t part);
    void *data;
    int64_t count;
    _Atomic int64_t next;
} loop;

static void *take_iterations(void *data)
{
    loop *s = data;

    for (int64_t part; (part = s->next++) < s->count;)
        s->work(s->data, part);
    return NULL;
}

void parallel_for(int64_t count, void (*work)(void *data, int64_t part), void *data)
{
    const int threads = usable_threads();
    on_threads(count < threads ? (int)count : threads, take_iterations,
               &(loop){work, data, count, 0});
}
