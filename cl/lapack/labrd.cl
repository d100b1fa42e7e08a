/* Ends a reflector of the reduction to a bidiagonal, as in LAPACK's labrd.
 *
 * The matrix A has yet to lose P X^T, where each reflector of the panel adds a column to P and one
 * to X. X's last column comes as A^T conj(v). `dots` has P^T conj(v) for the earlier columns, and
 * then v's tau. This finishes that column, and takes all of P X^T off `next`, which is A's first
 * row. `p_row` is P's first row.
 *
 * A group takes EDGE rows of X, and its lines of EDGE work-items share out the columns.
 *
 * Options: EDGE; ITEMS, the columns that a work-item reads at once. */
#include "common/group_sum.cl"

KERNEL(GROUP)
void labrd(grid_argument grid, global scalar *x, matrix_argument xm, global const scalar *dots,
           vector_argument dv, global scalar *next, vector_argument nv, global const scalar *p_row,
           vector_argument pv)
{
    local scalar buffers[2][GROUP];
    const int item = local_id(), last = xm.cols - 1;
    const long row = (long)group_id(grid) * EDGE + item % EDGE, i = min(row, xm.rows - 1);
    const bool stores = item < EDGE && row < xm.rows;
    scalar w = 0, sum = 0;

    x += xm.offset + i * xm.row_step, next += nv.offset + i * nv.step;
    const scalar tau = entry(dots, dv, last), p = entry(p_row, pv, last);
    const scalar y = x[last * xm.col_step], old = *next;
    for (int j = item / EDGE * ITEMS; j < last; j += GROUP / EDGE * ITEMS) {
        scalar own[ITEMS], dot[ITEMS], top[ITEMS];
#pragma unroll
        for (int e = 0; e < ITEMS; e++) {
            const int at = min(j + e, last - 1);
            own[e] = x[at * xm.col_step], dot[e] = entry(dots, dv, at);
            top[e] = entry(p_row, pv, at);
        }
#pragma unroll
        for (int e = ITEMS - 1; e >= 0; e--) {
            w = j + e < last ? subtract_product(w, own[e], dot[e]) : w;
            sum = j + e < last ? subtract_product(sum, own[e], top[e]) : sum;
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE); /* every line has read what the first now writes */
    w = sum_group(buffers[0], w, EDGE), sum = sum_group(buffers[1], sum, EDGE);
    w = multiply(conjugate_if(true, tau), y + w);
    if (stores)
        x[last * xm.col_step] = w, *next = subtract_product(old + sum, w, p);
}
