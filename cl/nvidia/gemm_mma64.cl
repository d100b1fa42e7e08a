/* C = alpha A B + beta C on the FP64 tensor cores, from general matrices of any alignment. A group
 * takes a tile of C, and its work-items copy the factors element by element.
 *
 * Options: those of doubles.cl and ring.cl. */
#include "nvidia/doubles.cl"

#define TEAM (32 * WARPS)
#define LINES (TEAM / WIDE) /* that the group copies at once */

#if LINES % 8 || A_ROWS % LINES || TILE_COLS % LINES
#error "each pass of the work-items must cover whole swizzles of a slab"
#endif

/* A work-item's walk through one factor. */
typedef struct {
    global const scalar *at;
    long step;             /* between the matrix's runs */
    int rows_left, k_left; /* from its first element to the edges */
    int place;             /* of that element in a slab */
} walk;

typedef struct {
    walk a, b;
} feed;

INLINE walk start_walk(global const scalar *a, matrix_argument m, int form, task t, long corner,
                       int rows)
{
    const int along = get_local_id(0) % WIDE, line = get_local_id(0) / WIDE;
    const int row = form == ACROSS ? line : line / WIDE * WIDE + along;
    const int k = form == ACROSS ? along : line % WIDE;

    return (walk){a + m.offset + t.member * m.batch_step + (corner + row) * m.row_step +
                      (t.k / PARTS + k) * m.col_step,
                  form == ACROSS ? m.row_step : m.col_step, min(m.rows - corner, (long)rows) - row,
                  m.cols - t.k / PARTS - k,
                  chunk_of(form, row, k) * (WIDE / 8) + along % (WIDE / 8)};
}

INLINE void fetch_slab(local uint4 *slab, walk *w, int form, int rows)
{
#pragma unroll
    for (int line = 0; line < TILE_ROWS + TILE_COLS; line += LINES) {
        const int row = form == ACROSS ? line : line / WIDE * WIDE, k = line - row;
        if (line < rows)
            copy_element_async((local scalar *)slab + w->place + line * WIDE,
                               w->at + (form == ACROSS ? row * w->step : row + k * w->step),
                               row < w->rows_left && k < w->k_left);
    }
    w->at += form == ACROSS ? WIDE : WIDE * w->step;
    w->k_left -= WIDE;
}

INLINE void fetch_step(local uint4 *stage, feed *f)
{
#pragma unroll
    for (int slab = 0; slab < SLABS; slab++, stage += STAGE / SLABS) {
        fetch_slab(stage, &f->a, A_FORM, A_ROWS);
        fetch_slab(stage + 8 * A_ROWS, &f->b, B_FORM, TILE_COLS);
    }
}

#include "nvidia/ring.cl"

KERNEL(TEAM)
void gemm(GEMM_PARAMETERS(scalar))
{
    local uint4 stages[STAGES * STAGE];
    const task t = task_at(p, get_group_id(0));
    feed f = {start_walk(a, am, A_FORM, t, t.row / PARTS, A_ROWS),
              start_walk(b, bm, B_FORM, t, t.col, TILE_COLS)};
    accumulator sums = start_sums(am, bm);

    if (!t.wanted)
        return;
    run_ring(stages, &f, &sums, t.steps);
    finish_sums(&sums, c, p, t, alpha, beta);
}
