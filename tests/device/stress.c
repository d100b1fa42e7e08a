/* Products that keep every compute unit busy for many waves, checked in every element. A race
 * between a kernel's reads and its copies shows only under such a load, and in few elements. */
#include "tests/support/tap.h"

#include <stdlib.h>

enum { REPEATS = 5 };
enum { U, P, Q, V, VECTORS };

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
    void *numbers = allocate(VECTORS * n, anyblas_type_size(type));
    const anyblas_matrix all =
        anyblas_col_major(anyblas_host_typed(numbers, type, VECTORS * n), n, VECTORS);
    anyblas_matrix column[VECTORS];
    anyblas_storage memory[3];
    double inner = 0;
    int exact = 0;

    for (int64_t e = 0; e < VECTORS * n; e++)
        put_element(type, numbers, e, (long double)(next_random(&seed) % 3) + 1);
    for (int64_t k = 0; k < n; k++)
        inner += (double)creall(get_element(type, numbers, P * n + k) *
                                get_element(type, numbers, Q * n + k));
    for (int i = 0; i < VECTORS; i++)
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
    return done();
}
