/* C = alpha A B + beta C in plain OpenCL C, from packed factors or straight from the operands.
 *
 * A group takes a tile of C, and a work-item keeps ITEM_ROWS x ITEM_COLS sums in registers. Two
 * loads run ahead of the arithmetic: the next step's, from global to local memory, and the next
 * k's, from local memory to registers.
 *
 * Options: those of product.cl; ITEM_ROWS and ITEM_COLS, in whole chunks; ENGINE; PADDING, the
 * reals after the rows of each k in local memory. */
#include "product.cl"

#define DOWN (TILE_ROWS / ITEM_ROWS) /* work-items along each side of the tile */
#define ACROSS (TILE_COLS / ITEM_COLS)
#define TEAM (DOWN * ACROSS)
#define ROW_CHUNKS (ITEM_ROWS / CHUNK)
#define COL_CHUNKS (ITEM_COLS / CHUNK)
#define A_PITCH (TILE_ROWS + PADDING)
#define B_PITCH (TILE_COLS + PADDING)
#define A_STEP (TILE_DEPTH * A_PITCH / CHUNK) /* chunks in a step */
#define B_STEP (TILE_DEPTH * B_PITCH / CHUNK)
#define PATCH (DOWN < 8 ? DOWN : 8) /* neighbours form a patch this tall, and share their reads */

#if TILE_DEPTH % 2
#error "a step must have an even depth"
#endif

#define CHUNKS (ITEM_COLS * ROW_CHUNKS)
#define ROW_OF(n) ((n) % ROW_CHUNKS * DOWN * CHUNK)
#define COL_OF(n) ((n) / ROW_CHUNKS / CHUNK * ACROSS * CHUNK + (n) / ROW_CHUNKS % CHUNK)
#include "finish.cl"

#define DIRECT 1
#if ENGINE == DIRECT
#include "feed_direct.cl"
#else
#include "feed_packed.cl"
#endif

typedef struct {
    chunk a[ROW_CHUNKS], b[COL_CHUNKS];
} factors;

INLINE void read_factors(factors *f, local const chunk *stage, int k, int row, int col)
{
#pragma unroll
    for (int i = 0; i < ROW_CHUNKS; i++)
        f->a[i] = stage[k * (A_PITCH / CHUNK) + row + i * DOWN];
#pragma unroll
    for (int j = 0; j < COL_CHUNKS; j++)
        f->b[j] = stage[A_STEP + k * (B_PITCH / CHUNK) + col + j * ACROSS];
}

INLINE void accumulate(chunk sums[CHUNKS], const factors *f)
{
#pragma unroll
    for (int j = 0; j < ITEM_COLS; j++)
#pragma unroll
        for (int turn = 0; turn < ROW_CHUNKS; turn++) {
            /* Going back and forth lets each turn reuse the last one's operand. */
            const int i = j % 2 ? ROW_CHUNKS - 1 - turn : turn;
            sums[j * ROW_CHUNKS + i] += f->a[i] * real_in(f->b[j / CHUNK], j % CHUNK);
        }
}

KERNEL(TEAM)
void gemm(GEMM_PARAMETERS(real))
{
    local chunk stages[2][A_STEP + B_STEP];
    const task t = task_at(p, get_group_id(0));
    const int item = get_local_id(0);
    const int row = item % PATCH + item / (PATCH * ACROSS) * PATCH, col = item / PATCH % ACROSS;
    chunk sums[CHUNKS] = {0};
    feed next = start_feed(a, am, b, bm, p, t);
    factors f[2];

    /* A tile outside the triangle has no steps. It does not return at once, since PoCL 3.1 can then
     * miscompile the branches after the last barrier. */
    fetch(&next, true);
    publish(stages[0], &next);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_factors(&f[0], stages[0], 0, row, col);
    for (int step = 0; step < t.steps; step++) {
        fetch(&next, step + 1 < t.steps);
#pragma unroll
        for (int k = 0; k < TILE_DEPTH - 1; k++) {
            read_factors(&f[(k + 1) % 2], stages[step & 1], k + 1, row, col);
            accumulate(sums, &f[k % 2]);
        }
        publish(stages[~step & 1], &next);
        barrier(CLK_LOCAL_MEM_FENCE);
        read_factors(&f[0], stages[~step & 1], 0, row, col);
        accumulate(sums, &f[1]);
    }
    finish(c, p, t, row * CHUNK, col * CHUNK, sums, alpha, beta);
}
