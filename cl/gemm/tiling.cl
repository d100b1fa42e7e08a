/* What every gemm kernel starts from: its arguments, the tile of C that a task is, and the part of
 * that tile's sum that is not known to be zero.
 *
 * Options: TILE_ROWS x TILE_COLS, a group's part of C; TILE_DEPTH, the k of one step; RESULT, C's
 * type, which for F32 may be a 16-bit one. */
#include "rounding.cl"

#define BAND 8 /* groups cross C in bands this many tiles wide, to share operands in the cache */

#if HALF_RESULT
typedef result c_real;
#else
typedef real c_real;
#endif

/* Neighbouring reals of a column: sixteen bytes, the widest access. */
#define CHUNK (DOUBLE ? 2 : 4)
#if DOUBLE
typedef real2 chunk;
#else
typedef real4 chunk;
#endif

/* A union would do, but compiles to 128-bit integers, which Oclgrind cannot run. */
INLINE real real_in(chunk x, int e)
{
#if DOUBLE
    return e ? x.y : x.x;
#else
    return e == 0 ? x.x : e == 1 ? x.y : e == 2 ? x.z : x.w;
#endif
}

INLINE scalar scalar_in(chunk x, int e)
{
#if COMPLEX
    return (scalar)(real_in(x, 2 * e), real_in(x, 2 * e + 1));
#else
    return real_in(x, e);
#endif
}

/* B arrives transposed. Of a factor in panels, only the offset and the batch step count. */
#define GEMM_PARAMETERS(factor)                                                                    \
    global const factor *restrict a, matrix_argument am, global const factor *restrict b,          \
        matrix_argument bm, global c_real *restrict c, product_argument p, scalar alpha,           \
        scalar beta

typedef struct {
    long row, col; /* the tile's corner in C */
    long k;        /* of its first step */
    uint member;
    int steps;
    bool wanted; /* it holds some of C's triangle */
} task;

INLINE task task_at(product_argument p, uint index)
{
    const uint down = (p.rows + TILE_ROWS - 1) / TILE_ROWS;
    const uint across = (p.cols + TILE_COLS - 1) / TILE_COLS;
    const uint banded = p.by_cols ? across : down, other = p.by_cols ? down : across;
    const uint member = index / (down * across), tile = index - member * down * across;
    const uint band = tile / (BAND * other) * BAND;
    const uint width = min(banded - band, (uint)BAND), within = tile - band * other;
    const uint forwards = band + within % width;
    const long u = p.backwards ? banded - 1 - forwards : forwards, v = within / width;
    const long row = (p.by_cols ? v : u) * TILE_ROWS, col = (p.by_cols ? u : v) * TILE_COLS;

    const long start = member * p.share, end = p.share ? min(start + p.share, p.depth) : p.depth;
    const long from = max(max(row + p.a_from, col * PARTS + p.b_from), start);
    const long to = min(min(row + TILE_ROWS + p.a_to, (col + TILE_COLS) * PARTS + p.b_to), end);
    const bool wanted =
        row / PARTS < col + TILE_COLS + p.c_to && (row + TILE_ROWS) / PARTS > col + p.c_from;
    const bool works = wanted && from < to;
    const long first = works ? from / TILE_DEPTH * TILE_DEPTH : 0;
    return (task){row,   col, first, member, works ? (to - first + TILE_DEPTH - 1) / TILE_DEPTH : 0,
                  wanted};
}

/* Where a task's first step lies, in reals, in a factor whose panels have `rows` rows. */
INLINE long panel_start(matrix_argument m, product_argument p, task t, long corner, int rows)
{
    return m.offset + t.member * m.batch_step + corner * p.depth + t.k * rows;
}
