/* LU with partial pivoting of a panel of at most EDGE columns, and at least as many rows.
 *
 * A group takes one member of the batch, and its work-items share the rows. The order is Crout's:
 * a column gets all its updates at once, so the finished ones are only read, and U stays in local
 * memory. `origin` is added to the pivots and to `info`.
 *
 * Option: EDGE. */
#include "common/quotient.cl"
#include "lapack/leaf.cl"

typedef struct {
    real size;
    uint row;
} candidate;

/* The larger, and of equals the first. */
INLINE candidate better(candidate x, candidate y)
{
    return y.size > x.size || (y.size == x.size && y.row < x.row) ? y : x;
}

/* Updates the work-item's rows of column j, and returns its best pivot. A NaN counts as infinite,
 * so that it spreads, and the matrix is not taken for singular. */
INLINE candidate update_column(global scalar *a, matrix_argument m, local const scalar *u, int j)
{
    candidate best = {-1, j};

    for (uint i = j + local_id(); i < m.rows; i += GROUP) {
        scalar x = ELEMENT(i, j);
#pragma unroll 4
        for (int k = 0; k < j; k++)
            x -= multiply(ELEMENT(i, k), u[k]);
        ELEMENT(i, j) = x;
        const real size = abs1(x);
        best = better(best, (candidate){isnan(size) ? INFINITY : size, i});
    }
    return best;
}

/* The row of the group's best candidate, for the first EDGE work-items. */
INLINE uint choose_pivot(candidate best, local real sizes[GROUP], local uint rows[GROUP])
{
    const int item = local_id();

    sizes[item] = best.size, rows[item] = best.row;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item < EDGE) {
        for (int other = item + EDGE; other < GROUP; other += EDGE)
            best = better(best, (candidate){sizes[other], rows[other]});
        sizes[item] = best.size, rows[item] = best.row;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int other = 0; item < EDGE && other < EDGE; other++)
        best = better(best, (candidate){sizes[other], rows[other]});
    return best.row;
}

KERNEL(GROUP)
void getf2(grid_argument grid, global scalar *a, matrix_argument m, global long *info,
           vector_argument iv, long origin, global long *pivots, vector_argument pv)
{
    local scalar tile[TILE], pivot_row[EDGE];
    local real sizes[GROUP];
    local uint rows[GROUP];
    const int item = local_id(), n = m.cols;
    const long member = group_id(grid);
    long failure = 0;

    a += m.offset + member * m.batch_step;
    pivots += pv.offset + member * pv.batch_step;
    for (int j = 0; j < n; j++) {
        const uint row = choose_pivot(update_column(a, m, &AT(0, j), j), sizes, rows);
        if (item < n) {
            const scalar displaced = ELEMENT(j, item);
            pivot_row[item] = ELEMENT(row, item);
            ELEMENT(row, item) = displaced;
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (item < n) {
            scalar x = pivot_row[item];
            for (int k = 0; item > j && k < j; k++)
                x -= multiply(pivot_row[k], AT(k, item));
            ELEMENT(j, item) = AT(j, item) = x;
        }
        const scalar pivot = pivot_row[j];
        for (uint i = j + 1 + item; i < m.rows && !is_zero(pivot); i += GROUP)
            ELEMENT(i, j) = divide(ELEMENT(i, j), pivot);
        if (item == 0)
            pivots[j * pv.step] = origin + row;
        failure = !failure && is_zero(pivot) ? j + 1 : failure;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    report(info + iv.offset + member * iv.batch_step, origin, failure);
}
