/* Loads an EDGE x EDGE tile of a matrix into local memory, with coalesced reads in either layout.
 *
 * A group's work-items form LINES lines of EDGE lanes, and each moves ROUNDS elements.
 *
 * Option: EDGE, a power of two and at most GROUP. */
#define LINES (GROUP / EDGE)     /* rows or columns that a group covers at once */
#define ROUNDS (EDGE / LINES)    /* elements for each work-item */
#define TILE (EDGE * (EDGE + 1)) /* the odd pitch avoids bank conflicts */
#define AT(i, j) ((j) * (EDGE + 1) + (i))

#define SEGMENT ROUNDS
#include "common/segment.cl"

INLINE bool is_stored(matrix_argument m, long i, long j)
{
    return i < m.rows && j < m.cols && i - j <= m.below && j - i <= m.above && !(m.unit && i == j);
}

/* Whether the tile at (i, j) is all stored, at constant strides, with no unit or real diagonal. */
INLINE bool is_plain(matrix_argument m, long i, long j)
{
    const bool special_diagonal = (m.unit || m.hermitian) && abs(i - j) < EDGE;
    return i + EDGE <= m.rows && j + EDGE <= m.cols && i - j + EDGE - 1 <= m.below &&
           j - i + EDGE - 1 <= m.above && !special_diagonal && !m.row_bend && !m.col_bend;
}

/* A work-item's part of a tile: element t is at (row, col) + t (row_jump, col_jump). */
typedef struct {
    int row, col, row_jump, col_jump;
} item_map;

INLINE item_map item_map_for(matrix_argument m)
{
    const int lane = local_id() % EDGE, line = local_id() / EDGE;
    return is_col_major(m) ? (item_map){lane, line, 0, LINES} : (item_map){line, lane, LINES, 0};
}

INLINE void fetch_tile(scalar x[ROUNDS], global const scalar *a, matrix_argument m, long i, long j)
{
    const item_map p = item_map_for(m);
    read_segment(x, LINES, a, m, i + p.row, j + p.col, is_col_major(m));
}

/* Writes what fetch_tile read to local memory. A flip of EDGE - 1 reverses the order of the rows or
 * the columns, and a flip of 0 keeps it. */
INLINE void stash_tile(local scalar *tile, const scalar x[ROUNDS], matrix_argument m, int row_flip,
                       int col_flip)
{
    const item_map p = item_map_for(m);
#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        tile[AT((p.row + t * p.row_jump) ^ row_flip, (p.col + t * p.col_jump) ^ col_flip)] = x[t];
}

/* The triangle of a symmetric matrix that is not stored, without the diagonal. */
INLINE matrix_argument mirror_image(matrix_argument m)
{
    matrix_argument image = m;

    image.row_step = m.col_step, image.col_step = m.row_step;
    image.row_bend = m.col_bend, image.col_bend = m.row_bend;
    image.below = m.above ? m.above : -1, image.above = m.below ? m.below : -1;
    image.conjugated = m.conjugated != m.hermitian;
    return image;
}

/* Loads the elements of a tile for which least <= row - col <= most. */
INLINE void load_part(local scalar *tile, global const scalar *a, matrix_argument m, long i, long j,
                      int least, int most)
{
    const item_map p = item_map_for(m);
    scalar x[ROUNDS];

    if (least >= EDGE || most <= -EDGE)
        return;
    fetch_tile(x, a, m, i, j);
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const int row = p.row + t * p.row_jump, col = p.col + t * p.col_jump;
        if (row - col >= least && row - col <= most)
            tile[AT(row, col)] = x[t];
    }
}

/* Loads the tile at (i, j), with both triangles of a symmetric matrix. The caller needs a barrier
 * before it reads the tile. */
INLINE void load_tile(local scalar *tile, global const scalar *a, matrix_argument m, long i, long j)
{
    if (m.symmetric || m.hermitian) {
        const int diagonal = min(max(j - i, -2L * EDGE), 2L * EDGE);
        const bool upper = m.above;
        load_part(tile, a, m, i, j, upper ? -EDGE : diagonal, upper ? diagonal : EDGE);
        load_part(tile, a, mirror_image(m), i, j, upper ? diagonal + 1 : -EDGE,
                  upper ? EDGE : diagonal - 1);
    } else {
        scalar x[ROUNDS];
        fetch_tile(x, a, m, i, j);
        stash_tile(tile, x, m, 0, 0);
    }
}
