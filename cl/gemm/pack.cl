/* Packs a factor of a product into the panels that gemm reads. A panel has the rows of one gemm
 * tile, stored for k = 0, then for k = 1, and so on, and padded with zeros. The right factor is
 * passed transposed. Packing resolves layout, structure, conjugation, alignment, edges and the
 * 16-bit types, so that gemm's main loop need not.
 *
 * Complex factors become real ones (Van Zee's 1m method). An element of the left factor is written
 * as [re -im; im re] and one of the right as [re; im], so that the real product is the complex one
 * with its parts interleaved down each column.
 *
 * A kernel that usually reads its factors in place needs an ordinary matrix, so for it (MATRIX) the
 * copy is one tall panel of whole elements.
 *
 * A group takes one EDGE x EDGE tile of the source.
 *
 * Options: EDGE; OPERATION, one of the names below. */
#include "gemm/pack_tile.cl"

#define PANELS 1
#define MATRIX 2

KERNEL(GROUP)
void pack(GRID_PARAMETERS, global const scalar *a, matrix_argument m, global real *packed,
          pack_argument to)
{
    local scalar tile[TILE];
    RETURN_IF_SKIPPED;
    const source_tile s = load_source(grid, tile, a, m, to);
    const int lane = local_id() % EDGE, line = local_id() / EDGE;
    const long row = (s.row + lane) * (to.doubled ? PARTS : 1), panel = row >> to.panel_shift;
    const long k = s.k, pitch = to.pitch;
    const int lines = s.wanted && row < to.rows ? min(to.depth / PARTS - k, (long)EDGE) : 0;

    packed += to.offset + s.member * to.batch_step;
    packed += (panel * to.depth + k * PARTS) * pitch +
              (row - (panel << to.panel_shift)) * (OPERATION == MATRIX ? PARTS : 1);
#pragma unroll
    for (int round = 0; round < ROUNDS; round++) {
        const int t = line + round * LINES;
        const scalar x = t < lines ? tile[AT(lane, t)] : 0;
        global real *at = packed + t * PARTS * pitch;
#if OPERATION == MATRIX
        if (t < lines)
            *(global scalar *)at = x;
#elif COMPLEX
        if (t < lines && to.doubled) {
            *(global real2 *)at = x;
            *(global real2 *)(at + pitch) = (real2)(-x.y, x.x);
        } else if (t < lines) {
            at[0] = x.x;
            at[pitch] = x.y;
        }
#else
        if (t < lines)
            *at = widen(x).x;
#endif
    }
}
