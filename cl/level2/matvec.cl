/* y = alpha A x + beta y over the part of A from (first_row, first_col) on, for every layout,
 * storage and band. Of a symmetric matrix it reads only the stored triangle.
 *
 * A group takes ROWS rows, and sweeps their band in blocks of COLS columns. When `splits` groups
 * share the rows, each takes every `splits`-th block. Given `partials`, a group writes its sums
 * there, and a second launch, with `merging` set, adds them in order. y is then written only after
 * all of x has been read, so the two may be the same vector.
 *
 * Options: OPERATION, DOWN if A is column-major and ACROSS if it is row-major; EDGE, the work-items
 * side by side in the contiguous direction; ITEMS, the elements that each reads at once. */
#define SEGMENT ITEMS
#include "common/group_sum.cl"
#include "common/partial_sums.cl"
#include "common/segment.cl"

#define DOWN 1
#define ACROSS 2
#define BREADTH (GROUP / EDGE * ITEMS)
#define ROWS (OPERATION == DOWN ? EDGE : BREADTH)
#define COLS (OPERATION == DOWN ? BREADTH : EDGE) /* in a block */

/* Both versions return a partial sum of row `top + item % ROWS`. Outside the band x is masked too,
 * since zero times an infinity in x would give NaN. */
#if OPERATION == DOWN
INLINE scalar sweep(local scalar *buffer, global const scalar *a, matrix_argument m,
                    global const scalar *x, vector_argument xv, long top, long first, long jump)
{
    const int lane = local_id() % EDGE, line = local_id() / EDGE;
    scalar sum = 0;

    for (long j = first + line * ITEMS; j < m.cols; j += jump) {
        global const scalar *next = x + xv.offset + j * xv.step;
        scalar segment[ITEMS];
        const span s = read_segment(segment, 1, a, m, top + lane, j, true);
#pragma unroll
        for (int t = 0; t < ITEMS; t++, next += xv.step)
            sum += multiply(segment[t], holds(s, t) ? conjugate_if(xv.conjugated, *next) : 0);
    }
    return sum;
}
#else
INLINE scalar sweep(local scalar *buffer, global const scalar *a, matrix_argument m,
                    global const scalar *x, vector_argument xv, long top, long first, long jump)
{
    const int lane = local_id() % EDGE, line = local_id() / EDGE;
    scalar sums[ITEMS] = {0};

    for (long j = first + lane; j < m.cols; j += jump) {
        const scalar factor = entry(x, xv, j);
        scalar segment[ITEMS];
        const span s = read_segment(segment, 1, a, m, top + line * ITEMS, j, false);
#pragma unroll
        for (int t = 0; t < ITEMS; t++)
            sums[t] += multiply(segment[t], holds(s, t) ? factor : 0);
    }
    return sum_lanes(buffer, sums);
}
#endif

KERNEL(GROUP)
void matvec(grid_argument grid, scalar alpha, global const scalar *a, matrix_argument m,
            long first_row, long first_col, global const scalar *x, vector_argument xv, scalar beta,
            global scalar *y, vector_argument yv, global scalar *partials, uint splits,
            uint merging)
{
    local scalar buffer[OPERATION == DOWN ? GROUP : SUM_BUFFER];
    const long rows = m.rows - first_row;
    const uint down = (rows + ROWS - 1) / ROWS, parts = merging ? 1 : splits;
    const uint item = local_id(), group = group_id(grid);
    const long top = first_row + (long)(group % down) * ROWS, i = top + item % ROWS;
    const long split = group / down % parts, member = group / down / parts;
    const long own = member * splits * rows + i - first_row;

    m.cols = merging ? 0 : min(m.cols, top + ROWS + m.above);
    scalar sum = sweep(buffer, a + member * m.batch_step, m, x + member * xv.batch_step, xv, top,
                       max(first_col, top - max(m.below, 0L)) + split * COLS, (long)splits * COLS);
    if (merging && i < m.rows)
        sum = sum_parts(partials + own, rows, item / ROWS, splits, GROUP / ROWS);
    sum = sum_group(buffer, sum, ROWS);

    if (item >= ROWS || i >= m.rows)
        return;
    y += yv.offset + member * yv.batch_step + i * yv.step;
    if (partials && !merging)
        partials[own + split * rows] = sum;
    else
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
}
