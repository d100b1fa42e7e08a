/* Element-wise operations on matrices. OpenBLAS's omatcopy multiplies even by 1, which turns
 * complex infinities into NaN, and knows no structure. */

enum { EDGE = 32 }; /* of a square that stays in the cache while it is transposed */
enum { TILE = 64 }; /* the same for general matrices, whose loops are faster */

static inline scalar element(const ab_operand *a, int64_t i, int64_t j)
{
    const scalar *data = (const scalar *)a->host;

    if (ab_is_general(a))
        return conjugate_if(a->conjugated, data[a->offset + i * a->row_step + j * a->col_step]);
    switch (ab_origin_of(a, i, j)) {
    case AB_STORED: {
        const scalar x = data[ab_position(a, i, j)];
        return a->hermitian && i == j ? re(x) : conjugate_if(a->conjugated, x);
    }
    case AB_MIRRORED:
        return conjugate_if(a->conjugated != a->hermitian, data[ab_position(a, j, i)]);
    case AB_ONE:
        return 1;
    default:
        return 0;
    }
}

static void geam_column(const ab_call *restrict call, int64_t j, int64_t first, int64_t end)
{
    const scalar alpha = (scalar)call->alpha, beta = (scalar)call->beta;
    const bool copies = ab_is_copy(call);
    const ab_operand *c = &call->c;
    scalar *column = (scalar *)c->host + ab_position(c, first, j);

    for (int64_t i = first; i < end; i++) {
        scalar value = element(&call->a, i, j);
        if (!copies)
            value = scale(alpha, value);
        if (call->b.type)
            value += scale(beta, element(&call->b, i, j));
        column[(i - first) * c->row_step] = c->hermitian && i == j ? re(value) : value;
    }
}

static void structured_geam(const ab_call *call)
{
    const ab_operand *c = &call->c;
    const int64_t cols = ab_min(c->cols, c->rows + c->above);
    const int64_t height = call->a.row_step > 1 || call->b.row_step > 1 ? EDGE : c->rows;

    for (int64_t left = 0; left < cols; left += EDGE) {
        const int64_t right = ab_min(left + EDGE, cols), bottom = ab_stored_rows(c, right - 1).end;
        for (int64_t top = ab_stored_rows(c, left).first; top < bottom; top += height)
            for (int64_t j = left; j < right; j++) {
                const ab_range rows = ab_stored_rows(c, j);
                geam_column(call, j, ab_max(rows.first, top), ab_min(rows.end, top + height));
            }
    }
}

/* Stores the HALF columns that load_transposed gave, as COPY or MULTIPLE has them. */
SIMD INLINE void store_columns(formula f, const packet_factor *alpha, bool conjugated,
                               const packet p[HALF], scalar *c, int64_t ld)
{
#pragma GCC unroll 4
    for (int k = 0; k < HALF; k++)
        store_packet(c + k * ld, 1,
                     f == COPY ? conjugate_packet_if(conjugated, p[k]) : scale_packet(alpha, p[k]));
}

/* For an a whose rows have no gaps, and a c whose columns have none. The last block each way steps
 * back to end at the edge, and so writes some elements again. */
SIMD INLINE void loop_over_blocks(formula f, int64_t rows, int64_t cols, scalar factor,
                                  bool conjugated, const scalar *a, int64_t lda, scalar *c,
                                  int64_t ldc)
{
    const packet_factor alpha = broadcast(factor, conjugated);

    for (int64_t left = 0; left < cols; left += LANES) {
        const int64_t j = ab_min(left, cols - LANES);
        for (int64_t top = 0; top < rows; top += LANES) {
            const int64_t i = ab_min(top, rows - LANES);
            const scalar *from = (a + i * lda + j);
            scalar *to = (c + i + j * ldc);
            packet p[2][HALF];
            load_transposed(from, lda, p[0]), load_transposed(from + HALF, lda, p[1]);
            store_columns(f, &alpha, conjugated, p[0], to, ldc);
            store_columns(f, &alpha, conjugated, p[1], to + HALF * ldc, ldc);
        }
    }
}

SIMD static void transpose_tile(int64_t rows, int64_t cols, const scalar *a, int64_t lda, scalar *c,
                                int64_t ldc, scalar alpha, bool conjugated)
{
    alpha == 1 ? loop_over_blocks(COPY, rows, cols, 1, conjugated, a, lda, c, ldc)
               : loop_over_blocks(MULTIPLE, rows, cols, alpha, conjugated, a, lda, c, ldc);
}

INLINE void combine_tile(formula f, const combination *t)
{
    if (f != SUM && t->a.row_step != 1 && t->a.col_step == 1 && t->c.row_step == 1 &&
        ab_min(t->rows, t->cols) >= LANES && HAS_SIMD)
        transpose_tile(t->rows, t->cols, t->a.data, t->a.row_step, t->c.data, t->c.col_step,
                       f == COPY ? 1 : t->alpha, t->a.conjugated);
    else
        combine(f, t);
}

