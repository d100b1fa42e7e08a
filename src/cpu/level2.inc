/* A matrix and vectors. A vector that OpenBLAS cannot take is copied first. CBLAS has no routines
 * for a complex symmetric matrix, so those go column by column. Plain loops remain for vectors
 * that are too long for OpenBLAS or to copy, and for leading dimensions beyond its int. */

/* A matrix as CBLAS takes it. Its conjugate is the conjugate transpose of the other layout, and for
 * a Hermitian matrix simply the other layout. */
typedef struct {
    enum CBLAS_ORDER order;
    enum CBLAS_TRANSPOSE operation;
    enum CBLAS_UPLO part;
    enum CBLAS_DIAG diagonal;
    blasint rows, cols, below, above, band, ld;
    scalar *data;
    bool banded, packed, mirrored;
} cblas_matrix;

static inline cblas_matrix as_cblas(const ab_operand *matrix)
{
    const ab_operand a = matrix->conjugated ? ab_transposed(matrix) : *matrix;
    const bool across = ab_is_packed(&a) ? a.row_bend
                        : a.banded       ? a.row_step != 1
                                         : how_stored(&a).transposed;
    cblas_matrix m = {across ? CblasRowMajor : CblasColMajor,
                      a.conjugated ? CblasConjTrans : CblasNoTrans,
                      a.above ? CblasUpper : CblasLower,
                      a.unit ? CblasUnit : CblasNonUnit,
                      (blasint)a.rows,
                      (blasint)a.cols,
                      .ld = (blasint)how_stored(&a).ld,
                      .data = first_of(&a)};

    m.banded = a.banded, m.packed = ab_is_packed(&a), m.mirrored = ab_is_mirrored(&a);
    if (a.banded) {
        m.below = (blasint)a.below, m.above = (blasint)a.above, m.band = m.below + m.above;
        m.ld = (blasint)(across ? a.row_step : a.col_step) + 1;
        m.data -= across ? a.below : a.above;
    }
    return m;
}

/* Whether an int holds its leading dimension, which is more than a band's widths. */
static inline bool has_short_ld(const ab_operand *a)
{
    return ab_max(a->row_step, a->col_step) + a->banded <= INT_MAX;
}

/* Some of OpenBLAS's kernels load, and then ignore, the element that would follow the last of a
 * vector, or a few more if it has no gaps. That does harm only if it is on another page. */
static inline bool ends_at_page(const scalar *first, int64_t n, int64_t step)
{
    enum { PAGE = 4096, OVERREAD = 64 }; /* in bytes; larger pages are multiples of this one */
    const uintptr_t last = (uintptr_t)(first + (n - 1) * step);
    const uintptr_t next = last + (uintptr_t)step * sizeof(scalar);

    return ((last ^ next) | (last ^ (next + OVERREAD))) >= PAGE;
}

/* Sets *copy to a vector with x's values and this step, and with the flag `conjugated`. Spare
 * elements follow it, since OpenBLAS may read past its end. */
static anyblas_status copy_vector(const ab_operand *x, int64_t step, bool conjugated,
                                  ab_operand *copy, ab_host_scratch *scratch)
{
    enum { SPARE = 16 };
    strided from = strided_of(x);

    *copy = ab_general(x, 0, x->rows, 1, step, x->rows);
    AB_TRY(ab_give_scratch(copy, x->rows * step + SPARE, scratch));
    from.conjugated ^= conjugated, copy->conjugated = conjugated;
    combine(COPY, &(combination){x->rows, 1, .a = from, .c = strided_of(copy)});
    return ANYBLAS_OK;
}

/* y += alpha x, where neither has gaps. OpenBLAS's axpy would skip a NaN in x if alpha is 0. */
static inline void add_multiple(int64_t n, scalar alpha, const scalar *x, bool conjugated,
                                scalar *y)
{
    const strided from = {(scalar *)x, 1, 0, conjugated}, to = {y, 1, 0, false};

    if (conjugated || alpha == 0)
        combine(SUM, &(combination){n, 1, alpha, 1, 0, 0, from, to, to});
    else
        OPENBLAS(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy, (blasint)n, FACTOR(alpha), x,
                 1, y, 1);
}

