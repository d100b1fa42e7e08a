/* What all gemm kernels share: their parameters, the order of the tiles of C, and the range of k in
 * which a tile's factors are not known to be zero. A step is one iteration of a main loop, which
 * covers TILE_DEPTH values of k.
 *
 * Options: TILE_ROWS x TILE_COLS, a group's tile of C; TILE_DEPTH; RESULT, C's type, which may be a
 * 16-bit one if TYPE is F32; MANY, for a group of products. */
#include "common/rounding.cl"

/* Tiles go in strips this wide, so that groups share factors in cache. With a triangular factor,
 * the tiles of a strip differ in depth. The includer may narrow those strips, so that the last
 * tiles are all shallow and the groups end together. */
#define RASTER 8
#ifndef TRIANGLE_RASTER
#define TRIANGLE_RASTER RASTER
#endif

#if HALF_RESULT
typedef result c_real;
#elif TYPE == I32 && OPERATION
typedef uchar c_real; /* see epilogue_int8.cl */
#elif TYPE == I32
typedef int c_real;
#else
typedef real c_real;
#endif

/* A chunk is sixteen bytes, the widest access. Here it holds CHUNK consecutive reals. */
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

/* B is passed transposed. For a factor packed in panels, only offset and batch_step are used. A
 * kernel that can take a group of products starts with FIND_PRODUCT, which declares `group`, the
 * work-group's number within its product, and for a group the parameters that it lacks. Any other
 * starts with RETURN_IF_SKIPPED. */
#if MANY
#include "gemm/grouped.cl"
#else
#define GEMM_PARAMETERS(factor)                                                                    \
    GRID_PARAMETERS, global const factor *restrict a, matrix_argument am,                          \
        global const factor *restrict b, matrix_argument bm, global c_real *restrict c,            \
        product_argument p, scalar alpha, scalar beta
#define FIND_PRODUCT                                                                               \
    RETURN_IF_SKIPPED;                                                                             \
    const uint group = group_id(grid)
#endif

typedef struct {
    long row, col;         /* the tile's corner in C */
    long k;                /* of its first step */
    uint member, c_member; /* under split-k, C has a member for each part of each product */
    int steps;
    bool wanted; /* false if it lies wholly outside C's stored triangle */
} c_tile;

INLINE uint raster_of(product_argument p)
{
    const bool has_triangle = max(p.a_from, p.b_from) > INT_MIN || min(p.a_to, p.b_to) < INT_MAX;
    return has_triangle ? TRIANGLE_RASTER : RASTER;
}

/* Under split-k, adjacent groups share out the steps of one tile, which with a triangular factor
 * differ from tile to tile. */
INLINE c_tile c_tile_at(product_argument p, uint index)
{
    const uint down = (p.rows + TILE_ROWS - 1) / TILE_ROWS;
    const uint across = (p.cols + TILE_COLS - 1) / TILE_COLS;
    const uint major = p.by_cols ? across : down, minor = p.by_cols ? down : across;
    const uint parts = p.split_k_parts, whole = parts > 1 ? index / parts : index;
    const uint member = whole / (down * across), tile = whole - member * down * across;
    const uint raster = raster_of(p), part = index - whole * max(parts, 1U);
    const uint strip = tile / (raster * minor) * raster;
    const uint width = min(major - strip, raster), within = tile - strip * minor;
    const uint forwards = strip + within % width;
    const long u = p.backwards ? major - 1 - forwards : forwards, v = within / width;
    const long row = (p.by_cols ? v : u) * TILE_ROWS, col = (p.by_cols ? u : v) * TILE_COLS;

    const long from = max(max(row + p.a_from, col * PARTS + p.b_from), 0L);
    const long to = min(min(row + TILE_ROWS + p.a_to, (col + TILE_COLS) * PARTS + p.b_to), p.depth);
    const bool wanted =
        row / PARTS < col + TILE_COLS + p.c_to && (row + TILE_ROWS) / PARTS > col + p.c_from;
    const bool works = wanted && from < to;
    const long first = works ? from / TILE_DEPTH * TILE_DEPTH : 0;
    c_tile t = {row,    col,    first,
                member, member, works ? (to - first + TILE_DEPTH - 1) / TILE_DEPTH : 0,
                wanted};

    if (parts > 1) {
        const int each = (t.steps + parts - 1) / parts, before = part * each;
        t.k += before < t.steps ? (long)before * TILE_DEPTH : 0;
        t.steps = clamp(t.steps - before, 0, each), t.c_member = member * parts + part;
    }
    return t;
}

/* The offset in reals of a tile's first step, in a factor whose panels have `rows` rows. */
INLINE long panel_start(matrix_argument m, product_argument p, c_tile t, long corner, int rows)
{
    return m.offset + t.member * m.batch_step + corner * p.depth + t.k * rows;
}
