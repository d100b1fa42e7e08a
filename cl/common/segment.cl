/* The one reader of structured matrices. A work-item reads a run of a row or of a column as the
 * library sees it: zero outside the band and the matrix, conjugated, with a unit or a real
 * diagonal. What is not stored is never read, and the mirror image of a symmetric matrix is not
 * filled in.
 *
 * The includer defines RUN, the elements in a run. */
#include "types.cl"

#define LONGEST_RUN 1024

/* Distances from the start of a run: of its part within the band, and of the diagonal. */
typedef struct {
    int from, to, diagonal;
} span;

INLINE long position(matrix_argument m, long i, long j)
{
    return m.offset + i * m.row_step + j * m.col_step + m.row_bend * i * (i + 1) / 2 +
           m.col_bend * j * (j + 1) / 2;
}

/* Whether the elements of a column, rather than a row, lie together. */
INLINE bool runs_down(matrix_argument m)
{
    return m.col_bend || (!m.row_bend && m.row_step <= m.col_step);
}

INLINE int within_reach(long distance)
{
    return min(max(distance, -1L), (long)LONGEST_RUN);
}

INLINE bool holds(span s, int distance)
{
    return distance >= s.from && distance <= s.to;
}

/* Whether a run of this length is all in the band, and off the diagonal. */
INLINE bool is_ordinary(span s, int length)
{
    return s.from <= 0 && s.to >= length - 1 && (s.diagonal < 0 || s.diagonal >= length);
}

/* Reads the run from (i, j) on, with elements `spacing` apart, along the row if `across`. No load
 * waits for another. The pointer walks, since fixed offsets would fill the registers. */
INLINE span read_run(scalar x[RUN], int spacing, global const scalar *a, matrix_argument m, long i,
                     long j, bool across)
{
    const long start = across ? j : i, diagonal = across ? i - j : j - i;
    const long left = i >= m.rows || j >= m.cols ? 0 : across ? m.cols - j : m.rows - i;
    const span s = {within_reach(diagonal - (across ? m.below : m.above)),
                    within_reach(min(diagonal + (across ? m.above : m.below), left - 1)),
                    within_reach(diagonal)};
    const int bend = across ? m.col_bend : m.row_bend;
    long step = spacing * (across ? m.col_step : m.row_step);

    a += position(m, i, j);
    if (!bend && is_ordinary(s, (RUN - 1) * spacing + 1)) {
#pragma unroll
        for (int t = 0; t < RUN; t++, a += step)
            x[t] = conjugate_if(m.conjugated, *a);
        return s;
    }
    step += bend * (spacing * start + spacing * (spacing + 1) / 2);
#pragma unroll
    for (int t = 0; t < RUN; t++, a += step, step += bend * spacing * spacing) {
        const int u = t * spacing;
        const bool is_one = m.unit && u == s.diagonal && holds(s, u);
        x[t] = is_one ? ONE : 0;
        if (holds(s, u) && !is_one)
            x[t] = conjugate_if(m.conjugated, *a);
        if (m.hermitian && u == s.diagonal)
            x[t] = real_part(x[t]);
    }
    return s;
}
