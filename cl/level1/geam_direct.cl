/* geam.cl's operations on general matrices, in few enough instructions for floats to move at the
 * speed of memory.
 *
 * A group takes a tile of GROUP * ITEMS elements, whose height is a power of two and at most GROUP.
 * A work-item has ITEMS of them, evenly spaced along one row. An operand that is `turned` is read
 * along its rows instead, and passes through local memory; the width must then be at most GROUP.
 *
 * Options: that of geam_operation.cl; ITEMS; A_FORM and B_FORM, not 0 for a turned operand. */
#include "common/geam_operation.cl"

#define AREA (GROUP * ITEMS)

/* The part of a tile that is inside C, and the logarithms of its whole sides. */
typedef struct {
    long member, top, left;
    int rows, cols, height_bits, width_bits;
} tile;

/* A work-item's elements of a tile: from (row, col), `count` that are (row_jump, col_jump) apart.
 */
typedef struct {
    int row, col, row_jump, col_jump, count;
} share;

INLINE share share_of(tile t, bool turned)
{
    const int bits = turned ? t.width_bits : t.height_bits, lines = GROUP >> bits;
    const int lane = local_id() & ((1 << bits) - 1), line = local_id() >> bits;
    const int count = lane < (turned ? t.cols : t.rows)
                          ? ((turned ? t.rows : t.cols) - line + lines - 1) >> popcount(lines - 1)
                          : 0;

    return turned ? (share){line, lane, lines, 0, count} : (share){lane, line, 0, lines, count};
}

INLINE long place(matrix_argument m, tile t, share s)
{
    return m.offset + t.member * m.batch_step + (t.top + s.row) * m.row_step +
           (t.left + s.col) * m.col_step;
}

/* `unread` stands for the elements outside; see gemm/epilogue.cl. */
INLINE void load(scalar x[ITEMS], global const scalar *a, matrix_argument m, tile t, bool turned,
                 scalar unread)
{
    const share s = share_of(t, turned);
    const long jump = turned ? s.row_jump * m.row_step : s.col_jump * m.col_step;

    a += place(m, t, s);
#pragma unroll
    for (int e = 0; e < ITEMS; e++, a += jump)
        x[e] = e < s.count ? *a : unread;
}

/* Hands the elements of a turned operand to the work-items that write them. The odd pitch avoids
 * bank conflicts. */
INLINE void turn(scalar x[ITEMS], local scalar *room, tile t)
{
    const share from = share_of(t, true), to = share_of(t, false);
    const int pitch = (1 << t.height_bits) + 1;

#pragma unroll
    for (int e = 0; e < ITEMS; e++)
        room[from.col * pitch + from.row + e * from.row_jump] = x[e];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int e = 0; e < ITEMS; e++)
        x[e] = room[(to.col + e * to.col_jump) * pitch + to.row];
}

KERNEL(GROUP)
void geam_direct(grid_argument grid, long tiles_down, long tiles_across, scalar alpha,
                 global const scalar *a, matrix_argument am, scalar beta, global const scalar *b,
                 matrix_argument bm, global scalar *c, matrix_argument cm, uint height)
{
    /* The forms are combined by + and *, since clang warns of || and && on constants. */
    local scalar room[A_FORM + B_FORM > 0 ? AREA + GROUP : 1];
    const uint down = tiles_down, across = tiles_across, group = group_id(grid);
    const int height_bits = popcount(height - 1), width_bits = popcount(AREA - 1) - height_bits;
    const long top = (long)(group % down) << height_bits, left = (long)(group / down % across)
                                                                 << width_bits;
    const tile t = {group / down / across,
                    top,
                    left,
                    min(cm.rows - top, (long)height),
                    min(cm.cols - left, 1L << width_bits),
                    height_bits,
                    width_bits};
    const share s = share_of(t, false);
    scalar x[ITEMS], y[ITEMS];

    if (OPERATION != FILL)
        load(x, a, am, t, A_FORM, alpha);
    if (OPERATION >= SUM)
        load(y, b, bm, t, B_FORM, alpha);
    if (A_FORM)
        turn(x, room, t);
    if (A_FORM * B_FORM > 0)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (B_FORM)
        turn(y, room, t);
    c += place(cm, t, s);
#pragma unroll
    for (int e = 0; e < ITEMS; e++, c += s.col_jump * cm.col_step)
        if (e < s.count)
            *c = combine(alpha, conjugate_if(am.conjugated, x[e]), beta,
                         conjugate_if(bm.conjugated, y[e]));
}
