/* Threads that copy host memory, since one alone is several times slower than the bus. They make no
 * OpenCL calls: NVIDIA's driver serves several callers more slowly than one. */
#ifndef AB_OPENCL_TRANSFER_COPY_THREADS_H
#define AB_OPENCL_TRANSFER_COPY_THREADS_H

#include "opencl/runtime/profile.h"
#include "opencl/transfer/exceptions.h"

#include <pthread.h>
#include <stdatomic.h>

enum { AB_MOST_JOBS = 256 };

typedef struct {
    ab_operand from, to;
    ab_result_check *check;
    atomic_int *unfinished;
} ab_job;

/* A thread pool. Only one thread at a time may call the functions below. */
typedef struct {
    const ab_job *_Atomic jobs[AB_MOST_JOBS];
    _Atomic int64_t posted, claimed;
    atomic_int sleepers; /* that wait for `work` */
    atomic_int started;  /* threads, which number themselves from 0 */
    atomic_int allowed;  /* those with a lower number may work, and the others wait for `limit` */
    atomic_bool stopping;
    pthread_mutex_t lock;
    pthread_cond_t work, limit;
    pthread_t threads[AB_MOST_COPY_THREADS - 1];
    int count, most;
} ab_copy_pool;

/* Prepares a zeroed pool, which has no threads yet. */
void ab_init_pool(ab_copy_pool *pool);
void ab_destroy_pool(ab_copy_pool *pool);

/* Lets this many threads copy, the caller among them, or for 0 as many as are of use. It starts any
 * that are missing, and makes do with those that the system grants. No job may be unfinished. */
void ab_limit_pool(ab_copy_pool *pool, int threads);

/* Posts a call of ab_copy_checked, which counts in *job->unfinished until it is done. The job must
 * last until then, and at most AB_MOST_JOBS may be unfinished. */
void ab_post_job(ab_copy_pool *pool, const ab_job *job);

/* Has sleeping threads look at the jobs that were posted. */
void ab_wake_pool(ab_copy_pool *pool);

/* Does one job on this thread. Returns false if all are taken. */
bool ab_do_job(ab_copy_pool *pool);

/* Does jobs on this thread until none of these is unfinished. */
void ab_await_jobs(ab_copy_pool *pool, const atomic_int *unfinished);

/* As ab_give_memory, for a copy that is written once. In small pages, the faults and the freeing of
 * a large one would take longer than the bus. */
anyblas_status ab_give_huge_pages(ab_operand *a, int64_t length);

#endif
