/* What both pack kernels share: a group reads one square of a factor, unless gemm will skip it. */
#include "rounding.cl"
#include "tile.cl"

typedef struct {
    long row, k, member; /* in elements, from the corner of what is being packed */
    bool wanted;
} square;

/* Ends with a barrier. */
INLINE square load_square(local scalar *tile, global const scalar *a, matrix_argument m,
                          pack_argument to)
{
    const uint down = (to.rows / (to.doubled ? PARTS : 1) + EDGE - 1) / EDGE,
               group = get_group_id(0);
    const uint across = (to.depth / PARTS + EDGE - 1) / EDGE;
    square s = {(long)(group % down) * EDGE, (long)(group / down % across) * EDGE,
                group / down / across};
    const long lean = to.first_row + s.row - (to.first_k + s.k);

    s.wanted = m.symmetric || m.hermitian ||
               (lean - EDGE < m.below + to.margin && -lean - EDGE < m.above + to.margin);
    if (s.wanted)
        load_tile(tile, a + s.member * m.batch_step, m, to.first_row + s.row, to.first_k + s.k);
    barrier(CLK_LOCAL_MEM_FENCE);
    return s;
}
