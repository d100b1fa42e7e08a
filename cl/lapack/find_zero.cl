/* The place of the first zero in a vector, counted from 1; or 0 if it has none.
 *
 * A group takes one member of the batch. */
#include "common/types.cl"

KERNEL(GROUP)
void find_zero(grid_argument grid, global const scalar *x, vector_argument xv, global long *result,
               vector_argument rv)
{
    local uint firsts[GROUP];
    const uint item = local_id(), none = UINT_MAX;
    const long member = group_id(grid);
    uint first = none;

    for (uint i = item; i < xv.length; i += GROUP)
        first =
            is_zero(x[xv.offset + member * xv.batch_step + i * xv.step]) ? min(first, i) : first;
    firsts[item] = first;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item != 0)
        return;
    for (int other = 1; other < GROUP; other++)
        first = min(first, firsts[other]);
    result[rv.offset + member * rv.batch_step] = first == none ? 0 : first + 1;
}
