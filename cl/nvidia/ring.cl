/* A ring of stages in local memory, through which the steps of two packed factors stream while the
 * arithmetic runs. For each step in turn, every work-item calls await_step, then refill after each
 * of its SLICES of work, and release_step after its last read.
 *
 * The ring must be a static local variable: only those may exceed the 48 KiB that the driver
 * reports. The includer defines TEAM, SLICES, A_STEP and B_STEP. Options: those of ptx.cl; STAGES.
 */
#include "nvidia/ptx.cl"

typedef struct {
    chunk stages[STAGES][A_STEP + B_STEP];
    ulong full[STAGES], empty[STAGES];
} ring_memory;

typedef struct {
    local ring_memory *memory;
    global const chunk *a, *b;
    uint steps;
} ring;

#if CAPABILITY >= 90
/* The warps take turns to drive the copy engine. Gates stand in for barriers, so the warps drift
 * apart, and one's reads hide behind another's arithmetic. */

INLINE void fetch(ring r, uint step)
{
    const uint s = step % STAGES;
    local chunk *stage = r.memory->stages[s];

    if (get_local_id(0) == step % (TEAM / 32) * 32 && step < r.steps) {
        await_gate(&r.memory->empty[s], step / STAGES % 2 ^ 1);
        arrive_announcing(&r.memory->full[s], sizeof r.memory->stages[s]);
        copy_bulk(stage, r.a + (long)step * A_STEP, A_STEP * sizeof(chunk), &r.memory->full[s]);
        copy_bulk(stage + A_STEP, r.b + (long)step * B_STEP, B_STEP * sizeof(chunk),
                  &r.memory->full[s]);
    }
    converge_warp();
}

INLINE void start_ring(ring r)
{
    if (get_local_id(0) < STAGES) {
        init_gate(&r.memory->full[get_local_id(0)], 1);
        init_gate(&r.memory->empty[get_local_id(0)], TEAM);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 0; step < STAGES - 1; step++)
        fetch(r, step);
}

INLINE local const chunk *await_step(ring r, uint step)
{
    await_gate(&r.memory->full[step % STAGES], step / STAGES % 2);
    return r.memory->stages[step % STAGES];
}

/* By mid-step the other warps have left the stage that this overwrites. */
INLINE void refill(ring r, uint step, int slice)
{
    if (slice == SLICES / 2)
        fetch(r, step + STAGES - 1);
}

INLINE void release_step(ring r, uint step)
{
    arrive(&r.memory->empty[step % STAGES]);
}

#else
/* Every work-item copies a share, spread over the slices. */

INLINE void fetch_share(local chunk *to, global const chunk *from, int chunks, int slice)
{
    const int item = get_local_id(0);
#pragma unroll
    for (int t = slice * TEAM; t < chunks; t += SLICES * TEAM)
        if (t + TEAM <= chunks || t + item < chunks)
            copy_async(to + t + item, from + t + item);
}

INLINE void fetch(ring r, uint step, int slice)
{
    local chunk *stage = r.memory->stages[step % STAGES];

    if (step < r.steps) {
        fetch_share(stage, r.a + (long)step * A_STEP, A_STEP, slice);
        fetch_share(stage + A_STEP, r.b + (long)step * B_STEP, B_STEP, slice);
    }
    if (slice == SLICES - 1)
        commit_copies();
}

INLINE void start_ring(ring r)
{
    for (uint step = 0; step < STAGES - 1; step++)
#pragma unroll
        for (int slice = 0; slice < SLICES; slice++)
            fetch(r, step, slice);
}

INLINE local const chunk *await_step(ring r, uint step)
{
    await_copies(STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    return r.memory->stages[step % STAGES];
}

INLINE void refill(ring r, uint step, int slice)
{
    fetch(r, step + STAGES - 1, slice);
}

/* The barrier of the next await_step does this. */
INLINE void release_step(ring r, uint step)
{
}
#endif
