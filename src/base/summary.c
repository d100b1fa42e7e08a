/* The summary's table, and when it is printed. */
#include "base/summary.h"

#include "base/clock.h"
#include "base/loader.h"
#include "base/settings.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROWS = 1024 /* more than routines times types times backends */ };

typedef struct {
    char routine[AB_ROUTINE_NAME];
    const char *backend;
    int64_t calls;
    double seconds;
} summary_row;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static summary_row table[ROWS];
static int rows;
static double start;      /* when the library was loaded, or the process forked */
static bool reports_idle; /* "no BLAS call arrived" is still to be printed, if true */

static void report_idle(void)
{
    pthread_mutex_lock(&lock);
    if (reports_idle && !rows)
        fprintf(stderr, "anyblas: no BLAS call arrived in %.3f s\n", ab_seconds() - start);
    reports_idle = false;
    pthread_mutex_unlock(&lock);
}

static int slowest_first(const void *x, const void *y)
{
    const double first = ((const summary_row *)x)->seconds,
                 second = ((const summary_row *)y)->seconds;
    return (first < second) - (first > second);
}

static void print_summary(void)
{
    const double elapsed = ab_seconds() - start;

    report_idle();
    pthread_mutex_lock(&lock);
    qsort(table, (size_t)rows, sizeof *table, slowest_first);
    if (rows)
        fprintf(stderr, "anyblas: %-12s %-7s %12s %12s  share of %.3f s\n", "routine", "backend",
                "calls", "seconds", elapsed);
    for (const summary_row *t = table; t < table + rows; t++)
        fprintf(stderr, "anyblas: %-12s %-7s %12" PRId64 " %12.6f %5.1f%%\n", t->routine,
                t->backend, t->calls, t->seconds, 100 * t->seconds / elapsed);
    pthread_mutex_unlock(&lock);
}

/* A child counts its own calls, and another thread may have held the lock. */
static void reset_in_child(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    rows = 0, start = ab_seconds(), reports_idle = false;
}

/* Under `anyblas run`, only the program that it started reports that nothing arrived, and not every
 * command of a shell script. Many programs close stderr in an atexit handler, which this precedes.
 */
static void arrange_printing(void)
{
    const char *first_process = getenv("ANYBLAS_RUN_PID");

    reports_idle = !first_process || strtol(first_process, NULL, 10) == getpid();
    ab_before_exit_handlers(report_idle);
    atexit(print_summary);
    pthread_atfork(NULL, NULL, reset_in_child);
}

void ab_start_summary(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, arrange_printing);
}

__attribute__((constructor)) static void start_clock(void)
{
    ab_settings settings;

    start = ab_seconds();
    if (ab_read_settings(&settings) == ANYBLAS_OK && settings.log & ANYBLAS_LOG_SUMMARY)
        ab_start_summary();
}

void ab_add_to_summary(const char *routine, const char *backend, double seconds)
{
    int i = 0;

    ab_start_summary();
    pthread_mutex_lock(&lock);
    while (i < rows &&
           (strcmp(table[i].routine, routine) != 0 || strcmp(table[i].backend, backend) != 0))
        i++;
    if (i == rows && rows < ROWS) {
        table[rows++] = (summary_row){.backend = backend};
        snprintf(table[i].routine, sizeof table[i].routine, "%s", routine);
    }
    if (i < rows)
        table[i].calls++, table[i].seconds += seconds;
    pthread_mutex_unlock(&lock);
}
