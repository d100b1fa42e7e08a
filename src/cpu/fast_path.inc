/* The fast paths of call/fast_path.h. Arguments are valid by now, so the conditions here only say
 * whether a call suits OpenBLAS, or a loop, as it stands. */

/* The product of a length and an increment within these limits fits OpenBLAS's int. */
enum { MAX_LENGTH = 1 << 14, MAX_INCREMENT = 1 << 15 };

/* Level 1 allows a negative length. */
static inline bool is_short(int64_t n, int64_t inc)
{
    return n >= 0 && n <= MAX_LENGTH && inc > 0 && inc <= MAX_INCREMENT;
}

/* The same where the vector may run backwards. */
static inline bool is_short_either_way(int64_t n, int64_t inc)
{
    return is_short(n, 1) && inc && inc >= -MAX_INCREMENT && inc <= MAX_INCREMENT;
}

/* Element 0 of such a vector. */
static inline scalar *start_of(const void *x, int64_t n, int64_t inc)
{
    return (scalar *)x - (inc < 0 && n ? (n - 1) * inc : 0);
}

/* CblasConjNoTrans is OpenBLAS's extension, and is left to the general path. `ld` may be several
 * leading dimensions, combined with |. */
static inline bool is_ordinary(int trans, int64_t ld)
{
    return trans != CblasConjNoTrans && ld <= INT_MAX;
}

static inline bool is_small(int64_t m, int64_t n, int64_t k, bool halved)
{
    return ab_max(ab_max(m, n), k) <= MAX_LENGTH &&
           ab_is_too_small(ab_product_work((double)(m * n * k), 1, 1, COMPLEX, halved));
}

static bool fast_scal(int64_t n, anyblas_scalar alpha, void *x, int64_t incx)
{
    if (!is_short(n, incx))
        return false;
    if (n && !scal_by_openblas((blasint)n, (scalar)alpha, x, (blasint)incx))
        scale_vector(n, (scalar)alpha, x, incx);
    return true;
}

static bool fast_copy(int64_t n, const void *x, int64_t incx, void *y, int64_t incy)
{
    if (!is_short_either_way(n, incx) || !is_short_either_way(n, incy) || x == y)
        return false;
    if (n && incx == 1 && incy == 1 && (uintptr_t)y - (uintptr_t)x >= (size_t)n * sizeof(scalar))
        memmove(y, x, (size_t)n * sizeof(scalar));
    else
        loop_over_parts(
            COPY, of_vectors(n, 0, 0, start_of(x, n, incx), incx, start_of(y, n, incy), incy));
    return true;
}

static bool fast_swap(int64_t n, void *x, int64_t incx, void *y, int64_t incy)
{
    if (!is_short(n, incx) || !is_short(n, incy) || x == y)
        return false;
    OPENBLAS(cblas_sswap, cblas_dswap, cblas_cswap, cblas_zswap, (blasint)n, x, (blasint)incx, y,
             (blasint)incy);
    return true;
}

static bool fast_axpy(int64_t n, anyblas_scalar alpha, const void *x, int64_t incx, void *y,
                      int64_t incy)
{
    if (!is_short(n, incx) || !is_short(n, incy) || x == y)
        return false;
    if ((scalar)alpha != 0)
        OPENBLAS(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy, (blasint)n, FACTOR(alpha), x,
                 (blasint)incx, y, (blasint)incy);
    return true;
}

static bool fast_axpby(int64_t n, anyblas_scalar alpha, const void *x, int64_t incx,
                       anyblas_scalar beta, void *y, int64_t incy)
{
    if (beta == 1)
        return fast_axpy(n, alpha, x, incx, y, incy);
    if (!is_short_either_way(n, incx) || !is_short_either_way(n, incy) || (scalar)alpha == 0)
        return false;
    const combination t = of_vectors(n, (scalar)alpha, (scalar)beta, start_of(x, n, incx), incx,
                                     start_of(y, n, incy), incy);
    combine(beta == 0 ? MULTIPLE : SUM, &t);
    return true;
}

static bool fast_rot(int64_t n, void *x, int64_t incx, void *y, int64_t incy, double c, double s)
{
    if (!is_short_either_way(n, incx) || !is_short_either_way(n, incy) || isnan(c) || isnan(s))
        return false;
    if (rot_by_openblas((blasint)n, x, (blasint)incx, y, (blasint)incy, (real)c, (real)s))
        return true;
    combination t =
        of_vectors(n, (real)-s, (real)c, start_of(x, n, incx), incx, start_of(y, n, incy), incy);
    t.gamma = (real)c, t.delta = (real)s;
    combine(ROTATION, &t);
    return true;
}

