/* Adds up the sums that the work-items of a group hold, in a fixed order. Every work-item calls
 * these functions, and they hold barriers.
 *
 * Options: EDGE, the work-items in a line; ITEMS, a power of two and at most EDGE. */
#include "types.cl"

#define BUNCH (ITEMS < 8 ? ITEMS : 8) /* sums that pass through local memory at once */
#define FOLD_ROOM (BUNCH * (GROUP + 1))

/* Each line of work-items has ITEMS results, and each work-item a part of them all. Returns a part
 * of just one: number `item % results`, of the group's `results`. */
INLINE scalar fold_lanes(local scalar room[FOLD_ROOM], const scalar sums[ITEMS])
{
    const int item = get_local_id(0), results = GROUP / EDGE * ITEMS, t = item % ITEMS;
    const int first = item % results / ITEMS * EDGE + item / results * ITEMS;
    scalar sum = 0;

#pragma unroll
    for (int done = 0; done < ITEMS; done += BUNCH) {
#pragma unroll
        for (int e = 0; e < BUNCH; e++)
            room[e * (GROUP + 1) + item] = sums[done + e];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int lane = 0; t >= done && t < done + BUNCH && lane < ITEMS; lane++)
            sum += room[(t - done) * (GROUP + 1) + first + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return sum;
}

/* Each work-item has a part of result `item % results`. The first `results` get the whole. */
INLINE scalar fold_parts(local scalar room[GROUP], scalar sum, int results)
{
    const int item = get_local_id(0);

    room[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int other = item + results; item < results && other < GROUP; other += results)
        sum += room[other];
    return sum;
}
