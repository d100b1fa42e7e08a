/* Ways straight to OpenBLAS for small calls, which take less time than a call record does.
 * The arguments are the BLAS's own, column-major and unchecked, with CBLAS's options.
 *
 * Each returns false, having done nothing, unless the call is valid, too small for a GPU, and free
 * of every case that the CPU backend treats specially. The CPU backend must have been loaded. */
#ifndef AB_CALL_FAST_PATH_H
#define AB_CALL_FAST_PATH_H

#include "call/call.h"
#include "call/layout.h"

typedef struct {
    /* AB_COPY, AB_SWAP, AB_SCALE of y, or AB_AXPBY with beta = 1. */
    bool (*map)(ab_operation operation, int64_t n, anyblas_scalar alpha, const void *x,
                int64_t incx, void *y, int64_t incy);
    bool (*rot)(int64_t n, void *x, int64_t incx, void *y, int64_t incy, double c, double s);
    /* AB_ASUM, AB_NRM2, or AB_IAMAX counting from 1. */
    bool (*measure)(ab_operation operation, int64_t n, const void *x, int64_t incx, double *result);
    bool (*dot)(bool conjugated, int64_t n, const void *x, int64_t incx, const void *y,
                int64_t incy, anyblas_scalar *result);
    bool (*gemv)(int trans, int64_t m, int64_t n, anyblas_scalar alpha, const void *a, int64_t lda,
                 const void *x, int64_t incx, anyblas_scalar beta, void *y, int64_t incy);
    bool (*ger)(bool conjugated, int64_t m, int64_t n, anyblas_scalar alpha, const void *x,
                int64_t incx, const void *y, int64_t incy, void *a, int64_t lda);
    bool (*gbmv)(int trans, int64_t m, int64_t n, int64_t kl, int64_t ku, anyblas_scalar alpha,
                 const void *a, int64_t lda, const void *x, int64_t incx, anyblas_scalar beta,
                 void *y, int64_t incy);
    /* trmv or trsv, in the storage that AB_BANDED or AB_PACKED says. */
    bool (*trxv)(bool solves, unsigned storage, int uplo, int trans, int diag, int64_t n, int64_t k,
                 const void *a, int64_t lda, void *x, int64_t incx);
    bool (*gemm)(int transa, int transb, int64_t m, int64_t n, int64_t k, anyblas_scalar alpha,
                 const void *a, int64_t lda, const void *b, int64_t ldb, anyblas_scalar beta,
                 void *c, int64_t ldc);
    bool (*trxm)(bool solves, int side, int uplo, int trans, int diag, int64_t m, int64_t n,
                 anyblas_scalar alpha, const void *a, int64_t lda, void *b, int64_t ldb);
} ab_fast_paths;

AB_SHARED extern const ab_fast_paths ab_fast_paths_f32, ab_fast_paths_f64, ab_fast_paths_c32,
    ab_fast_paths_c64;

static inline const ab_fast_paths *ab_fast_paths_of(anyblas_type type)
{
    static const ab_fast_paths *const all[] = {[ANYBLAS_F32] = &ab_fast_paths_f32,
                                               [ANYBLAS_F64] = &ab_fast_paths_f64,
                                               [ANYBLAS_C32] = &ab_fast_paths_c32,
                                               [ANYBLAS_C64] = &ab_fast_paths_c64};
    return all[type];
}

/* CBLAS's values. Core includes neither AnyBLAS's header for it nor OpenBLAS's. */
enum { AB_AS_IS = 111, AB_TURNED, AB_ABOVE = 121, AB_BELOW };
enum { AB_OWN_DIAGONAL = 131, AB_ONES, AB_LEFT = 141, AB_RIGHT };

/* The other of the two options from `first`. Anything else becomes an invalid one. */
static inline int ab_opposite(int option, int first)
{
    return option == first ? first + 1 : option == first + 1 ? first : 0;
}

/* The shortcuts for either layout. A row-major call is the column-major one for its transpose. */

static inline bool ab_cut_gemv(const ab_fast_paths *quick, bool row_major, int trans, int64_t m,
                               int64_t n, anyblas_scalar alpha, const void *a, int64_t lda,
                               const void *x, int64_t incx, anyblas_scalar beta, void *y,
                               int64_t incy)
{
    return quick->gemv(row_major ? ab_opposite(trans, AB_AS_IS) : trans, row_major ? n : m,
                       row_major ? m : n, alpha, a, lda, x, incx, beta, y, incy);
}

static inline bool ab_cut_gemm(const ab_fast_paths *quick, bool row_major, int transa, int transb,
                               int64_t m, int64_t n, int64_t k, anyblas_scalar alpha, const void *a,
                               int64_t lda, const void *b, int64_t ldb, anyblas_scalar beta,
                               void *c, int64_t ldc)
{
    /* NOLINTNEXTLINE(*-suspicious-call-argument) */
    return row_major ? quick->gemm(transb, transa, n, m, k, alpha, b, ldb, a, lda, beta, c, ldc)
                     : quick->gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

static inline bool ab_cut_trxm(const ab_fast_paths *quick, bool row_major, bool solves, int side,
                               int uplo, int trans, int diag, int64_t m, int64_t n,
                               anyblas_scalar alpha, const void *a, int64_t lda, void *b,
                               int64_t ldb)
{
    return quick->trxm(solves, row_major ? ab_opposite(side, AB_LEFT) : side,
                       row_major ? ab_opposite(uplo, AB_ABOVE) : uplo, trans, diag,
                       row_major ? n : m, row_major ? m : n, alpha, a, lda, b, ldb);
}

#endif
