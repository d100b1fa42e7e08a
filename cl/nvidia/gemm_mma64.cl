/* C = alpha A B + beta C on the FP64 tensor cores, from matrices of any alignment.
 *
 * A group takes a tile of C, and each warp ITEM_ROWS x ITEM_COLS of it. The factors arrive element
 * by element, by cp.async, in the pipeline of multistage.cl. A structured one is put in the
 * form DOWN.
 *
 * Options: those of warp_f64.cl and multistage.cl. */
#include "nvidia/warp_f64.cl"

#define THREADS (32 * WARPS)
#define LINES (THREADS / LINE_LEN) /* that the group copies at once */

#define STRUCTURED_ROWS (OPERATION == STRUCTURED_A ? A_ROWS : TILE_COLS)
#define STRUCTURED_LOADS (STRUCTURED_ROWS * STEP_K / THREADS)

#define SPACE local
#define place_of(to, map, t)                                                                       \
    ((to) + byte_of(DOWN, STRUCTURED_ROWS,                                                         \
                    (uint)((map).row + (t) * (map).row_jump) % STRUCTURED_ROWS,                    \
                    (uint)((map).k + (t) * (map).k_jump) % STEP_K) /                               \
                sizeof(scalar))
#define copy_element(place, from) copy_element_async(place, from, true)
#define ASYNC_COPY true
#include "gemm/structured.cl"

#if LINES % 8 || A_ROWS % LINES || TILE_COLS % LINES
#error "each pass of the work-items must cover whole swizzles of a TMA box"
#endif

/* A work-item's position in one factor. */
typedef struct {
    global const scalar *at;
    long step;             /* the leading dimension */
    int rows_left, k_left; /* from its first element to the edges */
    int index;             /* of that element in a stage */
} cursor;

typedef struct {
    cursor a, b;
    structured_factor structured, arriving; /* at the next step to fetch, and to finish */
} loader;

/* The row (x) and the k (y) at which a line of a step starts. */
INLINE int2 line_start(int form, int rows, int line)
{
    return form == ACROSS ? (int2)(line % rows, line / rows * LINE_LEN)
                          : (int2)(line / STEP_K * LINE_LEN, line % STEP_K);
}

INLINE cursor cursor_at(global const scalar *a, matrix_argument m, int form, c_tile t, long corner,
                        int rows)
{
    const int along = get_local_id(0) % LINE_LEN;
    const int2 start = line_start(form, rows, get_local_id(0) / LINE_LEN);
    const int row = start.x + (form == DOWN ? along : 0), k = start.y + (form == DOWN ? 0 : along);

    return (cursor){a + m.offset + t.member * m.batch_step + (corner + row) * m.row_step +
                        (t.k / PARTS + k) * m.col_step,
                    form == ACROSS ? m.row_step : m.col_step,
                    min(m.rows - corner, (long)rows) - row, m.cols - t.k / PARTS - k,
                    byte_of(form, rows, row, k) / sizeof(scalar)};
}

INLINE void fetch_factor(local uint4 *lines, cursor *w, int form, int rows)
{
#pragma unroll
    for (int line = 0; line < LINES_OF(A_ROWS + TILE_COLS); line += LINES) {
        const int2 by = line_start(form, rows, line);
        if (line < LINES_OF(rows))
            copy_element_async((local scalar *)lines + w->index + line * LINE_LEN,
                               w->at +
                                   (form == ACROSS ? by.x * w->step + by.y : by.x + by.y * w->step),
                               by.x < w->rows_left && by.y < w->k_left);
    }
    w->at += form == ACROSS ? STEP_K : STEP_K * w->step;
    w->k_left -= STEP_K;
}

INLINE local scalar *structured_lines(local uint4 *stage)
{
    return (local scalar *)(stage + (OPERATION == STRUCTURED_B) * 8 * LINES_OF(A_ROWS));
}

