/* Exchanges row k of A with row pivots[k] - origin, for each k in turn, or in reverse. A pivot that
 * is not a row of A exchanges nothing.
 *
 * A group takes ITEMS columns of one member of the batch, and GROUP exchanges at a time. Done one
 * by one, each would wait for memory. Instead a work-item traces the two rows of its exchange back
 * through all of them, to the rows that end up there, and then every row moves at once.
 *
 * Option: ITEMS. */
#include "common/types.cl"

INLINE uint after_exchange(uint row, uint x, uint y)
{
    return row == x ? y : row == y ? x : row;
}

KERNEL(GROUP)
void laswp(grid_argument grid, global scalar *a, matrix_argument m, global const long *pivots,
           vector_argument pv, long origin, uint backwards)
{
    local uint partners[GROUP];
    const uint item = local_id(), chunks = (pv.length + GROUP - 1) / GROUP;
    const uint across = (m.cols + ITEMS - 1) / ITEMS, group = group_id(grid);
    const long j = (long)(group % across) * ITEMS, member = group / across;
    const int last = min(m.cols - 1 - j, (long)ITEMS);

    a += m.offset + member * m.batch_step + j * m.col_step;
    pivots += pv.offset + member * pv.batch_step;
    for (uint chunk = 0; chunk < chunks; chunk++) {
        const uint first = (backwards ? chunks - 1 - chunk : chunk) * GROUP;
        const uint count = min(pv.length - first, (long)GROUP), own = first + min(item, count - 1);
        const ulong pivot = (ulong)pivots[own * pv.step] - origin;
        const uint partner = pivot < m.rows ? pivot : own;
        uint to_own = own, to_partner = partner;
        scalar for_own[ITEMS], for_partner[ITEMS];

        /* A row has one writer: its own work-item, or else the first that names it. */
        bool writes_partner = partner - first >= count;
        partners[item] = partner;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint step = 0; item < count && step < count; step++) {
            const uint k = backwards ? step : count - 1 - step, other = partners[k];
            to_own = after_exchange(to_own, first + k, other);
            to_partner = after_exchange(to_partner, first + k, other);
            writes_partner &= other != partner || k >= item;
        }
#pragma unroll
        for (int t = 0; t < ITEMS; t++) {
            for_own[t] = a[to_own * m.row_step + min(t, last) * m.col_step];
            for_partner[t] = a[to_partner * m.row_step + min(t, last) * m.col_step];
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#pragma unroll
        for (int t = 0; t < ITEMS; t++) {
            if (t <= last && to_own != own)
                a[own * m.row_step + t * m.col_step] = for_own[t];
            if (t <= last && to_partner != partner && writes_partner)
                a[partner * m.row_step + t * m.col_step] = for_partner[t];
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