/* y += alpha a x, for a symmetric a and vectors without gaps. */
static void symv_by_columns(scalar alpha, const ab_operand *matrix, const scalar *x, scalar *y)
{
    const ab_operand a = ab_runs_across(matrix) ? ab_transposed(matrix) : *matrix;

    for (int64_t j = 0; j < a.cols; j++) {
        const ab_range rows = ab_stored_rows(&a, j);
        const int64_t n = rows.end - rows.first, others = rows.first + !a.above;
        scalar *column = (scalar *)a.host + ab_position(&a, rows.first, j);
        y[j] +=
            scale(alpha, dot_by_openblas(a.conjugated, (blasint)n, column, 1, x + rows.first, 1));
        add_multiple(n - 1, scale(alpha, x[j]), column + !a.above, a.conjugated, y + others);
    }
}

static void gemv_by_loop(const ab_call *call)
{
    const ab_operand *a = &call->a;
    const int64_t below = ab_is_mirrored(a) ? a->below + a->above : a->below;
    const int64_t above = ab_is_mirrored(a) ? below : a->above;

    for (int64_t i = 0; i < a->rows; i++) {
        scalar sum = 0, *y = entry_at(&call->c, i);
        for (int64_t j = ab_max(0, i - below); j < ab_min(a->cols, i + above + 1); j++)
            sum += scale(element(a, i, j), entry(&call->b, j));
        *y = scale((scalar)call->alpha, sum) + scale((scalar)call->beta, *y);
    }
}

/* In place. Rows go in the order in which trmv reads only old elements of x, and trsv only new. */
static void triangle_by_loop(const ab_call *call)
{
    const ab_operand *a = &call->a, *x = &call->c;
    const bool solves = call->operation == AB_TRSV;

    for (int64_t step = 0; step < a->rows; step++) {
        const int64_t i = !a->above == solves ? step : a->rows - 1 - step;
        scalar sum = 0, *own = entry_at(x, i);
        for (int64_t j = ab_max(0, i - a->below); j < ab_min(a->cols, i + a->above + 1); j++)
            sum += j == i ? 0 : scale(element(a, i, j), entry(x, j));
        *own = solves ? (*own - sum) / element(a, i, i) : scale(element(a, i, i), *own) + sum;
    }
}

INLINE void trxv_by_openblas(bool solves, cblas_matrix m, scalar *x, blasint inc)
{
#define HEAD m.order, m.part, m.operation, m.diagonal, m.rows
    if (m.banded && solves)
        OPENBLAS(cblas_stbsv, cblas_dtbsv, cblas_ctbsv, cblas_ztbsv, HEAD, m.band, m.data, m.ld, x,
                 inc);
    else if (m.banded)
        OPENBLAS(cblas_stbmv, cblas_dtbmv, cblas_ctbmv, cblas_ztbmv, HEAD, m.band, m.data, m.ld, x,
                 inc);
    else if (m.packed && solves)
        OPENBLAS(cblas_stpsv, cblas_dtpsv, cblas_ctpsv, cblas_ztpsv, HEAD, m.data, x, inc);
    else if (m.packed)
        OPENBLAS(cblas_stpmv, cblas_dtpmv, cblas_ctpmv, cblas_ztpmv, HEAD, m.data, x, inc);
    else if (solves)
        OPENBLAS(cblas_strsv, cblas_dtrsv, cblas_ctrsv, cblas_ztrsv, HEAD, m.data, m.ld, x, inc);
    else
        OPENBLAS(cblas_strmv, cblas_dtrmv, cblas_ctrmv, cblas_ztrmv, HEAD, m.data, m.ld, x, inc);
#undef HEAD
}

