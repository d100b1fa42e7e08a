/* Cholesky's factorization of the lower triangle of a square of at most EDGE rows.
 *
 * A group takes one member of the batch, and a work-item one row. From a pivot that is not positive
 * on, nothing is written. `origin` is added to `info`.
 *
 * Option: EDGE, which equals GROUP. */
#include "lapack/leaf.cl"

#if COMPLEX
#define re(z) (z).x
#else
#define re(z) (z)
#endif

KERNEL(GROUP)
void potf2(grid_argument grid, global scalar *a, matrix_argument m, global long *info,
           vector_argument iv, long origin)
{
    local scalar tile[TILE];
    local real pivots[EDGE];
    const int i = local_id(), n = m.rows;
    const long member = group_id(grid);
    long failure = 0;

    a += m.offset + member * m.batch_step;
    load_square(tile, a, m);
    for (int j = 0; j < n; j++) {
        const bool in_column = i >= j && i < n;
        scalar x = 0;
        if (in_column) {
            x = AT(i, j);
#pragma unroll 4
            for (int k = 0; k < j; k++)
                x -= multiply(AT(i, k), conjugate_if(true, AT(j, k)));
        }
        if (i == j)
            pivots[j] = re(x);
        barrier(CLK_LOCAL_MEM_FENCE);
        failure = !failure && !(pivots[j] > 0) ? j + 1 : failure;
        if (in_column && !failure) {
            const real root = sqrt(pivots[j]);
            x = i == j ? real_part((scalar)root) : x / root;
            ELEMENT(i, j) = AT(i, j) = x;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    report(info + iv.offset + member * iv.batch_step, origin, failure);
}
