#include "core/log.h"

#include "core/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NAME = 24, ROWS = 1024 /* more than routines times types times backends */ };

typedef struct {
    char routine[NAME];
    const char *backend;
    int64_t calls;
    double seconds;
} tally;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static tally tallies[ROWS];
static int rows;

double ab_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void ab_warn_once(void)
{
    static atomic_flag warned = ATOMIC_FLAG_INIT;

    if (!atomic_flag_test_and_set(&warned))
        fprintf(stderr, "anyblas: warning: %s; computing on the CPU\n", anyblas_last_error());
}

/* dgemm, for dgemm_, cblas_dgemm and scipy_cblas_dgemm64_ alike. */
static void name_symbol(char routine[NAME], const char *symbol)
{
    const char *cblas = strstr(symbol, "cblas_"), *name = cblas ? cblas + strlen("cblas_") : symbol;
    snprintf(routine, NAME, "%.*s", (int)strcspn(name, "_6"), name);
}

static void name_routine(char routine[NAME], const ab_call *call)
{
    const char *letter = ab_types[call->a.type ? call->a.type : call->c.type].letter;

    if (call->symbol)
        name_symbol(routine, call->symbol);
    else if (call->operation == AB_IAMAX)
        snprintf(routine, NAME, "i%samax", letter);
    else
        snprintf(routine, NAME, "%s%s", letter, call->name);
}

void ab_log_call(const ab_call *call, const anyblas_route *route, anyblas_status status)
{
    const bool by_a =
        ab_is_reduction(call) || call->operation == AB_GEMV || call->operation == AB_TRSV;
    const ab_operand *c = by_a ? &call->a : &call->c;
    char routine[NAME], shape[128];
    int length = snprintf(shape, sizeof shape, "%" PRId64, c->rows);

    name_routine(routine, call);
    if (call->operation >= AB_GEAM)
        length += snprintf(shape + length, sizeof shape - (size_t)length, "x%" PRId64, c->cols);
    if (ab_is_level3(call) && call->operation < AB_TRMM)
        length +=
            snprintf(shape + length, sizeof shape - (size_t)length, "x%" PRId64, call->a.cols);
    if (c->count > 1)
        snprintf(shape + length, sizeof shape - (size_t)length, " batch %" PRId64, c->count);
    fprintf(stderr, "anyblas: %s %s -> %s (%s%s%s)%s%s\n", routine, shape, route->backend,
            route->reason, *route->kernel ? "; " : "", route->kernel, status ? " failed: " : "",
            status ? anyblas_last_error() : "");
}

static int slowest_first(const void *x, const void *y)
{
    const double first = ((const tally *)x)->seconds, second = ((const tally *)y)->seconds;
    return (first < second) - (first > second);
}

static void print_summary(void)
{
    pthread_mutex_lock(&lock);
    qsort(tallies, (size_t)rows, sizeof *tallies, slowest_first);
    if (rows)
        fprintf(stderr, "anyblas: %-12s %-7s %12s %12s\n", "routine", "backend", "calls",
                "seconds");
    for (int i = 0; i < rows; i++)
        fprintf(stderr, "anyblas: %-12s %-7s %12" PRId64 " %12.6f\n", tallies[i].routine,
                tallies[i].backend, tallies[i].calls, tallies[i].seconds);
    pthread_mutex_unlock(&lock);
}

/* A child counts its own calls, and another thread may have held the lock. */
static void start_afresh(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    rows = 0;
}

static void start_summary(void)
{
    atexit(print_summary);
    pthread_atfork(NULL, NULL, start_afresh);
}

void ab_tally(const ab_call *call, const anyblas_route *route, double seconds)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    tally fresh = {.backend = route->backend};
    int i = 0;

    name_routine(fresh.routine, call);
    pthread_once(&once, start_summary);
    pthread_mutex_lock(&lock);
    while (i < rows &&
           (tallies[i].backend != fresh.backend || strcmp(tallies[i].routine, fresh.routine) != 0))
        i++;
    if (i < ROWS) {
        if (i == rows)
            tallies[rows++] = fresh;
        tallies[i].calls++, tallies[i].seconds += seconds;
    }
    pthread_mutex_unlock(&lock);
}
