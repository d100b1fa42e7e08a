/* gemm.cl's loader for operands that are not packed, in products too small or too thin to
 * repay packing. Reads are coalesced in either layout, and PADDING avoids bank conflicts in the
 * writes to local memory. There the elements take the form that pack.cl would give them.
 *
 * Option: FACTORS. */
#include "gemm/factor.cl"

#define A_ROWS (TILE_ROWS / PARTS) /* in elements, as is STEP_K */
#define STEP_K (TILE_DEPTH / PARTS)
#define A_LOADS (STEP_K * A_ROWS / THREADS)
#define B_LOADS (STEP_K * TILE_COLS / THREADS)

#define SPACE /* a function's own variables, which from OpenCL C 2.0 on it passes as generic */
#define place_of(to, map, t) ((to) + (t))
#define copy_element(place, from) (*(place) = *(from))
#define ASYNC_COPY false
#include "gemm/structured.cl"

#if THREADS % A_ROWS || THREADS % TILE_COLS || THREADS % STEP_K || !A_LOADS || !B_LOADS
#error "needs work-items that cover whole lines of a step"
#endif

/* A work-item's position in one factor. Its loads within a step differ in either the row or k. */
typedef struct {
    global const factor *at;
    long jump, stride; /* to the next load, and to the next step */
    int row_jump, k_jump;
    int rows_left, k_left; /* from its first load to the edges */
    int index, index_jump; /* in the stage: of the first load, and to the next */
    bool conjugated;
} cursor;

typedef struct {
    cursor from_a, from_b;
    factor a[A_LOADS], b[B_LOADS];
#if OPERATION
    structured_factor structured;
    step_map map;
#endif
} loader;

/* In the stage, a row of the factor takes `parts` reals. */
INLINE cursor cursor_at(global const factor *a, matrix_argument m, c_tile t, long corner, int rows,
                        int parts)
{
    const bool down = m.row_step <= m.col_step;
    const int item = local_id(), row = down ? item % rows : item / STEP_K;
    const int k = down ? item / rows : item % STEP_K;
    const int row_jump = down ? 0 : THREADS / STEP_K, k_jump = down ? THREADS / rows : 0;
    const int pitch = PARTS * (rows * parts + PADDING);

    a += m.offset + t.member * m.batch_step + (corner + row) * m.row_step +
         (t.k / PARTS + k) * m.col_step;
    return (cursor){a,
                    row_jump * m.row_step + k_jump * m.col_step,
                    STEP_K * m.col_step,
                    row_jump,
                    k_jump,
                    min(m.rows - corner, (long)rows) - row,
                    m.cols - t.k / PARTS - k,
                    k * pitch + row * parts,
                    k_jump * pitch + row_jump * parts,
                    m.conjugated};
}

INLINE loader start_loader(global const factor *a, matrix_argument am, global const factor *b,
                           matrix_argument bm, product_argument p, c_tile t)
{
    loader f = {cursor_at(a, am, t, t.row / PARTS, A_ROWS, PARTS),
                cursor_at(b, bm, t, t.col, TILE_COLS, 1)};
#if OPERATION
    f.structured = OPERATION == STRUCTURED_A ? structured_at(a, am, p, t, t.row / PARTS)
                                             : structured_at(b, bm, p, t, t.col);
#endif
    return f;
}

INLINE void load_step(cursor *w, factor *values, int loads)
{
    if ((loads - 1) * w->row_jump < w->rows_left && (loads - 1) * w->k_jump < w->k_left) {
#pragma unroll
        for (int t = 0; t < loads; t++)
            values[t] = w->at[t * w->jump];
    } else {
#pragma unroll
        for (int t = 0; t < loads; t++)
            values[t] = t * w->row_jump < w->rows_left && t * w->k_jump < w->k_left
                            ? w->at[t * w->jump]
                            : 0;
    }
    w->at += w->stride;
    w->k_left -= STEP_K;
}

#if OPERATION
INLINE void load_structured_step(loader *f, cursor *w, scalar *values, int rows, int parts)
{
    const int pitch = PARTS * (rows * parts + PADDING);

    f->map = load_structured(values, &f->structured, rows);
    w->index = f->map.k * pitch + f->map.row * parts;
    w->index_jump = f->map.k_jump * pitch + f->map.row_jump * parts;
}
#endif

#if OPERATION == STRUCTURED_A
#define load_a(f) load_structured_step(f, &(f)->from_a, (f)->a, A_ROWS, PARTS)
#define value_of_a(f, t) structured_value(&(f)->structured, (f)->map, t, (f)->a[t])
#else
#define load_a(f) load_step(&(f)->from_a, (f)->a, A_LOADS)
#define value_of_a(f, t) from_factor((f)->a[t])
#endif

#if OPERATION == STRUCTURED_B
#define load_b(f) load_structured_step(f, &(f)->from_b, (f)->b, TILE_COLS, 1)
#define value_of_b(f, t) structured_value(&(f)->structured, (f)->map, t, (f)->b[t])
#else
#define load_b(f) load_step(&(f)->from_b, (f)->b, B_LOADS)
#define value_of_b(f, t) from_factor((f)->b[t])
#endif

/* Reads the next step into registers, if there is one. */
INLINE void fetch(loader *f, bool more)
{
    if (more) {
        load_a(f);
        load_b(f);
    }
}

INLINE void store_stage(local chunk *stage, const loader *f)
{
#pragma unroll
    for (int t = 0; t < A_LOADS; t++) {
        local real *to = (local real *)stage + f->from_a.index + t * f->from_a.index_jump;
        const scalar x = conjugate_if(f->from_a.conjugated, value_of_a(f, t));
        *(local scalar *)to = x;
#if COMPLEX
        *(local scalar *)(to + A_PITCH) = (scalar)(-x.y, x.x);
#endif
    }
#pragma unroll
    for (int t = 0; t < B_LOADS; t++) {
        local real *to =
            (local real *)(stage + A_STEP) + f->from_b.index + t * f->from_b.index_jump;
        const scalar x = conjugate_if(f->from_b.conjugated, value_of_b(f, t));
#if COMPLEX
        to[0] = x.x, to[B_PITCH] = x.y;
#else
        *to = x;
#endif
    }
}