static bool fast_measure(ab_operation operation, int64_t n, const void *x, int64_t incx,
                         double *result)
{
    if (!is_short(n, incx))
        return false;
    if (operation == AB_ASUM)
        *result = asum_by_openblas((blasint)n, x, (blasint)incx);
    else if (operation == AB_NRM2)
        *result = OPENBLAS(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2, (blasint)n, x,
                           (blasint)incx);
    else
        *result = (double)(1 + iamax_by_openblas((blasint)n, x, (blasint)incx));
    return true;
}

static bool fast_dot(ab_dot_kind kind, int64_t n, const void *x, int64_t incx, const void *y,
                     int64_t incy, anyblas_scalar *result)
{
    if (!is_short(n, incx) || !is_short(n, incy))
        return false;
    if (PICK(true, false, false, false) && kind == AB_DSDOT)
        *result = dot_by_loop(n, (strided){(scalar *)x, incx, 0, false},
                              (strided){(scalar *)y, incy, 0, false});
    else
        *result = dot_by_openblas(kind == AB_DOTC, (blasint)n, x, (blasint)incx, y, (blasint)incy);
    return true;
}

static inline cblas_matrix layout_as_cblas(const ab_layout *l, int trans, const void *a)
{
    cblas_matrix m = {.operation = (enum CBLAS_TRANSPOSE)trans, .data = (scalar *)a};

    m.order = l->flags & AB_ROW_MAJOR ? CblasRowMajor : CblasColMajor;
    m.part = l->flags & AB_UPPER ? CblasUpper : CblasLower;
    m.diagonal = l->flags & AB_UNIT ? CblasUnit : CblasNonUnit;
    m.rows = (blasint)l->rows, m.cols = (blasint)l->cols, m.ld = (blasint)l->ld;
    m.below = (blasint)l->below, m.above = (blasint)l->above, m.band = m.below + m.above;
    m.banded = l->flags & AB_BANDED, m.packed = l->flags & AB_PACKED;
    return m;
}

/* `banded` is a constant, so that gemv does not pay for the tests of a band. */
INLINE bool gemv_or_gbmv(bool banded, int trans, const ab_layout *l, anyblas_scalar alpha,
                         const void *a, const void *x, int64_t incx, anyblas_scalar beta, void *y,
                         int64_t incy)
{
    const bool plain = trans == CblasNoTrans, row_major = l->flags & AB_ROW_MAJOR;
    const int64_t m = l->rows, n = l->cols;

    if (!is_ordinary(trans, l->ld) || !is_short(m, incx) || !is_short(n, incy) ||
        (scalar)alpha == 0 || (banded && (row_major || l->below >= m || l->above >= n)))
        return false;
    if (!m || !n)
        return true;
    if (COMPLEX && !banded && plain != row_major && ends_at_page(x, plain ? n : m, incx))
        return false;
    const scalar factor = clear_for((scalar)beta, y, plain ? m : n, incy);
    const bool borrowed = ab_acquire_permit();
    cblas_matrix matrix = layout_as_cblas(l, trans, a);
    matrix.banded = banded;
    gemv_by_openblas(matrix, (scalar)alpha, x, (blasint)incx, factor, y, (blasint)incy);
    ab_release_permit(borrowed);
    return true;
}

static bool fast_gemv(int trans, const ab_layout *l, anyblas_scalar alpha, const void *a,
                      const void *x, int64_t incx, anyblas_scalar beta, void *y, int64_t incy)
{
    return l->flags & AB_BANDED ? gemv_or_gbmv(true, trans, l, alpha, a, x, incx, beta, y, incy)
                                : gemv_or_gbmv(false, trans, l, alpha, a, x, incx, beta, y, incy);
}

static bool fast_trxv(bool solves, int trans, const ab_layout *l, const void *a, void *x,
                      int64_t incx)
{
    if (!is_ordinary(trans, l->ld) || l->flags & AB_ROW_MAJOR || !is_short(l->rows, incx) ||
        l->below + l->above > MAX_LENGTH)
        return false;
    const bool borrowed = ab_acquire_permit();
    trxv_by_openblas(solves, layout_as_cblas(l, trans, a), x, (blasint)incx);
    ab_release_permit(borrowed);
    return true;
}

