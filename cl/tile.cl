/* Reads a square of a matrix into local memory as the library sees it: zero outside the band and
 * the matrix, mirrored, conjugated, with a unit diagonal. What is not stored is never read.
 *
 * Option: EDGE, the square's side, at most GROUP. */
#include "types.cl"

#define LINES (GROUP / EDGE)     /* that a group covers at once */
#define ROUNDS (EDGE / LINES)    /* elements a work-item */
#define TILE (EDGE * (EDGE + 1)) /* the odd pitch keeps rows and columns off one bank */
#define AT(i, j) ((j) * (EDGE + 1) + (i))

/* Loads in flight in a square that is not plain. More take registers from the plain ones. */
#ifndef ODD_LOADS
#define ODD_LOADS 2
#endif

/* A planner may cut `rows` and `cols` short, so they bound (i, j), never its mirror image. */
INLINE bool is_inside(matrix_argument m, long i, long j)
{
    return i < m.rows && j < m.cols;
}

INLINE bool has_address(matrix_argument m, long i, long j)
{
    return i - j <= m.below && j - i <= m.above && !(m.unit && i == j);
}

INLINE bool is_stored(matrix_argument m, long i, long j)
{
    return is_inside(m, i, j) && has_address(m, i, j);
}

/* Whether an element may be other than zero. */
INLINE bool is_in_band(matrix_argument m, long i, long j)
{
    return m.symmetric || m.hermitian ? abs(i - j) <= m.below + m.above
                                      : i - j <= m.below && j - i <= m.above;
}

INLINE long position(matrix_argument m, long i, long j)
{
    return m.offset + i * m.row_step + j * m.col_step + m.row_bend * i * (i + 1) / 2 +
           m.col_bend * j * (j + 1) / 2;
}

/* Whether the square at (i, j) is all stored, evenly spaced and free of special elements. */
INLINE bool is_plain(matrix_argument m, long i, long j)
{
    const bool special_diagonal = (m.unit || m.hermitian) && abs(i - j) < EDGE;
    return i + EDGE <= m.rows && j + EDGE <= m.cols && i - j + EDGE - 1 <= m.below &&
           j - i + EDGE - 1 <= m.above && !special_diagonal && !m.row_bend && !m.col_bend;
}

/* Free of branches, so that the loads of several elements can be under way at once. */
INLINE scalar element(global const scalar *a, matrix_argument m, long i, long j)
{
    const bool mirrored = (m.symmetric || m.hermitian) && !has_address(m, i, j);
    const long row = mirrored ? j : i, col = mirrored ? i : j;
    const scalar x = is_inside(m, i, j) && has_address(m, row, col) ? a[position(m, row, col)] : 0;

    if (i == j)
        return m.unit && is_inside(m, i, j) ? ONE : m.hermitian ? real_part(x) : x;
    return conjugate_if(mirrored && m.hermitian, x);
}

/* Neighbouring work-items read neighbouring addresses, whichever way the matrix is laid out. The
 * caller's barrier makes the square visible. */
INLINE void load_tile(local scalar *tile, global const scalar *a, matrix_argument m, long i, long j)
{
    const bool reflected = (m.symmetric || m.hermitian) && abs(i - j) >= EDGE &&
                           is_inside(m, i + EDGE - 1, j + EDGE - 1) && is_plain(m, j, i);
    const long row_step = reflected ? m.col_step : m.row_step,
               col_step = reflected ? m.row_step : m.col_step;
    const bool down = m.col_bend || (!m.row_bend && row_step <= col_step);
    const int lane = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    const int row = down ? lane : line, col = down ? line : lane;
    const int row_jump = down ? 0 : LINES, col_jump = down ? LINES : 0;
    const int jump = AT(row_jump, col_jump);

    tile += AT(row, col);
    if (reflected || is_plain(m, i, j)) {
        const long step = row_jump * row_step + col_jump * col_step;
        scalar x[ROUNDS];
        a += m.offset + (i + row) * row_step + (j + col) * col_step;
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            x[t] = a[t * step];
#pragma unroll
        for (int t = 0; t < ROUNDS; t++)
            tile[t * jump] = conjugate_if(m.conjugated != (reflected && m.hermitian), x[t]);
    } else {
        UNROLL(ODD_LOADS)
        for (int t = 0; t < ROUNDS; t++)
            tile[t * jump] = conjugate_if(
                m.conjugated, element(a, m, i + row + t * row_jump, j + col + t * col_jump));
    }
}
