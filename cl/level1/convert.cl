/* y = x from one element type to another, rounded once, to nearest even. One element a work-item.
 *
 * Options: TYPE, of x; RESULT, the type of y. */
#include "common/rounding.cl"

KERNEL(GROUP)
void convert(grid_argument grid, global const scalar *x, vector_argument xv, global result *y,
             vector_argument yv)
{
    const long i = (long)group_id(grid) * GROUP + local_id();
    if (i < yv.length)
        y[yv.offset + i * yv.step] = narrow(widen(entry(x, xv, i)));
}