/* trmv or trsv. */
static void triangle_times_vector(const ab_call *call)
{
    const ab_operand *a = &call->a, *x = &call->c;

    if (call->b.conjugated || !ab_same_place(&call->b, x))
        combine(COPY, &(combination){x->rows, 1, .a = strided_of(&call->b), .c = strided_of(x)});
    if (suits_openblas(x) && has_short_ld(a))
        trxv_by_openblas(call->operation == AB_TRSV, as_cblas(a), VECTOR(x));
    else
        triangle_by_loop(call);
}

/* Whether OpenBLAS's scaling by 0 clears a NaN depends on its version, so for beta = 0 this clears
 * y itself. Returns the beta to give OpenBLAS. */
static inline scalar clear_for(anyblas_scalar beta, scalar *y, int64_t n, int64_t step)
{
    if (beta != 0)
        return (scalar)beta;
    clear(y, n, step);
    return 1;
}

INLINE void gemv_by_openblas(cblas_matrix m, scalar alpha, const scalar *x, blasint incx,
                             scalar beta, scalar *y, blasint incy)
{
#define TAIL x, incx, FACTOR(beta), y, incy
    if (!m.mirrored && !m.banded)
        OPENBLAS(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv, m.order, m.operation, m.rows,
                 m.cols, FACTOR(alpha), m.data, m.ld, TAIL);
    else if (!m.mirrored)
        OPENBLAS(cblas_sgbmv, cblas_dgbmv, cblas_cgbmv, cblas_zgbmv, m.order, m.operation, m.rows,
                 m.cols, m.below, m.above, FACTOR(alpha), m.data, m.ld, TAIL);
    else if (m.banded)
        OPENBLAS(cblas_ssbmv, cblas_dsbmv, cblas_chbmv, cblas_zhbmv, m.order, m.part, m.rows,
                 m.band, FACTOR(alpha), m.data, m.ld, TAIL);
    else if (m.packed)
        OPENBLAS(cblas_sspmv, cblas_dspmv, cblas_chpmv, cblas_zhpmv, m.order, m.part, m.rows,
                 FACTOR(alpha), m.data, TAIL);
    else
        OPENBLAS(cblas_ssymv, cblas_dsymv, cblas_chemv, cblas_zhemv, m.order, m.part, m.rows,
                 FACTOR(alpha), m.data, m.ld, TAIL);
#undef TAIL
}

/* OpenBLAS's ssymv for older CPUs reads up to three elements past the matrix, which may reach a
 * page that is not mapped. */
static inline bool symv_would_crash(const ab_operand *a)
{
    static const char unaffected[] =
        "Nehalem Sandybridge Haswell Zen SkylakeX Cooperlake SapphireRapids";

    return PICK(true, false, false, false) &&
           ends_at_page(first_of(a), 1 + (a->rows - 1) * (a->row_step + a->col_step), 1) &&
           !strcasestr(unaffected, ab_openblas.openblas_get_corename());
}

/* y += alpha a x, for a real symmetric a of order 4 or more and vectors without gaps. OpenBLAS gets
 * only the leading block, and the last row, which is also the last column, is applied here. */
static void symv_short_of_last_row(const ab_operand *a, scalar alpha, const scalar *x, scalar *y)
{
    const cblas_matrix m = as_cblas(a);
    const blasint n = m.rows - 1;
    const bool in_column = (m.part == CblasUpper) == (m.order == CblasColMajor);
    const strided row = {m.data + (int64_t)n * (in_column ? m.ld : 1), in_column ? 1 : m.ld, 0,
                         false};
    const strided to = {y, 1, 0, false};

    OPENBLAS(cblas_ssymv, cblas_dsymv, cblas_chemv, cblas_zhemv, m.order, m.part, n, FACTOR(alpha),
             m.data, m.ld, x, 1, FACTOR(1), y, 1);
    combine(SUM, &(combination){n, 1, alpha * x[n], 1, 0, 0, row, to, to});
    y[n] += alpha * dot_by_openblas(false, m.rows, row.data, (blasint)row.row_step, x, 1);
}

