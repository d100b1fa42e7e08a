/* Triangular solve in place, X = inv(A) X, for a lower triangle of at most HEIGHT rows.
 *
 * A group keeps the triangle in local memory, and takes some columns of one member of the batch.
 * EDGE lanes of a warp share COLUMNS columns, and each holds every EDGE-th row of them in
 * registers. Unknowns pass among those lanes by shuffles, so a row costs no barrier.
 *
 * Options: EDGE, at most 32; ITEMS, the rows that a lane holds. */
#include "common/quotient.cl"
#include "nvidia/shuffle.cl"

#define HEIGHT (ITEMS * EDGE)
#ifndef COLUMNS
#define COLUMNS 1
#endif
#define BREADTH (GROUP / EDGE * COLUMNS) /* columns of a group */

/* The triangle is packed by columns. Above the diagonal this names some other element. */
#define AT(i, j) triangle[(j)*HEIGHT - (j) * ((j) + 1) / 2 + (i)]

/* Rows beyond the matrix are zero. */
INLINE void start_loading(local scalar *triangle, global const scalar *a, matrix_argument m)
{
    const bool down = abs(m.row_step) <= abs(m.col_step);
    const int n = m.rows, along = local_id() % HEIGHT, first = local_id() / HEIGHT;
    const long line_step = down ? m.col_step : m.row_step;

    a += along * (down ? m.row_step : m.col_step) + first * line_step;
#pragma unroll 4
    for (int line = first; line < HEIGHT; line += GROUP / HEIGHT) {
        const int i = down ? along : line, j = down ? line : along;
        if (i >= j + (int)m.unit)
            copy_element_async(&AT(i, j), a, i < n);
        a += GROUP / HEIGHT * line_step;
    }
    commit_copies();
}

/* Solves for rows slot EDGE to slot EDGE + EDGE - 1, and subtracts them from the rows below. */
INLINE void solve_slot(scalar x[ITEMS][COLUMNS], int slot, local const scalar *triangle,
                       local const scalar *inverses, matrix_argument m, bool divides)
{
    const int lane = local_id() % EDGE, leader = local_id() % 32 - lane, top = slot * EDGE;
    const int rows = min((int)m.rows - top, EDGE);
    const scalar pivot = AT(top + lane, top + lane), inverse = inverses[top + lane];

#pragma unroll 1
    for (int k = 0; k < rows; k++) {
        local const scalar *column = &AT(lane, top + k);
        scalar factors[ITEMS], unknowns[COLUMNS];
#pragma unroll
        for (int r = 0; r < ITEMS; r++)
            factors[r] = r >= slot ? column[r * EDGE] : 0;
#pragma unroll
        for (int c = 0; c < COLUMNS; c++)
            unknowns[c] = m.unit ? x[slot][c] : quick_quotient(x[slot][c], pivot, inverse);
#pragma unroll
        for (int c = 0; c < COLUMNS; c++)
            if (divides)
                unknowns[c] = lane == k ? quotient(x[slot][c], pivot, inverse) : 0;
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) {
            const scalar known = from_lane(unknowns[c], leader + k);
            const scalar rest = subtract_product(x[slot][c], factors[slot], known);
            x[slot][c] = lane > k ? rest : lane == k ? known : x[slot][c];
#pragma unroll
            for (int r = 0; r < ITEMS; r++)
                if (r > slot)
                    x[r][c] = subtract_product(x[r][c], factors[r], known);
        }
    }
}

/* Past the last row or column it reads an earlier one again. With a conjugated A, the conjugate of
 * X is solved for. */
INLINE void load_columns(scalar x[ITEMS][COLUMNS], global const scalar *from, matrix_argument m,
                         long j, bool conjugated)
{
    const int first = min((int)(local_id() % EDGE), (int)m.rows - 1), left = m.rows - first;

#pragma unroll
    for (int c = 0; c < COLUMNS; c++) {
        global const scalar *next =
            from + first * m.row_step + min(j + c * (GROUP / EDGE), m.cols - 1) * m.col_step;
        __asm__ volatile("" : "+l"(next)); /* so that no address is kept for the next time */
#pragma unroll
        for (int r = 0; r < ITEMS; r++) {
            x[r][c] = conjugate_if(conjugated, *next);
            next += (r + 1) * EDGE < left ? EDGE * m.row_step : 0;
        }
    }
}

INLINE bool is_finite(const scalar x[ITEMS][COLUMNS])
{
    bool finite = true;

#pragma unroll
    for (int n = 0; n < ITEMS * COLUMNS; n++)
        finite &= abs1(x[n / COLUMNS][n % COLUMNS]) < INFINITY;
    return finite;
}

KERNEL(GROUP)
void substitute(grid_argument grid, global const scalar *a, matrix_argument am, global scalar *xs,
                matrix_argument xm)
{
    local scalar triangle[HEIGHT * (HEIGHT + 1) / 2], inverses[HEIGHT];
    const uint item = local_id(), across = (xm.cols + BREADTH - 1) / BREADTH,
               group = group_id(grid);
    const long j = (long)(group % across) * BREADTH + item / EDGE, member = group / across;
    scalar x[ITEMS][COLUMNS];

    xs += xm.offset + member * xm.batch_step;
    start_loading(triangle, a + am.offset + member * am.batch_step, am);
    load_columns(x, xs, xm, j, am.conjugated);
    await_copies(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < am.rows && !am.unit)
        inverses[item] = reciprocal(AT(item, item));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (!in_any_lane(j < xm.cols))
        return;

    /* A test of each quotient would lengthen the chain of dependent steps. So the results are
     * tested at the end, and a warp that finds one not finite starts again with tested ones. */
    for (bool divides = false;; divides = true) {
#pragma unroll
        for (int slot = 0; slot < ITEMS; slot++)
            solve_slot(x, slot, triangle, inverses, am, divides);
        if (divides || am.unit || !in_any_lane(!is_finite(x)))
            break;
        load_columns(x, xs, xm, j, am.conjugated);
    }
#pragma unroll
    for (int n = 0; n < ITEMS * COLUMNS; n++) {
        const int i = n % ITEMS * EDGE + item % EDGE;
        const long col = j + n / ITEMS * (GROUP / EDGE);
        if (i < xm.rows && col < xm.cols)
            xs[i * xm.row_step + col * xm.col_step] =
                conjugate_if(am.conjugated, x[n % ITEMS][n / ITEMS]);
    }
}
