/* What call/fast_path.h describes. */

/* Their product suits OpenBLAS. */
enum { SHORT = 1 << 14, NEAR = 1 << 15 };

static inline bool within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static inline bool is_short(int64_t n, int64_t inc)
{
    return within(n, 0, SHORT) && within(inc, 1, NEAR);
}

static inline bool is_ld(int64_t ld, int64_t rows)
{
    return within(ld, ab_max(rows, 1), INT_MAX);
}

static inline bool is_trans(int trans)
{
    return within(trans, CblasNoTrans, CblasConjTrans);
}

static inline bool is_triangle(int uplo, int trans, int diag)
{
    return within(uplo, CblasUpper, CblasLower) && is_trans(trans) &&
           within(diag, CblasNonUnit, CblasUnit);
}

static inline bool is_small(int64_t m, int64_t n, int64_t k, bool halved)
{
    return within(m, 0, SHORT) && within(n, 0, SHORT) && within(k, 0, SHORT) &&
           ab_is_too_small(ab_product_work((double)m, (double)n, (double)k, COMPLEX, halved));
}

static bool quick_map(ab_operation operation, int64_t n, anyblas_scalar alpha, const void *x,
                      int64_t incx, void *y, int64_t incy)
{
    if (!is_short(n, incx) || !is_short(n, incy))
        return false;
    if (operation == AB_SCALE) {
        const strided v = {y, incy, 0, false};
        if (n && !scal_by_openblas((blasint)n, (scalar)alpha, y, (blasint)incy))
            combine(MULTIPLE, &(combination){n, 1, (scalar)alpha, 0, 0, 0, v, v, v});
        return true;
    }
    if (operation == AB_AXPBY && alpha == 0)
        return true;
    if (x == y || !n)
        return !n;
    if (operation == AB_AXPBY)
        OPENBLAS(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy, (blasint)n, FACTOR(alpha), x,
                 (blasint)incx, y, (blasint)incy);
    else if (operation == AB_SWAP)
        OPENBLAS(cblas_sswap, cblas_dswap, cblas_cswap, cblas_zswap, (blasint)n, (void *)x,
                 (blasint)incx, y, (blasint)incy);
    else if (incx == 1 && incy == 1 && (uintptr_t)y - (uintptr_t)x >= (size_t)n * sizeof(scalar))
        memmove(y, x, (size_t)n * sizeof(scalar));
    else
#pragma GCC unroll 4
        for (int64_t i = 0; i < n; i++)
            ((scalar *)y)[i * incy] = ((const scalar *)x)[i * incx];
    return true;
}

static bool quick_rot(int64_t n, void *x, int64_t incx, void *y, int64_t incy, double c, double s)
{
    const strided u = {x, incx, 0, false}, v = {y, incy, 0, false};

    if (!is_short(n, incx) || !is_short(n, incy) || isnan(c) || isnan(s))
        return false;
    if (!rot_by_openblas((blasint)n, x, (blasint)incx, y, (blasint)incy, (real)c, (real)s))
        combine(ROTATION, &(combination){n, 1, (real)-s, (real)c, (real)c, (real)s, u, v, v});
    return true;
}

