/* C = alpha A B + beta C with mma.sync, from panels of 16-bit factors, of floats in three
 * bfloat16 slices, or of pairs of bytes.
 *
 * A group takes a tile of C, and each warp ITEM_ROWS x ITEM_COLS of it. The panels arrive by
 * cp.async, in the pipeline of multistage.cl.
 *
 * Options: those of mma16.cl and multistage.cl, with a TILE_DEPTH of 32. */
#include "nvidia/mma16.cl"

#define THREADS (32 * WARPS)

#if TILE_DEPTH != 32 || A_SLICE % THREADS || B_SLICE % THREADS
#error "a step must be 32 deep, and divide evenly among the work-items"
#endif

typedef struct {
    global const uint4 *a, *b;
} loader;

typedef struct {
    lane_sum sums[LANE_SUMS];
#if SLICES == 3
    bool fallback;
    local float (*floats)[8][TILE_ROWS + TILE_COLS];
#endif
} accumulator;

INLINE void fetch_step(local uint4 *stage, loader *f)
{
    stage += get_local_id(0);
#pragma unroll
    for (int t = 0; t < SLICES * A_SLICE; t += THREADS)
        copy_async(stage + t, f->a + t);
#pragma unroll
    for (int t = 0; t < SLICES * B_SLICE; t += THREADS)
        copy_async(stage + SLICES * A_SLICE + t, f->b + t);
    f->a += SLICES * A_SLICE, f->b += SLICES * B_SLICE;
}

/* 16 rows by 16 k of one slice, as the instruction's left operand. */
INLINE uint4 fragment_at(local const uint4 *slice, int row, int k_chunk)
{
    const int lane = get_local_id(0) % 32;
    return ldmatrix_x4(slice + swizzled(lane % 16, k_chunk + lane / 16) + row * K_CHUNKS);
}

/* d += x y^T for 16 rows of x and 8 of y, 32 deep. */
INLINE void mma_16x8x32(lane_sum *d, const uint4 x[2], uint4 y)
{
    mma_16x8x16(d, x[0], y.xy);
    mma_16x8x16(d, x[1], y.zw);
}

INLINE void multiply_block(lane_sum *sums, const uint4 x[SLICES][2], const uint4 y[SLICES])
{
#if SLICES == 3
    float d[4] = {0};
#pragma unroll
    for (int term = 0; term < TERMS; term++)
        mma_16x8x32(d, x[RIGHT_SLICE(term)], y[LEFT_SLICE(term)]);
#pragma unroll
    for (int e = 0; e < 4; e++)
        sums[e] += d[e];
#else
    mma_16x8x32(sums, x[0], y[0]);
#endif
}

INLINE void multiply_step(accumulator *own, local const uint4 *stage)
{
    const int lane = get_local_id(0) % 32;
    uint4 x[ITEM_COLS / 16][SLICES][2], y[SLICES];

#if SLICES == 3
    if (own->fallback) {
        multiply_fallback(own->sums, stage, own->floats);
        return;
    }
#endif
#pragma unroll
    for (int n = 0; n < ITEM_COLS / 16 * SLICES * 2; n++) {
        const int j = n / 2 / SLICES, slice = n / 2 % SLICES;
        x[j][slice][n % 2] =
            fragment_at(stage + SLICES * A_SLICE + slice * B_SLICE, warp_col() + 16 * j, n % 2 * 2);
    }
    stage += swizzled(lane % 8, lane / 8) + warp_row() * K_CHUNKS;
#pragma unroll
    for (int i = 0; i < ITEM_ROWS / 8; i++) {
#pragma unroll
        for (int slice = 0; slice < SLICES; slice++)
            y[slice] = ldmatrix_x4(stage + slice * A_SLICE + 8 * i * K_CHUNKS);
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 16; j++)
            multiply_block(own->sums + j * (ITEM_ROWS / 2) + 4 * i, x[j], y);
    }
}

#define finish_step(stage, f)
#include "nvidia/multistage.cl"

KERNEL(THREADS)
void gemm(GEMM_PARAMETERS(uint4), global const scheduler_state *scheduler, long serial)
{
    local uint4 buffer[ALIGNMENT + STAGES * STAGE_CHUNKS];
    RETURN_IF_SKIPPED;
    const c_tile t = c_tile_at(p, group_id(grid));
    loader f = {a + panel_start(am, p, t, t.row, TILE_ROWS) * SLICES / 8 + get_local_id(0),
                b + panel_start(bm, p, t, t.col, TILE_COLS) * SLICES / 8 + get_local_id(0)};
#if SLICES == 3
    local rebuilt_floats floats __attribute__((aligned(16)));
    accumulator own = {{0}, scheduler->fallback == serial, floats};
#else
    accumulator own = {{0}};
#endif

    if (!t.wanted)
        return;
    main_loop(align(buffer), &f, &own, t.steps);
#if SLICES == 3
    if (own.fallback)
        finish_fallback(own.sums, floats);
#endif
    store_sums(own.sums, c, p, t, alpha, beta);
}