static anyblas_status gemv_with_scratch(const ab_call *call, ab_host_scratch scratch[2])
{
    const ab_operand *a = &call->a, *x = &call->b, *y = &call->c;
    const bool is_symv = ab_is_mirrored(a) && !a->banded && !ab_is_packed(a);
    const bool would_crash = is_symv && symv_would_crash(a);
    const bool by_columns = (COMPLEX && a->symmetric) || (would_crash && a->rows < 4);
    const bool no_gaps = by_columns || would_crash;
    ab_operand copies[2];

    const bool unfit = x->conjugated || !suits_openblas(x) || (no_gaps && x->row_step != 1);
    if (unfit || (COMPLEX && ends_at_page(first_of(x), x->rows, x->row_step))) {
        /* OpenBLAS rounds differently if x has gaps, and x's address must not change the bits. */
        const int64_t step = unfit || x->row_step == 1 ? 1 : 2;
        AB_TRY(copy_vector(x, step, false, &copies[0], &scratch[0]));
        x = &copies[0];
    }
    if (!suits_openblas(y) || (no_gaps && y->row_step != 1) ||
        (is_symv && y->row_step == 1 && ends_at_page(first_of(y), y->rows, 1))) {
        AB_TRY(copy_vector(y, 1, false, &copies[1], &scratch[1]));
        y = &copies[1];
    }
    const scalar alpha = (scalar)call->alpha;
    const scalar beta = clear_for(call->beta, first_of(y), y->rows, y->row_step);
    if (no_gaps && beta != 1)
        combine(MULTIPLE, &(combination){y->rows, 1, beta, .a = strided_of(y), .c = strided_of(y)});
    if (by_columns)
        symv_by_columns(alpha, a, first_of(x), first_of(y));
    else if (would_crash)
        symv_short_of_last_row(a, alpha, first_of(x), first_of(y));
    else
        gemv_by_openblas(as_cblas(a), alpha, VECTOR(x), beta, VECTOR(y));
    if (y != &call->c)
        combine(COPY, &(combination){y->rows, 1, .a = strided_of(y), .c = strided_of(&call->c)});
    return ANYBLAS_OK;
}

/* Whether the vectors of a level 2 call are short enough for OpenBLAS. */
static inline bool has_short_vectors(const ab_call *call)
{
    return ab_max(call->c.rows, ab_max(call->c.cols, call->a.cols)) <= INT_MAX / 2;
}

static void gemv(const ab_call *call)
{
    const ab_operand *a = &call->a, *y = &call->c;

    if ((!a->below || !a->above) && !ab_is_mirrored(a) && a->rows == a->cols && call->alpha == 1 &&
        call->beta == 0) {
        triangle_times_vector(call);
    } else if (!has_short_vectors(call) || !has_short_ld(a) ||
               with_scratch(gemv_with_scratch, call)) {
        clear_for(call->beta, first_of(y), y->rows, y->row_step);
        gemv_by_loop(call);
    }
}

/* c += alpha x y^T within its triangle, for a complex symmetric c and vectors without gaps. */
static void syr_by_columns(scalar alpha, const scalar *x, const scalar *y, const ab_operand *matrix)
{
    const ab_operand c = ab_runs_across(matrix) ? ab_transposed(matrix) : *matrix;

    for (int64_t j = 0; j < c.cols; j++) {
        const ab_range rows = ab_stored_rows(&c, j);
        add_multiple(rows.end - rows.first, scale(alpha, y[j]), x + rows.first, false,
                     (scalar *)c.host + ab_position(&c, rows.first, j));
    }
}

