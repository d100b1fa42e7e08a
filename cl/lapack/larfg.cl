/* geqrt.cl for a panel of one column, with several of a work-item's loads in flight.
 *
 * A group takes one member of the batch.
 *
 * Options: ITEMS, the loads in flight; EDGE, the sums that are left for the last additions. */
#include "common/group_sum.cl"
#include "lapack/reflector.cl"

/* The work-item's elements from row `first` on. Those past the end repeat its first. */
INLINE void load(scalar x[ITEMS], global const scalar *a, matrix_argument am, long first)
{
#pragma unroll
    for (int e = 0; e < ITEMS; e++)
        x[e] = a[(first + e * GROUP < am.rows ? first + e * GROUP : first) * am.row_step];
}

KERNEL(GROUP)
void larfg(grid_argument grid, global scalar *a, matrix_argument am, global scalar *v,
           matrix_argument vm, global scalar *t, matrix_argument tm)
{
    local scalar buffer[GROUP], sums[EDGE];
    local int most;
    const int item = local_id();
    const long member = group_id(grid);
    int largest = -MOST_EXPONENT;
    real squares = 0;
    const bool reloads = am.rows > 1 + ITEMS * GROUP; /* or else x keeps the whole column */
    scalar x[ITEMS];

    a += am.offset + member * am.batch_step;
    v += vm.offset + member * vm.batch_step;
    const scalar alpha = *a;
    for (long i = 1 + item; i < am.rows; i += ITEMS * GROUP) {
        load(x, a, am, i);
#pragma unroll
        for (int e = 0; e < ITEMS; e++)
            largest = max(largest, exponent_of(x[e]));
    }
    const int exponent = group_exponent(&most, largest);
    const real unit = power_of_two(-exponent);
    for (long i = 1 + item; i < am.rows; i += ITEMS * GROUP) {
        if (reloads)
            load(x, a, am, i);
#pragma unroll
        for (int e = 0; e < ITEMS; e++) {
            const scalar y = x[e] * (i + e * GROUP < am.rows ? unit : 0);
            squares += re(y) * re(y) + im(y) * im(y);
        }
    }
    const scalar sum = sum_group(buffer, (scalar)ONE * squares, EDGE);
    if (item < EDGE)
        sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    squares = 0;
    for (int k = 0; k < EDGE; k++)
        squares += re(sums[k]);

    const reflector h = make_reflector(alpha, squares, exponent);
    for (long i = 1 + item; i < am.rows; i += ITEMS * GROUP) {
        if (reloads)
            load(x, a, am, i);
#pragma unroll
        for (int e = 0; e < ITEMS; e++) {
            const long row = i + e * GROUP;
            if (row < am.rows)
                a[row * am.row_step] = v[row * vm.row_step] = multiply(x[e] * h.unit, h.inverse);
        }
    }
    if (item == 0)
        *a = (scalar)ONE * h.beta, *v = ONE, t[tm.offset + member * tm.batch_step] = h.tau;
}
