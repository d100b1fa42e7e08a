/* What the factorizations ask of a device: launches, waits, traffic and memory. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/reopen.h"

#include <anyblas_lapack.h>
#include <stdlib.h>
#include <string.h>

static anyblas_context *ctx;

static void reopen_as(shim_config config, int64_t cap, const char *title)
{
    config.reuses_objects = true, config.max_group = 64;
    heading("%s", title);
    reopen_shimmed(&ctx, config, "opencl");
    need(anyblas_set_memory(ctx, cap));
}

/* Batches of 4 times the identity, in buffers. */
typedef struct {
    anyblas_storage numbers, indices, info;
    anyblas_matrix a, b;
    anyblas_vector pivots;
} systems;

static systems make_systems(anyblas_type type, int64_t n, int64_t count)
{
    systems s;

    need(anyblas_alloc(ctx, type, count * n * (n + 1), &s.numbers));
    need(anyblas_alloc(ctx, ANYBLAS_I64, count * n, &s.indices));
    need(anyblas_alloc(ctx, ANYBLAS_I64, count, &s.info));
    const anyblas_matrix both = anyblas_col_major(s.numbers, n, n + 1);
    s.a = anyblas_batch(anyblas_block(both, 0, 0, n, n), count, n * (n + 1));
    s.b = anyblas_batch(anyblas_block(both, 0, n, n, 1), count, n * (n + 1));
    s.pivots = anyblas_batch(anyblas_strided(s.indices, n, 1), count, n);
    need(anyblas_zero(ctx, s.a)), need(anyblas_fill(ctx, 16, s.b));
    need(anyblas_fill(ctx, 4,
                      anyblas_batch(anyblas_strided(s.numbers, n, n + 1), count, n * (n + 1))));
    return s;
}

/* Solves by LU, and then by Cholesky. */
static void solve_twice(const systems *s)
{
    need(anyblas_getrf(ctx, s->a, s->pivots, s->info));
    need(anyblas_getrs(ctx, s->a, s->pivots, s->b));
    need(anyblas_potrf(ctx, anyblas_symmetric(anyblas_lower(s->a)), s->info));
    need(anyblas_potrs(ctx, anyblas_lower(s->a), s->b));
}

/* Whether the solutions are ones. Frees the buffers. */
static bool ends_right(systems *s)
{
    const int64_t n = s->a.rows;
    double *x = allocate(s->numbers.length, sizeof *x);
    int64_t right = 0;

    need(anyblas_convert(ctx, anyblas_whole(s->numbers),
                         anyblas_whole(anyblas_host(x, s->numbers.length))));
    for (int64_t k = 0; k < s->a.count; k++)
        for (int64_t i = 0; i < n; i++)
            right += x[k * n * (n + 1) + n * n + i] == 1;
    anyblas_free(&s->numbers), anyblas_free(&s->indices), anyblas_free(&s->info), free(x);
    return right == n * s->a.count;
}

static int launches_for(int64_t count)
{
    systems s = make_systems(ANYBLAS_F32, 40, count);

    seen.launches = 0;
    solve_twice(&s);
    const int launches = seen.launches;
    return ends_right(&s) ? launches : -1;
}

static void in_buffers(void)
{
    reopen_as((shim_config){0}, 0, "buffers");
    const int few = launches_for(10), many = launches_for(500);
    ok(few > 0 && many > 0 && many <= few, "a batch of 10 takes %d launches, and one of 500 %d",
       few, many);

    systems s = make_systems(ANYBLAS_F32, 40, 2);
    seen.received = 0;
    solve_twice(&s);
    ok(!seen.received, "nothing is read back");
    need(anyblas_copy(ctx, anyblas_host(&(int64_t){40}, 1), anyblas_slice(s.indices, 3, 1)));
    ok(anyblas_getrs(ctx, s.a, s.pivots, s.b) == ANYBLAS_ERROR_BOUNDS && ends_right(&s),
       "but pivots that were written since are checked");

    reopen_as((shim_config){.no_fp64 = true}, 0, "no FP64");
    s = make_systems(ANYBLAS_F64, 40, 2);
    solve_twice(&s);
    ok(ends_right(&s), "the CPU works with pivots that are on the device");
}

