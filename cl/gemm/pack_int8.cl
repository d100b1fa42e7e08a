/* Packs a factor for the INT8 products, into planes of the panels that swizzle.cl describes. An I8
 * factor has a plane for each member of its batch. Any other is being emulated, and has the planes
 * of its residues.
 *
 * A group takes one EDGE x EDGE tile of the source, and a work-item eight k of a row at a time.
 *
 * Options: those of swizzle.cl and bytes.cl; EDGE. */
#include "common/tile.cl"
#include "emulation/residues.cl"
#include "gemm/swizzle.cl"

#define STEP_BYTES (2 * TILE_DEPTH)

/* The offset in bytes of an element within a plane. */
INLINE long offset_in_plane(planes_argument to, uint row, uint k)
{
    const uint within = row & (to.panel_rows - 1);
    const int chunk = swizzled(to.permuted ? place_of_row(within) : within, k % STEP_BYTES / 16);

    return (row - within) * to.depth + k / STEP_BYTES * STEP_BYTES * to.panel_rows + 16 * chunk +
           k % 16;
}

KERNEL(GROUP)
void pack_int8(GRID_PARAMETERS, global const scalar *a, matrix_argument m, global uint2 *packed,
               planes_argument to, global const int *scales)
{
    local scalar tile[TILE];
    RETURN_IF_SKIPPED;
    const uint down = (to.rows + EDGE - 1) / EDGE, across = (to.depth + EDGE - 1) / EDGE;
    const uint group = group_id(grid), member = group / across / down;
    const uint top = group / across % down * EDGE, left = group % across * EDGE;

    load_tile(tile, a + member * m.batch_step, m, to.first_row + top, to.first_k + left);
    barrier(CLK_LOCAL_MEM_FENCE);
    packed += (to.offset + member * to.plane_step) / 8;
    for (uint t = local_id(); t < EDGE * EDGE / 8; t += GROUP) {
        const uint i = t / (EDGE / 8), j = t % (EDGE / 8) * 8;
        scalar x[8];
        if (top + i >= to.rows || left + j >= to.depth)
            continue;
        global uint2 *at = packed + offset_in_plane(to, top + i, left + j) / 8;
#pragma unroll
        for (int e = 0; e < 8; e++)
            x[e] = tile[AT(i, j + e)];
#if TYPE == I8
        *at = as_uint2(vload8(0, x));
#else
        store_residues(at, to.plane_step / 8, x,
                       to.first_row + top + i < m.rows ? scales[to.scales + top + i] : 0,
                       to.moduli);
#endif
    }
}
