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

/* Where a or b is transposed, it goes by tiles that stay in the cache. */
static void general_geam(const ab_call *call)
{
    const formula f = ab_is_copy(call) ? COPY : call->b.type ? SUM : MULTIPLE;
    const int64_t rows = call->c.rows, cols = call->c.cols;
    const bool tiled = cols > 1 && (call->a.row_step > 1 || call->b.row_step > 1);
    const int64_t height = tiled ? TILE : rows, width = tiled ? TILE : cols;
    const strided a = strided_of(&call->a), b = strided_of(&call->b), c = strided_of(&call->c);
    combination t = {0, 0, (scalar)call->alpha, (scalar)call->beta, 0, 0, a, b, c};

    for (int64_t j = 0; j < cols; j += width)
        for (int64_t i = 0; i < rows; i += height) {
            t.rows = ab_min(height, rows - i), t.cols = ab_min(width, cols - j);
            t.a.data = element_at(a, i, j), t.c.data = element_at(c, i, j);
            t.b.data = f == SUM ? element_at(b, i, j) : NULL;
            combine(f, &t);
        }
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

/* A square in place, a pair of tiles at a time. */
static void transpose_square(const ab_call *call)
{
    const int64_t n = call->c.rows, ld = ab_max(call->c.row_step, call->c.col_step);
    const bool conjugated = call->a.conjugated;
    scalar *a = first_of(&call->c);

    for (int64_t left = 0; left < n; left += EDGE)
        for (int64_t top = left; top < n; top += EDGE)
            for (int64_t j = left; j < ab_min(left + EDGE, n); j++)
#pragma GCC unroll 2
                for (int64_t i = ab_max(top, j); i < ab_min(top + EDGE, n); i++) {
                    const scalar below = a[i + j * ld], above = a[j + i * ld];
                    a[i + j * ld] = conjugate_if(conjugated, above);
                    a[j + i * ld] = conjugate_if(conjugated, below);
                }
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
