/* C = alpha A B + beta C with Hopper's wgmma, from 16-bit factors or from floats in three pieces.
 *
 * One warp streams steps into a ring, and two warpgroups take 64 columns of the tile each. For
 * floats, the six largest of the nine products of pieces are summed, smallest first. The tensor
 * core truncates, so it sums one step only, and the steps are added outside it.
 *
 * If pack raised the alarm, the floats are rebuilt and multiplied plainly, in gemm.cl's order.
 *
 * Options: those of product.cl, pieces.cl and wgmma.cl; STAGES. */
#define CHUNK 2
#include "product.cl"

#include "nvidia/pieces.cl"
#include "nvidia/wgmma.cl"

#define CONSUMERS 256
#define A_PIECE (TILE_ROWS * OCTETS) /* octets in one piece of a step */
#define B_PIECE (TILE_COLS * OCTETS)
#define STAGE (PIECES * (A_PIECE + B_PIECE))
#define ALIGNMENT 64         /* octets: the swizzle is by address */
#define MINE (TILE_ROWS / 2) /* sums a work-item */

#if TILE_COLS != 128 || PADDING
#error "needs two warpgroups' worth of columns, and no padding"
#endif

INLINE void produce(local uint4 *ring, local ulong *full, local ulong *empty,
                    global const uint4 *packed, task t)
{
    global const uint4 *a = packed + t.a * PIECES / 8, *b = packed + t.b * PIECES / 8;

    for (uint step = 0; step < t.steps; step++, a += PIECES * A_PIECE, b += PIECES * B_PIECE) {
        const uint s = step % STAGES;
        await_gate(&empty[s], step / STAGES % 2 ^ 1);
        arrive_announcing(&full[s], STAGE * sizeof(uint4));
        copy_bulk(ring + s * STAGE, a, PIECES * A_PIECE * sizeof(uint4), &full[s]);
        copy_bulk(ring + s * STAGE + PIECES * A_PIECE, b, PIECES * B_PIECE * sizeof(uint4),
                  &full[s]);
    }
}

INLINE void leave_stage(local ulong *empty, uint step)
{
    if (get_local_id(0) % 32 == 0)
        arrive(&empty[step % STAGES]);
}

INLINE void consume(float sums[MINE], local const uint4 *ring, local ulong *full,
                    local ulong *empty, uint steps)
{
    float d[MINE] = {0};

    for (uint step = 0; step < steps; step++) {
        local const uint4 *stage = ring + step % STAGES * STAGE;
        const ulong a = describe_rows(stage);
        const ulong b =
            describe_rows(stage + PIECES * A_PIECE + get_local_id(0) / 128 * 64 * OCTETS);

        await_gate(&full[step % STAGES], step / STAGES % 2);
        open_products();
#if PIECES == 3
        start_product(b + 2 * B_PIECE, a, 0);
#pragma unroll
        for (int order = 2; order >= 0; order--)
#pragma unroll
            for (int piece = 0; piece <= order; piece++)
#pragma unroll
                for (int k = order == 2 && piece == 0 ? 2 : 0; k < OCTETS; k += 2)
                    start_product(b + (order - piece) * B_PIECE + k, a + piece * A_PIECE + k, 1);
        close_products();
        await_products();
        leave_stage(empty, step);
#pragma unroll
        for (int i = 0; i < MINE; i++)
            sums[i] += d[i];
#else
#pragma unroll
        for (int k = 0; k < OCTETS; k += 2)
            start_product(b + k, a + k, 1);
        close_products();
        await_earlier_products();
        if (step)
            leave_stage(empty, step - 1);
#endif
    }
#if PIECES == 1
    await_products();
#pragma unroll
    for (int i = 0; i < MINE; i++)
        sums[i] = d[i];
#endif
}

#if PIECES == 3
/* Each work-item rebuilds one row of the step, of A or of B, into `floats`. */
INLINE void consume_plainly(float sums[MINE], local const uint4 *ring, local ulong *full,
                            local ulong *empty, uint steps,
                            local float floats[TILE_DEPTH][CONSUMERS], int row, int col)
{
    const int item = get_local_id(0);

    for (uint step = 0; step < steps; step++) {
        local const ushort *mine = (local const ushort *)(ring + step % STAGES * STAGE +
                                                          item / TILE_ROWS * PIECES * A_PIECE);

        await_gate(&full[step % STAGES], step / STAGES % 2);
#pragma unroll 8
        for (int k = 0; k < TILE_DEPTH; k++) {
            const int at = swizzled(item % TILE_ROWS, k / 8) * 8 + k % 8;
            floats[k][item] = join(mine[at], mine[at + 8 * A_PIECE], mine[at + 16 * A_PIECE]);
        }
        consumer_barrier();
        leave_stage(empty, step);
#pragma unroll 2
        for (int k = 0; k < TILE_DEPTH; k++)
#pragma unroll
            for (int i = 0; i < MINE; i++)
                sums[i] = fma(floats[k][row + i / 4 * 8 + i % 2],
                              floats[k][TILE_ROWS + col + i / 2 % 2 * 8], sums[i]);
        consumer_barrier();
    }
}
#endif

INLINE void finish(global c_real *c, product_argument p, bool whole, long row, long col,
                   const float sums[MINE], scalar alpha, scalar beta)
{
#pragma unroll
    for (int side = 0; side < 2; side++)
#pragma unroll
        for (int i = 0; i < MINE; i += 4)
            update(c, p, whole, row + 2 * i, col + 8 * side,
                   (chunk)(sums[i + 2 * side], sums[i + 2 * side + 1]), alpha, beta);
}

KERNEL(CONSUMERS + 32)
void gemm(global const uint4 *packed, global c_real *c, product_argument p, scalar alpha,
          scalar beta, global const ulong *alarm, ulong serial)
{
    local uint4 memory[STAGES * STAGE + ALIGNMENT];
    local ulong full[STAGES], empty[STAGES];
#if PIECES == 3
    local float floats[TILE_DEPTH][CONSUMERS] __attribute__((aligned(16)));
#endif
    local uint4 *ring = memory + -(SHARED(memory) / 16) % ALIGNMENT;
    const task t = my_task(p);
    const int item = get_local_id(0), row = item % 4 * 2, col = item / 32 * 16 + item % 32 / 4;
    float sums[MINE] = {0};

    if (!t.wanted)
        return;
    if (item < STAGES) {
        init_gate(&full[item], 1);
        init_gate(&empty[item], CONSUMERS / 32);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == CONSUMERS)
        produce(ring, full, empty, packed, t);
    if (item >= CONSUMERS)
        return;
#if PIECES == 3
    if (*alarm == serial)
        consume_plainly(sums, ring, full, empty, t.steps, floats, row, col);
    else
#endif
        consume(sums, ring, full, empty, t.steps);

    c += t.c;
    /* Two copies, so that each is small enough to unroll and the sums stay in registers. */
    if (is_whole(c, p, t))
        finish(c, p, true, t.row + row, t.col + col, sums, alpha, beta);
    else
        finish(c, p, false, t.row + row, t.col + col, sums, alpha, beta);
}
