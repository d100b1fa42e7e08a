/* Products that keep every compute unit busy for many waves, checked in every element. A race
 * between a kernel's reads and its copies shows only under such a load, and in few elements. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

#include <stdlib.h>
#include <string.h>

enum { REPEATS = 5 };
enum { U, P, Q, V, COLUMNS };

static uint64_t seed;

static long double total(anyblas_context *ctx, anyblas_storage c)
{
    union {
        float narrow;
        double wide;
    } sum;

    need(anyblas_asum(ctx, anyblas_whole(c), anyblas_host_typed(&sum, real_type(c.type), 1)));
    return creall(get_element(real_type(c.type), &sum, 0));
}

/* (u p^T) (q v^T) is (p . q) u v^T, and on small integers exactly so. */
static void multiply(anyblas_context *ctx, anyblas_type type, int64_t n)
{
    const anyblas_type sums = type > ANYBLAS_C64 ? ANYBLAS_F32 : type;
    void *numbers = allocate(COLUMNS * n, anyblas_type_size(type));
    const anyblas_matrix all =
        anyblas_col_major(anyblas_host_typed(numbers, type, COLUMNS * n), n, COLUMNS);
    anyblas_matrix column[COLUMNS];
    anyblas_storage memory[3];
    double inner = 0;
    int exact = 0;

    for (int64_t e = 0; e < COLUMNS * n; e++)
        put_element(type, numbers, e, (long double)(next_random(&seed) % 3) + 1);
    for (int64_t k = 0; k < n; k++)
        inner += (double)creall(get_element(type, numbers, P * n + k) *
                                get_element(type, numbers, Q * n + k));
    for (int i = 0; i < COLUMNS; i++)
        column[i] = anyblas_block(all, 0, i, n, 1);
    for (int i = 0; i < COUNT(memory); i++)
        need(anyblas_alloc(ctx, i < 2 ? type : sums, n * n, &memory[i]));
    const anyblas_matrix c = anyblas_col_major(memory[2], n, n);
    for (int round = 0; round < REPEATS; round++) {
        const anyblas_matrix a =
            (round == 1 ? anyblas_row_major : anyblas_col_major)(memory[0], n, n);
        const anyblas_matrix b =
            (round == 2 ? anyblas_row_major : anyblas_col_major)(memory[1], n, n);
        need(anyblas_gemm(ctx, 1, column[U], anyblas_transposed(column[P]), 0, a));
        need(anyblas_gemm(ctx, 1, column[Q], anyblas_transposed(column[V]), 0, b));
        need(anyblas_gemm(ctx, 1, a, b, 0, c));
        const long double before = total(ctx, memory[2]);
        need(anyblas_gemm(ctx, -inner, column[U], anyblas_transposed(column[V]), 1, c));
        exact += before > inner && total(ctx, memory[2]) == 0;
    }
    ok(exact == REPEATS, "%s of order %lld: exact %d times in %d", type_letters(type), (long long)n,
       exact, REPEATS);
    for (int i = 0; i < COUNT(memory); i++)
        anyblas_free(&memory[i]);
    free(numbers);
}

/* With a large c and a short k, the planner joins the two products of a rank-2k update, unless
 * her2k's alpha is complex. */
static void update(anyblas_context *ctx, const char *name, anyblas_type type, anyblas_scalar alpha)
{
    const routine *r = routine_named(name);
    bool passed = true;
    harness h;

    need(open_harness(&h, ctx));
    for (int64_t serial = 1; serial < 32 && passed; serial += 15) {
        trial_run a = {r, .trial = fresh_trial(type, serial)};
        a.trial.m = (int64_t)sqrt(0x1p19 * h.device.units / (double)anyblas_type_size(type)) | 1;
        a.trial.k = 5, a.trial.large = a.trial.integers = true;
        r->draw(&a.trial);
        a.trial.alpha = alpha, a.trial.memory = 0;
        for (int i = A; i <= C; i++)
            a.trial.forms[i].on_device = true;
        passed = run_trial(&h, &a, stderr);
    }
    close_harness(&h);
    ok(passed, "%s%s with a short k, and alpha = %g%+gi", type_letters(type), name, creal(alpha),
       cimag(alpha));
}

static void run(anyblas_context *ctx)
{
    anyblas_description about;

    need(anyblas_describe(ctx, &about));
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_F16; type++)
        multiply(ctx, type, about.device.gpu ? 4096 : 384);
}

int main(void)
{
    at_each_tier(run);
    anyblas_context *ctx = open_backend("opencl");
    if (ctx) {
        update(ctx, "syr2k", ANYBLAS_F32, -1);
        update(ctx, "her2k", ANYBLAS_C32, 2), update(ctx, "her2k", ANYBLAS_C32, 1 + I);
    }
    anyblas_close(ctx);
    return done();
}