INLINE void fetch_step(local uint4 *stage, loader *f)
{
    if (OPERATION)
        load_structured(structured_lines(stage), &f->structured, STRUCTURED_ROWS);
    if (OPERATION != STRUCTURED_A)
        fetch_factor(stage, &f->a, A_FORM, A_ROWS);
    if (OPERATION != STRUCTURED_B)
        fetch_factor(stage + 8 * LINES_OF(A_ROWS), &f->b, B_FORM, TILE_COLS);
}

/* A copy cannot conjugate the mirror image of a Hermitian matrix. */
INLINE void finish_step(local uint4 *stage, loader *f)
{
#if OPERATION && COMPLEX
    if (!f->arriving.m.hermitian)
        return;
    const step_map s = map_step(&f->arriving, STRUCTURED_ROWS);

    f->arriving.k += STEP_K;
#pragma unroll
    for (int t = 0; t < STRUCTURED_LOADS; t++) {
        local scalar *place = place_of(structured_lines(stage), s, t);
        if (s.inward + t * s.inward_jump <= 0)
            *place = structured_value(&f->arriving, s, t, *place);
    }
#endif
}

#include "nvidia/multistage.cl"

#if !COMPLEX
#define BLOCK_PITCH (ITEM_ROWS + 2) /* which avoids bank conflicts */
#define COL_JUMP (32 / ITEM_ROWS)   /* the columns that a warp stores at once */

/* For a tile that cannot be written in chunks. A store of every other element would fill half of
 * each sector that it touches, so a warp passes its sums through local memory, and stores runs. */
INLINE void store_runs(local uint4 *stages, const chunk sums[CHUNKS], global double *c,
                       product_argument p, c_tile t, double alpha, double beta)
{
    local double *block = (local double *)stages + get_local_id(0) / 32 * ITEM_COLS * BLOCK_PITCH;
    const int row = get_local_id(0) % ITEM_ROWS, col = get_local_id(0) % 32 / ITEM_ROWS;
    const long i = t.row + warp_row() + row, j = t.col + warp_col() + col;
    const bounds b = bounds_at(p, i, j);

    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int n = 0; n < CHUNKS; n++)
        *(local chunk *)(block + (first_chunk().y + COL_OF(n)) * BLOCK_PITCH + first_chunk().x +
                         ROW_OF(n)) = sums[n];
    sync_warp();
    block += col * BLOCK_PITCH + row;
    c = c_at(c, p, t, i, j);
#pragma unroll
    for (int first = 0; first < ITEM_COLS; first += 8 * COL_JUMP) {
        double old[8];
#pragma unroll
        for (int n = 0, at = first; n < 8; n++, at += COL_JUMP)
            old[n] = is_within(b, 0, at) && beta != 0 ? c[at * p.ld] : UNREAD;
#pragma unroll
        for (int n = 0, at = first; n < 8; n++, at += COL_JUMP)
            if (is_within(b, 0, at))
                c[at * p.ld] = alpha * block[at * BLOCK_PITCH] + beta * old[n];
    }
}
#endif

KERNEL(THREADS)
void gemm(GEMM_PARAMETERS(scalar))
{
    local uint4 buffer[ALIGNMENT + STAGES * STAGE_CHUNKS];
    FIND_PRODUCT;
    const c_tile t = c_tile_at(p, group);
    const structured_factor structured = OPERATION == STRUCTURED_A
                                             ? structured_at(a, am, p, t, t.row / PARTS)
                                             : structured_at(b, bm, p, t, t.col);
    loader f = {cursor_at(a, am, A_FORM, t, t.row / PARTS, A_ROWS),
                cursor_at(b, bm, B_FORM, t, t.col, TILE_COLS), structured, structured};
    accumulator sums = {{{{0}}}};

    if (!t.wanted)
        return;
    main_loop(align(buffer), &f, &sums, t.steps);
#if !COMPLEX
    if (!takes_chunks(c, p, t)) {
        chunk chunks[CHUNKS];
        join_sums(chunks, &sums, am, bm);
        store_runs(align(buffer), chunks, c, p, t, alpha, beta);
        return;
    }
#endif
    store_sums(&sums, am, bm, c, p, t, alpha, beta);
}
