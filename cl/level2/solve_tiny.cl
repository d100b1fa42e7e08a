/* Triangular solve in place, X = inv(A) X, for a lower triangle of at most ITEMS rows.
 *
 * The columns of all members of the batch are counted as one sequence, and a work-item solves for
 * one of them in registers. It reads the triangle through the cache.
 *
 * Option: ITEMS. */
#include "common/types.cl"

KERNEL(GROUP)
void solve_tiny(grid_argument grid, global const scalar *a, matrix_argument am, global scalar *xs,
                matrix_argument xm, long count)
{
    const long column = (long)group_id(grid) * GROUP + local_id();
    const long member = count > 1 ? column / xm.cols : 0, j = column - member * xm.cols;
    const int n = am.rows;
    scalar x[ITEMS];

    if (member >= count || j >= xm.cols)
        return;
    a += am.offset + member * am.batch_step;
    xs += xm.offset + member * xm.batch_step + j * xm.col_step;
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        x[i] = xs[min(i, n - 1) * xm.row_step];
#pragma unroll
    for (int i = 0; i < ITEMS; i++, a += am.row_step) {
        if (i >= n)
            continue;
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            if (k < i)
                x[i] =
                    subtract_product(x[i], conjugate_if(am.conjugated, a[k * am.col_step]), x[k]);
        if (!am.unit)
            x[i] = divide(x[i], conjugate_if(am.conjugated, a[i * am.col_step]));
    }
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        if (i < n)
            xs[i * xm.row_step] = x[i];
}
