/* gemm.cl's loader for packed panels. A step is contiguous, and each work-item moves an equal
 * number of its chunks. */

typedef real factor;

#if PADDING || A_STEP % THREADS || B_STEP % THREADS
#error "a step must have no padding, and divide evenly among the work-items"
#endif

typedef struct {
    global const chunk *from_a, *from_b;
    chunk a[A_STEP / THREADS], b[B_STEP / THREADS];
} loader;

INLINE loader start_loader(global const real *a, matrix_argument am, global const real *b,
                           matrix_argument bm, product_argument p, c_tile t)
{
    a += panel_start(am, p, t, t.row, TILE_ROWS);
    b += panel_start(bm, p, t, t.col, TILE_COLS);
    return (loader){(global const chunk *)a + local_id() - A_STEP,
                    (global const chunk *)b + local_id() - B_STEP};
}

/* Reads the next step into registers. If there is none it reads the last again, which is cheaper
 * than a branch. */
INLINE void fetch(loader *f, bool more)
{
    f->from_a += more ? A_STEP : 0;
    f->from_b += more ? B_STEP : 0;
#pragma unroll
    for (int t = 0; t < A_STEP / THREADS; t++)
        f->a[t] = f->from_a[t * THREADS];
#pragma unroll
    for (int t = 0; t < B_STEP / THREADS; t++)
        f->b[t] = f->from_b[t * THREADS];
}

INLINE void store_stage(local chunk *stage, const loader *f)
{
    stage += local_id();
#pragma unroll
    for (int t = 0; t < A_STEP / THREADS; t++)
        stage[t * THREADS] = f->a[t];
#pragma unroll
    for (int t = 0; t < B_STEP / THREADS; t++)
        stage[A_STEP + t * THREADS] = f->b[t];
}
