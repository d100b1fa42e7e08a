/* Divide and conquer, from blocks of order 1 upwards. A level merges all its pairs at once, and its
 * products ignore deflation, so that the steps depend on the order alone. */
#include "lapack/tridiagonal.h"

/* q has the blocks' eigenvectors, u each pair's in terms of those, and `product` gets q u. */
typedef struct {
    ab_operand q, u, product;
    bool is_whole; /* if not, only a block's first and last rows are kept, for the next merge */
} level;

/* `count` blocks, each one pair further down the diagonal. */
static ab_operand repeated(ab_operand block, int64_t order, int64_t count)
{
    block.count = count,
    block.batch_step = count > 1 ? order * (block.row_step + block.col_step) : 0;
    return block;
}

/* For `count` pairs of this order from row `first` on. A last block may have no partner, and then
 * has both of its pair's edges. */
static anyblas_status multiply_pairs(const ab_steps *s, const level *l, int64_t first,
                                     int64_t width, int64_t order, int64_t count)
{
    const bool is_alone = order <= width;

    for (int side = 0; side < (is_alone && l->is_whole ? 1 : 2); side++) {
        const int64_t start = first + (side && !is_alone ? width : 0);
        const int64_t n = is_alone ? order : side ? order - width : width;
        const int64_t rows = l->is_whole ? n : 1, row = start + (side ? n - rows : 0);
        AB_TRY(
            ab_set_product(s, repeated(ab_block(&l->q, row, start, rows, n), order, count),
                           repeated(ab_block(&l->u, start, first, n, order), order, count),
                           repeated(ab_block(&l->product, row, first, rows, order), order, count)));
    }
    return ANYBLAS_OK;
}

anyblas_status ab_solve_tridiagonal(ab_steps *s, ab_operand d, ab_operand e, ab_operand *vectors)
{
    const int64_t n = d.rows;
    level l = {.is_whole = vectors};

    l.q = ab_take_workspace(s, d.type, n, n);
    ab_steps own = *s;
    l.product = ab_take_workspace(&own, d.type, n, n), l.u = ab_take_workspace(&own, d.type, n, n);
    /* Each work-item writes a column of u, so row-major order makes their stores adjacent. */
    if (s->call->c.device)
        l.u = ab_transposed(&l.u);
    if (vectors)
        *vectors = l.q;
    for (int64_t width = 1; width == 1 || width < n; width *= 2) {
        const ab_operand other = l.q; /* so that the last product lands in the one that stays */
        l.q = l.product, l.product = other;
    }
    AB_TRY(ab_fill(s, 1, ab_stored_diagonal(&l.q)));
    for (int64_t width = 1; width == 1 || width < n; width *= 2) {
        const int64_t pairs = n / (2 * width), rest = n % (2 * width);
        AB_TRY(ab_step(s, (ab_call){.operation = AB_LAED,
                                    .a = l.q,
                                    .b = e,
                                    .c = l.u,
                                    .d = d,
                                    .info = s->call->info,
                                    .origin = width}));
        AB_TRY(multiply_pairs(s, &l, 0, width, 2 * width, pairs));
        AB_TRY(multiply_pairs(s, &l, n - rest, width, rest, rest > 0));
        l = (level){l.product, l.u, l.q, l.is_whole};
    }
    return ANYBLAS_OK;
}

anyblas_status ab_embed(const ab_steps *s, ab_operand square, ab_operand to)
{
    const ab_operand corner = ab_block(&to, 0, 0, square.rows, square.cols);

    AB_TRY(ab_set_identity(s, &to, 0, to.cols));
    return ab_copy_columns(s, square, ab_real_parts(corner));
}
