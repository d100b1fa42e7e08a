/* geam.cl's operations without local memory, on general matrices that need no transposing, or are
 * too thin to fill its square tiles.
 *
 * A group takes a tile of `height` x `width` elements, at most GROUP * ITEMS, and numbers them down
 * the columns of C. A transposed operand is read with a stride, which the cache makes good, since
 * the group reads the rest of each line at about the same time.
 *
 * Options: that of geam_operation.cl; ITEMS, the elements for each work-item. */
#include "common/geam_operation.cl"

INLINE long place(matrix_argument m, long member, long i, long j)
{
    return m.offset + member * m.batch_step + i * m.row_step + j * m.col_step;
}

KERNEL(GROUP)
void geam_direct(grid_argument grid, long tiles_down, long tiles_across, scalar alpha,
                 global const scalar *a, matrix_argument am, scalar beta, global const scalar *b,
                 matrix_argument bm, global scalar *c, matrix_argument cm, uint height, uint width)
{
    const uint down = tiles_down, across = tiles_across, group = group_id(grid);
    const long top = (long)(group % down) * height, left = (long)(group / down % across) * width;
    const long member = group / down / across;
    const uint rows = min(cm.rows - top, (long)height), cols = min(cm.cols - left, (long)width);
    const uint rightward = GROUP / height, downward = GROUP % height;
    uint i[ITEMS + 1] = {local_id() % height}, j[ITEMS + 1] = {local_id() / height};
    scalar x[ITEMS], y[ITEMS];

    a += place(am, member, top, left), b += place(bm, member, top, left);
    c += place(cm, member, top, left);
#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        const bool inside = i[t] < rows && j[t] < cols, wraps = i[t] + downward >= height;
        x[t] = OPERATION != FILL && inside ? a[i[t] * am.row_step + j[t] * am.col_step] : alpha;
        y[t] = OPERATION >= SUM && inside ? b[i[t] * bm.row_step + j[t] * bm.col_step] : alpha;
        i[t + 1] = i[t] + downward - (wraps ? height : 0), j[t + 1] = j[t] + rightward + wraps;
    }
#pragma unroll
    for (int t = 0; t < ITEMS; t++)
        if (i[t] < rows && j[t] < cols)
            c[i[t] * cm.row_step + j[t] * cm.col_step] = combine(
                alpha, conjugate_if(am.conjugated, x[t]), beta, conjugate_if(bm.conjugated, y[t]));
}
