/* What every gemm kernel shares: which tile of C a group takes, which part of the sum is not known
 * to be zero, and how sums reach C.
 *
 * Options: TILE_ROWS x TILE_COLS, a group's part of C; TILE_DEPTH, the k of one step; PADDING, the
 * reals that pack leaves after a panel's rows; RESULT, C's type, which for F32 may be a 16-bit one.
 */
#include "rounding.cl"

#define PARTS (COMPLEX ? 2 : 1)
#define A_PITCH (TILE_ROWS + PADDING)
#define B_PITCH (TILE_COLS + PADDING)
#define BAND 8 /* groups cross C in bands this many tiles wide, to share operands in the cache */

#define HALF_RESULT (RESULT == F16 || RESULT == BF16)
#if HALF_RESULT
typedef result c_real;
#else
typedef real c_real;
#endif

/* Neighbouring reals of a column: sixteen bytes, the widest access, unless the kernel says 2. */
#ifndef CHUNK
#define CHUNK (DOUBLE ? 2 : 4)
#endif
#if CHUNK == 2
typedef real2 chunk;
#else
typedef real4 chunk;
#endif

typedef union {
    chunk whole;
    real reals[CHUNK];
    scalar scalars[CHUNK / PARTS];
} chunk_parts;

typedef struct {
    long row, col;  /* the tile's corner in C */
    long a, b;      /* where the first step of each factor lies in the packed memory */
    long c;         /* where its member of C starts */
    long member, k; /* of its first step */
    int steps;
    bool wanted; /* it holds some of C's triangle */
} task;

INLINE task my_task(product_argument p)
{
    const uint down = (p.rows + TILE_ROWS - 1) / TILE_ROWS;
    const uint across = (p.cols + TILE_COLS - 1) / TILE_COLS;
    const uint banded = p.by_cols ? across : down, other = p.by_cols ? down : across;
    const uint member = get_group_id(0) / (down * across),
               group = get_group_id(0) - member * down * across;
    const uint band = group / (BAND * other) * BAND;
    const uint width = min(banded - band, (uint)BAND), within = group - band * other;
    const uint forwards = band + within % width;
    const long u = p.backwards ? banded - 1 - forwards : forwards, v = within / width;
    const long i = p.by_cols ? v : u, j = p.by_cols ? u : v;

    const long row = i * TILE_ROWS, col = j * TILE_COLS;
    const long start = member * p.share, end = p.share ? min(start + p.share, p.depth) : p.depth;
    const long from = max(max(row + p.a_from, col * PARTS + p.b_from), start);
    const long to = min(min(row + TILE_ROWS + p.a_to, (col + TILE_COLS) * PARTS + p.b_to), end);
    const long first = from < to ? from / TILE_DEPTH * TILE_DEPTH : 0;
    const bool wanted =
        row / PARTS < col + TILE_COLS + p.c_to && (row + TILE_ROWS) / PARTS > col + p.c_from;
    return (task){row,
                  col,
                  member * p.a_step + (i * p.depth + first) * A_PITCH,
                  p.b_offset + member * p.b_step + (j * p.depth + first) * B_PITCH,
                  p.offset + member * p.c_step,
                  member,
                  first,
                  from < to ? (to - first + TILE_DEPTH - 1) / TILE_DEPTH : 0,
                  wanted};
}

/* Whether a whole tile lies inside C and off its diagonal, with every chunk aligned. */
INLINE bool is_whole(global const c_real *c, product_argument p, task t)
{
    return t.row + TILE_ROWS <= p.rows && t.col + TILE_COLS <= p.cols &&
           t.row / PARTS >= t.col + TILE_COLS + p.c_from &&
           (t.row + TILE_ROWS) / PARTS <= t.col + p.c_to && p.ld % CHUNK == 0 &&
           (size_t)c % (CHUNK * sizeof(c_real)) == 0;
}

/* An element of C as it is stored. */
#if HALF_RESULT
typedef ushort c_scalar;
#define from_c(x) from_half(RESULT, x)
#define to_c(x) narrow((real2)(x, 0))
#else
typedef scalar c_scalar;
#define from_c(x) (x)
#define to_c(x) (x)
#endif

#if !HALF_RESULT
typedef chunk c_chunk;
#elif CHUNK == 2
typedef uint c_chunk;
#else
typedef uint2 c_chunk;
#endif

typedef union {
    c_chunk whole;
    c_scalar scalars[CHUNK / PARTS];
} c_chunk_bits;

/* C = alpha sums + beta C for the chunk at (row, col). With beta = 0, C is not read. */
INLINE void update(global c_real *c, product_argument p, bool whole, long row, long col, chunk sums,
                   scalar alpha, scalar beta)
{
    const chunk_parts fresh = {sums};

    c += row + col * p.ld;
    if (whole) {
        c_chunk_bits old = {0};
        if (!is_zero(beta))
            old.whole = *(global c_chunk *)c;
#pragma unroll
        for (int e = 0; e < CHUNK / PARTS; e++)
            old.scalars[e] =
                to_c(scale(alpha, fresh.scalars[e]) + scale(beta, from_c(old.scalars[e])));
        *(global c_chunk *)c = old.whole;
        return;
    }
#pragma unroll
    for (int e = 0; e < CHUNK / PARTS; e++) {
        const long lean = row / PARTS + e - col;
        if (row + e * PARTS >= p.rows || col >= p.cols || lean < p.c_from || lean > p.c_to)
            continue;
        global c_scalar *own = (global c_scalar *)c + e;
        const scalar value =
            scale(alpha, fresh.scalars[e]) + scale(beta, is_zero(beta) ? 0 : from_c(*own));
        *own = to_c(p.real_diagonal && (lean == p.c_from || lean == p.c_to) ? real_part(value)
                                                                            : value);
    }
}
