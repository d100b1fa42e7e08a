/* C = alpha A B + beta C on Hopper's FP64 tensor cores, from general matrices whose runs are
 * aligned to sixteen bytes.
 *
 * Options: those of doubles.cl and stream.cl. */
#include "nvidia/doubles.cl"
#include "nvidia/stream.cl"

#if WARPS * 32 != CONSUMERS
#error "needs two warpgroups"
#endif

KERNEL(STREAM_GROUP)
void gemm(GEMM_PARAMETERS(uint4), global desk_argument *desk, long serial)
{
    local stream_memory memory;
    stream s = open_stream(&memory);

    if (get_local_id(0) >= CONSUMERS) {
        shrink_registers(40);
        produce(s, a, am, b, bm, p, desk);
        return;
    }
    grow_registers(232);
    for (errand e; take_errand(&s, &e);) {
        accumulator sums = {{{{0}}}};
#pragma unroll 1
        for (int step = 0; step < e.task.steps; step++) {
            const uint stage = await_step(&s);
            multiply_step(&sums, s.stages + stage * STAGE);
            leave_read_stage(&s, stage);
        }
        global long *turns = &drawer(desk, max(e.tile, 0))->turns[get_local_id(0) / 32];
        if (e.turn)
            await_count(turns, e.turn, c);
        finish_sums(&sums, am, bm, c, p, e.task, alpha, e.turn ? ONE : beta);
        if (e.tile >= 0)
            publish_count(turns, e.turn + 1 < p.turns ? e.turn + 1 : 0, c);
    }
}