static bool ran(const char *kernel)
{
    return !strcmp(job_route.backend, "opencl") && !strcmp(job_route.kernel, kernel);
}

/* The ring takes operands of this size. */
enum { STREAMED = 1030 };

static void whole(void)
{
    enum { N = STREAMED };
    job j = make_job(POTRI, N, UPPER_PART);
    const double bytes = (double)N * N * sizeof(float);

    reopen_as((shim_config){0}, 0, "a host matrix");
    seen.sent = seen.received = 0;
    ok(job_succeeds(ctx, &j, false) && ran("lapack"), "is right");
    ok((double)seen.sent < 1.01 * bytes && (double)seen.received < 1.01 * bytes,
       "and goes up once and comes down once");
    free_job(&j);
}

/* The input is small, so the result is the first thing that needs the ring. */
static void large_result_of_small_input(void)
{
    enum { N = STREAMED };
    float column[N] = {[N - 1] = 2}, value, *numbers = allocate((int64_t)N * N, sizeof *numbers);
    const anyblas_matrix u = anyblas_col_major(anyblas_host(numbers, (int64_t)N * N), N, N);
    int64_t info;
    double squares = 0;

    reopen_as((shim_config){0}, 0, "the full SVD of a column");
    need(anyblas_gesvd(ctx, anyblas_col_major(anyblas_host(column, N), N, 1),
                       anyblas_whole(anyblas_host(&value, 1)), &u, NULL, anyblas_host(&info, 1)));
    job_route = anyblas_last_route();
    for (int i = 0; i < N * N; i++)
        squares += numbers[i] * numbers[i];
    ok(ran("lapack") && !info && value == 2 && squares == N && numbers[N - 1] * numbers[N - 1] == 1,
       "is right as a device's first call");
    free(numbers);
}

/* A large factor comes down straight over the input, which the CPU needs if that fails halfway. The
 * last calls poll for the transfers, so their number varies. */
static void failures_in_download(void)
{
    enum { LAST_CALLS = 12 };
    job j = make_job(POSV, STREAMED, 0);
    int right = 0, failed = 0;

    ok(job_succeeds(ctx, &j, false) && ran("lapack"), "a lower triangle stays on the device too");
    for (int back = 0; back < LAST_CALLS; back++) {
        seen.calls = 0;
        job_succeeds(ctx, &j, false);
        shim.failing_call = 2 * seen.calls - back, shim.failure = FAILS_ONCE;
        right += job_succeeds(ctx, &j, false);
        failed += !strcmp(job_route.reason, "the device failed");
        shim.failing_call = 0;
    }
    ok(right == LAST_CALLS && failed, "is put back after a failure in any of the last calls");
    free_job(&j);
}

/* Row i has j + 1 in column j = i % COLS, so that the columns are orthogonal. */
static bool tall_svd_is_right(bool in_place)
{
    enum { COLS = 48, ROOT = 22, ROWS = COLS * ROOT * ROOT, SIZE = ROWS * COLS };
    float values[COLS], *numbers = allocate(2 * (int64_t)SIZE, sizeof *numbers),
                        *vectors = numbers + (in_place ? 0 : SIZE);
    const anyblas_matrix u = anyblas_col_major(anyblas_host(vectors, SIZE), ROWS, COLS);
    int64_t info;
    bool right = true;

    for (int i = 0; i < ROWS; i++)
        numbers[i + i % COLS * ROWS] = (float)(i % COLS + 1);
    need(anyblas_gesvd(ctx, anyblas_col_major(anyblas_host(numbers, SIZE), ROWS, COLS),
                       anyblas_whole(anyblas_host(values, COLS)), &u, NULL,
                       anyblas_host(&info, 1)));
    job_route = anyblas_last_route();
    for (int j = 0; j < COLS; j++)
        right &= fabsf(values[j] / ROOT - (float)(COLS - j)) < 1e-2F &&
                 fabsf(fabsf(vectors[COLS - 1 - j + j * ROWS]) * ROOT - 1) < 1e-2F;
    free(numbers);
    return right && !info;
}

