/* Moves a square of a matrix into local memory. Neighbouring work-items read neighbouring
 * addresses, whichever way the matrix is laid out.
 *
 * Option: EDGE, the square's side, a power of two and at most GROUP. */
#define LINES (GROUP / EDGE)     /* that a group covers at once */
#define ROUNDS (EDGE / LINES)    /* elements a work-item */
#define TILE (EDGE * (EDGE + 1)) /* the odd pitch keeps rows and columns off one bank */
#define AT(i, j) ((j) * (EDGE + 1) + (i))

#define RUN ROUNDS
#include "run.cl"

INLINE bool is_stored(matrix_argument m, long i, long j)
{
    return i < m.rows && j < m.cols && i - j <= m.below && j - i <= m.above && !(m.unit && i == j);
}

/* Whether the square at (i, j) is all stored, evenly spaced and free of special elements. */
INLINE bool is_plain(matrix_argument m, long i, long j)
{
    const bool special_diagonal = (m.unit || m.hermitian) && abs(i - j) < EDGE;
    return i + EDGE <= m.rows && j + EDGE <= m.cols && i - j + EDGE - 1 <= m.below &&
           j - i + EDGE - 1 <= m.above && !special_diagonal && !m.row_bend && !m.col_bend;
}

/* A work-item's part of a square: element t is at (row, col) + t (row_jump, col_jump). */
typedef struct {
    int row, col, row_jump, col_jump;
} places;

INLINE places my_places(matrix_argument m)
{
    const int lane = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    return runs_down(m) ? (places){lane, line, 0, LINES} : (places){line, lane, LINES, 0};
}

INLINE void fetch_tile(scalar x[ROUNDS], global const scalar *a, matrix_argument m, long i, long j)
{
    const places p = my_places(m);
    read_run(x, LINES, a, m, i + p.row, j + p.col, runs_down(m));
}

/* A flip of EDGE - 1 reverses the rows or the columns, and one of 0 does not. */
INLINE void publish_tile(local scalar *tile, const scalar x[ROUNDS], matrix_argument m,
                         int row_flip, int col_flip)
{
    const places p = my_places(m);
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

/* Loads the elements whose row less column is from `least` to `most`. */
INLINE void load_part(local scalar *tile, global const scalar *a, matrix_argument m, long i, long j,
                      int least, int most)
{
    const places p = my_places(m);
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

/* The square at (i, j), mirror image included. The caller's barrier makes it visible. */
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
        publish_tile(tile, x, m, 0, 0);
    }
}
