/* C = alpha A B + beta C on the FP64 tensor cores, from general matrices of any alignment. A group
 * takes a tile of C, and its work-items copy the factors element by element.
 *
 * Options: those of doubles.cl and ring.cl. */
#include "nvidia/doubles.cl"

#define TEAM (32 * WARPS)
#define LINES (TEAM / WIDE) /* that the group copies at once */

#if LINES % 8 || A_ROWS % LINES || TILE_COLS % LINES
#error "each pass of the work-items must cover whole swizzles of a box"
#endif

/* A work-item's walk through one factor. */
typedef struct {
    global const scalar *at;
    long step;             /* between the matrix's runs */
    int rows_left, k_left; /* from its first element to the edges */
    int place;             /* of that element in a stage */
} walk;

typedef struct {
    walk a, b;
} feed;

/* The row (x) and the k (y) at which a line of a step starts. */
INLINE int2 line_start(int form, int rows, int line)
{
    return form == ACROSS ? (int2)(line % rows, line / rows * WIDE)
                          : (int2)(line / STEP_K * WIDE, line % STEP_K);
}

INLINE walk start_walk(global const scalar *a, matrix_argument m, int form, task t, long corner,
                       int rows)
{
    const int along = get_local_id(0) % WIDE;
    const int2 start = line_start(form, rows, get_local_id(0) / WIDE);
    const int row = start.x + (form == DOWN ? along : 0), k = start.y + (form == DOWN ? 0 : along);

    return (walk){a + m.offset + t.member * m.batch_step + (corner + row) * m.row_step +
                      (t.k / PARTS + k) * m.col_step,
                  form == ACROSS ? m.row_step : m.col_step, min(m.rows - corner, (long)rows) - row,
                  m.cols - t.k / PARTS - k, byte_of(form, rows, row, k) / sizeof(scalar)};
}

INLINE void fetch_factor(local uint4 *lines, walk *w, int form, int rows)
{
#pragma unroll
    for (int line = 0; line < LINES_OF(A_ROWS + TILE_COLS); line += LINES) {
        const int2 by = line_start(form, rows, line);
        if (line < LINES_OF(rows))
            copy_element_async((local scalar *)lines + w->place + line * WIDE,
                               w->at +
                                   (form == ACROSS ? by.x * w->step + by.y : by.x + by.y * w->step),
                               by.x < w->rows_left && by.y < w->k_left);
    }
    w->at += form == ACROSS ? STEP_K : STEP_K * w->step;
    w->k_left -= STEP_K;
}

INLINE void fetch_step(local uint4 *stage, feed *f)
{
    fetch_factor(stage, &f->a, A_FORM, A_ROWS);
    fetch_factor(stage + 8 * LINES_OF(A_ROWS), &f->b, B_FORM, TILE_COLS);
}

#include "nvidia/ring.cl"

KERNEL(TEAM)
void gemm(GEMM_PARAMETERS(scalar))
{
    local uint4 room[ALIGNMENT + STAGES * STAGE];
    const task t = task_at(p, get_group_id(0));
    feed f = {start_walk(a, am, A_FORM, t, t.row / PARTS, A_ROWS),
              start_walk(b, bm, B_FORM, t, t.col, TILE_COLS)};
    accumulator sums = {{{{0}}}};

    if (!t.wanted)
        return;
    run_ring(align(room), &f, &sums, t.steps);
    finish_sums(&sums, am, bm, c, p, t, alpha, beta);
}
