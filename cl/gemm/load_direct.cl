/* How gemm.cl reads general real operands where they lie, for products too small or too thin to
 * repay packing.  Neighbouring work-items read neighbouring addresses in
 * either layout, and the padding keeps their writes off each other's banks. */

#define A_LOADS (TILE_DEPTH * TILE_ROWS / TEAM)
#define B_LOADS (TILE_DEPTH * TILE_COLS / TEAM)

#if COMPLEX || TEAM % TILE_ROWS || TEAM % TILE_COLS || TEAM % TILE_DEPTH
#error "needs real operands, and work-items that cover whole lines of a step"
#endif

/* A work-item's walk through one factor. From load to load it jumps either rows or k. */
typedef struct {
    global const real *at;
    long jump, stride; /* to the next load, and to the next step */
    int row_jump, k_jump;
    int rows_left, k_left; /* from its first load to the edges */
    int place, place_jump; /* in the stage */
} walk;

typedef struct {
    walk from_a, from_b;
    real a[A_LOADS], b[B_LOADS];
} feed;

INLINE walk start_walk(global const real *a, matrix_argument m, task t, long corner, int rows)
{
    const bool down = m.row_step <= m.col_step;
    const int item = get_local_id(0), row = down ? item % rows : item / TILE_DEPTH;
    const int k = down ? item / rows : item % TILE_DEPTH;
    const int row_jump = down ? 0 : TEAM / TILE_DEPTH, k_jump = down ? TEAM / rows : 0;

    a += m.offset + t.member * m.batch_step + (corner + row) * m.row_step + (t.k + k) * m.col_step;
    return (walk){a,
                  row_jump * m.row_step + k_jump * m.col_step,
                  TILE_DEPTH * m.col_step,
                  row_jump,
                  k_jump,
                  min(m.rows - corner, (long)rows) - row,
                  m.cols - t.k - k,
                  k * (rows + PADDING) + row,
                  k_jump * (rows + PADDING) + row_jump};
}

INLINE feed start_feed(global const real *a, matrix_argument am, global const real *b,
                       matrix_argument bm, product_argument p, task t)
{
    return (feed){start_walk(a, am, t, t.row, TILE_ROWS), start_walk(b, bm, t, t.col, TILE_COLS)};
}

INLINE void take_step(walk *w, real *values, int loads)
{
    if ((loads - 1) * w->row_jump < w->rows_left && (loads - 1) * w->k_jump < w->k_left) {
#pragma unroll
        for (int t = 0; t < loads; t++)
            values[t] = w->at[t * w->jump];
    } else {
#pragma unroll
        for (int t = 0; t < loads; t++)
            values[t] = t * w->row_jump < w->rows_left && t * w->k_jump < w->k_left
                            ? w->at[t * w->jump]
                            : 0;
    }
    w->at += w->stride;
    w->k_left -= TILE_DEPTH;
}

/* Reads the next step into registers, if there is one. */
INLINE void fetch(feed *f, bool more)
{
    if (more) {
        take_step(&f->from_a, f->a, A_LOADS);
        take_step(&f->from_b, f->b, B_LOADS);
    }
}

INLINE void publish(local chunk *stage, const feed *f)
{
#pragma unroll
    for (int t = 0; t < A_LOADS; t++)
        ((local real *)stage)[f->from_a.place + t * f->from_a.place_jump] = f->a[t];
#pragma unroll
    for (int t = 0; t < B_LOADS; t++)
        ((local real *)(stage + A_STEP))[f->from_b.place + t * f->from_b.place_jump] = f->b[t];
}
