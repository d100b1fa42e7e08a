/* y = alpha A x + beta y over the part of A from (first_row, first_col) on, for every layout,
 * storage and band. Of a symmetric matrix it reads the stored triangle alone.
 *
 * A group takes ROWS rows and walks along their band, or every `splits`-th stretch of it. With
 * `partials`, it leaves its sums there, and a second launch, with `merging` set, adds them in
 * order. y is then written only after all of x has been read, so the two may be the same.
 *
 * Options: OPERATION, the way that A runs in memory; EDGE, the work-items side by side along that
 * way; ITEMS, the elements that each reads at once. */
#define RUN ITEMS
#include "fold.cl"
#include "gather.cl"
#include "run.cl"

#define DOWN 1
#define ACROSS 2
#define BREADTH (GROUP / EDGE * ITEMS)
#define ROWS (OPERATION == DOWN ? EDGE : BREADTH)
#define COLS (OPERATION == DOWN ? BREADTH : EDGE) /* in a stretch */

/* Both versions return a part of the sum of row `top + item % ROWS`. A zero outside the band must
 * not meet an infinity in x. */
#if OPERATION == DOWN
INLINE scalar walk(local scalar *room, global const scalar *a, matrix_argument m,
                   global const scalar *x, vector_argument xv, long top, long first, long jump)
{
    const int lane = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    scalar sum = 0;

    for (long j = first + line * ITEMS; j < m.cols; j += jump) {
        global const scalar *next = x + xv.offset + j * xv.step;
        scalar run[ITEMS];
        const span s = read_run(run, 1, a, m, top + lane, j, true);
#pragma unroll
        for (int t = 0; t < ITEMS; t++, next += xv.step)
            sum += multiply(run[t], holds(s, t) ? conjugate_if(xv.conjugated, *next) : 0);
    }
    return sum;
}
#else
INLINE scalar walk(local scalar *room, global const scalar *a, matrix_argument m,
                   global const scalar *x, vector_argument xv, long top, long first, long jump)
{
    const int lane = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    scalar sums[ITEMS] = {0};

    for (long j = first + lane; j < m.cols; j += jump) {
        const scalar factor = entry(x, xv, j);
        scalar run[ITEMS];
        const span s = read_run(run, 1, a, m, top + line * ITEMS, j, false);
#pragma unroll
        for (int t = 0; t < ITEMS; t++)
            sums[t] += multiply(run[t], holds(s, t) ? factor : 0);
    }
    return fold_lanes(room, sums);
}
#endif

KERNEL(GROUP)
void matvec(scalar alpha, global const scalar *a, matrix_argument m, long first_row, long first_col,
            global const scalar *x, vector_argument xv, scalar beta, global scalar *y,
            vector_argument yv, global scalar *partials, uint splits, uint merging)
{
    local scalar room[OPERATION == DOWN ? GROUP : FOLD_ROOM];
    const long rows = m.rows - first_row;
    const uint down = (rows + ROWS - 1) / ROWS, shares = merging ? 1 : splits;
    const uint item = get_local_id(0), group = get_group_id(0);
    const long top = first_row + (long)(group % down) * ROWS, i = top + item % ROWS;
    const long split = group / down % shares, member = group / down / shares;
    const long own = member * splits * rows + i - first_row;

    m.cols = merging ? 0 : min(m.cols, top + ROWS + m.above);
    scalar sum = walk(room, a + member * m.batch_step, m, x + member * xv.batch_step, xv, top,
                      max(first_col, top - max(m.below, 0L)) + split * COLS, (long)splits * COLS);
    if (merging && i < m.rows)
        sum = gather(partials + own, rows, item / ROWS, splits, GROUP / ROWS);
    sum = fold_parts(room, sum, ROWS);

    if (item >= ROWS || i >= m.rows)
        return;
    y += yv.offset + member * yv.batch_step + i * yv.step;
    if (partials && !merging)
        partials[own + split * rows] = sum;
    else
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
}
