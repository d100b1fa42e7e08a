/* C = alpha A B + beta C from packed operands, on NVIDIA's FP64 tensor cores.
 *
 * A group takes a tile of C, and a warp ITEM_ROWS x ITEM_COLS of it.
 *
 * The instruction's rows g and g + 8 are taken to be rows 2g and 2g + 1, and a pair of
 * instructions takes the even and the odd columns. Every local read is then a chunk, and a PADDING
 * of 4 keeps those reads off each other's banks.
 *
 * Options: those of product.cl and ring.cl; ITEM_ROWS and ITEM_COLS, multiples of 16. */
#include "product.cl"

#define DOWN (TILE_ROWS / ITEM_ROWS) /* warps down the tile */
#define TEAM (32 * DOWN * (TILE_COLS / ITEM_COLS))
#define A_STEP (TILE_DEPTH * A_PITCH / CHUNK) /* chunks in a step */
#define B_STEP (TILE_DEPTH * B_PITCH / CHUNK)
#define SLICES (TILE_DEPTH / 8)

#if !DOUBLE || TILE_DEPTH % 8 || STAGES < 3
#error "needs doubles, whole slices of 8 in a step, and three stages"
#endif

#include "nvidia/ring.cl"

typedef struct {
    chunk a[ITEM_ROWS / 16][2], b[ITEM_COLS / 16][2];
} factors;

INLINE void read_factors(factors *f, local const chunk *stage, int slice, int row, int col)
{
#pragma unroll
    for (int h = 0; h < 2; h++) {
        const int k = 8 * slice + 4 * h + get_local_id(0) % 4;
#pragma unroll
        for (int i = 0; i < ITEM_ROWS / 16; i++)
            f->a[i][h] = stage[k * (A_PITCH / CHUNK) + row + 8 * i];
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 16; j++)
            f->b[j][h] = stage[A_STEP + k * (B_PITCH / CHUNK) + col + 8 * j];
    }
}

INLINE void accumulate(double sums[ITEM_ROWS / 16][ITEM_COLS / 8][4], const factors *f)
{
#pragma unroll
    for (int i = 0; i < ITEM_ROWS / 16; i++)
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 16; j++) {
            mma_16x8x8(sums[i][2 * j], f->a[i][0], f->a[i][1], f->b[j][0].x, f->b[j][1].x);
            mma_16x8x8(sums[i][2 * j + 1], f->a[i][0], f->a[i][1], f->b[j][0].y, f->b[j][1].y);
        }
}

KERNEL(TEAM)
void gemm(global const chunk *packed, global c_real *c, product_argument p, scalar alpha,
          scalar beta)
{
    local ring_memory memory;
    const task t = my_task(p);
    const int warp = get_local_id(0) / 32, lane = get_local_id(0) % 32;
    const int row = warp % DOWN * ITEM_ROWS / CHUNK + lane / 4;
    const int warp_col = warp / DOWN * ITEM_COLS, col = warp_col / CHUNK + lane / 4;
    double sums[ITEM_ROWS / 16][ITEM_COLS / 8][4] = {{{0}}};
    const ring r = {&memory, packed + t.a / CHUNK, packed + t.b / CHUNK, t.steps};

    if (!t.wanted)
        return;
    start_ring(r);
    for (uint step = 0; step < r.steps; step++) {
        local const chunk *stage = await_step(r, step);
#pragma unroll
        for (int slice = 0; slice < SLICES; slice++) {
            factors f;
            read_factors(&f, stage, slice, row, col);
            if (slice == SLICES - 1)
                release_step(r, step);
            accumulate(sums, &f);
            refill(r, step, slice);
        }
    }

    c += t.c;
    const bool whole = is_whole(c, p, t);
#pragma unroll
    for (int j = 0; j < ITEM_COLS / 8; j++)
#pragma unroll
        for (int h = 0; h < 2; h++)
#pragma unroll
            for (int i = 0; i < ITEM_ROWS / 16; i++)
                update(c, p, whole, t.row + row * CHUNK + 16 * i,
                       t.col + warp_col + j / 2 * 16 + lane % 4 * 4 + 2 * h + j % 2,
                       (chunk)(sums[i][j][h], sums[i][j][2 + h]), alpha, beta);
}
