/* The epilogue of gemm_wgmma.cl and gemm_direct16.cl on 16-bit factors, whose main loop is so fast
 * that writing C is often most of the time. A warp has sixteen columns of the tile. */
#include "nvidia/accumulators.cl"

#define BLOCK_PITCH 40 /* of 32 rows, and no bank conflicts */

/* The epilogue of a tile that must be written element by element. From the accumulators' layout, a
 * store would touch eight columns. So a warp passes its part through `block`, 32 rows at a time,
 * and each lane writes one row. */
INLINE void store_by_rows(const float sums[LANE_SUMS], local float *block, global c_real *c,
                          product_argument p, c_tile t, scalar alpha, scalar beta)
{
    const int lane = get_local_id(0) % 32;
    const bounds b = bounds_at(p, t.row + warp_row() + lane, t.col + warp_col());
    const c_scalar unread = UNREAD;

    c = c_at(c, p, t, t.row + warp_row() + lane, t.col + warp_col());
#pragma unroll
    for (int row = 0; row < ITEM_ROWS; row += 32) {
        const int from = max(row - b.max_diag, 0),
                  to = row < b.rows ? min(row - b.min_diag + 1, b.cols) : 0;
        c_scalar old[ITEM_COLS];
#pragma unroll
        for (int col = 0; col < ITEM_COLS; col++)
            old[col] = col >= from && col < to && !is_zero(beta) ? c[row + col * p.ld] : unread;
#pragma unroll
        for (int n = 0; n < 8; n++)
            *(local float2
                  *)&block[(lane / 4 + n % 2 * 8) * BLOCK_PITCH + n / 2 * 8 + lane % 4 * 2] =
                (float2)(sums[row / 2 + 2 * n], sums[row / 2 + 2 * n + 1]);
        sync_warp();
#pragma unroll
        for (int col = 0; col < ITEM_COLS; col++) {
            const c_scalar fresh =
                to_c(scale(alpha, block[col * BLOCK_PITCH + lane]) + scale(beta, from_c(old[col])));
            if (col >= from && col < to)
                c[row + col * p.ld] = fresh;
        }
        sync_warp();
    }
}

#if HALF_RESULT
/* Word q of lane t of a quad changes places with word t of lane q. */
INLINE uint4 transpose_quad(uint4 w)
{
    const int lane = get_local_id(0) % 32;
    const bool odd = lane & 1, far = lane & 2;

    uint2 sent = odd ? w.xz : w.yw;
    sent = (uint2)(shuffle_from(sent.x, lane ^ 1), shuffle_from(sent.y, lane ^ 1));
    w = odd ? (uint4)(sent.x, w.y, sent.y, w.w) : (uint4)(w.x, sent.x, w.z, sent.y);
    sent = far ? w.xy : w.zw;
    sent = (uint2)(shuffle_from(sent.x, lane ^ 2), shuffle_from(sent.y, lane ^ 2));
    return far ? (uint4)(sent, w.zw) : (uint4)(w.xy, sent);
}

INLINE uint combine_pair(scalar alpha, const float *sums, scalar beta, uint old)
{
    return upsample(to_c(alpha * sums[1] + beta * from_c(old >> 16)),
                    to_c(alpha * sums[0] + beta * from_c(old & 0xffff)));
}

/* The epilogue for a 16-bit C whose columns are whole multiples of sixteen bytes. A lane moves
 * eight rows at once, which takes half as many requests to the cache as a chunk at a time. */
INLINE void store_eights(const float sums[LANE_SUMS], global c_real *c, product_argument p,
                         c_tile t, scalar alpha, scalar beta)
{
    const int lane = get_local_id(0) % 32;
    const long i = t.row + warp_row() + lane % 4 * 8, j = t.col + warp_col() + lane / 4;
    const int rows = clipped(p.rows - i), cols = clipped(p.cols - j);
    global uint4 *first = (global uint4 *)c_at(c, p, t, i, j);
    uint4 old[ITEM_ROWS / 16];

#pragma unroll
    for (int n = 0; n < ITEM_ROWS / 16; n++)
        old[n] = n / 2 * 32 < rows && n % 2 * 8 < cols && !is_zero(beta)
                     ? first[n / 2 * 4 + n % 2 * p.ld]
                     : (uint4)upsample(UNREAD, UNREAD);
#pragma unroll
    for (int n = 0; n < ITEM_ROWS / 16; n++) {
        const float *own = sums + n / 2 * 16 + n % 2 * 2;
        const uint4 was = is_zero(beta) ? 0 : transpose_quad(old[n]);
        const uint4 fresh = transpose_quad((uint4)(combine_pair(alpha, own, beta, was.x),
                                                   combine_pair(alpha, own + 4, beta, was.y),
                                                   combine_pair(alpha, own + 8, beta, was.z),
                                                   combine_pair(alpha, own + 12, beta, was.w)));
        if (n / 2 * 32 < rows && n % 2 * 8 < cols)
            first[n / 2 * 4 + n % 2 * p.ld] = fresh;
    }
}
#endif

/* Takes the widest accesses that the tile's alignment allows. */
INLINE void store_tile(const float sums[LANE_SUMS], local float *block, global c_real *c,
                       product_argument p, c_tile t, scalar alpha, scalar beta)
{
    if (!takes_chunks(c, p, t))
        store_by_rows(sums, block, c, p, t, alpha, beta);
#if HALF_RESULT
    else if ((p.ld | p.rows | (size_t)c_at(c, p, t, 0, 0) / sizeof *c) % 8 == 0)
        store_eights(sums, c, p, t, alpha, beta);
#endif
    else
        store_sums(sums, c, p, t, alpha, beta);
}
