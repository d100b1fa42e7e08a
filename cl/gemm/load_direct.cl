/* gemm.cl's loader for general real operands that are not packed, in products too small or too thin
 * to repay packing. Reads are coalesced in either layout, and PADDING avoids bank conflicts in the
 * writes to local memory. */

#define A_LOADS (TILE_DEPTH * TILE_ROWS / THREADS)
#define B_LOADS (TILE_DEPTH * TILE_COLS / THREADS)

#if COMPLEX || THREADS % TILE_ROWS || THREADS % TILE_COLS || THREADS % TILE_DEPTH
#error "needs real operands, and work-items that cover whole lines of a step"
#endif

/* A work-item's position in one factor. Its loads within a step differ in either the row or k. */
typedef struct {
    global const real *at;
    long jump, stride; /* to the next load, and to the next step */
    int row_jump, k_jump;
    int rows_left, k_left; /* from its first load to the edges */
    int index, index_jump; /* in the stage: of the first load, and to the next */
} cursor;

typedef struct {
    cursor from_a, from_b;
    real a[A_LOADS], b[B_LOADS];
} loader;

INLINE cursor cursor_at(global const real *a, matrix_argument m, c_tile t, long corner, int rows)
{
    const bool down = m.row_step <= m.col_step;
    const int item = local_id(), row = down ? item % rows : item / TILE_DEPTH;
    const int k = down ? item / rows : item % TILE_DEPTH;
    const int row_jump = down ? 0 : THREADS / TILE_DEPTH, k_jump = down ? THREADS / rows : 0;

    a += m.offset + t.member * m.batch_step + (corner + row) * m.row_step + (t.k + k) * m.col_step;
    return (cursor){a,
                    row_jump * m.row_step + k_jump * m.col_step,
                    TILE_DEPTH * m.col_step,
                    row_jump,
                    k_jump,
                    min(m.rows - corner, (long)rows) - row,
                    m.cols - t.k - k,
                    k * (rows + PADDING) + row,
                    k_jump * (rows + PADDING) + row_jump};
}

INLINE loader start_loader(global const real *a, matrix_argument am, global const real *b,
                           matrix_argument bm, product_argument p, c_tile t)
{
    return (loader){cursor_at(a, am, t, t.row, TILE_ROWS), cursor_at(b, bm, t, t.col, TILE_COLS)};
}

INLINE void load_step(cursor *w, real *values, int loads)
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
INLINE void fetch(loader *f, bool more)
{
    if (more) {
        load_step(&f->from_a, f->a, A_LOADS);
        load_step(&f->from_b, f->b, B_LOADS);
    }
}

INLINE void store_stage(local chunk *stage, const loader *f)
{
#pragma unroll
    for (int t = 0; t < A_LOADS; t++)
        ((local real *)stage)[f->from_a.index + t * f->from_a.index_jump] = f->a[t];
#pragma unroll
    for (int t = 0; t < B_LOADS; t++)
        ((local real *)(stage + A_STEP))[f->from_b.index + t * f->from_b.index_jump] = f->b[t];
}