static void combine_by_tiles(formula f, const combination *whole)
{
    combination t = *whole;

    for (int64_t j = 0; j < whole->cols; j += TILE)
        for (int64_t i = 0; i < whole->rows; i += TILE) {
            t.rows = ab_min(TILE, whole->rows - i), t.cols = ab_min(TILE, whole->cols - j);
            t.a.data = element_at(whole->a, i, j), t.c.data = element_at(whole->c, i, j);
            t.b.data = f == SUM ? element_at(whole->b, i, j) : NULL;
            combine_tile(f, &t);
        }
}

/* Where a or b is transposed, it goes by tiles that stay in the cache. */
INLINE void combine_matrices(formula f, const combination *t)
{
    if (t->cols > 1 && (t->a.row_step > 1 || t->b.row_step > 1) && ab_max(t->rows, t->cols) > TILE)
        combine_by_tiles(f, t);
    else
        combine_tile(f, t);
}

static void general_geam(const ab_call *call)
{
    combine_matrices(ab_is_copy(call) ? COPY
                     : call->b.type   ? SUM
                                      : MULTIPLE,
                     &(combination){call->c.rows, call->c.cols, (scalar)call->alpha,
                                    (scalar)call->beta, 0, 0, strided_of(&call->a),
                                    strided_of(&call->b), strided_of(&call->c)});
}

static void geam_down_columns(const ab_call *call)
{
    const ab_operand *c = &call->c;

    if (!call->a.type && ab_is_contiguous(c))
        clear(first_of(c), c->rows * c->cols, 1);
    else if (!call->a.type && ab_is_general(c))
        for (int64_t j = 0; j < c->cols; j++)
            clear(first_of(c) + j * c->col_step, c->rows, c->row_step);
    else if (ab_is_general(&call->a) && ab_is_general(c) &&
             (!call->b.type || ab_is_general(&call->b)))
        general_geam(call);
    else
        structured_geam(call);
}

static void geam(const ab_call *call)
{
    if (ab_runs_across(&call->c)) {
        const ab_call t = ab_transposed_call(call);
        geam_down_columns(&t);
    } else {
        geam_down_columns(call);
    }
}

/* Exchanges the blocks across the diagonal of the leading n x n, a pair of tiles at a time. n is a
 * multiple of LANES. */
SIMD INLINE void exchange_blocks(formula f, int64_t n, scalar factor, bool conjugated, scalar *a,
                                 int64_t ld)
{
    const packet_factor alpha = broadcast(factor, conjugated);

    for (int64_t left = 0; left < n; left += EDGE)
        for (int64_t top = left; top < n; top += EDGE)
            for (int64_t j = left; j < ab_min(left + EDGE, n); j += LANES)
                for (int64_t i = ab_max(top, j); i < ab_min(top + EDGE, n); i += LANES) {
                    scalar *below = a + i + j * ld, *above = a + j + i * ld;
                    packet p[3][HALF];
                    load_transposed(below, ld, p[0]), load_transposed(below + HALF, ld, p[1]);
                    if (i != j) {
                        load_transposed(above, ld, p[2]);
                        store_columns(f, &alpha, conjugated, p[2], below, ld);
                        load_transposed(above + HALF, ld, p[2]);
                        store_columns(f, &alpha, conjugated, p[2], below + HALF * ld, ld);
                    }
                    store_columns(f, &alpha, conjugated, p[0], above, ld);
                    store_columns(f, &alpha, conjugated, p[1], above + HALF * ld, ld);
                }
}

SIMD static void transpose_blocks(int64_t n, scalar alpha, bool conjugated, scalar *a, int64_t ld)
{
    alpha == 1 ? exchange_blocks(COPY, n, 1, conjugated, a, ld)
               : exchange_blocks(MULTIPLE, n, alpha, conjugated, a, ld);
}

/* a = alpha a^T for a square. What the blocks leave goes by elements. */
static void transpose_scaled(int64_t n, scalar alpha, bool conjugated, scalar *a, int64_t ld)
{
    const int64_t done = HAS_SIMD ? n & -LANES : 0;

    if (done)
        transpose_blocks(done, alpha, conjugated, a, ld);
    for (int64_t top = done; top < n; top += EDGE)
        for (int64_t j = 0; j < ab_min(top + EDGE, n); j++)
            for (int64_t i = ab_max(top, j); i < ab_min(top + EDGE, n); i++) {
                const scalar below = conjugate_if(conjugated, a[i + j * ld]),
                             above = conjugate_if(conjugated, a[j + i * ld]);
                a[i + j * ld] = alpha == 1 ? above : scale(alpha, above);
                a[j + i * ld] = alpha == 1 ? below : scale(alpha, below);
            }
}

static void transpose_square(const ab_call *call)
{
    transpose_scaled(call->c.rows, 1, call->a.conjugated, first_of(&call->c),
                     ab_max(call->c.row_step, call->c.col_step));
}

static void dgmm(const ab_call *call)
{
    const bool across = ab_runs_across(&call->c);
    const ab_call t = across ? ab_transposed_call(call) : *call;

    for (int64_t j = 0; j < t.c.cols; j++)
        for (int64_t i = 0; i < t.c.rows; i++)
            *(scalar *)ab_address(&t.c, i, j) =
                scale(element(&call->b, across ? j : i, 0), element(&t.a, i, j));
}
