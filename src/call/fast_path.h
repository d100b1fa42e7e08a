/* The fast paths: ways straight to OpenBLAS or a loop for small calls, which take less time than
 * building a call record does. The arguments are the BLAS's own, with CBLAS's options, and
 * column-major unless a layout or `row_major` says otherwise. The front end has checked them, and
 * the CPU backend has been loaded.
 *
 * Each returns false, having done nothing, unless the call is too small for a device and free of
 * every case that the CPU backend treats specially. */
#ifndef AB_CALL_FAST_PATH_H
#define AB_CALL_FAST_PATH_H

#include "call/call.h"
#include "call/layout.h"

/* Plain; with x conjugated; or of floats, summed in double precision. */
typedef enum { AB_DOTU, AB_DOTC, AB_DSDOT } ab_dot_kind;

typedef struct {
    bool (*scal)(int64_t n, anyblas_scalar alpha, void *x, int64_t incx);
    bool (*copy)(int64_t n, const void *x, int64_t incx, void *y, int64_t incy);
    bool (*swap)(int64_t n, void *x, int64_t incx, void *y, int64_t incy);
    bool (*axpy)(int64_t n, anyblas_scalar alpha, const void *x, int64_t incx, void *y,
                 int64_t incy);
    bool (*axpby)(int64_t n, anyblas_scalar alpha, const void *x, int64_t incx, anyblas_scalar beta,
                  void *y, int64_t incy);
    bool (*rot)(int64_t n, void *x, int64_t incx, void *y, int64_t incy, double c, double s);
    /* AB_ASUM, AB_NRM2, or AB_IAMAX counting from 1. Here and in `dot`, n is at least 1. */
    bool (*measure)(ab_operation operation, int64_t n, const void *x, int64_t incx, double *result);
    bool (*dot)(ab_dot_kind kind, int64_t n, const void *x, int64_t incx, const void *y,
                int64_t incy, anyblas_scalar *result);
    /* gemv or gbmv. Here and in `trxv`, `l` is the layout of a, with its structure. */
    bool (*gemv)(int trans, const ab_layout *l, anyblas_scalar alpha, const void *a, const void *x,
                 int64_t incx, anyblas_scalar beta, void *y, int64_t incy);
    /* trmv or trsv, in any storage. */
    bool (*trxv)(bool solves, int trans, const ab_layout *l, const void *a, void *x, int64_t incx);
    bool (*ger)(bool conjugated, int64_t m, int64_t n, anyblas_scalar alpha, const void *x,
                int64_t incx, const void *y, int64_t incy, void *a, int64_t lda);
    bool (*gemm)(int transa, int transb, int64_t m, int64_t n, int64_t k, anyblas_scalar alpha,
                 const void *a, int64_t lda, const void *b, int64_t ldb, anyblas_scalar beta,
                 void *c, int64_t ldc);
    bool (*trxm)(bool solves, bool row_major, int side, int uplo, int trans, int diag, int64_t m,
                 int64_t n, anyblas_scalar alpha, const void *a, int64_t lda, void *b, int64_t ldb);
    /* omatcopy of an m x n matrix, or imatcopy if b is a. */
    bool (*matcopy)(int trans, int64_t m, int64_t n, anyblas_scalar alpha, const void *a,
                    int64_t lda, void *b, int64_t ldb);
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

/* CBLAS's values, for the native API, which includes no header of CBLAS's. */
enum { AB_CBLAS_NO_TRANS = 111, AB_CBLAS_TRANS, AB_CBLAS_UPPER = 121, AB_CBLAS_LOWER };
enum { AB_CBLAS_NON_UNIT = 131, AB_CBLAS_UNIT, AB_CBLAS_LEFT = 141, AB_CBLAS_RIGHT };

/* gemm in either layout. A row-major call becomes the column-major one for its transpose, as it
 * does in the CPU backend: OpenBLAS has a kernel for row-major sgemm alone, which rounds
 * differently. */
static inline bool ab_fast_gemm(const ab_fast_paths *fast, bool row_major, int transa, int transb,
                                int64_t m, int64_t n, int64_t k, anyblas_scalar alpha,
                                const void *a, int64_t lda, const void *b, int64_t ldb,
                                anyblas_scalar beta, void *c, int64_t ldc)
{
    /* NOLINTNEXTLINE(*-suspicious-call-argument) */
    return row_major ? fast->gemm(transb, transa, n, m, k, alpha, b, ldb, a, lda, beta, c, ldc)
                     : fast->gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

#endif
