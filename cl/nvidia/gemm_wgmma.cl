/* C = alpha A B + beta C with Hopper's wgmma, from 16-bit factors or from floats in three pieces.
 * Two warpgroups take 64 columns of the tile each.
 *
 * Options: those of floats.cl, stream.cl and wgmma.cl. */
#include "nvidia/floats.cl"
#include "nvidia/stream.cl"
#include "nvidia/wgmma.cl"

#if TILE_COLS != 128 || ITEM_COLS != 16 || ITEM_ROWS != TILE_ROWS
#error "needs two warpgroups' worth of columns"
#endif

INLINE local const uint4 *my_columns(local const uint4 *stage)
{
    return stage + PIECES * A_PIECE + get_local_id(0) / 128 * 64 * OCTETS;
}

#if PIECES == 3
INLINE void consume(float sums[MINE], stream *s, int steps)
{
    float d[MINE] = {0};

#pragma unroll 1
    for (int step = 0; step < steps; step++) {
        const uint stage = await_step(s);
        local const uint4 *lines = s->stages + stage * STAGE;
        const ulong a = describe(lines, PANELS);
        const ulong b = describe(my_columns(lines), PANELS);
        open_products();
        start_product(b + 2 * B_PIECE, a, 0);
#pragma unroll
        for (int n = 1; n < 2 * TERMS; n++)
            start_product(b + RIGHT_PIECE(n / 2) * B_PIECE + n % 2 * 2,
                          a + LEFT_PIECE(n / 2) * A_PIECE + n % 2 * 2, 1);
        close_products();
        await_products();
        leave_stage(s, stage);
#pragma unroll
        for (int i = 0; i < MINE; i++)
            sums[i] += d[i];
    }
}

INLINE void consume_plainly(float sums[MINE], stream *s, int steps, local rebuilt_floats floats)
{
    for (int step = 0; step < steps; step++) {
        const uint stage = await_step(s);
        multiply_plainly(sums, s->stages + stage * STAGE, floats);
        leave_read_stage(s, stage);
    }
}
#else
INLINE void consume(float d[MINE], stream *s, int steps)
{
    uint earlier = 0;

#pragma unroll 1
    for (int step = 0; step < steps; step++) {
        const uint stage = await_step(s);
        local const uint4 *lines = s->stages + stage * STAGE;
        const ulong a = describe(lines, A_FORM), b = describe(my_columns(lines), B_FORM);

        open_products();
#pragma unroll
        for (int k = 0; k < TILE_DEPTH; k += 16)
            start_product(b + chunks_to(B_FORM, k), a + chunks_to(A_FORM, k), 1);
        close_products();
        await_earlier_products();
        if (step)
            leave_stage(s, earlier);
        earlier = stage;
    }
    await_products();
    if (steps)
        leave_stage(s, earlier);
}
#endif

KERNEL(STREAM_GROUP)
void gemm(GEMM_PARAMETERS(uint4), global desk_argument *desk, long serial)
{
    local stream_memory memory;
#if PIECES == 3
    local rebuilt_floats floats __attribute__((aligned(16)));
#endif
    stream s = open_stream(&memory);

    if (get_local_id(0) >= CONSUMERS) {
        shrink_registers(40);
        produce(s, a, am, b, bm, p, desk);
        return;
    }
    grow_registers(232);
    const bool plainly = PIECES == 3 && desk->alarm == serial;
    for (errand e; take_errand(&s, &e);) {
        const task t = e.task;
        float sums[MINE] = {0};
#if PIECES == 3
        if (plainly)
            consume_plainly(sums, &s, t.steps, floats);
#endif
        if (!plainly)
            consume(sums, &s, t.steps);
        finish_sums(sums, c, p, t, alpha, beta);
    }
}
