/* What every gemm kernel shares: which tile of C a group takes, which part of the sum is not known
 * to be zero, and how sums reach C.
 *
 * Options: TILE_ROWS x TILE_COLS, a group's part of C; TILE_DEPTH, the k of one step; PADDING, the
 * reals that pack leaves after a panel's rows. */
#include "types.cl"

#define PARTS (COMPLEX ? 2 : 1)
#define A_PITCH (TILE_ROWS + PADDING)
#define B_PITCH (TILE_COLS + PADDING)
#define BAND 8 /* groups cross C in bands this many tiles wide, to share operands in the cache */

/* Sixteen bytes: the widest access. */
#if DOUBLE
typedef real2 chunk;
#define CHUNK 2
#else
typedef real4 chunk;
#define CHUNK 4
#endif

typedef union {
    chunk whole;
    real reals[CHUNK];
    scalar scalars[CHUNK / PARTS];
} chunk_parts;

typedef struct {
    long row, col; /* the tile's corner in C */
    long a, b;     /* where the first step of each factor lies in the packed memory */
    int steps;
} task;

INLINE task my_task(product_argument p)
{
    const uint down = (p.rows + TILE_ROWS - 1) / TILE_ROWS;
    const uint across = (p.cols + TILE_COLS - 1) / TILE_COLS;
    const uint banded = p.by_cols ? across : down, other = p.by_cols ? down : across;
    const uint group = get_group_id(0), band = group / (BAND * other) * BAND;
    const uint width = min(banded - band, (uint)BAND), within = group - band * other;
    const uint forwards = band + within % width;
    const long u = p.backwards ? banded - 1 - forwards : forwards, v = within / width;
    const long i = p.by_cols ? v : u, j = p.by_cols ? u : v;

    const long row = i * TILE_ROWS, col = j * TILE_COLS;
    const long from = max(max(row + p.a_from, col * PARTS + p.b_from), 0L);
    const long to = min(min(row + TILE_ROWS + p.a_to, (col + TILE_COLS) * PARTS + p.b_to), p.depth);
    const long first = from < to ? from / TILE_DEPTH * TILE_DEPTH : 0;
    return (task){row, col, (i * p.depth + first) * A_PITCH,
                  p.b_offset + (j * p.depth + first) * B_PITCH,
                  from < to ? (to - first + TILE_DEPTH - 1) / TILE_DEPTH : 0};
}

/* Whether a whole tile lies inside C, with every chunk aligned. */
INLINE bool is_whole(global const real *c, product_argument p, task t)
{
    return t.row + TILE_ROWS <= p.rows && t.col + TILE_COLS <= p.cols && p.ld % CHUNK == 0 &&
           (size_t)(c + p.offset) % sizeof(chunk) == 0;
}

/* C = alpha sums + beta C for the chunk at (row, col). With beta = 0, C is not read. */
INLINE void update(global real *c, product_argument p, bool whole, long row, long col, chunk sums,
                   scalar alpha, scalar beta)
{
    chunk_parts fresh = {sums}, old = {0};

    c += p.offset + row + col * p.ld;
    if (whole && !is_zero(beta))
        old.whole = *(global chunk *)c;
#pragma unroll
    for (int e = 0; e < CHUNK / PARTS; e++) {
        const bool alone = !whole && row + e * PARTS < p.rows && col < p.cols;
        if (alone && !is_zero(beta))
            old.scalars[e] = ((global scalar *)c)[e];
        fresh.scalars[e] = scale(alpha, fresh.scalars[e]) + scale(beta, old.scalars[e]);
        if (alone)
            ((global scalar *)c)[e] = fresh.scalars[e];
    }
    if (whole)
        *(global chunk *)c = fresh.whole;
}
