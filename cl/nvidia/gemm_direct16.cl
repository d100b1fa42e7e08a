/* C = alpha A B + beta C with mma.sync, straight from 16-bit matrices of any alignment. It serves
 * the products that are bound by memory, where packing would treble the traffic.
 *
 * A group takes a tile of C, and each warp ITEM_ROWS x 16 of it. A step of a factor is a number of
 * lines along its contiguous dimension. A work-item moves runs of eight elements of those. It loads
 * the two or three aligned quads that hold a run, and shifts them into place in its registers. So
 * the next step is on its way while this one is multiplied from local memory.
 *
 * Options: those of accumulators.cl and forms.cl; FACTORS, F16 or BF16. */
#include "nvidia/accumulators.cl"
#include "nvidia/epilogue_half.cl"
#include "nvidia/forms.cl"
#include "nvidia/mma16.cl"

#define THREADS (32 * WARPS)

/* For a factor with so many rows: the runs in a line and the lines in a step; the lines that the
 * group covers in one pass; and the chunks from line to line in local memory, whose odd number
 * avoids bank conflicts. */
#define RUNS(form, rows) (((form) == DOWN ? (rows) : TILE_DEPTH) / 8)
#define LINES(form, rows) ((form) == DOWN ? TILE_DEPTH : (rows))
#define PASS(form, rows) (THREADS / RUNS(form, rows))
#define PITCH(form, rows) (RUNS(form, rows) + 1)

#define PASSES(rows) ((rows)*TILE_DEPTH / 8 / THREADS)
#define A_CHUNKS (LINES(A_FORM, TILE_ROWS) * PITCH(A_FORM, TILE_ROWS))
#define B_CHUNKS (LINES(B_FORM, TILE_COLS) * PITCH(B_FORM, TILE_COLS))
#define BLOCK_CHUNKS (ITEM_COLS * BLOCK_PITCH / 4)

/* With four lines to a pass, all of a work-item's runs have the same alignment. */
#if ITEM_COLS != 16 || ITEM_ROWS % 32 || PASS(A_FORM, TILE_ROWS) % 4 ||                            \
    PASS(B_FORM, TILE_COLS) % 4 || !PASSES(TILE_ROWS) || !PASSES(TILE_COLS)
#error "the work-items must cover whole multiples of four lines"
#endif

typedef uint2 quad; /* four elements */

/* A work-item's position in one factor. */
typedef struct {
    global const quad *at; /* the quad in which its first run starts */
    long ld;
    int shift;                  /* the elements in that quad before the run */
    int along_left, lines_left; /* from that run to the edges */
} cursor;

typedef struct {
    quad quads[3];
} loaded_run;

INLINE cursor cursor_at(global const ushort *a, matrix_argument m, int form, c_tile t, long corner,
                        int rows)
{
    const int along = get_local_id(0) % RUNS(form, rows) * 8,
              line = get_local_id(0) / RUNS(form, rows);
    const long row = corner + (form == DOWN ? along : line),
               k = t.k + (form == DOWN ? line : along);

    a += m.offset + t.member * m.batch_step + row * m.row_step + k * m.col_step;
    const int shift = (size_t)a / 2 % 4, rows_left = m.rows - row, k_left = m.cols - k;
    return (cursor){(global const quad *)(a - shift), form == DOWN ? m.col_step : m.row_step, shift,
                    form == DOWN ? rows_left : k_left, form == DOWN ? k_left : rows_left};
}

/* Starts the loads of a step. A quad is read only if it holds an element of the factor. */
INLINE void fetch(loaded_run *loaded, const cursor *w, int form, int rows)
{
    const int wanted = w->along_left > 0 ? min(w->along_left, 8) + w->shift : 0;
    global const quad *at = w->at;

#pragma unroll
    for (int n = 0; n < PASSES(rows); n++, at += PASS(form, rows) / 4 * w->ld) {
        __asm__ volatile("" : "+l"(at)); /* or each pass would keep a pointer in registers */
#pragma unroll
        for (int q = 0; q < 3; q++)
            load_if(n * PASS(form, rows) < w->lines_left && 4 * q < wanted, &loaded[n].quads[q],
                    at + q);
    }
}

/* The eight elements from element `shift` on. */
INLINE uint4 shifted(loaded_run run, int shift)
{
    const uint8 all = (uint8)(run.quads[0], run.quads[1], run.quads[2], 0, 0),
                words = shift >= 2 ? all.s12345677 : all;
    const uint bits = shift % 2 * 16;

    return (uint4)(funnel_shift(words.s0, words.s1, bits), funnel_shift(words.s1, words.s2, bits),
                   funnel_shift(words.s2, words.s3, bits), funnel_shift(words.s3, words.s4, bits));
}

