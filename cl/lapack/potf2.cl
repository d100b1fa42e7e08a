/* Cholesky's factorization of the lower triangle of a square of at most EDGE rows.
 *
 * A group takes one member of the batch, and holds it in registers. Its work-items form a DOWN x
 * ACROSS grid, which repeats over the matrix. Each also keeps its own copy of the diagonal in its
 * columns, so that a step needs one barrier. From a pivot that is not positive on, nothing is
 * written. `origin` is added to `info`.
 *
 * Option: EDGE. */
#include "lapack/leaf.cl"

#define DOWN (GROUP >= 256 ? 16 : GROUP >= 8 ? 8 : GROUP)
#define ACROSS (GROUP / DOWN)
#define ROWS (EDGE / DOWN) /* of a work-item */
#define COLS (EDGE / ACROSS)

/* A loop over those rows that column c can have in the triangle. Its bounds are constant, so that
 * it is unrolled even before c is known. */
#define FOR_ROWS(r, c) _Pragma("unroll") for (int r = 0; r < ROWS; r++) if (r >= (c)*ACROSS / DOWN)

#if COMPLEX
#define re(z) (z).x
#else
#define re(z) (z)
#endif

typedef struct {
    scalar x[COLS][ROWS];
    real diagonal[COLS];
} share;

/* Outside the triangle it reads some element within, and nothing comes of that. */
INLINE void load(share *own, global const scalar *a, matrix_argument m)
{
    const int last = m.rows - 1;

#pragma unroll
    for (int c = 0; c < COLS; c++) {
        const int j = min((int)(c * ACROSS + local_id() / DOWN), last);
        own->diagonal[c] = re(ELEMENT(j, j));
        FOR_ROWS (r, c)
            own->x[c][r] = ELEMENT(clamp((int)(r * DOWN + local_id() % DOWN), j, last), j);
    }
}

/* Divides the work-item's column c by the root of its pivot. Both the root and the quotients come
 * from one reciprocal root, with a step of refinement each. A pivot that is not positive gives NaN,
 * which makes every later pivot NaN. */
INLINE void scale_column(share *own, int c, local scalar *column)
{
    const real pivot = own->diagonal[c], inverse = pivot > 0 ? rsqrt(pivot) : NAN;
    const real estimate = pivot * inverse;
    const real root =
        inverse == 0 ? 0 : fma(fma(-estimate, estimate, pivot), inverse / 2, estimate);

    FOR_ROWS (r, c) {
        const scalar x = own->x[c][r], rough = x * inverse;
        column[r * DOWN + local_id() % DOWN] = own->x[c][r] =
            fma(fma(-rough, (scalar)root, x), (scalar)inverse, rough);
    }
    own->diagonal[c] = inverse == 0 ? pivot : root;
}

/* Subtracts the product of a column of slot `from` with its adjoint from the columns after it. */
INLINE void update(share *own, int from, bool is_after, local const scalar *column)
{
    scalar left[ROWS];

    FOR_ROWS (r, from)
        left[r] = column[r * DOWN + local_id() % DOWN];
#pragma unroll
    for (int c = 0; c < COLS; c++) {
        const scalar right = column[c * ACROSS + local_id() / DOWN];
        if (c < from || (c == from && !is_after))
            continue;
        own->diagonal[c] -= re(multiply(right, conjugate_if(true, right)));
        FOR_ROWS (r, c)
            own->x[c][r] = subtract_product(own->x[c][r], left[r], conjugate_if(true, right));
    }
}

/* Returns the place of the work-item's first failure, from 1; or EDGE + 1. */
INLINE int store(const share *own, global scalar *a, matrix_argument m)
{
    int failure = EDGE + 1;

#pragma unroll
    for (int c = 0; c < COLS; c++) {
        const int j = c * ACROSS + local_id() / DOWN;
        const real root = own->diagonal[c];
        failure = j < m.rows && isnan(root) ? min(failure, j + 1) : failure;
        FOR_ROWS (r, c) {
            const int i = r * DOWN + local_id() % DOWN;
            if (i >= j && i < m.rows && !isnan(root))
                ELEMENT(i, j) = i == j ? real_part((scalar)root) : own->x[c][r];
        }
    }
    return failure;
}

KERNEL(GROUP)
void potf2(grid_argument grid, global scalar *a, matrix_argument m, global long *info,
           vector_argument iv, long origin)
{
    local scalar columns[2][EDGE];
    local int failures[ACROSS];
    const int line = local_id() / DOWN, n = m.rows;
    const long member = group_id(grid);
    int failure = EDGE + 1;
    share own;

    a += m.offset + member * m.batch_step;
    load(&own, a, m);
#pragma unroll
    for (int c = 0; c < COLS; c++)
        for (int j = c * ACROSS; j < min(c * ACROSS + ACROSS, n); j++) {
            if (line == j % ACROSS)
                scale_column(&own, c, columns[j % 2]);
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            update(&own, c, line > j % ACROSS, columns[j % 2]);
        }
    const int first = store(&own, a, m);
    if (local_id() % DOWN == 0)
        failures[line] = first;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int other = 0; other < ACROSS; other++)
        failure = min(failure, failures[other]);
    report(info + iv.offset + member * iv.batch_step, origin, failure > EDGE ? 0 : failure);
}