static void update_by_loop(const ab_call *call)
{
    const ab_call t = ab_runs_across(&call->c) ? ab_transposed_call(call) : *call;
    const scalar alpha = (scalar)t.alpha;

    for (int64_t j = 0; j < t.c.cols; j++)
        for (ab_range rows = ab_stored_rows(&t.c, j); rows.first < rows.end; rows.first++) {
            const int64_t i = rows.first;
            scalar *own = (scalar *)ab_address(&t.c, i, j);
            *own += scale(scale(alpha, element(&t.b, 0, j)), element(&t.a, i, 0));
            if (t.operation == AB_RANK2)
                *own += conjugate_if(t.c.hermitian,
                                     scale(scale(alpha, element(&t.a, j, 0)), element(&t.b, 0, i)));
            if (t.c.hermitian && i == j)
                *own = re(*own);
        }
}

typedef __typeof__(PICK(cblas_sger, cblas_dger, cblas_cgeru, cblas_zgeru)) ger_routine;

static inline ger_routine *ger_for(bool conjugated)
{
    if (conjugated)
        return ab_openblas.PICK(cblas_sger, cblas_dger, cblas_cgerc, cblas_zgerc);
    return ab_openblas.PICK(cblas_sger, cblas_dger, cblas_cgeru, cblas_zgeru);
}

/* ger, syr, syr2 and their packed and Hermitian forms. OpenBLAS conjugates y for a Hermitian
 * matrix, may do so for a general one, and never conjugates x. */
static anyblas_status update_with_scratch(const ab_call *call, ab_host_scratch scratch[2])
{
    const ab_operand *x = &call->a, *a = &call->c, column = ab_transposed(&call->b), *y = &column;
    const cblas_matrix m = as_cblas(a);
    const bool two = call->operation == AB_RANK2;
    const bool by_columns = COMPLEX && a->symmetric;
    const bool conjugates_y = ab_is_general(a) ? y->conjugated : COMPLEX && a->hermitian;
    ab_operand copies[2];

    if (x->conjugated || !suits_openblas(x) || (by_columns && x->row_step != 1)) {
        AB_TRY(copy_vector(x, 1, false, &copies[0], &scratch[0]));
        x = &copies[0];
    }
    if (!two && !ab_is_general(a)) {
        y = x;
    } else if ((COMPLEX && y->conjugated != conjugates_y) || !suits_openblas(y) ||
               (by_columns && y->row_step != 1)) {
        AB_TRY(copy_vector(y, 1, conjugates_y, &copies[1], &scratch[1]));
        y = &copies[1];
    }
    if (by_columns && two)
        syr_by_columns((scalar)call->alpha, first_of(y), first_of(x), a);
    if (by_columns)
        syr_by_columns((scalar)call->alpha, first_of(x), first_of(y), a);
    else if (ab_is_general(a))
        ger_for(y->conjugated)(m.order, m.rows, m.cols, FACTOR(call->alpha), VECTOR(x), VECTOR(y),
                               m.data, m.ld);
    else if (two && m.packed)
        OPENBLAS(cblas_sspr2, cblas_dspr2, cblas_chpr2, cblas_zhpr2, m.order, m.part, m.rows,
                 FACTOR(call->alpha), VECTOR(x), VECTOR(y), m.data);
    else if (two)
        OPENBLAS(cblas_ssyr2, cblas_dsyr2, cblas_cher2, cblas_zher2, m.order, m.part, m.rows,
                 FACTOR(call->alpha), VECTOR(x), VECTOR(y), m.data, m.ld);
    else if (m.packed)
        OPENBLAS(cblas_sspr, cblas_dspr, cblas_chpr, cblas_zhpr, m.order, m.part, m.rows,
                 (real)call->alpha, VECTOR(x), m.data);
    else
        OPENBLAS(cblas_ssyr, cblas_dsyr, cblas_cher, cblas_zher, m.order, m.part, m.rows,
                 (real)call->alpha, VECTOR(x), m.data, m.ld);
    return ANYBLAS_OK;
}

static void update(const ab_call *call)
{
    if (!has_short_vectors(call) || !has_short_ld(&call->c) ||
        with_scratch(update_with_scratch, call))
        update_by_loop(call);
}
