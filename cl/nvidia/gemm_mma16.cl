/* C = alpha A B + beta C with mma.sync, from panels of 16-bit factors or of floats in three pieces.
 * A group takes a tile of C.
 *
 * Options: those of floats.cl and ring.cl; FACTORS, F16 or else bfloat16. A step is 32 deep. */
#include "nvidia/floats.cl"

#define TEAM (32 * WARPS)

#if TILE_DEPTH != 32 || A_PIECE % TEAM || B_PIECE % TEAM
#error "a step must be 32 deep, and divide evenly among the work-items"
#endif

#if FACTORS == F16
#define TYPES "f16.f16"
#else
#define TYPES "bf16.bf16"
#endif

typedef struct {
    global const uint4 *a, *b;
} feed;

typedef struct {
    float sums[MINE];
#if PIECES == 3
    bool plainly;
    local float (*floats)[TILE_ROWS + TILE_COLS];
#endif
} accumulator;

INLINE void fetch_step(local uint4 *stage, feed *f)
{
    stage += get_local_id(0);
#pragma unroll
    for (int t = 0; t < PIECES * A_PIECE; t += TEAM)
        copy_async(stage + t, f->a + t);
#pragma unroll
    for (int t = 0; t < PIECES * B_PIECE; t += TEAM)
        copy_async(stage + PIECES * A_PIECE + t, f->b + t);
    f->a += PIECES * A_PIECE, f->b += PIECES * B_PIECE;
}

/* 16 rows by 16 k of one piece, as the instruction's left operand. */
INLINE uint4 read_block(local const uint4 *piece, int row, int octet)
{
    const int lane = get_local_id(0) % 32;
    return read_matrices(piece + swizzled(lane % 16, octet + lane / 16) + row * OCTETS);
}

/* d += x y^T for 16 rows of x and 8 of y, 32 deep. */
INLINE void mma_16x8x32(float *d, const uint4 x[2], uint4 y)
{
#pragma unroll
    for (int h = 0; h < 2; h++)
        __asm__("mma.sync.aligned.m16n8k16.row.col.f32." TYPES ".f32 "
                "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                : "r"(x[h].x), "r"(x[h].y), "r"(x[h].z), "r"(x[h].w), "r"(h ? y.z : y.x),
                  "r"(h ? y.w : y.y));
}

INLINE void multiply_block(float *sums, const uint4 x[PIECES][2], const uint4 y[PIECES])
{
#if PIECES == 3
    float d[4] = {0};
#pragma unroll
    for (int term = 0; term < TERMS; term++)
        mma_16x8x32(d, x[RIGHT_PIECE(term)], y[LEFT_PIECE(term)]);
#pragma unroll
    for (int e = 0; e < 4; e++)
        sums[e] += d[e];
#else
    mma_16x8x32(sums, x[0], y[0]);
#endif
}

INLINE void multiply_step(accumulator *own, local const uint4 *stage)
{
    const int lane = get_local_id(0) % 32;
    uint4 x[ITEM_COLS / 16][PIECES][2], y[PIECES];

#if PIECES == 3
    if (own->plainly) {
        multiply_plainly(own->sums, stage, own->floats);
        return;
    }
#endif
#pragma unroll
    for (int n = 0; n < ITEM_COLS / 16 * PIECES * 2; n++) {
        const int j = n / 2 / PIECES, piece = n / 2 % PIECES;
        x[j][piece][n % 2] =
            read_block(stage + PIECES * A_PIECE + piece * B_PIECE, warp_col() + 16 * j, n % 2 * 2);
    }
    stage += swizzled(lane % 8, lane / 8) + warp_row() * OCTETS;
#pragma unroll
    for (int i = 0; i < ITEM_ROWS / 8; i++) {
#pragma unroll
        for (int piece = 0; piece < PIECES; piece++)
            y[piece] = read_matrices(stage + piece * A_PIECE + 8 * i * OCTETS);
#pragma unroll
        for (int j = 0; j < ITEM_COLS / 16; j++)
            multiply_block(own->sums + j * (ITEM_ROWS / 2) + 4 * i, x[j], y);
    }
}

#include "nvidia/ring.cl"

KERNEL(TEAM)
void gemm(GEMM_PARAMETERS(uint4), global const desk_argument *desk, long serial)
{
    local uint4 room[ALIGNMENT + STAGES * STAGE];
    const task t = task_at(p, get_group_id(0));
    feed f = {a + panel_start(am, p, t, t.row, TILE_ROWS) * PIECES / 8 + get_local_id(0),
              b + panel_start(bm, p, t, t.col, TILE_COLS) * PIECES / 8 + get_local_id(0)};
#if PIECES == 3
    local rebuilt_floats floats __attribute__((aligned(16)));
    accumulator own = {{0}, desk->alarm == serial, floats};
#else
    accumulator own = {{0}};
#endif

    if (!t.wanted)
        return;
    run_ring(align(room), &f, &own, t.steps);
    finish_sums(own.sums, c, p, t, alpha, beta);
}
