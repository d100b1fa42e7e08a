#include "opencl/transfer/copy_threads.h"

#include "opencl/runtime/guard.h"

#include <sched.h>

/* Waking takes longer than the gaps between the jobs of a call, so a thread yields this often
 * before it sleeps. */
enum { PATIENCE = 1000 };

/* The number of the calling thread, which no limit excludes. */
enum { CALLER = -1 };

/* The limit is read after a job is seen, so it is the limit of that job's call. */
static bool do_job_as(ab_crew *crew, int number)
{
    for (int64_t next = crew->claimed; next < crew->posted && number < crew->allowed;) {
        const ab_job *job = crew->jobs[next % AB_MOST_JOBS];
        if (atomic_compare_exchange_weak(&crew->claimed, &next, next + 1)) {
            ab_copy_checked(&job->from, &job->to, job->check);
            --*job->unfinished;
            return true;
        }
    }
    return false;
}

bool ab_do_job(ab_crew *crew)
{
    return do_job_as(crew, CALLER);
}

static void sleep_until_wanted(ab_crew *crew, int number)
{
    pthread_mutex_lock(&crew->lock);
    while (number >= crew->allowed && !crew->dismissed)
        pthread_cond_wait(&crew->limit, &crew->lock);
    crew->sleepers++;
    while (crew->claimed == crew->posted && !crew->dismissed)
        pthread_cond_wait(&crew->work, &crew->lock);
    crew->sleepers--;
    pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *data)
{
    ab_crew *crew = data;
    const int number = crew->started++;

    for (int idle = 0; !crew->dismissed;) {
        if (do_job_as(crew, number))
            idle = 0;
        else if (number < crew->allowed && ++idle % PATIENCE)
            sched_yield();
        else
            sleep_until_wanted(crew, number), idle = 0;
    }
    return NULL;
}

/* Taking the lock waits for any thread that has tested its condition and is not yet asleep. */
static void wake_all(ab_crew *crew, pthread_cond_t *condition)
{
    pthread_mutex_lock(&crew->lock);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(condition);
}

void ab_init_crew(ab_crew *crew)
{
    crew->most = ab_count_copy_threads() - 1;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work, NULL);
    pthread_cond_init(&crew->limit, NULL);
}

/* The threads inherit this one's affinity, and a mask that leaves signals to the program's own. */
void ab_limit_crew(ab_crew *crew, int threads)
{
    const int wanted = threads > 0 ? (int)ab_min(threads - 1, crew->most) : crew->most;
    sigset_t before;

    if (atomic_exchange(&crew->allowed, wanted) < wanted)
        wake_all(crew, &crew->limit);
    if (crew->count >= wanted)
        return;
    ab_block_signals(&before);
    while (crew->count < wanted && !pthread_create(&crew->threads[crew->count], NULL, serve, crew))
        pthread_setname_np(crew->threads[crew->count++], "anyblas-copy");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ab_dismiss_crew(ab_crew *crew)
{
    crew->dismissed = true;
    wake_all(crew, &crew->limit), wake_all(crew, &crew->work);
    for (int i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->limit);
    pthread_cond_destroy(&crew->work);
    pthread_mutex_destroy(&crew->lock);
}

void ab_post_job(ab_crew *crew, const ab_job *job)
{
    crew->jobs[crew->posted % AB_MOST_JOBS] = job;
    ++*job->unfinished;
    crew->posted++;
}

void ab_wake_crew(ab_crew *crew)
{
    if (crew->sleepers)
        wake_all(crew, &crew->work);
}
