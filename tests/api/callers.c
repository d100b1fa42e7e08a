/* More threads call the CPU backend at once than OpenBLAS has buffers for. This links the library's
 * objects, so that it can count the threads inside OpenBLAS by replacing its routines. */
#include "call/fast_path.h"
#include "cpu/openblas.h"
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { THREADS = 800, ORDER = 150, ROUNDS = 4, STACK = 512 << 10 };

static anyblas_context *ctx;
static pthread_t ids[THREADS];
static pthread_barrier_t start;
static atomic_int wrong;

static void start_threads(int count, void *(*run)(void *))
{
    pthread_attr_t small;

    pthread_barrier_init(&start, NULL, (unsigned)count);
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, STACK);
    for (int i = 0; i < count; i++)
        if (pthread_create(&ids[i], &small, run, NULL)) {
            puts("Bail out! A thread cannot be started");
            exit(EXIT_FAILURE);
        }
    pthread_attr_destroy(&small);
}

static void join_threads(int count)
{
    for (int i = 0; i < count; i++)
        pthread_join(ids[i], NULL);
    pthread_barrier_destroy(&start);
}

static double ones[ORDER * ORDER];

static anyblas_matrix square(double *elements, int64_t order)
{
    return anyblas_col_major(anyblas_host(elements, order * order), order, order);
}

static void *multiply(void *unused)
{
    double *c = allocate(COUNT(ones), sizeof *c);
    int errors = 0;

    pthread_barrier_wait(&start);
    for (int round = 0; round < ROUNDS; round++)
        need(anyblas_gemm(ctx, 1, square(ones, ORDER), square(ones, ORDER), round > 0,
                          square(c, ORDER)));
    for (int i = 0; i < COUNT(ones); i++)
        errors += c[i] != ROUNDS * ORDER;
    wrong += errors;
    free(c);
    return unused;
}

static void multiplies_alone(void)
{
    pthread_barrier_init(&start, NULL, 1);
    wrong = 0;
    multiply(NULL);
    pthread_barrier_destroy(&start);
    require(!wrong, "the product is right");
}

/* The calling thread keeps a permit, which would upset the counts below. So this runs in a child.
 */
static void multiplies_around_fork(void)
{
    multiplies_alone();
    require(passes_in_child(multiplies_alone, 20), "the child multiplies");
    multiplies_alone();
}

/* The rest computes nothing: each routine of OpenBLAS only stays inside while `hold` is locked. */
static pthread_rwlock_t hold = PTHREAD_RWLOCK_INITIALIZER;
static atomic_int arrived, inside, finished;
static int path;

static void stay_inside(void)
{
    inside++;
    pthread_rwlock_rdlock(&hold);
    pthread_rwlock_unlock(&hold);
    inside--;
}

static void replace_routines(void)
{
#define REPLACE(routine) ab_openblas.routine = (__typeof__(routine) *)stay_inside
    REPLACE(cblas_dgemv), REPLACE(cblas_dgbmv), REPLACE(cblas_dger), REPLACE(cblas_dtrsv);
    REPLACE(cblas_dgemm), REPLACE(cblas_dtrsm), REPLACE(cblas_dsyr), REPLACE(cblas_dsyrk);
}

static const char *const paths[] = {"fast gemv", "fast gbmv", "fast ger", "fast trsv",
                                    "fast gemm", "fast trsm", "syr",      "syrk"};

static void *call(void *unused)
{
    const ab_fast_paths *fast = &ab_fast_paths_f64;
    double c[4];
    const anyblas_matrix symmetric = anyblas_symmetric(anyblas_lower(square(c, 2)));

    arrived++;
    switch (path) {
    case 0:
        fast->gemv(AB_CBLAS_NO_TRANS, &(ab_layout){2, 2, .ld = 2}, 1, ones, ones, 1, 0, c, 1);
        break;
    case 1:
        fast->gemv(AB_CBLAS_NO_TRANS, &(ab_layout){2, 2, 1, .flags = AB_BANDED}, 1, ones, ones, 1,
                   0, c, 1);
        break;
    case 2:
        fast->ger(false, 2, 2, 1, ones, 1, ones, 1, c, 2);
        break;
    case 3:
        fast->trxv(true, AB_CBLAS_NO_TRANS, &(ab_layout){2, 2, 2, .flags = AB_LOWER | AB_UNIT},
                   ones, c, 1);
        break;
    case 4:
        fast->gemm(AB_CBLAS_NO_TRANS, AB_CBLAS_NO_TRANS, 2, 2, 2, 1, ones, 2, ones, 2, 0, c, 2);
        break;
    case 5:
        fast->trxm(true, false, AB_CBLAS_LEFT, AB_CBLAS_LOWER, AB_CBLAS_NO_TRANS, AB_CBLAS_UNIT, 2,
                   2, 1, ones, 2, c, 2);
        break;
    case 6:
        need(anyblas_syr(ctx, 1, anyblas_whole(anyblas_host(ones, 2)), symmetric));
        break;
    default:
        need(anyblas_syrk(ctx, 1, square(ones, 2), 0, symmetric));
    }
    finished++;
    return unused;
}

/* Starts more callers than OpenBLAS has `room` for, and returns how many got inside. */
static int fill(int room)
{
    pthread_rwlock_wrlock(&hold);
    arrived = finished = 0;
    start_threads(room + 8, call);
    while (arrived < room + 8 || inside < room)
        usleep(1000);
    usleep(50000); /* for any that should not get in */
    return inside;
}

static bool all_finish(int room)
{
    pthread_rwlock_unlock(&hold);
    join_threads(room + 8);
    return finished == room + 8;
}

static void do_nothing(void)
{
}

static void gets_a_permit(void)
{
    ab_openblas.cblas_dsyrk = (__typeof__(cblas_dsyrk) *)do_nothing;
    call(NULL);
}

/* As docs/guarantees.md states it. */
static int promised_room(void)
{
    const char *config = ab_openblas.openblas_get_config(), *most = strstr(config, "MAX_THREADS=");
    const int64_t buffers = ab_max(25, most ? strtol(strchr(most, '=') + 1, NULL, 10) : 0);

    if (strstr(config, "USE_OPENMP"))
        return (int)ab_min(buffers, 2 * sysconf(_SC_NPROCESSORS_ONLN));
    return strstr(config, "SINGLE_THREADED") ? 1 : (int)buffers;
}

int main(void)
{
    alarm(300); /* A permit that is lost makes `fill` wait for ever. */
    ctx = open_backend("cpu");
    for (int i = 0; i < COUNT(ones); i++)
        ones[i] = 1;
    start_threads(THREADS, multiply);
    join_threads(THREADS);
    ok(!wrong, "%d threads, each with products of order %d", THREADS, ORDER);
    ok(passes_in_child(multiplies_around_fork, 20), "a fork after OpenBLAS has used its threads");

    const int room = promised_room();
    if (room + 8 > THREADS) {
        skip("threads that wait their turn", "this OpenBLAS has buffers for them all");
        return done();
    }
    replace_routines();
    for (path = 0; path < COUNT(paths); path++) {
        const int entered = fill(room);
        ok(all_finish(room) && entered <= room, "%s: %d threads inside", paths[path], entered);
    }
    fill(room);
    ok(passes_in_child(gets_a_permit, 20),
       "the child of a fork does not wait for its parent's threads");
    for (int i = 0; i < room + 8; i++)
        pthread_cancel(ids[i]);
    ok(all_finish(room), "a thread that waits its turn is not cancelled");
    anyblas_close(ctx);
    return done();
}
