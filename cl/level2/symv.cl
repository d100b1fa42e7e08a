/* y = alpha A x + beta y for a symmetric or Hermitian A that runs down in memory, reading its
 * triangle once.
 *
 * A group takes a block of `height` rows and ITEMS columns, and a work-item a row of it at a time.
 * The blocks make up the squares, of side `height`, that cover the triangle. Each element adds to
 * its row's sum and to its column's. Both go to `partials`, which has a vector for each strip of
 * columns and then one for each layer of rows. A second kernel adds up those that a block wrote.
 *
 * Options: OPERATION, one of the names below; ITEMS; EDGE, which for the first is GROUP. */
#define RUN ITEMS
#include "fold.cl"
#include "gather.cl"
#include "run.cl"

#define MULTIPLY 1
#define MERGE 2

INLINE void multiply_block(local scalar *room, global const scalar *a, matrix_argument m,
                           global const scalar *x, vector_argument xv, long first, long end, long j,
                           global scalar *by_rows, global scalar *by_cols)
{
    const int item = get_local_id(0);
    scalar sums[ITEMS] = {0};

    if (item < ITEMS)
        room[item] = j + item < m.cols ? entry(x, xv, j + item) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (long i = first + item; i < end; i += GROUP) {
        const scalar factor = entry(x, xv, i);
        scalar run[ITEMS], sum = 0;
        const span s = read_run(run, 1, a, m, i, j, true);

        /* A zero outside the triangle must not meet an infinity in x. */
        if (is_ordinary(s, ITEMS)) {
#pragma unroll
            for (int t = 0; t < ITEMS; t++) {
                sum += multiply(run[t], room[t]);
                sums[t] += multiply(conjugate_if(m.hermitian, run[t]), factor);
            }
        } else {
#pragma unroll
            for (int t = 0; t < ITEMS; t++) {
                sum += multiply(run[t], holds(s, t) ? room[t] : 0);
                sums[t] += multiply(conjugate_if(m.hermitian, run[t]),
                                    holds(s, t) && t != s.diagonal ? factor : 0);
            }
        }
        by_rows[i] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const scalar sum = fold_parts(room, fold_lanes(room, sums), ITEMS);
    if (item < ITEMS && j + item < m.cols)
        by_cols[j + item] = sum;
}

/* The row of element `index` of a triangle that is stored by rows. */
INLINE uint triangle_row(uint index)
{
    const uint guess = sqrt(2.0f * index);
    return guess - (guess * (guess + 1) / 2 > index);
}

KERNEL(GROUP)
void symv(scalar alpha, global const scalar *a, matrix_argument m, global const scalar *x,
          vector_argument xv, scalar beta, global scalar *y, vector_argument yv,
          global scalar *partials, uint height)
{
    local scalar room[OPERATION == MERGE ? GROUP : FOLD_ROOM];
    const long n = m.rows;
    const uint strips = (n + ITEMS - 1) / ITEMS, layers = ((uint)n + height - 1) / height;
    const bool upper = m.above;
    global scalar *by_cols = partials + strips * n;

#if OPERATION == MULTIPLY
    const uint side = height / ITEMS, square = (uint)get_group_id(0) / side,
               far = triangle_row(square);
    const uint near = square - far * (far + 1) / 2, layer = upper ? near : far;
    const uint strip = (upper ? far : near) * side + (uint)get_group_id(0) % side;
    const long j = (long)strip * ITEMS, top = (long)layer * height;
    const long end = j < n ? min(min(top + height, n), upper ? j + ITEMS : n) : 0;

    multiply_block(room, a, m, x, xv, max(top, upper ? 0 : j), end, j, partials + strip * n,
                   by_cols + layer * n);
#else
    const uint strip = get_group_id(0), layer = strip * ITEMS / height;
    const long j = (long)strip * ITEMS;
    const long i = min(j + (int)get_local_id(0) % ITEMS, n - 1);
    const uint line = get_local_id(0) / ITEMS, lines = GROUP / ITEMS;
    const scalar part =
        gather(partials + i, n, (upper ? strip : 0) + line, upper ? strips : strip + 1, lines) +
        gather(by_cols + i, n, (upper ? 0 : layer) + line, upper ? layer + 1 : layers, lines);
    const scalar sum = fold_parts(room, part, ITEMS);
    y += yv.offset + i * yv.step;
    if (get_local_id(0) < min(n - j, (long)ITEMS))
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
#endif
}
