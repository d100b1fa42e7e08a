/* y = alpha A x + beta y for a general matrix, or a batch of them, in either layout.
 *
 * The rows of all members are counted as one sequence. A group takes `height` of them, and gives
 * each `lanes` work-items. When `splits` groups share a row, its blocks of lanes * ITEMS elements
 * go to them round-robin, and each writes its sum to `partials`. A second launch, with their number
 * in `merging`, adds those in order.
 *
 * Option: ITEMS, the elements that a work-item reads at once. */
#include "common/partial_sums.cl"

/* Adds ITEMS terms, or only the first `count`. The loads have no conditions, since a compiler may
 * wait for each load that has one. The last is added first, or ptxas saves registers by keeping few
 * of them in flight. */
INLINE scalar add_terms(scalar sum, global const scalar *a, long a_step, global const scalar *x,
                        long x_step, bool conjugated, int count)
{
    scalar u[ITEMS], v[ITEMS];

#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        u[t] = *a, v[t] = *x;
        a += t + 1 < count ? a_step : 0, x += t + 1 < count ? x_step : 0;
    }
#pragma unroll
    for (int t = ITEMS - 1; t >= 0; t--)
        sum = t < count ? subtract_product(sum, -u[t], conjugate_if(conjugated, v[t])) : sum;
    return sum;
}

/* The terms of a row from `first` on. A conjugated A is met by conjugating x and the sum. */
INLINE scalar sum_row(global const scalar *a, matrix_argument m, global const scalar *x,
                      vector_argument xv, long first, uint lanes, long jump)
{
    const long a_step = lanes * m.col_step, x_step = lanes * xv.step;
    const bool conjugated = m.conjugated != xv.conjugated;
    long left = m.cols - first;
    scalar sum = 0;

    a += first * m.col_step, x += first * xv.step;
#pragma unroll 1
    for (; left > (ITEMS - 1) * lanes; left -= jump, a += jump * m.col_step, x += jump * xv.step)
        sum = add_terms(sum, a, a_step, x, x_step, conjugated, ITEMS);
    if (left > 0)
        sum = add_terms(sum, a, a_step, x, x_step, conjugated, ((uint)left + lanes - 1) / lanes);
    return conjugate_if(m.conjugated, sum);
}

KERNEL(GROUP)
void gemv(grid_argument grid, scalar alpha, global const scalar *a, matrix_argument m,
          global const scalar *x, vector_argument xv, scalar beta, global scalar *y,
          vector_argument yv, global scalar *partials, gemv_argument g)
{
    local scalar tree[GROUP];
    const uint item = local_id(), group = group_id(grid), height = g.height, lanes = g.lanes;
    const uint line = g.across ? item / lanes : item % height;
    const uint lane = g.across ? item % lanes : item / height, apart = g.across ? 1 : height;
    const uint down = g.groups, split = group / down;
    const long row = (long)(group % down) * height + line;
    const long member = g.rows > m.rows ? row / m.rows : 0, i = row - member * m.rows;
    const bool inside = row < g.rows && line < height && lane < lanes;
    scalar sum = 0;

    if (inside && g.merging)
        sum = sum_parts(partials + row, g.rows, lane, g.merging, lanes);
    else if (inside)
        sum = sum_row(a + m.offset + member * m.batch_step + i * m.row_step, m,
                      x + xv.offset + member * xv.batch_step, xv,
                      (long)split * lanes * ITEMS + lane, lanes, g.splits * lanes * ITEMS);

    /* Each level of the tree adds four sums. */
    for (uint width = lanes; width > 1;) {
        const uint next = (width + 3) / 4;
        tree[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = next; inside && lane < next && lane + k < width; k += next)
            sum += tree[item + k * apart];
        barrier(CLK_LOCAL_MEM_FENCE);
        width = next;
    }
    y += yv.offset + member * yv.batch_step + i * yv.step;
    if (inside && lane == 0 && g.splits > 1)
        partials[split * g.rows + row] = sum;
    else if (inside && lane == 0)
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
}
