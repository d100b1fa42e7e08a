/* C = alpha A B + beta C on Hopper's FP64 tensor cores, from general matrices whose contiguous rows
 * or columns are aligned to sixteen bytes, as TMA requires.
 *
 * The groups are persistent (persistent.cl): a producer loads the factors by TMA, and each of eight
 * consumer warps computes ITEM_ROWS x ITEM_COLS of a tile with mma.sync. The parts of a stream-k
 * tile are added to C in order, each warp waiting for the same warp of the part before.
 *
 * Options: those of warp_f64.cl and persistent.cl. */

/* The largest tile takes long, and the tensor cores are idle during its epilogue. So it has more
 * loads of C in flight, and under a triangle it keeps its deep tiles away from the last wave. */
#if TILE_ROWS == 128 && TILE_COLS == 128
#define MOST_AHEAD 16
#define WHOLE_TILES 1
#define TRIANGLE_RASTER 4
#endif
#include "nvidia/warp_f64.cl"

#include "nvidia/persistent.cl"

#if WARPS * 32 != CONSUMERS
#error "needs two warpgroups"
#endif

KERNEL(GROUP_THREADS)
void gemm(GEMM_PARAMETERS(uint4), global scheduler_state *scheduler, long serial)
{
    local shared_storage memory;
    RETURN_IF_SKIPPED;
    pipeline s = init_pipeline(&memory);

    if (get_local_id(0) >= CONSUMERS) {
        shrink_registers(40);
        produce(s, a, am, b, bm, p, scheduler);
        return;
    }
    grow_registers(232);
    for (work_tile w; receive_work(&s, &w);) {
        accumulator sums = {{{{0}}}};
        prefetch_c(c, p, w.tile, beta);
        if (TRIMS &&
            in_any_lane(w.tile.row + warp_row() >= p.rows || w.tile.col + warp_col() >= p.cols)) {
            skip_steps(&s, w.tile.steps);
            continue;
        }
#pragma unroll 1
        for (int step = 0; step < w.tile.steps; step++) {
            const uint stage = await_step(&s);
            multiply_step(&sums, s.stages + stage * STAGE_CHUNKS);
            release_read_stage(&s, stage);
        }
        global long *done =
            &group_at(scheduler, max(w.stream_k_tile, 0))->splits_done[get_local_id(0) / 32];
        if (w.split)
            await_count(done, w.split, c);
        store_sums(&sums, am, bm, c, p, w.tile, alpha, w.split ? ONE : beta);
        if (w.stream_k_tile >= 0)
            publish_count(done, w.split + 1 < p.stream_k_splits ? w.split + 1 : 0, c);
    }
}
