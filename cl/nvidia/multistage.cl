/* The main loop of the mma.sync kernels, for compute capability 8.0 and later: a cp.async pipeline
 * of STAGES stages in local memory. Every work-item copies part of each step, and then computes.
 *
 * The includer defines the types `loader` and `accumulator`; STAGE_CHUNKS, the size of a stage;
 * fetch_step, which starts the copies; finish_step, which may change a work-item's own copies once
 * they have arrived; and multiply_step. The stages must be a static local variable: only those may
 * exceed the 48 KiB that the driver reports.
 *
 * Option: STAGES. */
#include "nvidia/ptx.cl"

INLINE void main_loop(local uint4 *stages, loader *f, accumulator *sums, int steps)
{
#pragma unroll 1
    for (int step = 0; step < STAGES - 1; step++) {
        if (step < steps)
            fetch_step(stages + step * STAGE_CHUNKS, f);
        commit_copies();
    }
    for (int step = 0, now = 0, vacant = STAGES - 1; step < steps; step++) {
        await_copies(STAGES - 2);
        finish_step(stages + now * STAGE_CHUNKS, f);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (step + STAGES - 1 < steps)
            fetch_step(stages + vacant * STAGE_CHUNKS, f);
        commit_copies();
        multiply_step(sums, stages + now * STAGE_CHUNKS);
        vacant = now;
        now = now + 1 < STAGES ? now + 1 : 0;
    }
}
