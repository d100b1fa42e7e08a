/* A warp's ITEM_ROWS x ITEM_COLS float accumulators, in the layout that mma.sync and wgmma share,
 * and their epilogue.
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
#include "nvidia/fallback.cl"
#endif
