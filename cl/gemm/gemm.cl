/* C = alpha A B + beta C in plain OpenCL C, from packed panels or straight from the operands.
 *
 * A group takes a tile of C, and a work-item keeps ITEM_ROWS x ITEM_COLS sums in registers. The
 * loads are double-buffered at two levels: the next step goes from global to local memory, and the
 * next k from local memory to registers, during the arithmetic on the current one.
 *
 * Options: those of tiling.cl; ITEM_ROWS and ITEM_COLS, in whole chunks; ENGINE, PLAIN to read
 * panels, DIRECT to read the operands, or INTERLEAVED; PADDING, the reals after the rows of each k
 * in local memory. */
#include "gemm/tiling.cl"

#define DOWN (TILE_ROWS / ITEM_ROWS) /* work-items along each side of the tile */
#define ACROSS (TILE_COLS / ITEM_COLS)
#define THREADS (DOWN * ACROSS)
#define ROW_CHUNKS (ITEM_ROWS / CHUNK)
#define COL_CHUNKS (ITEM_COLS / CHUNK)
#define A_PITCH (TILE_ROWS + PADDING)
#define B_PITCH (TILE_COLS + PADDING)
#define A_STEP (TILE_DEPTH * A_PITCH / CHUNK) /* chunks in a step */
#define B_STEP (TILE_DEPTH * B_PITCH / CHUNK)

#define DIRECT 1

/* As DIRECT, for a C that must be written element by element. A work-item's rows are DOWN apart, so
 * that one store of a warp covers adjacent elements, and not every fourth. Floats only. */
#define INTERLEAVED 2

/* Adjacent work-items form a patch this tall, to share reads. They fill it two columns at a time,
 * since NVIDIA's local memory serves a read twice as fast if neighbours ask for the same words. */
#if ENGINE == INTERLEAVED
#define PATCH DOWN
#define PAIR 1
#define ROW_SPACING DOWN
#else
#define PATCH (DOWN < 8 ? DOWN : 8)
#define PAIR (ACROSS < 2 ? 1 : 2)
#endif

#if TILE_DEPTH % 2
#error "a step must have an even depth"
#endif

#define CHUNKS (ITEM_COLS * ROW_CHUNKS)
#define ROW_OF(n) ((n) % ROW_CHUNKS * DOWN * CHUNK)
#define COL_OF(n) ((n) / ROW_CHUNKS / CHUNK * ACROSS * CHUNK + (n) / ROW_CHUNKS % CHUNK)

/* The epilogue shares its registers and its time to issue with the main loops of other groups. */
#define MOST_AHEAD 4
#define WHOLE_TILES 1
#include "gemm/epilogue.cl"

#if ENGINE == DIRECT || ENGINE == INTERLEAVED
#include "gemm/load_direct.cl"
#else
#include "gemm/load_packed.cl"
#endif

typedef struct {
    chunk a[ROW_CHUNKS], b[COL_CHUNKS];
} fragments;

INLINE void read_fragments(fragments *f, local const chunk *stage, int k, int row, int col)
{
#pragma unroll
    for (int i = 0; i < ROW_CHUNKS; i++) {
#if ENGINE == INTERLEAVED
        local const scalar *a =
            (local const scalar *)stage + (k * A_PITCH + ROW_OF(i)) / PARTS + row;
#if COMPLEX
        f->a[i] = (chunk)(a[0], a[DOWN]);
#else
        f->a[i] = (chunk)(a[0], a[DOWN], a[2 * DOWN], a[3 * DOWN]);
#endif
#else
        f->a[i] = stage[k * (A_PITCH / CHUNK) + row + i * DOWN];
#endif
    }
#pragma unroll
    for (int j = 0; j < COL_CHUNKS; j++)
        f->b[j] = stage[A_STEP + k * (B_PITCH / CHUNK) + col + j * ACROSS];
}

INLINE void accumulate(chunk sums[CHUNKS], const fragments *f)
{
#pragma unroll
    for (int j = 0; j < ITEM_COLS; j++)
#pragma unroll
        for (int nth = 0; nth < ROW_CHUNKS; nth++) {
            /* In serpentine order, each multiply-add reuses an operand of the last. */
            const int i = j % 2 ? ROW_CHUNKS - 1 - nth : nth;
            sums[j * ROW_CHUNKS + i] += f->a[i] * real_in(f->b[j / CHUNK], j % CHUNK);
        }
}

KERNEL(THREADS)
void gemm(GEMM_PARAMETERS(factor))
{
    local chunk stages[2][A_STEP + B_STEP];
    FIND_PRODUCT;
    const c_tile t = c_tile_at(p, group);
    const int item = local_id();
    const int row = item / PAIR % PATCH + item / (PATCH * ACROSS) * PATCH,
              col = (item % PAIR + item / (PAIR * PATCH) * PAIR) % ACROSS;
    chunk sums[CHUNKS] = {0};
    loader next = start_loader(a, am, b, bm, p, t);
    fragments f[2];

    /* A tile outside the triangle has no steps. It does not return at once, since PoCL 3.1 can then
     * miscompile the branches after the last barrier. */
    fetch(&next, true);
    store_stage(stages[0], &next);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_fragments(&f[0], stages[0], 0, row, col);
    for (int step = 0; step < t.steps; step++) {
        fetch(&next, step + 1 < t.steps);
#pragma unroll
        for (int k = 0; k < TILE_DEPTH - 1; k++) {
            read_fragments(&f[(k + 1) % 2], stages[step & 1], k + 1, row, col);
            accumulate(sums, &f[k % 2]);
        }
        store_stage(stages[~step & 1], &next);
        barrier(CLK_LOCAL_MEM_FENCE);
        read_fragments(&f[0], stages[~step & 1], 0, row, col);
        accumulate(sums, &f[1]);
    }
    epilogue(c, p, t, row * (ROW_SPACING > 1 ? PARTS : CHUNK), col * CHUNK, sums, alpha, beta);
}
