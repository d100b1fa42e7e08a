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
    for (task t; take_task(&s, &t);) {
        accumulator sums = start_sums(am, bm);
#pragma unroll 1
        for (int step = 0; step < t.steps; step++) {
            const uint stage = await_step(&s);
            multiply_step(&sums, s.stages + stage * STAGE);
            leave_stage(&s, stage);
        }
        finish_sums(&sums, c, p, t, alpha, beta);
    }
}
