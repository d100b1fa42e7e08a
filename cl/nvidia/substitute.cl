/* Triangular solve in place, X = inv(A) X, for a lower triangle of at most HEIGHT rows.
 *
 * A group keeps the triangle in local memory, and takes some columns of one member of the batch.
 * A team of EDGE lanes shares a column, and each holds every EDGE-th row of it in registers.
 * Unknowns pass among those lanes by shuffles, so a row costs no barrier.
 *
 * Options: EDGE, at most 32; ITEMS, the rows that a lane holds. */
#include "common/quotient.cl"
#include "nvidia/shuffle.cl"

#define HEIGHT (ITEMS * EDGE)
#define BREADTH (GROUP / EDGE) /* columns of a group */
#define LINES (GROUP / HEIGHT) /* of the triangle, that a group loads at once */

#if GROUP % HEIGHT || GROUP % 32
#error "needs whole warps, and a work-item for each row"
#endif

/* The teams of a warp are interleaved, since local memory serves a read twice as fast if neighbours
 * ask for the same words. LANE is a work-item's place in its team. */
#define TEAMS (32 / EDGE)
#define TEAM (local_id() / 32 * TEAMS + local_id() % TEAMS)
#define LANE (local_id() % 32 / TEAMS)

/* The triangle is packed by columns. Above the diagonal this names some other element. Below the
 * matrix it holds anything, and the rows that it spoils are not stored. */
#define AT(i, j) triangle[(uint)((j) * (2 * HEIGHT - 1 - (j))) / 2 + (i)]

INLINE void start_loading(local scalar *triangle, global const scalar *a, matrix_argument m)
{
    const int along = local_id() % HEIGHT, first = local_id() / HEIGHT,
              n = along < m.rows ? m.rows : 0;

    if (abs(m.row_step) <= abs(m.col_step)) {
        a += along * m.row_step + first * m.col_step;
#pragma unroll 4
        for (int j = first; j < min(along + !m.unit, n); j += LINES, a += LINES * m.col_step)
            copy_element_async(&AT(along, j), a, true);
    } else {
        a += along * m.col_step + (n - 1 - first) * m.row_step;
#pragma unroll 4
        for (int i = n - 1 - first; i >= along + (int)m.unit; i -= LINES, a -= LINES * m.row_step)
            copy_element_async(&AT(i, along), a, true);
    }
    commit_copies();
}

/* Solves for the EDGE rows that the lanes hold in x[slot], and subtracts them from those below. */
INLINE void solve_slot(division how, scalar x[ITEMS], int slot, local const scalar *triangle,
                       local const scalar *inverses, int n)
{
    const int lane = LANE, top = slot * EDGE;
    const scalar pivot = AT(top + lane, top + lane), inverse = inverses[top + lane];
    local const scalar *column = &AT(lane, top);
    scalar own = 0;

#pragma unroll 2
    for (int k = 0; k < min(n - top, EDGE); k++, column += HEIGHT - top - k) {
        const scalar given = how == TESTED && lane != k ? 0 : x[slot];
        const scalar unknown =
            from_lane(quotient_by(how, given, pivot, inverse), k * TEAMS + TEAM % TEAMS);
        own = lane == k ? unknown : own;
#pragma unroll
        for (int r = 0; r < ITEMS; r++)
            if (r >= slot)
                x[r] = subtract_product(x[r], column[r * EDGE], unknown);
    }
    x[slot] = own;
}

/* Returns whether all the lane's unknowns are finite. */
INLINE bool solve(division how, scalar x[ITEMS], local const scalar *triangle,
                  local const scalar *inverses, int n)
{
    bool finite = true;

#pragma unroll
    for (int slot = 0; slot < ITEMS; slot++) {
        solve_slot(how, x, slot, triangle, inverses, n);
        finite &= abs1(x[slot]) < INFINITY;
    }
    return finite;
}

/* Past the last row it reads an earlier one again. With a conjugated A, the conjugate of X is
 * solved for. */
INLINE void load_column(scalar x[ITEMS], global const scalar *from, matrix_argument m,
                        bool conjugated)
{
    const int first = min((int)(LANE), (int)m.rows - 1), left = m.rows - first;

    from += first * m.row_step;
    __asm__ volatile("" : "+l"(from)); /* so that no address is kept in a register for later */
#pragma unroll
    for (int r = 0; r < ITEMS; r++) {
        x[r] = conjugate_if(conjugated, *from);
        from += (r + 1) * EDGE < left ? EDGE * m.row_step : 0;
    }
}

KERNEL(GROUP)
void substitute(grid_argument grid, global const scalar *a, matrix_argument am, global scalar *xs,
                matrix_argument xm)
{
    local scalar triangle[HEIGHT * (HEIGHT + 1) / 2], inverses[HEIGHT];
    const uint item = local_id(), across = (xm.cols + BREADTH - 1) / BREADTH,
               group = group_id(grid);
    const long j = (long)(group % across) * BREADTH + TEAM, member = group / across;
    const int n = am.rows;
    scalar x[ITEMS];

    xs += xm.offset + member * xm.batch_step + min(j, xm.cols - 1) * xm.col_step;
    load_column(x, xs, xm, am.conjugated);
    start_loading(triangle, a + am.offset + member * am.batch_step, am);
    await_copies(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < n && !am.unit)
        inverses[item] = reciprocal(AT(item, item));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (!in_any_lane(j < xm.cols))
        return;
    if (am.unit) {
        solve(BY_ONE, x, triangle, inverses, n);
    } else if (in_any_lane(!solve(QUICK, x, triangle, inverses, n))) {
        load_column(x, xs, xm, am.conjugated);
        solve(TESTED, x, triangle, inverses, n);
    }
    xs += LANE * xm.row_step;
#pragma unroll
    for (int r = 0; r < ITEMS; r++, xs += EDGE * xm.row_step)
        if (r * EDGE + LANE < n && j < xm.cols)
            *xs = conjugate_if(am.conjugated, x[r]);
}