static bool quick_measure(ab_operation operation, int64_t n, const void *x, int64_t incx,
                          double *result)
{
    if (!n || !is_short(n, incx))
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

static bool quick_dot(bool conjugated, int64_t n, const void *x, int64_t incx, const void *y,
                      int64_t incy, anyblas_scalar *result)
{
    if (!n || !is_short(n, incx) || !is_short(n, incy))
        return false;
    *result = dot_by_openblas(conjugated, (blasint)n, x, (blasint)incx, y, (blasint)incy);
    return true;
}

static bool quick_gemv(int trans, int64_t m, int64_t n, anyblas_scalar alpha, const void *a,
                       int64_t lda, const void *x, int64_t incx, anyblas_scalar beta, void *y,
                       int64_t incy)
{
    if (!is_trans(trans) || !is_short(m, incx) || !is_short(n, incy) || !is_ld(lda, m) ||
        alpha == 0)
        return false;
    if (!m || !n)
        return true;
    if (COMPLEX && trans == CblasNoTrans && ends_at_page(x, n, incx))
        return false;
    const scalar factor = clear_for(beta, y, trans == CblasNoTrans ? m : n, incy);
    const bool borrowed = ab_acquire_permit();
    OPENBLAS(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv, CblasColMajor,
             (enum CBLAS_TRANSPOSE)trans, (blasint)m, (blasint)n, FACTOR(alpha), a, (blasint)lda, x,
             (blasint)incx, FACTOR(factor), y, (blasint)incy);
    ab_release_permit(borrowed);
    return true;
}

static bool quick_gbmv(int trans, int64_t m, int64_t n, int64_t kl, int64_t ku,
                       anyblas_scalar alpha, const void *a, int64_t lda, const void *x,
                       int64_t incx, anyblas_scalar beta, void *y, int64_t incy)
{
    if (!is_trans(trans) || !is_short(m, incx) || !is_short(n, incy) || !within(kl, 0, m - 1) ||
        !within(ku, 0, n - 1) || !is_ld(lda, kl + ku + 1) || alpha == 0)
        return false;
    const scalar factor = clear_for(beta, y, trans == CblasNoTrans ? m : n, incy);
    const bool borrowed = ab_acquire_permit();
    OPENBLAS(cblas_sgbmv, cblas_dgbmv, cblas_cgbmv, cblas_zgbmv, CblasColMajor,
             (enum CBLAS_TRANSPOSE)trans, (blasint)m, (blasint)n, (blasint)kl, (blasint)ku,
             FACTOR(alpha), a, (blasint)lda, x, (blasint)incx, FACTOR(factor), y, (blasint)incy);
    ab_release_permit(borrowed);
    return true;
}

static bool quick_ger(bool conjugated, int64_t m, int64_t n, anyblas_scalar alpha, const void *x,
                      int64_t incx, const void *y, int64_t incy, void *a, int64_t lda)
{
    if (!is_short(m, incx) || !is_short(n, incy) || !is_ld(lda, m))
        return false;
    if (alpha == 0)
        return true;
    const bool borrowed = ab_acquire_permit();
    ger_for(conjugated)(CblasColMajor, (blasint)m, (blasint)n, FACTOR(alpha), x, (blasint)incx, y,
                        (blasint)incy, a, (blasint)lda);
    ab_release_permit(borrowed);
    return true;
}

static bool quick_trxv(bool solves, unsigned storage, int uplo, int trans, int diag, int64_t n,
                       int64_t k, const void *a, int64_t lda, void *x, int64_t incx)
{
    if (!is_triangle(uplo, trans, diag) || !is_short(n, incx) || !within(k, 0, SHORT) ||
        (storage != AB_PACKED && !is_ld(lda, storage ? k + 1 : n)))
        return false;
    const bool borrowed = ab_acquire_permit();
#define HEAD                                                                                       \
    CblasColMajor, (enum CBLAS_UPLO)uplo, (enum CBLAS_TRANSPOSE)trans, (enum CBLAS_DIAG)diag,      \
        (blasint)n
    if (storage == AB_PACKED)
        (solves ? ab_openblas.PICK(cblas_stpsv, cblas_dtpsv, cblas_ctpsv, cblas_ztpsv)
                : ab_openblas.PICK(cblas_stpmv, cblas_dtpmv, cblas_ctpmv, cblas_ztpmv))(
            HEAD, a, x, (blasint)incx);
    else if (storage == AB_BANDED)
        (solves ? ab_openblas.PICK(cblas_stbsv, cblas_dtbsv, cblas_ctbsv, cblas_ztbsv)
                : ab_openblas.PICK(cblas_stbmv, cblas_dtbmv, cblas_ctbmv, cblas_ztbmv))(
            HEAD, (blasint)k, a, (blasint)lda, x, (blasint)incx);
    else
        (solves ? ab_openblas.PICK(cblas_strsv, cblas_dtrsv, cblas_ctrsv, cblas_ztrsv)
                : ab_openblas.PICK(cblas_strmv, cblas_dtrmv, cblas_ctrmv, cblas_ztrmv))(
            HEAD, a, (blasint)lda, x, (blasint)incx);
#undef HEAD
    ab_release_permit(borrowed);
    return true;
}

static bool quick_gemm(int transa, int transb, int64_t m, int64_t n, int64_t k,
                       anyblas_scalar alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                       anyblas_scalar beta, void *c, int64_t ldc)
{
    if (!is_trans(transa) || !is_trans(transb) || !is_small(m, n, k, false) ||
        !is_ld(lda, transa == CblasNoTrans ? m : k) ||
        !is_ld(ldb, transb == CblasNoTrans ? k : n) || !is_ld(ldc, m))
        return false;
    if (!k || alpha == 0)
        return beta == 1;
    const bool borrowed = ab_acquire_permit();
    OPENBLAS(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm, CblasColMajor,
             (enum CBLAS_TRANSPOSE)transa, (enum CBLAS_TRANSPOSE)transb, (blasint)m, (blasint)n,
             (blasint)k, FACTOR(alpha), a, (blasint)lda, b, (blasint)ldb, FACTOR(beta), c,
             (blasint)ldc);
    ab_release_permit(borrowed);
    return true;
}

static bool quick_trxm(bool solves, int side, int uplo, int trans, int diag, int64_t m, int64_t n,
                       anyblas_scalar alpha, const void *a, int64_t lda, void *b, int64_t ldb)
{
    if (!within(side, CblasLeft, CblasRight) || !is_triangle(uplo, trans, diag) ||
        !is_small(m, n, side == CblasLeft ? m : n, true) ||
        !is_ld(lda, side == CblasLeft ? m : n) || !is_ld(ldb, m) || alpha == 0)
        return false;
    const bool borrowed = ab_acquire_permit();
    (solves ? ab_openblas.PICK(cblas_strsm, cblas_dtrsm, cblas_ctrsm, cblas_ztrsm)
            : ab_openblas.PICK(cblas_strmm, cblas_dtrmm, cblas_ctrmm, cblas_ztrmm))(
        CblasColMajor, (enum CBLAS_SIDE)side, (enum CBLAS_UPLO)uplo, (enum CBLAS_TRANSPOSE)trans,
        (enum CBLAS_DIAG)diag, (blasint)m, (blasint)n, FACTOR(alpha), a, (blasint)lda, b,
        (blasint)ldb);
    ab_release_permit(borrowed);
    return true;
}

const ab_fast_paths PICK(ab_fast_paths_f32, ab_fast_paths_f64, ab_fast_paths_c32,
                         ab_fast_paths_c64) = {quick_map,  quick_rot, quick_measure, quick_dot,
                                               quick_gemv, quick_ger, quick_gbmv,    quick_trxv,
                                               quick_gemm, quick_trxm};
