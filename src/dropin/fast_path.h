/* The routines that LAPACK calls most, each as a try at a shortcut and then the checked way of
 * routines.h. They are inlined, since a second call with all those arguments would show. */
#ifndef AB_DROPIN_FAST_PATH_H
#define AB_DROPIN_FAST_PATH_H

#include "call/fast_path.h"
#include "dropin/routines.h"

#define AB_FAST static inline __attribute__((always_inline))

/* Whether `attempt`, an expression that may use `quick`, ran the call. The sizes that follow are
 * its shape in the log. */
#define AB_RAN_FAST(e, attempt, ...)                                                               \
    __extension__({                                                                                \
        const ab_fast_paths *quick = ab_fast_paths_of((e)->type);                                  \
        double start = 0;                                                                          \
        bool ran = false;                                                                          \
        if (!(e)->fault && __builtin_expect(ab_fast_paths_ready, true)) {                          \
            ran = (attempt);                                                                       \
        } else if (!(e)->fault && ab_begin_fast_path(&start) && (attempt)) {                       \
            const int64_t shape[] = {__VA_ARGS__};                                                 \
            ab_end_fast_path((e)->symbol, AB_COUNT(shape), shape, start);                          \
            ran = true;                                                                            \
        }                                                                                          \
        ran;                                                                                       \
    })

/* For AB_COPY, AB_SWAP, AB_SCALE, and AB_AXPBY with beta = 1. */
AB_FAST void ab_fast_map(const ab_entry *e, ab_operation operation, ab_factor alpha, int64_t n,
                         ab_in x, int64_t incx, void *y, int64_t incy)
{
    if (!AB_RAN_FAST(e, quick->map(operation, n, alpha, x, incx, y, incy), n))
        ab_blas_pair(
            e, &(ab_call){.operation = operation, .alpha = alpha, .beta = operation == AB_AXPBY}, n,
            x, incx, y, incy);
}

AB_FAST void ab_fast_scal(const ab_entry *e, int64_t n, ab_factor alpha, void *x, int64_t incx)
{
    ab_fast_map(e, AB_SCALE, alpha, incx > 0 ? n : 0, x, incx, x, incx);
}

AB_FAST void ab_fast_rot(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                         double c, double s)
{
    if (!AB_RAN_FAST(e, quick->rot(n, x, incx, y, incy, c, s), n))
        ab_blas_rot(e, n, x, incx, y, incy, c, s);
}

AB_FAST anyblas_scalar ab_fast_dot(const ab_entry *e, bool conjugated, int64_t n, ab_in x,
                                   int64_t incx, ab_in y, int64_t incy)
{
    anyblas_scalar product;

    return AB_RAN_FAST(e, quick->dot(conjugated, n, x, incx, y, incy, &product), n)
               ? product
               : ab_blas_dot(e, e->type, conjugated, n, x, incx, y, incy);
}

AB_FAST double ab_fast_measure(const ab_entry *e, ab_operation operation, int64_t n, ab_in x,
                               int64_t incx)
{
    double measure;

    return AB_RAN_FAST(e, quick->measure(operation, n, x, incx, &measure), n)
               ? measure
               : ab_blas_measure(e, operation, n, x, incx);
}

AB_FAST void ab_fast_gemv(ab_entry *e, int trans, int64_t m, int64_t n, ab_factor alpha, ab_in a,
                          int64_t lda, ab_in x, int64_t incx, ab_factor beta, void *y, int64_t incy)
{
    if (!AB_RAN_FAST(
            e, ab_cut_gemv(quick, e->row_major, trans, m, n, alpha, a, lda, x, incx, beta, y, incy),
            ab_transposes(trans) ? n : m, ab_transposes(trans) ? m : n))
        ab_blas_gemv(e, 0, trans, m, n, 0, 0, alpha, a, lda, x, incx, beta, y, incy);
}

AB_FAST void ab_fast_gbmv(ab_entry *e, int trans, int64_t m, int64_t n, int64_t kl, int64_t ku,
                          ab_factor alpha, ab_in a, int64_t lda, ab_in x, int64_t incx,
                          ab_factor beta, void *y, int64_t incy)
{
    if (!AB_RAN_FAST(e,
                     !e->row_major &&
                         quick->gbmv(trans, m, n, kl, ku, alpha, a, lda, x, incx, beta, y, incy),
                     ab_transposes(trans) ? n : m, ab_transposes(trans) ? m : n))
        ab_blas_gemv(e, AB_BANDED, trans, m, n, kl, ku, alpha, a, lda, x, incx, beta, y, incy);
}

AB_FAST void ab_fast_trxv(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                          int diag, int64_t n, int64_t k, ab_in a, int64_t lda, void *x,
                          int64_t incx)
{
    if (!AB_RAN_FAST(e,
                     !e->row_major && quick->trxv(operation == AB_TRSV, flags, uplo, trans, diag, n,
                                                  k, a, lda, x, incx),
                     n, n))
        ab_blas_trxv(e, operation, flags, uplo, trans, diag, n, k, a, lda, x, incx);
}

AB_FAST void ab_fast_ger(ab_entry *e, bool conjugated, int64_t m, int64_t n, ab_factor alpha,
                         ab_in x, int64_t incx, ab_in y, int64_t incy, void *a, int64_t lda)
{
    if (!AB_RAN_FAST(e,
                     !e->row_major && quick->ger(conjugated, m, n, alpha, x, incx, y, incy, a, lda),
                     m, n))
        ab_blas_ger(e, conjugated, m, n, alpha, x, incx, y, incy, a, lda);
}

AB_FAST void ab_fast_gemm(ab_entry *e, int transa, int transb, int64_t m, int64_t n, int64_t k,
                          ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb,
                          ab_factor beta, void *c, int64_t ldc)
{
    if (!AB_RAN_FAST(e,
                     ab_cut_gemm(quick, e->row_major, transa, transb, m, n, k, alpha, a, lda, b,
                                 ldb, beta, c, ldc),
                     m, n, k))
        ab_blas_gemm(e, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}

AB_FAST void ab_fast_trxm(ab_entry *e, ab_operation operation, int side, int uplo, int transa,
                          int diag, int64_t m, int64_t n, ab_factor alpha, ab_in a, int64_t lda,
                          void *b, int64_t ldb)
{
    if (!AB_RAN_FAST(e,
                     ab_cut_trxm(quick, e->row_major, operation == AB_TRSM, side, uplo, transa,
                                 diag, m, n, alpha, a, lda, b, ldb),
                     m, n))
        ab_blas_trxm(e, operation, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb);
}

#endif
