/* C = alpha A B + beta C for a batch of small products, straight from general operands of any type.
 *
 * A tile is so small that a group holds several, each with a team of work-items. A team loads a
 * SIDE x SIDE step of each factor into local memory, with coalesced reads in either layout, and
 * each work-item then sums four elements of one row of C.
 *
 * Options: those of tiling.cl, with a square tile that is as deep as it is wide; FACTORS. */
#include "gemm/factor.cl"
#include "gemm/tiling.cl"

#define SIDE TILE_COLS
#define ROUNDS ITEM_COLS      /* elements of each operand for a work-item */
#define LINES (SIDE / ROUNDS) /* a team is so many lines of SIDE work-items */
#define TEAMS (GROUP / (SIDE * LINES))
#define PITCH (SIDE + 1) /* odd, to avoid bank conflicts */

/* A work-item's elements of a step: at `lane` along the contiguous dimension, and at line + t LINES
 * along the other. */
typedef struct {
    bool down;                    /* the contiguous dimension is the rows, rather than k */
    int lane, line, lanes, lines; /* the last two count what is inside the matrix */
    factor values[ROUNDS];
} slice;

/* Past an edge it reads the last element again, so that no load has a condition. */
INLINE slice fetch(global const factor *a, matrix_argument m, long corner, long k)
{
    const bool down = m.row_step <= m.col_step;
    const int rows = min(m.rows - corner, (long)SIDE), depth = min(m.cols - k, (long)SIDE);
    const uint near = down ? m.row_step : m.col_step, far = down ? m.col_step : m.row_step;
    slice s = {down, local_id() % SIDE, local_id() / SIDE % LINES, down ? rows : depth,
               down ? depth : rows};

    a += m.offset + corner * m.row_step + k * m.col_step + (ulong)min(s.lane, s.lanes - 1) * near;
#pragma unroll
    for (int t = 0; t < ROUNDS; t++)
        s.values[t] = a[(ulong)(uint)min(s.line + t * LINES, s.lines - 1) * far];
    return s;
}

/* Element (row, k) goes to k PITCH + row. */
INLINE void stash(local scalar *step, slice s, bool conjugated)
{
    step += s.down ? s.line * PITCH + s.lane : s.lane * PITCH + s.line;
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const scalar x = conjugate_if(conjugated, from_factor(s.values[t]));
        step[t * LINES * (s.down ? PITCH : 1)] =
            s.lane < s.lanes && s.line + t * LINES < s.lines ? x : 0;
    }
}

INLINE void store_row(global c_scalar *c, product_argument p, long i, long j,
                      const scalar sums[ROUNDS], scalar alpha, scalar beta)
{
    const long jump = LINES * (p.ld / PARTS);
    const int cols = min(p.cols - j, (long)SIDE);
    const int first = clamp(i - j - p.c_to, -1L, (long)SIDE),
              last = clamp(i - j - p.c_from, -1L, (long)SIDE);
    const c_scalar unread = to_c(beta); /* see epilogue.cl */
    c_scalar old[ROUNDS];
    bool stored[ROUNDS];

    c += i + j * (p.ld / PARTS);
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        stored[t] = t * LINES < cols && t * LINES >= first && t * LINES <= last;
        old[t] = stored[t] && !is_zero(beta) ? c[t * jump] : unread;
    }
#pragma unroll
    for (int t = 0; t < ROUNDS; t++) {
        const scalar value = scale(alpha, sums[t]) + scale(beta, from_c(old[t]));
        const bool diagonal = t * LINES == first || t * LINES == last;
        if (stored[t])
            c[t * jump] = to_c(p.real_diagonal && diagonal ? real_part(value) : value);
    }
}

KERNEL(GROUP)
void gemm(GEMM_PARAMETERS(factor))
{
    local scalar as[TEAMS][SIDE * PITCH], bs[TEAMS][SIDE * PITCH];
    FIND_PRODUCT;
    const uint lane = local_id() % SIDE, line = local_id() / SIDE % LINES;
    const uint team = local_id() / (SIDE * LINES);
    const uint down = (am.rows + SIDE - 1) / SIDE, tiles = down * ((p.cols + SIDE - 1) / SIDE);

    /* A team beyond the last tile repeats that one, and stores nothing. */
    const uint wanted = group * TEAMS + team, index = min(wanted, (uint)p.tiles - 1);
    uint member = index, row = 0, col = 0;
    if (tiles > 1)
        member = index / tiles, row = index % tiles % down * SIDE,
        col = index % tiles / down * SIDE;
    scalar sums[ROUNDS] = {0};

    a += member * am.batch_step, b += member * bm.batch_step;
    for (long k = 0; k < am.cols; k += SIDE) {
        const slice from_a = fetch(a, am, row, k), from_b = fetch(b, bm, col, k);
        barrier(CLK_LOCAL_MEM_FENCE);
        stash(as[team], from_a, am.conjugated), stash(bs[team], from_b, bm.conjugated);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int e = 0; e < SIDE; e++)
#pragma unroll
            for (int t = 0; t < ROUNDS; t++)
                sums[t] +=
                    multiply(as[team][e * PITCH + lane], bs[team][e * PITCH + line + t * LINES]);
    }
    if (wanted == index && row + lane < am.rows)
        store_row((global c_scalar *)(c + p.offset + member * p.c_step), p, row + lane, col + line,
                  sums, alpha, beta);
}
