/* Reading one step of a triangular, symmetric or Hermitian factor in place. A product with a thin
 * other factor would spend most of its time on packing such a one.
 *
 * The includer defines THREADS; STEP_K, the depth of a step in elements; and where the elements go:
 * SPACE, the address space; place_of(to, map, t), the place of element t; copy_element(place,
 * from); and ASYNC_COPY, whether that copy is asynchronous. If it is not, every place is first
 * written unconditionally, or AMD's compiler would spill the elements from their registers.
 *
 * Option: OPERATION, which says which factor is structured, if one is. */
#include "gemm/tiling.cl"

#define STRUCTURED_A 1
#define STRUCTURED_B 2

typedef struct {
    global const scalar *a;
    matrix_argument m;
    long shift;  /* the diagonal is where row - k + shift = 0 */
    long row, k; /* the corner of the next step */
} structured_factor;

/* A work-item's element t of a step is at (row, k) + t (row_jump, k_jump). It lies inward + t
 * inward_jump diagonals into the stored triangle. */
typedef struct {
    int row, k, row_jump, k_jump, inward, inward_jump;
} step_map;

/* Of the next step: row - k at its corner, counted from the diagonal. */
INLINE int corner_of(const structured_factor *f)
{
    return clamp(f->row - f->k + f->shift, -4096L, 4096L);
}

/* For the next step, which has this many rows. Adjacent work-items take adjacent elements of
 * whichever triangle most of the step is in. */
INLINE step_map map_step(const structured_factor *f, int rows)
{
    const matrix_argument m = f->m;
    const int item = local_id(), sign = m.above ? -1 : 1, corner = corner_of(f);
    const bool down = (m.row_step <= m.col_step) !=
                      ((m.symmetric || m.hermitian) && sign * (corner + (rows - STEP_K) / 2) < 0);
    step_map s = {down ? item % rows : item / STEP_K, down ? item / rows : item % STEP_K,
                  down ? 0 : THREADS / STEP_K, down ? THREADS / rows : 0};

    s.inward = sign * (corner + s.row - s.k), s.inward_jump = sign * (s.row_jump - s.k_jump);
    return s;
}

INLINE void load_evenly(SPACE scalar *to, step_map s, global const scalar *from, long jump,
                        int count)
{
#pragma unroll
    for (int t = 0; t < count; t++, from += jump)
        copy_element(place_of(to, s, t), from);
}

/* Starts the loads of the next step. */
INLINE step_map load_structured(SPACE scalar *to, structured_factor *f, int rows)
{
    const matrix_argument m = f->m;
    const step_map s = map_step(f, rows);
    const int sign = m.above ? -1 : 1, corner = corner_of(f);
    const bool mirrored = m.symmetric || m.hermitian;
    const long i = f->row + s.row, k = f->k + s.k;
    const int rows_left = min(m.rows - i, (long)rows), k_left = min(m.cols - k, (long)STEP_K);
    const int least = mirrored ? INT_MIN : m.unit, loads = rows * STEP_K / THREADS;
    const bool is_inside = (loads - 1) * s.row_jump < rows_left && (loads - 1) * s.k_jump < k_left;
    const long stored_jump = s.row_jump * m.row_step + s.k_jump * m.col_step,
               image_jump = s.k_jump * m.row_step + s.row_jump * m.col_step;
    global const scalar *stored = f->a + i * m.row_step + k * m.col_step,
                        *image = f->a + (k - f->shift) * m.row_step + (i + f->shift) * m.col_step;

    f->k += STEP_K;
    if (is_inside && sign * corner >= (m.above ? rows : STEP_K))
        load_evenly(to, s, stored, stored_jump, loads);
    else if (is_inside && mirrored && sign * corner + (m.above ? STEP_K : rows) <= 0)
        load_evenly(to, s, image, image_jump, loads);
    else
#pragma unroll
        for (int t = 0; t < loads; t++, stored += stored_jump, image += image_jump) {
            const int inward = s.inward + t * s.inward_jump;
            const bool inside = t * s.row_jump < rows_left && t * s.k_jump < k_left;
            const bool is_stored = inside && inward >= least;
            if (!ASYNC_COPY || !is_stored)
                *place_of(to, s, t) = inside && inward == 0 ? ONE : 0;
            if (is_stored)
                copy_element(place_of(to, s, t), inward >= 0 ? stored : image);
        }
    return s;
}

/* The value of element t, from what was loaded for it. */
INLINE scalar structured_value(const structured_factor *f, step_map s, int t, scalar loaded)
{
    const int inward = f->m.hermitian ? s.inward + t * s.inward_jump : 1;
    return inward ? conjugate_if(inward < 0, loaded) : real_part(loaded);
}

INLINE structured_factor structured_at(global const scalar *a, matrix_argument m,
                                       product_argument p, c_tile t, long row)
{
    return (structured_factor){a + m.offset + t.member * m.batch_step, m, p.diagonal_shift, row,
                               t.k / PARTS};
}
