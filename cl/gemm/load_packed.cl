/* How gemm.cl reads packed factors: a step is contiguous, and each work-item moves some chunks. */

#if PADDING || A_STEP % TEAM || B_STEP % TEAM
#error "a step must have no padding, and divide evenly among the work-items"
#endif

typedef struct {
    global const chunk *from_a, *from_b;
    chunk a[A_STEP / TEAM], b[B_STEP / TEAM];
} feed;

INLINE feed start_feed(global const real *a, matrix_argument am, global const real *b,
                       matrix_argument bm, product_argument p, task t)
{
    a += panel_start(am, p, t, t.row, TILE_ROWS);
    b += panel_start(bm, p, t, t.col, TILE_COLS);
    return (feed){(global const chunk *)a + get_local_id(0) - A_STEP,
                  (global const chunk *)b + get_local_id(0) - B_STEP};
}

/* Reads the next step into registers. If there is none it reads the last again, which is cheaper
 * than a branch. */
INLINE void fetch(feed *f, bool more)
{
    f->from_a += more ? A_STEP : 0;
    f->from_b += more ? B_STEP : 0;
#pragma unroll
    for (int t = 0; t < A_STEP / TEAM; t++)
        f->a[t] = f->from_a[t * TEAM];
#pragma unroll
    for (int t = 0; t < B_STEP / TEAM; t++)
        f->b[t] = f->from_b[t * TEAM];
}

INLINE void publish(local chunk *stage, const feed *f)
{
    stage += get_local_id(0);
#pragma unroll
    for (int t = 0; t < A_STEP / TEAM; t++)
        stage[t * TEAM] = f->a[t];
#pragma unroll
    for (int t = 0; t < B_STEP / TEAM; t++)
        stage[A_STEP + t * TEAM] = f->b[t];
}