static bool fast_ger(bool conjugated, int64_t m, int64_t n, anyblas_scalar alpha, const void *x,
                     int64_t incx, const void *y, int64_t incy, void *a, int64_t lda)
{
    if (!is_short(m, incx) || !is_short(n, incy) || lda > INT_MAX)
        return false;
    if (alpha == 0)
        return true;
    const bool borrowed = ab_acquire_permit();
    ger_for(conjugated)(CblasColMajor, (blasint)m, (blasint)n, FACTOR(alpha), x, (blasint)incx, y,
                        (blasint)incy, a, (blasint)lda);
    ab_release_permit(borrowed);
    return true;
}

static bool fast_gemm(int transa, int transb, int64_t m, int64_t n, int64_t k, anyblas_scalar alpha,
                      const void *a, int64_t lda, const void *b, int64_t ldb, anyblas_scalar beta,
                      void *c, int64_t ldc)
{
    if (!is_ordinary(transa, lda | ldb | ldc) || transb == CblasConjNoTrans ||
        !is_small(m, n, k, false))
        return false;
    if (!k || (scalar)alpha == 0)
        return (scalar)beta == 1;
    const bool borrowed = ab_acquire_permit();
    OPENBLAS(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm, CblasColMajor,
             (enum CBLAS_TRANSPOSE)transa, (enum CBLAS_TRANSPOSE)transb, (blasint)m, (blasint)n,
             (blasint)k, FACTOR(alpha), a, (blasint)lda, b, (blasint)ldb, FACTOR(beta), c,
             (blasint)ldc);
    ab_release_permit(borrowed);
    return true;
}

static bool fast_trxm(bool solves, bool row_major, int side, int uplo, int trans, int diag,
                      int64_t m, int64_t n, anyblas_scalar alpha, const void *a, int64_t lda,
                      void *b, int64_t ldb)
{
    if (!is_ordinary(trans, lda | ldb) || !is_small(m, n, side == CblasLeft ? m : n, true) ||
        (scalar)alpha == 0)
        return false;
    const bool borrowed = ab_acquire_permit();
    trxm_for(solves)(row_major ? CblasRowMajor : CblasColMajor, (enum CBLAS_SIDE)side,
                     (enum CBLAS_UPLO)uplo, (enum CBLAS_TRANSPOSE)trans, (enum CBLAS_DIAG)diag,
                     (blasint)m, (blasint)n, FACTOR(alpha), a, (blasint)lda, b, (blasint)ldb);
    ab_release_permit(borrowed);
    return true;
}

/* Through a copy, for a small matrix whose shape or leading dimension changes in place. */
__attribute__((noinline)) static bool rearrange_small(formula f, combination *t)
{
    ab_host_scratch scratch;
    const strided c = t->c, copy = {(scalar *)scratch.small, 1, t->rows, false};

    if ((size_t)(t->rows * t->cols) > sizeof scratch.small / sizeof(scalar))
        return false;
    t->c = copy;
    combine_matrices(f, t);
    t->a = copy, t->c = c;
    combine(COPY, t);
    return true;
}

static bool fast_matcopy(int trans, int64_t m, int64_t n, anyblas_scalar factor, const void *a,
                         int64_t lda, void *b, int64_t ldb)
{
    const bool transposed = trans == CblasTrans || trans == CblasConjTrans,
               conjugated = COMPLEX && (trans == CblasConjTrans || trans == CblasConjNoTrans);
    const scalar alpha = (scalar)factor;
    const formula f = alpha == 1 ? COPY : MULTIPLE;

    if (!m || !n || !is_short(m | n, 1) || (lda | ldb) > INT_MAX || alpha == 0)
        return false;
    if (a == b && transposed && m == n && lda == ldb) {
        transpose_scaled(n, alpha, conjugated, b, ldb);
        return true;
    }
    const strided to = {b, 1, ldb, false};
    combination t = {transposed ? n : m,
                     transposed ? m : n,
                     alpha,
                     0,
                     0,
                     0,
                     {(scalar *)a, transposed ? lda : 1, transposed ? 1 : lda, conjugated},
                     to,
                     to};
    if (a == b && (transposed || lda != ldb))
        return rearrange_small(f, &t);
    if (!transposed && lda == m && ldb == m)
        t.rows *= n, t.cols = 1;
    combine_matrices(f, &t);
    return true;
}

const ab_fast_paths PICK(ab_fast_paths_f32, ab_fast_paths_f64, ab_fast_paths_c32,
                         ab_fast_paths_c64) = {
    fast_scal, fast_copy, fast_swap, fast_axpy, fast_axpby, fast_rot,  fast_measure,
    fast_dot,  fast_gemv, fast_trxv, fast_ger,  fast_gemm,  fast_trxm, fast_matcopy};
