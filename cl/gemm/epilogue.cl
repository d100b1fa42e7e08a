/* How a work-item's sums reach C: C = alpha sums + beta C, where C is not read if beta = 0.
 *
 * The includer defines CHUNKS, how many chunks of sums a work-item has, and ROW_OF(n) and
 * COL_OF(n), how far chunk n is from the first. */
#include "product.cl"

/* A load cannot pass a store that might alias it, so C is read some chunks ahead. */
#define AHEAD (CHUNKS % 8 == 0 ? 8 : CHUNKS % 4 == 0 ? 4 : 1)
#define SCALARS (CHUNK / PARTS)

#if HALF_RESULT
typedef uint2 c_chunk;
#define c_scalar_in(bits, e) (ushort)(((e) < 2 ? (bits).x : (bits).y) >> (e) % 2 * 16)
#define joined(s) (uint2)(upsample(s[1], s[0]), upsample(s[3], s[2]))
#else
typedef chunk c_chunk;
#define c_scalar_in scalar_in
#if SCALARS == 4
#define joined(s) (chunk)(s[0], s[1], s[2], s[3])
#elif SCALARS == 2
#define joined(s) (chunk)(s[0], s[1])
#else
#define joined(s) s[0]
#endif
#endif

INLINE scalar combine(scalar alpha, chunk sums, int e, scalar beta, c_scalar old)
{
    return scale(alpha, scalar_in(sums, e)) + scale(beta, from_c(old));
}

INLINE void finish_whole(global c_real *c, long ld, const chunk sums[CHUNKS], scalar alpha,
                         scalar beta)
{
#pragma unroll
    for (int first = 0; first < CHUNKS; first += AHEAD) {
        c_chunk old[AHEAD];
#pragma unroll
        for (int n = first; n < first + AHEAD; n++)
            old[n - first] =
                is_zero(beta) ? 0 : *(global c_chunk *)(c + ROW_OF(n) + COL_OF(n) * ld);
#pragma unroll
        for (int n = first; n < first + AHEAD; n++) {
            c_scalar fresh[SCALARS];
#pragma unroll
            for (int e = 0; e < SCALARS; e++)
                fresh[e] = to_c(combine(alpha, sums[n], e, beta, c_scalar_in(old[n - first], e)));
            *(global c_chunk *)(c + ROW_OF(n) + COL_OF(n) * ld) = joined(fresh);
        }
    }
}

/* The part of C that exists, in elements from the work-item's first. Row less column is `lean`. */
typedef struct {
    int rows, cols, least_lean, most_lean;
    bool real_diagonal;
} bounds;

INLINE int clipped(long distance)
{
    return min(max(distance, -4096L), 4096L);
}

INLINE bool is_within(bounds b, int row, int col)
{
    return row < b.rows && col < b.cols && row - col >= b.least_lean && row - col <= b.most_lean;
}

INLINE void finish_part(global c_real *c, long ld, bounds b, const chunk sums[CHUNKS], scalar alpha,
                        scalar beta)
{
#pragma unroll
    for (int first = 0; first < CHUNKS * SCALARS; first += AHEAD) {
        c_scalar old[AHEAD];
#pragma unroll
        for (int s = first; s < first + AHEAD; s++) {
            const int row = ROW_OF(s / SCALARS) / PARTS + s % SCALARS, col = COL_OF(s / SCALARS);
            old[s - first] = is_within(b, row, col) && !is_zero(beta)
                                 ? ((global c_scalar *)(c + col * ld))[row]
                                 : 0;
        }
#pragma unroll
        for (int s = first; s < first + AHEAD; s++) {
            const int row = ROW_OF(s / SCALARS) / PARTS + s % SCALARS, col = COL_OF(s / SCALARS);
            const scalar value =
                combine(alpha, sums[s / SCALARS], s % SCALARS, beta, old[s - first]);
            const bool diagonal = row - col == b.least_lean || row - col == b.most_lean;
            if (is_within(b, row, col))
                ((global c_scalar *)(c + col * ld))[row] =
                    to_c(b.real_diagonal && diagonal ? real_part(value) : value);
        }
    }
}

/* The work-item's first chunk is at (row, col) of the task's tile. */
INLINE void finish(global c_real *c, product_argument p, task t, int row, int col,
                   const chunk sums[CHUNKS], scalar alpha, scalar beta)
{
    const long i = t.row + row, j = t.col + col, lean = i / PARTS - j;

    c += p.offset + t.member * p.c_step + i + j * p.ld;
    if (t.row + TILE_ROWS <= p.rows && t.col + TILE_COLS <= p.cols &&
        t.row / PARTS >= t.col + TILE_COLS + p.c_from &&
        (t.row + TILE_ROWS) / PARTS <= t.col + p.c_to && p.ld % CHUNK == 0 &&
        (size_t)c % sizeof(c_chunk) == 0)
        finish_whole(c, p.ld, sums, alpha, beta);
    else
        finish_part(c, p.ld,
                    (bounds){clipped((p.rows - i) / PARTS), clipped(p.cols - j),
                             clipped(p.c_from - lean), clipped(p.c_to - lean), p.real_diagonal},
                    sums, alpha, beta);
}
