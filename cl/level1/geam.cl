/* C = alpha A + beta B, for matrices of any layout and structure, which includes copies and
 * transposes. With a B that repeats one vector, it also does diagonal scaling.
 *
 * A group moves one tile of one matrix of the batch through local memory, so that reads and writes
 * are both coalesced. C should be column-major. Each column of tiles starts at the top of C's band.
 *
 * Options: that of geam_operation.cl; EDGE, the side of a tile. */
#include "common/geam_operation.cl"
#include "common/tile.cl"

KERNEL(GROUP)
void geam(grid_argument grid, long tiles_down, long tiles_across, scalar alpha,
          global const scalar *a, matrix_argument am, scalar beta, global const scalar *b,
          matrix_argument bm, global scalar *c, matrix_argument cm)
{
    local scalar as[TILE], bs[OPERATION >= SUM ? TILE : 1];
    const uint down = tiles_down, across = tiles_across, group = group_id(grid);
    const long j = (long)(group / down % across) * EDGE;
    const long i = (max(j - cm.above, 0L) / EDGE + group % down) * EDGE;
    const long member = group / down / across;
    const int row = local_id() % EDGE, col = local_id() / EDGE;

    if (OPERATION != FILL)
        load_tile(as, a + member * am.batch_step, am, i, j);
    if (OPERATION >= SUM)
        load_tile(bs, b + member * bm.batch_step, bm, i, j);
    barrier(CLK_LOCAL_MEM_FENCE);

    c += member * cm.batch_step;
    if (is_plain(cm, i, j)) {
        c += cm.offset + (i + row) * cm.row_step + (j + col) * cm.col_step;
#pragma unroll
        for (int t = 0; t < EDGE; t += LINES)
            c[t * cm.col_step] = combine(alpha, as[AT(row, col + t)], beta, bs[AT(row, col + t)]);
    } else {
#pragma unroll 1
        for (int t = col; t < EDGE; t += LINES) {
            const scalar value = combine(alpha, as[AT(row, t)], beta, bs[AT(row, t)]);
            if (is_stored(cm, i + row, j + t))
                c[position(cm, i + row, j + t)] =
                    cm.hermitian && i + row == j + t ? real_part(value) : value;
        }
    }
}
