/* Reflectors from the left and the right in turn, a panel at a time, as in LAPACK's gebrd.
 *
 * Within a panel the matrix stands for a - p r, where each reflector adds a column to p and a row
 * to r. They are kept as the border of a, in [a p; r 0], so that one product with a vector gives
 * those of a and p. The transpose has the same form, so a reflector from the right is one from the
 * left on that. */
#include "lapack/bidiagonal.h"

/* The rest of the matrix is updated once in so many columns. */
enum { PANEL = 32, BORDER = 2 * PANEL };

/* The n elements of row i from column j on, as a vector. */
static ab_operand row_of(const ab_operand *a, int64_t i, int64_t j, int64_t n)
{
    const ab_operand row = ab_block(a, i, j, 1, n);

    return ab_transposed(&row);
}

/* Makes the reflector of column j from row i on, which is number k of its panel, and updates row
 * i for the next one. Row k of the border's zero block gets the reflector's products with p, and
 * then its tau. */
static anyblas_status reduce_column(const ab_steps *s, const ab_operand *e, int64_t i, int64_t j,
                                    int64_t k)
{
    const int64_t m = e->rows - BORDER, n = e->cols - BORDER, rest = n - j - 1;
    const ab_operand a_and_p = ab_block(e, i, j + 1, m - i, rest + k),
                     r = ab_block(e, m, j + 1, k + 1, rest);
    ab_operand v = ab_block(e, i, n + k, m - i, 1);

    AB_TRY(ab_step(s, (ab_call){.operation = AB_GEQRT,
                                .a = v,
                                .b = ab_block(e, m + k, n + k, 1, 1),
                                .c = ab_block(e, i, j, m - i, 1)}));
    if (!rest)
        return ANYBLAS_OK;
    v.conjugated = ab_is_complex(e->type);
    AB_TRY(
        ab_multiply_vector(s, 1, ab_transposed(&a_and_p), v, 0, row_of(e, m + k, j + 1, rest + k)));
    return ab_step(s, (ab_call){.operation = AB_LABRD,
                                .a = ab_transposed(&r),
                                .b = row_of(e, m + k, n, k + 1),
                                .c = row_of(e, i, j + 1, rest),
                                .d = row_of(e, i, n, k + 1)});
}

/* Collects the taus of the panel that starts at column j. They alternate between the sides. */
static anyblas_status collect_taus(const ab_steps *s, const ab_operand *e, int64_t j,
                                   const ab_bidiagonal *result)
{
    for (int side = 0; side < 2; side++) {
        const ab_operand *all = &result->tau[side];
        const int64_t count = ab_min(PANEL, all->rows - j);
        ab_operand taus = ab_block(e, e->rows - BORDER + side, e->cols - BORDER + side, count, 1);
        taus.row_step = 2 * (e->row_step + e->col_step);
        AB_TRY(ab_copy_vector(s, taus, ab_block(all, j, 0, count, 1)));
    }
    return ANYBLAS_OK;
}

anyblas_status ab_bidiagonalize(ab_steps *s, ab_operand a, ab_bidiagonal *result)
{
    const int64_t m = a.rows, n = a.cols;
    const ab_operand e = ab_take_workspace(s, a.type, m + BORDER, n + BORDER),
                     flipped = ab_transposed(&e);

    result->reflectors[0] = ab_block(&e, 0, 0, m, n);
    result->reflectors[1] = ab_block(&flipped, 1, 0, n - 1, n - 1);
    for (int side = 0; side < 2; side++)
        result->tau[side] = ab_take_workspace(s, a.type, n - side, 1);
    AB_TRY(ab_copy_matrix(s, a, result->reflectors[0]));
    for (int64_t first = 0; first < n && !s->needed; first += PANEL) {
        const int64_t end = ab_min(first + PANEL, n);
        for (int64_t j = first; j < end; j++) {
            AB_TRY(reduce_column(s, &e, j, j, 2 * (j - first)));
            if (j + 1 < n)
                AB_TRY(reduce_column(s, &flipped, j + 1, j, 2 * (j - first) + 1));
        }
        AB_TRY(collect_taus(s, &e, first, result));
        /* The panel's last reflector has updated column `end` already. */
        if (end + 1 < n)
            AB_TRY(ab_add_product(s, -1, ab_block(&e, end, n, m - end, BORDER),
                                  ab_block(&e, m, end + 1, BORDER, n - end - 1),
                                  ab_block(&e, end, end + 1, m - end, n - end - 1)));
    }
    return ANYBLAS_OK;
}
