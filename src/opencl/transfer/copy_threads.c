/* The pool of copy threads, which claim jobs from a lock-free queue. */
#include "opencl/transfer/copy_threads.h"

#include "base/error.h"
#include "opencl/runtime/guard.h"

#include <sched.h>
#include <sys/mman.h>

/* From this size on, glibc's malloc gives a block a mapping of its own. */
enum { LEAST_MAPPED_BYTES = 32 << 20, HUGE_PAGE = 2 << 20 };

/* Waking takes longer than the gaps between the jobs of a call, so a thread yields this often
 * before it sleeps. */
enum { YIELDS_BEFORE_SLEEP = 1000 };

/* The number of the calling thread, which no limit excludes. */
enum { CALLER = -1 };

/* Does one job, if thread `number` is allowed to. The limit is read after a job is seen, so it is
 * the limit of that job's call. */
static bool do_job_as(ab_copy_pool *pool, int number)
{
    for (int64_t next = pool->claimed; next < pool->posted && number < pool->allowed;) {
        const ab_job *job = pool->jobs[next % AB_MOST_JOBS];
        if (atomic_compare_exchange_weak(&pool->claimed, &next, next + 1)) {
            ab_copy_checked(&job->from, &job->to, job->check);
            --*job->unfinished;
            return true;
        }
    }
    return false;
}

bool ab_do_job(ab_copy_pool *pool)
{
    return do_job_as(pool, CALLER);
}

void ab_await_jobs(ab_copy_pool *pool, const atomic_int *unfinished)
{
    while (*unfinished)
        if (!ab_do_job(pool))
            sched_yield();
}

anyblas_status ab_give_huge_pages(ab_operand *a, int64_t length)
{
    AB_TRY(ab_give_memory(a, length));
    const int64_t bytes = length * ab_types[a->type].size,
                  lead = (int64_t)(-(uintptr_t)a->host % HUGE_PAGE);
    if (bytes >= LEAST_MAPPED_BYTES)
        madvise(a->host + lead, (size_t)(bytes - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return ANYBLAS_OK;
}

static void sleep_until_wanted(ab_copy_pool *pool, int number)
{
    pthread_mutex_lock(&pool->lock);
    while (number >= pool->allowed && !pool->stopping)
        pthread_cond_wait(&pool->limit, &pool->lock);
    pool->sleepers++;
    while (pool->claimed == pool->posted && !pool->stopping)
        pthread_cond_wait(&pool->work, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *data)
{
    ab_copy_pool *pool = data;
    const int number = pool->started++;

    /* A thread that starts with nothing to do sleeps at once. */
    for (int idle = YIELDS_BEFORE_SLEEP - 1; !pool->stopping;) {
        if (do_job_as(pool, number))
            idle = 0;
        else if (number < pool->allowed && ++idle % YIELDS_BEFORE_SLEEP)
            sched_yield();
        else
            sleep_until_wanted(pool, number), idle = 0;
    }
    return NULL;
}

/* Taking the lock waits for any thread that has tested its condition and is not yet asleep. */
static void wake_all(ab_copy_pool *pool, pthread_cond_t *condition)
{
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(condition);
}

void ab_init_pool(ab_copy_pool *pool)
{
    pool->most = ab_count_copy_threads() - 1;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    pthread_cond_init(&pool->limit, NULL);
}

/* The threads inherit this one's affinity, and a mask that leaves signals to the program's own. */
void ab_limit_pool(ab_copy_pool *pool, int threads)
{
    const int wanted = threads > 0 ? (int)ab_min(threads - 1, pool->most) : pool->most;
    sigset_t before;

    if (atomic_exchange(&pool->allowed, wanted) < wanted)
        wake_all(pool, &pool->limit);
    if (pool->count >= wanted)
        return;
    ab_block_signals(&before);
    while (pool->count < wanted && !pthread_create(&pool->threads[pool->count], NULL, serve, pool))
        pthread_setname_np(pool->threads[pool->count++], "anyblas-copy");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ab_destroy_pool(ab_copy_pool *pool)
{
    pool->stopping = true;
    wake_all(pool, &pool->limit), wake_all(pool, &pool->work);
    for (int i = 0; i < pool->count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->limit);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
}

void ab_post_job(ab_copy_pool *pool, const ab_job *job)
{
    pool->jobs[pool->posted % AB_MOST_JOBS] = job;
    ++*job->unfinished;
    pool->posted++;
}

void ab_wake_pool(ab_copy_pool *pool)
{
    if (pool->sleepers)
        wake_all(pool, &pool->work);
}
