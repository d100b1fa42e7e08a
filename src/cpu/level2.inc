/* A matrix and vectors. OpenBLAS cannot take a conjugated or broadcast vector, or a complex
 * symmetric matrix, so plain loops serve those. */

/* A matrix as CBLAS takes it. Its conjugate is the conjugate transpose of the other layout, and for
 * a Hermitian matrix simply the other layout. */
typedef struct {
    enum CBLAS_ORDER order;
    enum CBLAS_TRANSPOSE operation;
    enum CBLAS_UPLO part;
    enum CBLAS_DIAG diagonal;
    blasint rows, cols, below, above, band, ld;
    scalar *data;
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

    if (a.banded) {
        m.below = (blasint)a.below, m.above = (blasint)a.above, m.band = m.below + m.above;
        m.ld = (blasint)(across ? a.row_step : a.col_step) + 1;
        m.data -= across ? a.below : a.above;
    }
    return m;
}

static inline bool is_plain_vector(const ab_operand *x)
{
    return suits_openblas(x) && !x->conjugated;
}

static inline scalar *entry_at(const ab_operand *x, int64_t i)
{
    return first_of(x) + i * x->row_step;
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

/* In place, in the order that reads each element of x before it is overwritten, or after. */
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

/* trmv or trsv. */
static void triangle_times_vector(const ab_call *call)
{
    const ab_operand *a = &call->a, *x = &call->c;
    const cblas_matrix m = as_cblas(a);
    const bool solves = call->operation == AB_TRSV;

    if (call->b.conjugated || !ab_same_place(&call->b, x))
        map(&(ab_call){.operation = AB_COPY, .a = call->b, .c = *x});
#define HEAD m.order, m.part, m.operation, m.diagonal, m.rows
    if (!suits_openblas(x))
        triangle_by_loop(call);
    else if (a->banded && solves)
        OPENBLAS(cblas_stbsv, cblas_dtbsv, cblas_ctbsv, cblas_ztbsv, HEAD, m.band, m.data, m.ld,
                 VECTOR(x));
    else if (a->banded)
        OPENBLAS(cblas_stbmv, cblas_dtbmv, cblas_ctbmv, cblas_ztbmv, HEAD, m.band, m.data, m.ld,
                 VECTOR(x));
    else if (ab_is_packed(a) && solves)
        OPENBLAS(cblas_stpsv, cblas_dtpsv, cblas_ctpsv, cblas_ztpsv, HEAD, m.data, VECTOR(x));
    else if (ab_is_packed(a))
        OPENBLAS(cblas_stpmv, cblas_dtpmv, cblas_ctpmv, cblas_ztpmv, HEAD, m.data, VECTOR(x));
    else if (solves)
        OPENBLAS(cblas_strsv, cblas_dtrsv, cblas_ctrsv, cblas_ztrsv, HEAD, m.data, m.ld, VECTOR(x));
    else
        OPENBLAS(cblas_strmv, cblas_dtrmv, cblas_ctrmv, cblas_ztrmv, HEAD, m.data, m.ld, VECTOR(x));
#undef HEAD
}

/* Whether OpenBLAS's scaling by 0 clears a NaN depends on its version, so for beta = 0 this clears
 * y itself. Returns the beta to give OpenBLAS. */
static inline scalar clear_for(anyblas_scalar beta, scalar *y, int64_t n, int64_t step)
{
    if (beta != 0)
        return (scalar)beta;
    if (step == 1)
        memset(y, 0, (size_t)n * sizeof *y);
    else
        for (int64_t i = 0; i < n; i++)
            y[i * step] = 0;
    return 1;
}

static void gemv(const ab_call *call)
{
    const ab_operand *a = &call->a, *x = &call->b, *y = &call->c;

    if ((!a->below || !a->above) && !ab_is_mirrored(a) && a->rows == a->cols && call->alpha == 1 &&
        call->beta == 0) {
        triangle_times_vector(call);
        return;
    }
    const scalar beta = clear_for(call->beta, first_of(y), y->rows, y->row_step);
    const cblas_matrix m = as_cblas(a);
#define TAIL VECTOR(x), FACTOR(beta), VECTOR(y)
    if (!is_plain_vector(x) || !suits_openblas(y) || (COMPLEX && a->symmetric))
        gemv_by_loop(call);
    else if (ab_is_general(a))
        OPENBLAS(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv, m.order, m.operation, m.rows,
                 m.cols, FACTOR(call->alpha), m.data, m.ld, TAIL);
    else if (!ab_is_mirrored(a))
        OPENBLAS(cblas_sgbmv, cblas_dgbmv, cblas_cgbmv, cblas_zgbmv, m.order, m.operation, m.rows,
                 m.cols, m.below, m.above, FACTOR(call->alpha), m.data, m.ld, TAIL);
    else if (a->banded)
        OPENBLAS(cblas_ssbmv, cblas_dsbmv, cblas_chbmv, cblas_zhbmv, m.order, m.part, m.rows,
                 m.band, FACTOR(call->alpha), m.data, m.ld, TAIL);
    else if (ab_is_packed(a))
        OPENBLAS(cblas_sspmv, cblas_dspmv, cblas_chpmv, cblas_zhpmv, m.order, m.part, m.rows,
                 FACTOR(call->alpha), m.data, TAIL);
    else
        OPENBLAS(cblas_ssymv, cblas_dsymv, cblas_chemv, cblas_zhemv, m.order, m.part, m.rows,
                 FACTOR(call->alpha), m.data, m.ld, TAIL);
#undef TAIL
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

/* ger, syr, syr2 and their kin. */
static void update(const ab_call *call)
{
    const ab_operand *x = &call->a, *a = &call->c, column = ab_transposed(&call->b), *y = &column;
    const cblas_matrix m = as_cblas(a);
    const bool packed = ab_is_packed(a), two = call->operation == AB_RANK2;

    if (!is_plain_vector(x) || !suits_openblas(y) || (COMPLEX && a->symmetric) ||
        (a->hermitian && !y->conjugated))
        update_by_loop(call);
    else if (ab_is_general(a))
        ger_for(y->conjugated)(m.order, m.rows, m.cols, FACTOR(call->alpha), VECTOR(x), VECTOR(y),
                               m.data, m.ld);
    else if (two && packed)
        OPENBLAS(cblas_sspr2, cblas_dspr2, cblas_chpr2, cblas_zhpr2, m.order, m.part, m.rows,
                 FACTOR(call->alpha), VECTOR(x), VECTOR(y), m.data);
    else if (two)
        OPENBLAS(cblas_ssyr2, cblas_dsyr2, cblas_cher2, cblas_zher2, m.order, m.part, m.rows,
                 FACTOR(call->alpha), VECTOR(x), VECTOR(y), m.data, m.ld);
    else if (packed)
        OPENBLAS(cblas_sspr, cblas_dspr, cblas_chpr, cblas_zhpr, m.order, m.part, m.rows,
                 (real)call->alpha, VECTOR(x), m.data);
    else
        OPENBLAS(cblas_ssyr, cblas_dsyr, cblas_cher, cblas_zher, m.order, m.part, m.rows,
                 (real)call->alpha, VECTOR(x), m.data, m.ld);
}
