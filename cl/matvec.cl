/* y = alpha A x + beta y over a window of A, for every structure, layout and storage.
 *
 * A group takes EDGE rows and walks the squares of their band, or every `splits`-th of them. With
 * `partials`, it leaves its sums there, and a second launch, with `merging` set, adds them in
 * order. y is then written only after all of x has been read, so the two may be the same.
 *
 * Option: EDGE. */
#include "tile.cl"

KERNEL(GROUP)
void matvec(scalar alpha, global const scalar *a, matrix_argument m, window_argument w,
            global const scalar *x, vector_argument xv, scalar beta, global scalar *y,
            vector_argument yv, global scalar *partials, uint splits, uint merging)
{
    local scalar tile[TILE], xs[EDGE], sums[GROUP];
    const int lane = get_local_id(0) % EDGE, line = get_local_id(0) / EDGE;
    const long rows = w.end_row - w.first_row;
    const uint down = (rows + EDGE - 1) / EDGE, shares = merging ? 1 : splits,
               group = get_group_id(0);
    const long top = w.first_row + (long)(group % down) * EDGE, i = top + lane;
    const long split = group / down % shares, member = group / down / shares;
    const bool mirrored = m.symmetric || m.hermitian;
    const long first = max(w.first_col, top - m.below - (mirrored ? m.above : 0));
    const long end = merging ? 0 : min(w.end_col, top + EDGE + m.above + (mirrored ? m.below : 0));
    const long own = member * splits * rows + i - w.first_row;
    scalar sum = 0;

    for (long j = first + split * EDGE; j < end; j += (long)splits * EDGE) {
        const bool plain =
            j + EDGE <= end && is_in_band(m, top + EDGE - 1, j) && is_in_band(m, top, j + EDGE - 1);
        load_tile(tile, a + member * m.batch_step, m, top, j);
        if (line == 0)
            xs[lane] = j + lane < end ? entry(x + member * xv.batch_step, xv, j + lane) : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        /* A zero outside the band must not meet an infinity in x. */
#pragma unroll
        for (int t = 0; t < EDGE; t += LINES)
            if (plain || (j + line + t < end && is_in_band(m, i, j + line + t)))
                sum += multiply(tile[AT(lane, line + t)], xs[line + t]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint s = line; merging && i < w.end_row && s < splits; s += LINES)
        sum += partials[own + s * rows];
    sums[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (line != 0 || i >= w.end_row)
        return;
    for (int t = 1; t < LINES; t++)
        sum += sums[t * EDGE + lane];
    y += yv.offset + member * yv.batch_step + i * yv.step;
    if (partials && !merging)
        partials[own + split * rows] = sum;
    else
        *y = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : *y);
}