/* Vectors need a backup only if they take the matrix's place. */
static void failures_in_vectors(bool in_place)
{
    enum { LAST_CALLS = 6 };
    bool right = tall_svd_is_right(in_place) && ran("lapack"), failed = false;

    for (int back = 0; back < LAST_CALLS; back++) {
        seen.calls = 0;
        right &= tall_svd_is_right(in_place);
        shim.failing_call = 2 * seen.calls - back, shim.failure = FAILS_ONCE;
        right &= tall_svd_is_right(in_place);
        failed |= !strcmp(job_route.reason, "the device failed");
        shim.failing_call = 0;
    }
    ok(right && failed, "and with its vectors %s, after a failure in their download",
       in_place ? "in place" : "apart");
}

enum { LARGE = 420, CAP = 500000 }; /* the matrix has 705,600 bytes */

static void out_of_core(void)
{
    reopen_as((shim_config){0}, CAP, "over the cap");
    for (kind which = GESV; which <= POTRI; which++) {
        job j = make_job(which, LARGE, which % 2 ? ROW_MAJOR : UPPER_PART);
        seen.most_bytes = seen.bytes;
        const bool right = job_succeeds(ctx, &j, false) && ran("lapack in panels");
        ok(right && seen.most_bytes > 0 && seen.most_bytes <= CAP,
           "%s goes in panels, in %lld bytes", kind_names[which], (long long)seen.most_bytes);
        free_job(&j);
    }
}

/* Identities, with zeros at two places of the last one's diagonal that lie in later panels. */
static void finds_first_failure(int64_t n, int64_t count, bool by_lu)
{
    const int64_t size = n * n;
    float *numbers = allocate(count * size, sizeof *numbers);
    int64_t *pivots = allocate(count * n, sizeof *pivots), info[8], right = 0;
    const anyblas_matrix a =
        anyblas_batch(anyblas_col_major(anyblas_host(numbers, count * size), n, n), count, size);

    for (int64_t k = 0; k < count; k++)
        for (int64_t i = 0; i < n; i++)
            numbers[k * size + i * (n + 1)] =
                k < count - 1 || (i != n * 2 / 3 && i != n - 1) ? 1 : 0;
    need(by_lu
             ? anyblas_getrf(
                   ctx, a,
                   anyblas_batch(anyblas_strided(anyblas_host(pivots, count * n), n, 1), count, n),
                   anyblas_host(info, count))
             : anyblas_potrf(ctx, anyblas_symmetric(anyblas_upper(a)), anyblas_host(info, count)));
    job_route = anyblas_last_route();
    for (int64_t k = 0; k < count; k++)
        right += info[k] == (k < count - 1 ? 0 : n * 2 / 3 + 1);
    ok(right == count && ran("lapack in panels"), "%s of %d finds the first failure",
       by_lu ? "getrf" : "potrf", (int)count);
    free(numbers), free(pivots);
}

/* A dozen of the OpenCL calls fail in turn, in each way. */
static void failures_in_panels(void)
{
    job j = make_job(GESV, LARGE, 0);
    int runs = 0, right = 0;

    seen.calls = 0;
    job_succeeds(ctx, &j, false);
    const int calls = seen.calls;
    for (failure how = FAILS_ONCE; how <= FAILS_LATE; how++)
        for (int call = 1 + (int)how * calls / 36; call < calls; call += calls / 12, runs++) {
            reopen_as((shim_config){0}, CAP, "over the cap");
            seen.calls = 0;
            shim.failing_call = call, shim.failure = how;
            right += job_succeeds(ctx, &j, false);
            shim.failing_call = 0;
        }
    ok(right == runs && runs >= 30, "gesv is right after each of %d failures", runs);
    free_job(&j);
}

int main(void)
{
    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    in_buffers();
    whole();
    failures_in_download();
    large_result_of_small_input();
    failures_in_vectors(false), failures_in_vectors(true);
    out_of_core();
    for (int by_lu = 0; by_lu <= 1; by_lu++)
        finds_first_failure(LARGE, 1, by_lu), finds_first_failure(200, 7, by_lu);
    failures_in_panels();
    anyblas_close(ctx);
    return done();
}
