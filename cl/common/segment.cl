/* Reads a segment of a row or a column into registers. This is the one reader of structured
 * matrices: it gives zero outside the band and the matrix, conjugates, and supplies a unit or a
 * real diagonal. It never reads what is not stored, and does not fill in the other triangle of a
 * symmetric matrix.
 *
 * The includer defines SEGMENT, the elements in a segment. */
#include "common/types.cl"

#define MAX_SEGMENT 1024

/* Distances from the start of a segment: to its first and last elements within the band, and to the
 * diagonal. */
typedef struct {
    int from, to, diagonal;
} span;

INLINE long position(matrix_argument m, long i, long j)
{
    return m.offset + i * m.row_step + j * m.col_step + m.row_bend * i * (i + 1) / 2 +
           m.col_bend * j * (j + 1) / 2;
}

/* Whether the elements of a column, rather than a row, are adjacent in memory. */
INLINE bool is_col_major(matrix_argument m)
{
    return m.col_bend || (!m.row_bend && m.row_step <= m.col_step);
}

INLINE int clamp_distance(long distance)
{
    return min(max(distance, -1L), (long)MAX_SEGMENT);
}

INLINE bool holds(span s, int distance)
{
    return distance >= s.from && distance <= s.to;
}

/* Whether a segment of this length is all in the band, and off the diagonal. */
INLINE bool is_ordinary(span s, int length)
{
    return s.from <= 0 && s.to >= length - 1 && (s.diagonal < 0 || s.diagonal >= length);
}

/* Reads every `spacing`-th element from (i, j) on, along the row if `across` and otherwise down the
 * column. The loads are independent. The pointer is incremented, since an offset for each load
 * would take too many registers. */
INLINE span read_segment(scalar x[SEGMENT], int spacing, global const scalar *a, matrix_argument m,
                         long i, long j, bool across)
{
    const long start = across ? j : i, diagonal = across ? i - j : j - i;
    const long remaining = i >= m.rows || j >= m.cols ? 0 : across ? m.cols - j : m.rows - i;
    const span s = {clamp_distance(diagonal - (across ? m.below : m.above)),
                    clamp_distance(min(diagonal + (across ? m.above : m.below), remaining - 1)),
                    clamp_distance(diagonal)};
    const int bend = across ? m.col_bend : m.row_bend;
    long step = spacing * (across ? m.col_step : m.row_step);

    a += position(m, i, j);
    if (!bend && is_ordinary(s, (SEGMENT - 1) * spacing + 1)) {
#pragma unroll
        for (int t = 0; t < SEGMENT; t++, a += step)
            x[t] = conjugate_if(m.conjugated, *a);
        return s;
    }
    step += bend * (spacing * start + spacing * (spacing + 1) / 2);
#pragma unroll
    for (int t = 0; t < SEGMENT; t++, a += step, step += bend * spacing * spacing) {
        const int u = t * spacing;
        const bool is_one = m.unit && u == s.diagonal && holds(s, u);
        x[t] = is_one ? ONE : 0;
        if (holds(s, u) && !is_one)
            x[t] = conjugate_if(m.conjugated, *a);
        /* Given u == s.diagonal, NVIDIA's compiler writes to x[s.diagonal], and then cannot keep x
         * in registers. */
        if ((uint)(u - s.diagonal) < m.hermitian)
            x[t] = real_part(x[t]);
    }
    return s;
}
