/* y = alpha A x + beta y for a column-major symmetric or Hermitian A, reading its triangle once.
 *
 * The triangle is covered by squares of side `height`, and each square is cut into strips of ITEMS
 * columns. In MULTIPLY, a group takes one such block, and each work-item one row of it at a time.
 * Every element adds to the sum of its row and to that of its column. Both go to `partials`, which
 * holds a vector for each strip of columns and then one for each slab of `height` rows. MERGE, a
 * second launch, adds up the entries that were written.
 *
 * Options: OPERATION, one of the names below; ITEMS; EDGE, which for MULTIPLY equals GROUP. */
#define SEGMENT ITEMS
#include "common/group_sum.cl"
#include "common/partial_sums.cl"
#include "common/segment.cl"

#define MULTIPLY 1
#define MERGE 2

INLINE void multiply_block(local scalar *buffer, global const scalar *a, matrix_argument m,
                           global const scalar *x, vector_argument xv, long first, long end, long j,
                           global scalar *by_rows, global scalar *by_cols)
{
    const int item = local_id();
    scalar sums[ITEMS] = {0};

    if (item < ITEMS)
        buffer[item] = j + item < m.cols ? entry(x, xv, j + item) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (long i = first + item; i < end; i += GROUP) {
        const scalar factor = entry(x, xv, i);
        scalar segment[ITEMS], sum = 0;
        const span s = read_segment(segment, 1, a, m, i, j, true);

        /* Outside the triangle x is masked too: zero times an infinity would give NaN. */
        if (is_ordinary(s, ITEMS)) {
#pragma unroll
            for (int t = 0; t < ITEMS; t++) {
                sum += multiply(segment[t], buffer[t]);
                sums[t] += multiply(conjugate_if(m.hermitian, segment[t]), factor);
            }
        } else {
#pragma unroll
            for (int t = 0; t < ITEMS; t++) {
                sum += multiply(segment[t], holds(s, t) ? buffer[t] : 0);
                sums[t] += multiply(conjugate_if(m.hermitian, segment[t]),
                                    holds(s, t) && t != s.diagonal ? factor : 0);
            }
        }
        by_rows[i] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const scalar sum = sum_group(buffer, sum_lanes(buffer, sums), ITEMS);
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
void symv(grid_argument grid, scalar alpha, global const scalar *a, matrix_argument m,
          global const scalar *x, vector_argument xv, scalar beta, global scalar *y,
          vector_argument yv, global scalar *partials, uint height)
{
    local scalar buffer[OPERATION == MERGE ? GROUP : SUM_BUFFER];
    const long n = m.rows;
    const uint strips = (n + ITEMS - 1) / ITEMS, slabs = ((uint)n + height - 1) / height;
    const bool upper = m.above;
    global scalar *by_cols = partials + strips * n;

#if OPERATION == MULTIPLY
    const uint side = height / ITEMS, square = group_id(grid) / side;
    const uint major = triangle_row(square), minor = square - major * (major + 1) / 2;
    const uint slab = upper ? minor : major;
    const uint strip = (upper ? major : minor) * side + group_id(grid) % side;
    const long j = (long)strip * ITEMS, top = (long)slab * height;
    const long end = j < n ? min(min(top + height, n), upper ? j + ITEMS : n) : 0;

    multiply_block(buffer, a, m, x, xv, max(top, upper ? 0 : j), end, j, partials + strip * n,
                   by_cols + slab * n);
#else
    const uint strip = group_id(grid), slab = strip * ITEMS / height;
    const long j = (long)strip * ITEMS;
    const long i = min(j + (int)local_id() % ITEMS, n - 1);
    const uint line = local_id() / ITEMS, lines = GROUP / ITEMS;
    const scalar part =
        sum_parts(partials + i, n, (upper ? strip : 0) + line, upper ? strips : strip + 1, lines) +
        sum_parts(by_cols + i, n, (upper ? 0 : slab) + line, upper ? slab + 1 : slabs, lines);
    const scalar sum = sum_group(buffer, part, ITEMS);
    y += yv.offset + i * yv.step;
    if (local_id() < min(n - j, (long)ITEMS))
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
#endif
}
