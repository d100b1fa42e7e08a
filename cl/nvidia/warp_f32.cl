/* A warp's ITEM_ROWS x ITEM_COLS float accumulators, in the layout that mma.sync and wgmma share:
 * their epilogue, and the fallback that fills them without the tensor cores.
 *
 * The instructions compute the transpose of C, so that a lane's pairs of sums lie down C's columns.
 * Within each 16 columns, sums 4i to 4i + 3 of lane 4g + t are rows 8i + 2t and 8i + 2t + 1 of
 * column g, and then the same rows of column g + 8.
 *
 * Options: those of tiling.cl and slices.cl; ITEM_ROWS and ITEM_COLS, multiples of 16. */
#include "gemm/tiling.cl"
#include "nvidia/ptx.cl"
#include "nvidia/slices.cl"
#include "nvidia/warps.cl"

#define LANE_SUMS (ITEM_ROWS * ITEM_COLS / 32)
#define A_SLICE (TILE_ROWS * K_CHUNKS) /* chunks in one slice of a step */
#define B_SLICE (TILE_COLS * K_CHUNKS)
#define STAGE_CHUNKS (SLICES * (A_SLICE + B_SLICE))

#define CHUNKS (LANE_SUMS / 4)
#define ROW_OF(n) ((n) % (ITEM_ROWS / 16) * 16)
#define COL_OF(n) ((n) / (ITEM_ROWS / 16) * 8)
#include "gemm/epilogue.cl"

/* Adjacent lanes exchange pairs, so that each holds whole chunks of a column. */
INLINE void store_sums(const float sums[LANE_SUMS], global c_real *c, product_argument p, c_tile t,
                       scalar alpha, scalar beta)
{
    const int lane = get_local_id(0) % 32;
    const bool odd = lane % 2;
    chunk chunks[CHUNKS];

#pragma unroll
    for (int n = 0; n < CHUNKS; n++) {
        const int at = COL_OF(n) / 16 * (ITEM_ROWS / 2) + ROW_OF(n) / 2 + COL_OF(n) % 16 / 4;
        const float2 top = (float2)(sums[at], sums[at + 1]),
                     low = (float2)(sums[at + 4], sums[at + 5]);
        const uint2 sent = as_uint2(odd ? top : low);
        const float2 received =
            as_float2((uint2)(shuffle_from(sent.x, lane ^ 1), shuffle_from(sent.y, lane ^ 1)));
        chunks[n] = odd ? (chunk)(received, low) : (chunk)(top, received);
    }
    epilogue(c, p, t, warp_row() + lane % 2 * 8 + lane % 4 / 2 * 4, warp_col() + lane / 4, chunks,
             alpha, beta);
}

#if SLICES == 3
#if TILE_ROWS != 128 || TILE_COLS != 128 || WARPS != 8
#error "needs a work-item for each row of a step"
#endif

typedef float rebuilt_floats[8][TILE_ROWS + TILE_COLS];

/* Multiplies one step with scalar FMAs, in gemm.cl's order, when packing has set the fallback flag.
 * Each work-item rebuilds eight floats at a time from the slices of one row of A or B. */
INLINE void multiply_fallback(float *sums, local const uint4 *stage, local rebuilt_floats floats)
{
    const int item = get_local_id(0);
    const int row = warp_row() + item % 4 * 2, col = TILE_ROWS + warp_col() + item % 32 / 4;

    stage += item / TILE_ROWS * SLICES * A_SLICE;
#pragma unroll 1
    for (int kc = 0; kc < K_CHUNKS; kc++) {
        local const ushort *own = (local const ushort *)(stage + swizzled(item % TILE_ROWS, kc));
#pragma unroll
        for (int k = 0; k < 8; k++)
            floats[k][item] = from_slices(own[k], own[k + 8 * A_SLICE], own[k + 16 * A_SLICE]);
        barrier_of_256();
#pragma unroll 2
        for (int k = 0; k < 8; k++)
#pragma unroll
            for (int i = 0; i < LANE_SUMS; i++)
                sums[i] = fma(floats[k][row + i % (ITEM_ROWS / 2) / 4 * 8 + i % 2],
                              floats[k][col + i / (ITEM_ROWS / 2) * 16 + i / 2 % 2 * 8], sums[i]);
        barrier_of_256();
    }
}
#endif
