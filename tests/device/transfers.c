/* Long copies between the host and a buffer, and the threads that make them. */
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static anyblas_context *ctx;
static cpu_set_t allowed;

static void reopen(void)
{
    anyblas_close(ctx);
    need(anyblas_open(&ctx, "opencl"));
}

/* Long enough to use the pinned ring, with a partial last chunk, and from an unaligned address. */
static void copy_both_ways(void)
{
    enum { N = 7000003 };
    int64_t *from = allocate(N + 1, sizeof *from), *to = allocate(N + 2, sizeof *to), right = 0;
    anyblas_storage buffer;

    need(anyblas_alloc(ctx, ANYBLAS_I64, N + 5, &buffer));
    for (int64_t i = 0; i <= N; i++)
        from[i] = i, to[i + 1] = -1;
    need(anyblas_copy(ctx, anyblas_host(from + 1, N), anyblas_slice(buffer, 5, N)));
    need(anyblas_copy(ctx, anyblas_slice(buffer, 5, N), anyblas_host(to + 1, N)));
    for (int64_t i = 1; i <= N; i++)
        right += to[i] == i;
    ok(right == N && to[N + 1] == -1, "%d elements go up and come back", N);
    anyblas_free(&buffer), free(from), free(to);
}

static bool sleeps_where_allowed(pid_t thread, const char *stat)
{
    cpu_set_t own;

    return strstr(stat, "(anyblas-copy) S") && !sched_getaffinity(thread, sizeof own, &own) &&
           CPU_EQUAL(&own, &allowed);
}

/* Whether there are so many copy threads, and all fall asleep on the allowed processors. */
static bool has_copy_threads(int count)
{
    int tries = 1000;

    while (count_threads(sleeps_where_allowed) != count && --tries)
        usleep(10000);
    return tries && count_threads(is_copy_thread) == count;
}

int main(void)
{
    cpu_set_t all;

    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    copy_both_ways();
    sched_getaffinity(0, sizeof all, &all);
    for (size_t cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&allowed) < 3; cpu++) {
        if (!CPU_ISSET(cpu, &all))
            continue;
        CPU_SET(cpu, &allowed);
        heading("on %d processors", CPU_COUNT(&allowed));
        sched_setaffinity(0, sizeof allowed, &allowed);
        reopen();
        copy_both_ways();
        ok(has_copy_threads(CPU_COUNT(&allowed) - 1), "the copy threads stay there and sleep");
    }
    reopen();
    ok(has_copy_threads(0), "they end with their context");
    anyblas_close(ctx);
    return done();
}
