/* pack.cl's twin for the 16-bit tensor cores, which writes the form that pieces.cl describes.
 *
 * If a float does not split well, it writes the call's `serial` to the desk's alarm, and gemm then
 * uses plain arithmetic. A serial, unlike a flag, needs no clearing.
 *
 * A group takes one square, and a work-item eight k of a row at a time. Options: those of
 * pieces.cl; EDGE. */
#include "packing.cl"

#include "nvidia/pieces.cl"

#if PIECES == 3
/* The real number at (row, k) of the square, after the 1m method. */
INLINE float real_at(local const scalar *tile, bool left, int row, int k)
{
#if COMPLEX
    const scalar x = tile[AT(left ? row / 2 : row, k / 2)];
    return left && row % 2 ? (k % 2 ? x.x : x.y) : k % 2 ? (left ? -x.y : x.y) : x.x;
#else
    return tile[AT(row, k)];
#endif
}
#endif

KERNEL(GROUP)
void pack(global const scalar *a, matrix_argument m, global uint4 *packed, pack_argument to,
          global desk_argument *desk, long serial)
{
    local scalar tile[TILE];
    const square s = load_square(tile, a, m, to);
    const int row_parts = to.doubled ? PARTS : 1, across = EDGE * PARTS / 8, panel_rows = to.pitch;

    packed += (to.offset + s.member * to.batch_step) * PIECES / 8;
    for (int t = get_local_id(0); s.wanted && t < EDGE * row_parts * across; t += GROUP) {
        const long row = s.row * row_parts + t / across, k = s.k * PARTS + t % across * 8;
        const long step = (row >> to.panel_shift) * (to.depth / TILE_DEPTH) + k / TILE_DEPTH;
        uint pairs[PIECES][4] = {{0}};
        bool trouble = false;

        if (row >= to.rows || k >= to.depth)
            continue;
#pragma unroll
        for (int e = 0; e < 8; e++) {
#if PIECES == 3
            const ushort4 x = split(real_at(tile, to.doubled, t / across, t % across * 8 + e));
            pairs[0][e / 2] |= (uint)x.x << e % 2 * 16;
            pairs[1][e / 2] |= (uint)x.y << e % 2 * 16;
            pairs[2][e / 2] |= (uint)x.z << e % 2 * 16;
            trouble |= x.z == RAW;
#else
            pairs[0][e / 2] |= (uint)tile[AT(t / across, t % across * 8 + e)] << e % 2 * 16;
#endif
        }
#pragma unroll
        for (int piece = 0; piece < PIECES; piece++)
            packed[(step * PIECES + piece) * panel_rows * OCTETS +
                   swizzled(row & (panel_rows - 1), k / 8 % OCTETS)] =
                (uint4)(pairs[piece][0], pairs[piece][1], pairs[piece][2], pairs[piece][3]);
        if (trouble)
            desk->alarm = serial;
    }
}
