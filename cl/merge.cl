/* C = alpha (the sum of the shares) + beta C, for a product that was split along k. The shares are
 * added in a fixed order. EDGE neighbouring elements of C go to a group, whose lines each add some
 * of the shares.
 *
 * Option: EDGE. */
#include "gather.cl"

KERNEL(GROUP)
void merge(global const scalar *shares, long offset, long step, uint count, global scalar *c,
           matrix_argument m, scalar alpha, scalar beta)
{
    local scalar sums[GROUP];
    const long e = (long)get_group_id(0) * EDGE + get_local_id(0) % EDGE;
    const bool inside = e < m.rows * m.cols;
    scalar sum =
        gather(shares + offset + e, step, get_local_id(0) / EDGE, inside ? count : 0, GROUP / EDGE);

    sums[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!inside || get_local_id(0) >= EDGE)
        return;
    for (int line = EDGE; line < GROUP; line += EDGE)
        sum += sums[line + get_local_id(0)];
    c += m.offset + e % m.rows + e / m.rows * m.col_step;
    *c = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *c);
}
