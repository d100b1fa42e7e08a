/* What the leaves of the factorizations share. Each has its block in `a`, as `m` describes it, and
 * a square of it in the local array `tile`.
 *
 * Option: EDGE, the most columns of a leaf. */
#include "common/types.cl"

#define ELEMENT(i, j) a[(i)*m.row_step + (j)*m.col_step]

/* The padding puts the elements of a row in different banks. */
#define TILE (EDGE * (EDGE + 1))
#define AT(i, j) tile[(j) * (EDGE + 1) + (i)]

/* Each work-item loads the stored part of its row of a general or a lower triangular square. */
INLINE void load_square(local scalar *tile, global const scalar *a, matrix_argument m)
{
    const int i = local_id(), stored = m.above ? m.cols : i + !m.unit;

    if (i < m.rows) {
        AT(i, i) = ONE;
#pragma unroll 8
        for (int j = 0; j < stored; j++)
            AT(i, j) = ELEMENT(i, j);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* `failure` is a place on the leaf's diagonal, from 1, or 0. An earlier leaf's is kept. */
INLINE void report(global long *info, long origin, long failure)
{
    if (local_id() == 0 && (!origin || !*info))
        *info = failure ? origin + failure : 0;
}
