/* A warp's ITEM_ROWS x ITEM_COLS float sums, as both mma.sync and wgmma hold them.
 *
 * The instructions compute the transpose, so that a lane's pairs run down C's columns. For each 16
 * columns in turn, sums 4i to 4i + 3 of lane 4g + t are rows 8i + 2t and 8i + 2t + 1 of column g,
 * and then of column g + 8.
 *
 * Options: those of product.cl and pieces.cl; ITEM_ROWS and ITEM_COLS, multiples of 16. */
#include "product.cl"

#include "nvidia/pieces.cl"
#include "nvidia/ptx.cl"
#include "nvidia/warps.cl"

#define MINE (ITEM_ROWS * ITEM_COLS / 32)
#define A_PIECE (TILE_ROWS * OCTETS) /* octets in one piece of a step */
#define B_PIECE (TILE_COLS * OCTETS)
#define STAGE (PIECES * (A_PIECE + B_PIECE))

#define CHUNKS (MINE / 4)
#define ROW_OF(n) ((n) % (ITEM_ROWS / 16) * 16)
#define COL_OF(n) ((n) / (ITEM_ROWS / 16) * 8)
#include "finish.cl"

/* Neighbouring lanes trade pairs, so that each has whole chunks. */
INLINE void finish_sums(const float sums[MINE], global c_real *c, product_argument p, task t,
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
        const uint2 given = as_uint2(odd ? top : low);
        const float2 got =
            as_float2((uint2)(shuffle_from(given.x, lane ^ 1), shuffle_from(given.y, lane ^ 1)));
        chunks[n] = odd ? (chunk)(got, low) : (chunk)(top, got);
    }
    finish(c, p, t, warp_row() + lane % 2 * 8 + lane % 4 / 2 * 4, warp_col() + lane / 4, chunks,
           alpha, beta);
}

#if PIECES == 3
#if TILE_ROWS != 128 || TILE_COLS != 128 || WARPS != 8
#error "needs a work-item for each row of a step"
#endif

typedef float rebuilt_floats[8][TILE_ROWS + TILE_COLS];

/* A step in plain multiply-adds, in gemm.cl's order, for when pack has raised the alarm. Each
 * work-item rebuilds eight floats of one row, of A or of B, at a time. */
INLINE void multiply_plainly(float *sums, local const uint4 *stage, local rebuilt_floats floats)
{
    const int item = get_local_id(0);
    const int row = warp_row() + item % 4 * 2, col = TILE_ROWS + warp_col() + item % 32 / 4;

    stage += item / TILE_ROWS * PIECES * A_PIECE;
#pragma unroll 1
    for (int octet = 0; octet < OCTETS; octet++) {
        local const ushort *own = (local const ushort *)(stage + swizzled(item % TILE_ROWS, octet));
#pragma unroll
        for (int k = 0; k < 8; k++)
            floats[k][item] = join(own[k], own[k + 8 * A_PIECE], own[k + 16 * A_PIECE]);
        barrier_of_256();
#pragma unroll 2
        for (int k = 0; k < 8; k++)
#pragma unroll
            for (int i = 0; i < MINE; i++)
                sums[i] = fma(floats[k][row + i % (ITEM_ROWS / 2) / 4 * 8 + i % 2],
                              floats[k][col + i / (ITEM_ROWS / 2) * 16 + i / 2 % 2 * 8], sums[i]);
        barrier_of_256();
    }
}
#endif
