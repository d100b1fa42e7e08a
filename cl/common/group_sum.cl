/* Adds up the partial sums of a group's work-items through local memory, in a fixed order. These
 * functions contain barriers, so every work-item must call them.
 *
 * Options: EDGE, the work-items in a line, which share their results; ITEMS, a power of two and at
 * most EDGE. */
#include "common/types.cl"

#define PASS_SUMS (ITEMS < 8 ? ITEMS : 8) /* sums that pass through local memory at once */
#define SUM_BUFFER (PASS_SUMS * (GROUP + 1))

/* Each line of EDGE work-items computes ITEMS results, and each work-item holds a partial sum of
 * all of them. This leaves it with a partial sum of only one: number `item % results` of the
 * group's `results`, ready for sum_group. */
INLINE scalar sum_lanes(local scalar buffer[SUM_BUFFER], const scalar sums[ITEMS])
{
    const int item = local_id(), results = GROUP / EDGE * ITEMS, t = item % ITEMS;
    const int first = item % results / ITEMS * EDGE + item / results * ITEMS;
    scalar sum = 0;

#pragma unroll
    for (int done = 0; done < ITEMS; done += PASS_SUMS) {
#pragma unroll
        for (int e = 0; e < PASS_SUMS; e++)
            buffer[e * (GROUP + 1) + item] = sums[done + e];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int lane = 0; t >= done && t < done + PASS_SUMS && lane < ITEMS; lane++)
            sum += buffer[(t - done) * (GROUP + 1) + first + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return sum;
}

/* Each work-item passes a partial sum of result `item % results`. The first `results` work-items
 * get the totals. */
INLINE scalar sum_group(local scalar buffer[GROUP], scalar sum, int results)
{
    const int item = local_id();

    buffer[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int other = item + results; item < results && other < GROUP; other += results)
        sum += buffer[other];
    return sum;
}