/* The bits of a word's first `elements` halves. */
INLINE uint mask_of(int elements)
{
    return elements > 1 ? UINT_MAX : elements > 0 ? 0xffff : 0;
}

/* Stores what was loaded, and goes on to the next step. Beyond the last k it stores zeros. What it
 * stores beyond the last row reaches no element of C. */
INLINE void stash(local uint4 *lines, const loaded_run *loaded, cursor *w, int form, int rows)
{
    lines +=
        get_local_id(0) / RUNS(form, rows) * PITCH(form, rows) + get_local_id(0) % RUNS(form, rows);
#pragma unroll
    for (int n = 0; n < PASSES(rows); n++) {
        const int left = form == ACROSS                         ? w->along_left
                         : n * PASS(form, rows) < w->lines_left ? 8
                                                                : 0;
        const uint4 mask =
            (uint4)(mask_of(left), mask_of(left - 2), mask_of(left - 4), mask_of(left - 6));
        lines[n * PASS(form, rows) * PITCH(form, rows)] = shifted(loaded[n], w->shift) & mask;
    }
    w->at += TILE_DEPTH / 4 * (form == DOWN ? w->ld : 1);
    w->along_left -= form == DOWN ? 0 : TILE_DEPTH;
    w->lines_left -= form == DOWN ? TILE_DEPTH : 0;
}

/* 16 rows by 16 k, as the instruction's left operand. Its words x and z are the first eight rows as
 * a right operand, and y and w the others. */
INLINE uint4 fragment_at(local const uint4 *lines, int form, int rows, int row, int k)
{
    const int lane = get_local_id(0) % 32;

    row += lane / 8 % 2 * 8, k += lane / 16 * 8;
    return form == DOWN
               ? ldmatrix_x4_transposed(lines + (k + lane % 8) * PITCH(form, rows) + row / 8)
               : ldmatrix_x4(lines + (row + lane % 8) * PITCH(form, rows) + k / 8);
}

/* C has `rows` rows from the warp's first on. */
INLINE void multiply_step(float sums[LANE_SUMS], local const uint4 *stage, int rows)
{
    uint4 x[TILE_DEPTH / 16];

#pragma unroll
    for (int k = 0; k < TILE_DEPTH; k += 16)
        x[k / 16] = fragment_at(stage + A_CHUNKS, B_FORM, TILE_COLS, warp_col(), k);
#pragma unroll
    for (int row = 0; row < ITEM_ROWS; row += 16)
        if (row < rows)
#pragma unroll
            for (int k = 0; k < TILE_DEPTH; k += 16) {
                const uint4 y = fragment_at(stage, A_FORM, TILE_ROWS, warp_row() + row, k);
                mma_16x8x16(sums + row / 2, x[k / 16], y.xz);
                mma_16x8x16(sums + row / 2 + 4, x[k / 16], y.yw);
            }
}

KERNEL(THREADS)
void gemm(GEMM_PARAMETERS(ushort))
{
    local uint4 stage[A_CHUNKS + B_CHUNKS > WARPS * BLOCK_CHUNKS ? A_CHUNKS + B_CHUNKS
                                                                 : WARPS * BLOCK_CHUNKS];
    RETURN_IF_SKIPPED;
    const c_tile t = c_tile_at(p, group_id(grid));
    cursor from_a = cursor_at(a, am, A_FORM, t, t.row, TILE_ROWS),
           from_b = cursor_at(b, bm, B_FORM, t, t.col, TILE_COLS);
    loaded_run of_a[PASSES(TILE_ROWS)] = {0}, of_b[PASSES(TILE_COLS)] = {0};
    const int rows = t.col + warp_col() < p.cols ? p.rows - t.row - warp_row() : 0;
    float sums[LANE_SUMS] = {0};

    if (!t.wanted)
        return;
    fetch(of_a, &from_a, A_FORM, TILE_ROWS), fetch(of_b, &from_b, B_FORM, TILE_COLS);
#pragma unroll 1
    for (int step = 0; step < t.steps; step++) {
        stash(stage, of_a, &from_a, A_FORM, TILE_ROWS);
        stash(stage + A_CHUNKS, of_b, &from_b, B_FORM, TILE_COLS);
        if (step + 1 < t.steps)
            fetch(of_a, &from_a, A_FORM, TILE_ROWS), fetch(of_b, &from_b, B_FORM, TILE_COLS);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (rows > 0)
            multiply_step(sums, stage, rows);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (rows > 0)
        store_tile(sums, (local float *)(stage + get_local_id(0) / 32 * BLOCK_CHUNKS), c, p, t,
                   alpha, beta);
}
