/* The main loop of the kernels that any card from compute capability 8.0 runs. Steps pass through a
 * ring of stages in local memory, and every work-item copies a share of each.
 *
 * The includer defines the types `feed` and `accumulator`, STAGE, fetch_step and multiply_step.
 * The stages must be a static local variable: only those may exceed the 48 KiB that the driver
 * reports. Option: STAGES. */
#include "nvidia/ptx.cl"

INLINE void run_ring(local uint4 *stages, feed *f, accumulator *sums, int steps)
{
#pragma unroll 1
    for (int step = 0; step < STAGES - 1; step++) {
        if (step < steps)
            fetch_step(stages + step * STAGE, f);
        commit_copies();
    }
    for (int step = 0, now = 0, vacant = STAGES - 1; step < steps; step++) {
        await_copies(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (step + STAGES - 1 < steps)
            fetch_step(stages + vacant * STAGE, f);
        commit_copies();
        multiply_step(sums, stages + now * STAGE);
        vacant = now;
        now = now + 1 < STAGES ? now + 1 : 0;
    }
}
