/* What both pack kernels share: a group loads one tile of a factor into local memory, unless the
 * tile is so far outside the band that gemm will not read it. */
#include "common/rounding.cl"
#include "common/tile.cl"

typedef struct {
    long row, k, member; /* in elements, from the corner of what is being packed */
    bool wanted;
} source_tile;

/* Ends with a barrier. */
INLINE source_tile load_source(grid_argument grid, local scalar *tile, global const scalar *a,
                               matrix_argument m, pack_argument to)
{
    const uint down = (to.rows / (to.doubled ? PARTS : 1) + EDGE - 1) / EDGE;
    const uint group = group_id(grid), across = (to.depth / PARTS + EDGE - 1) / EDGE;
    source_tile s = {(long)(group % down) * EDGE, (long)(group / down % across) * EDGE,
                     group / down / across};
    const long diagonal = to.first_row + s.row - (to.first_k + s.k);

    s.wanted = m.symmetric || m.hermitian ||
               (diagonal - EDGE < m.below + to.margin && -diagonal - EDGE < m.above + to.margin);
    if (s.wanted)
        load_tile(tile, a + s.member * m.batch_step, m, to.first_row + s.row, to.first_k + s.k);
    barrier(CLK_LOCAL_MEM_FENCE);
    return s;
}
