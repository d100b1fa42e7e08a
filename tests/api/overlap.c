/* The overlap test against brute force, on random pairs of views of one array. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

enum { LD = 7, LENGTH = 2 * LD * LD, PAIRS = 100000 };

static anyblas_context *ctx;
static uint64_t seed;
static float array[LENGTH];

static int64_t below(int64_t limit)
{
    return (int64_t)(next_random(&seed) % (uint64_t)limit);
}

/* A block or a triangle of one, under the leading dimension LD, and wrapping round it at times. */
static anyblas_matrix draw_block(int64_t rows, int64_t cols, int64_t ld)
{
    const int64_t first = below(3 * (int64_t)LD);
    const anyblas_storage rest = anyblas_slice(anyblas_host(array, LENGTH), first, LENGTH - first);
    anyblas_matrix a =
        anyblas_with_ld((below(2) ? anyblas_row_major : anyblas_col_major)(rest, rows, cols), ld);

    if (below(2))
        return a;
    a = below(2) ? anyblas_lower(a) : anyblas_upper(a);
    return below(2) ? anyblas_unit_diagonal(a) : a;
}

static anyblas_matrix draw_any(int64_t rows, int64_t cols)
{
    const int64_t first = below(3 * (int64_t)LD);
    const anyblas_storage rest = anyblas_slice(anyblas_host(array, LENGTH), first, LENGTH - first);
    const anyblas_matrix a = (below(2) ? anyblas_row_major : anyblas_col_major)(rest, rows, cols);

    if (below(2))
        return draw_block(rows, cols, LD + below(4));
    if (rows == cols && below(2))
        return anyblas_packed(below(2) ? anyblas_lower(a) : anyblas_upper(a));
    const int64_t lower = below(3);
    return anyblas_banded(a, lower, below(3));
}

/* Adds 1 to each stored element. */
static void mark(anyblas_matrix a)
{
    static float ones[LD * LD];

    for (int i = 0; i < COUNT(ones); i++)
        ones[i] = 1;
    need(anyblas_geam(ctx, 1, a, 1,
                      anyblas_col_major(anyblas_host(ones, COUNT(ones)), a.rows, a.cols), a));
}

static bool really_share(anyblas_matrix a, anyblas_matrix b)
{
    bool shared = false;

    for (int i = 0; i < LENGTH; i++)
        array[i] = 0;
    mark(a), mark(b);
    for (int i = 0; i < LENGTH; i++)
        shared |= array[i] == 2;
    return shared;
}

static void pairs(bool one_matrix)
{
    int wrongly_refused = 0, missed = 0, caught = 0;

    for (int i = 0; i < PAIRS; i++) {
        const int64_t rows = 1 + below(LD), cols = 1 + below(LD);
        const anyblas_matrix a = one_matrix ? draw_block(rows, cols, LD) : draw_any(rows, cols);
        const anyblas_matrix b = one_matrix ? draw_block(rows, cols, LD) : draw_any(rows, cols);
        const bool shared = really_share(a, b);
        const bool is_refused = anyblas_geam(ctx, 1, a, 1, a, b) == ANYBLAS_ERROR_OVERLAP;
        wrongly_refused += is_refused && !shared;
        caught += is_refused;
        /* Views that start together may be the same view, which is allowed. */
        missed += shared && !is_refused && a.storage.length != b.storage.length;
    }
    heading(one_matrix ? "parts of one matrix" : "any views");
    ok(!wrongly_refused && caught > PAIRS / 10, "%d refused, %d of them wrongly", caught,
       wrongly_refused);
    if (one_matrix)
        ok(!missed, "%d overlaps missed", missed);
}

int main(void)
{
    const anyblas_matrix a = anyblas_col_major(anyblas_host(array, LENGTH), LD, LD);

    ctx = open_backend("cpu");
    ok(!anyblas_swap(ctx, anyblas_row(a, 1), anyblas_row(a, 2)), "two rows are apart");
    ok(anyblas_swap(ctx, anyblas_row(a, 3), anyblas_column(a, 4)) == ANYBLAS_ERROR_OVERLAP,
       "a row meets a column");
    pairs(true);
    pairs(false);
    anyblas_close(ctx);
    return done();
}
