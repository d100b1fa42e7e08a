#include "opencl/crew.h"

#include <sched.h>
#include <signal.h>

/* Waking takes longer than the gaps between the jobs of a call, so a thread yields this often
 * before it sleeps. */
enum { PATIENCE = 1000 };

int ab_count_copiers(void)
{
    cpu_set_t allowed;

    /* It fails only on a machine with more processors than the set holds. */
    if (sched_getaffinity(0, sizeof allowed, &allowed))
        return AB_MOST_COPIERS;
    return (int)ab_min(CPU_COUNT(&allowed), AB_MOST_COPIERS);
}

bool ab_do_job(ab_crew *crew)
{
    for (int64_t next = crew->claimed; next < crew->posted;) {
        const ab_job *job = crew->jobs[next % AB_MOST_JOBS];
        if (atomic_compare_exchange_weak(&crew->claimed, &next, next + 1)) {
            ab_copy_stored(&job->from, &job->to);
            --*job->unfinished;
            return true;
        }
    }
    return false;
}

static void sleep_until_wanted(ab_crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->sleepers++;
    while (crew->claimed == crew->posted && !crew->dismissed)
        pthread_cond_wait(&crew->work, &crew->lock);
    crew->sleepers--;
    pthread_mutex_unlock(&crew->lock);
}

static void *serve(void *data)
{
    ab_crew *crew = data;

    for (int idle = 0; !crew->dismissed;) {
        if (ab_do_job(crew))
            idle = 0;
        else if (++idle % PATIENCE)
            sched_yield();
        else
            sleep_until_wanted(crew), idle = 0;
    }
    return NULL;
}

/* The threads inherit this one's affinity, and a mask that leaves signals to the program's own. */
void ab_hire_crew(ab_crew *crew)
{
    const int wanted = ab_count_copiers() - 1;
    sigset_t all, before;

    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work, NULL);
    sigfillset(&all);
    sigdelset(&all, SIGSEGV), sigdelset(&all, SIGBUS); /* which a program's pages may raise */
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->count < wanted && !pthread_create(&crew->threads[crew->count], NULL, serve, crew))
        pthread_setname_np(crew->threads[crew->count++], "anyblas-copy");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void ab_dismiss_crew(ab_crew *crew)
{
    crew->dismissed = true;
    ab_wake_crew(crew);
    for (int i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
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
    if (!crew->sleepers)
        return;
    pthread_mutex_lock(&crew->lock);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->work);
}
