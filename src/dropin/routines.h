/* The standard routines, once for all types and both languages. Arguments keep the standard's
 * order. `flags` picks the member of a family: AB_BANDED or AB_PACKED, and AB_SYMMETRIC or
 * AB_HERMITIAN. A routine ignores the arguments that its member does not have. */
#ifndef AB_DROPIN_ROUTINES_H
#define AB_DROPIN_ROUTINES_H

#include "dropin/arguments.h"

typedef const void *ab_in;
typedef anyblas_scalar ab_factor;

/* Runs an element-wise call on x and y. */
void ab_blas_pair(const ab_entry *e, ab_call *call, int64_t n, ab_in x, int64_t incx, void *y,
                  int64_t incy);
void ab_blas_rot(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                 double c, double s);
void ab_blas_rotm(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                  ab_in param);
void ab_blas_rotg(anyblas_type type, void *a, void *b, void *c, void *s);
void ab_blas_rotmg(anyblas_type type, void *d1, void *d2, void *x1, double y1, void *param);
anyblas_scalar ab_blas_dot(const ab_entry *e, anyblas_type result, bool conjugated, int64_t n,
                           ab_in x, int64_t incx, ab_in y, int64_t incy);
/* asum, nrm2, or iamax counted from 1. */
double ab_blas_measure(const ab_entry *e, ab_operation operation, int64_t n, ab_in x, int64_t incx);

void ab_blas_gemv(ab_entry *e, unsigned flags, int trans, int64_t m, int64_t n, int64_t kl,
                  int64_t ku, ab_factor alpha, ab_in a, int64_t lda, ab_in x, int64_t incx,
                  ab_factor beta, void *y, int64_t incy);
void ab_blas_symv(ab_entry *e, unsigned flags, int uplo, int64_t n, int64_t k, ab_factor alpha,
                  ab_in a, int64_t lda, ab_in x, int64_t incx, ab_factor beta, void *y,
                  int64_t incy);
/* AB_GEMV or AB_TRSV. */
void ab_blas_trxv(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                  int diag, int64_t n, int64_t k, ab_in a, int64_t lda, void *x, int64_t incx);
void ab_blas_ger(ab_entry *e, bool conjugated, int64_t m, int64_t n, ab_factor alpha, ab_in x,
                 int64_t incx, ab_in y, int64_t incy, void *a, int64_t lda);
/* AB_RANK1 or AB_RANK2. */
void ab_blas_syr(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int64_t n,
                 ab_factor alpha, ab_in x, int64_t incx, ab_in y, int64_t incy, void *a,
                 int64_t lda);

void ab_blas_gemm(ab_entry *e, int transa, int transb, int64_t m, int64_t n, int64_t k,
                  ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                  void *c, int64_t ldc);
void ab_blas_gemmt(ab_entry *e, int uplo, int transa, int transb, int64_t n, int64_t k,
                   ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                   void *c, int64_t ldc);
void ab_blas_symm(ab_entry *e, unsigned flags, int side, int uplo, int64_t m, int64_t n,
                  ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                  void *c, int64_t ldc);
/* AB_SYRK or AB_SYR2K. */
void ab_blas_syrk(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                  int64_t n, int64_t k, ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb,
                  ab_factor beta, void *c, int64_t ldc);
/* AB_TRMM or AB_TRSM. */
void ab_blas_trxm(ab_entry *e, ab_operation operation, int side, int uplo, int transa, int diag,
                  int64_t m, int64_t n, ab_factor alpha, ab_in a, int64_t lda, void *b,
                  int64_t ldb);
/* With `in_place`, b is a, and is not an argument of its own. */
void ab_blas_matcopy(ab_entry *e, bool in_place, int trans, int64_t rows, int64_t cols,
                     ab_factor alpha, ab_in a, int64_t lda, void *b, int64_t ldb);

#endif
