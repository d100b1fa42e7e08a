/* The Fortran entry points that return nothing. Every argument is an address, and the lengths of
 * strings, which come last, are not needed. */

#define TRANS(letter) ab_option_of(letter, "NTCR", CblasNoTrans)
#define UPLO(letter) ab_option_of(letter, "UL", CblasUpper)
#define DIAG(letter) ab_option_of(letter, "NU", CblasNonUnit)
#define SIDE(letter) ab_option_of(letter, "LR", CblasLeft)
#define LAYOUT(letter) ab_option_of(letter, "RC", CblasRowMajor)

/* Level 1 */

ENTRY(void, PICK(scopy_, dcopy_, ccopy_, zcopy_), const integer *n, const scalar *x,
      const integer *incx, scalar *y, const integer *incy)
{
    blas_map(FORTRAN, AB_COPY, 0, *n, x, *incx, y, *incy);
}

ENTRY(void, PICK(sswap_, dswap_, cswap_, zswap_), const integer *n, scalar *x, const integer *incx,
      scalar *y, const integer *incy)
{
    blas_map(FORTRAN, AB_SWAP, 0, *n, x, *incx, y, *incy);
}

ENTRY(void, PICK(sscal_, dscal_, cscal_, zscal_), const integer *n, const scalar *alpha, scalar *x,
      const integer *incx)
{
    blas_scal(FORTRAN, *n, *alpha, x, *incx);
}

ENTRY(void, PICK(saxpy_, daxpy_, caxpy_, zaxpy_), const integer *n, const scalar *alpha,
      const scalar *x, const integer *incx, scalar *y, const integer *incy)
{
    blas_map(FORTRAN, AB_AXPBY, *alpha, *n, x, *incx, y, *incy);
}

ENTRY(void, PICK(saxpby_, daxpby_, caxpby_, zaxpby_), const integer *n, const scalar *alpha,
      const scalar *x, const integer *incx, const scalar *beta, scalar *y, const integer *incy)
{
    blas_axpby(FORTRAN, *n, *alpha, x, *incx, *beta, y, *incy);
}

ENTRY(void, PICK(srot_, drot_, csrot_, zdrot_), const integer *n, scalar *x, const integer *incx,
      scalar *y, const integer *incy, const real *c, const real *s)
{
    blas_rot(FORTRAN, *n, x, *incx, y, *incy, *c, *s);
}

ENTRY(void, PICK(srotg_, drotg_, crotg_, zrotg_), scalar *a, scalar *b, real *c, scalar *s)
{
    blas_rotg(a, b, c, s);
}

#if !COMPLEX
ENTRY(void, PICK(srotm_, drotm_, , ), const integer *n, scalar *x, const integer *incx, scalar *y,
      const integer *incy, const scalar *param)
{
    blas_rotm(FORTRAN, *n, x, *incx, y, *incy, param);
}

ENTRY(void, PICK(srotmg_, drotmg_, , ), scalar *d1, scalar *d2, scalar *x1, const real *y1,
      scalar *param)
{
    blas_rotmg(d1, d2, x1, *y1, param);
}
#else
ENTRY(void, PICK(, , csscal_, zdscal_), const integer *n, const real *alpha, scalar *x,
      const integer *incx)
{
    blas_scal(FORTRAN, *n, *alpha, x, *incx);
}
#endif

/* Level 2 */

ENTRY(void, PICK(sgemv_, dgemv_, cgemv_, zgemv_), const char *trans, const integer *m,
      const integer *n, const scalar *alpha, const scalar *a, const integer *lda, const scalar *x,
      const integer *incx, const scalar *beta, scalar *y, const integer *incy)
{
    blas_gemv(FORTRAN, 0, TRANS(trans), *m, *n, 0, 0, *alpha, a, *lda, x, *incx, *beta, y, *incy);
}

ENTRY(void, PICK(sgbmv_, dgbmv_, cgbmv_, zgbmv_), const char *trans, const integer *m,
      const integer *n, const integer *kl, const integer *ku, const scalar *alpha, const scalar *a,
      const integer *lda, const scalar *x, const integer *incx, const scalar *beta, scalar *y,
      const integer *incy)
{
    blas_gemv(FORTRAN, AB_BANDED, TRANS(trans), *m, *n, *kl, *ku, *alpha, a, *lda, x, *incx, *beta,
              y, *incy);
}

ENTRY(void, PICK(ssymv_, dsymv_, chemv_, zhemv_), const char *uplo, const integer *n,
      const scalar *alpha, const scalar *a, const integer *lda, const scalar *x,
      const integer *incx, const scalar *beta, scalar *y, const integer *incy)
{
    blas_symv(FORTRAN, 0, UPLO(uplo), *n, 0, *alpha, a, *lda, x, *incx, *beta, y, *incy);
}

ENTRY(void, PICK(ssbmv_, dsbmv_, chbmv_, zhbmv_), const char *uplo, const integer *n,
      const integer *k, const scalar *alpha, const scalar *a, const integer *lda, const scalar *x,
      const integer *incx, const scalar *beta, scalar *y, const integer *incy)
{
    blas_symv(FORTRAN, AB_BANDED, UPLO(uplo), *n, *k, *alpha, a, *lda, x, *incx, *beta, y, *incy);
}

ENTRY(void, PICK(sspmv_, dspmv_, chpmv_, zhpmv_), const char *uplo, const integer *n,
      const scalar *alpha, const scalar *a, const scalar *x, const integer *incx,
      const scalar *beta, scalar *y, const integer *incy)
{
    blas_symv(FORTRAN, AB_PACKED, UPLO(uplo), *n, 0, *alpha, a, 0, x, *incx, *beta, y, *incy);
}

ENTRY(void, PICK(strmv_, dtrmv_, ctrmv_, ztrmv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const scalar *a, const integer *lda, scalar *x,
      const integer *incx)
{
    blas_trxv(FORTRAN, AB_GEMV, 0, UPLO(uplo), TRANS(trans), DIAG(diag), *n, 0, a, *lda, x, *incx);
}

ENTRY(void, PICK(stbmv_, dtbmv_, ctbmv_, ztbmv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const integer *k, const scalar *a, const integer *lda,
      scalar *x, const integer *incx)
{
    blas_trxv(FORTRAN, AB_GEMV, AB_BANDED, UPLO(uplo), TRANS(trans), DIAG(diag), *n, *k, a, *lda, x,
              *incx);
}

ENTRY(void, PICK(stpmv_, dtpmv_, ctpmv_, ztpmv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const scalar *a, scalar *x, const integer *incx)
{
    blas_trxv(FORTRAN, AB_GEMV, AB_PACKED, UPLO(uplo), TRANS(trans), DIAG(diag), *n, 0, a, 0, x,
              *incx);
}

ENTRY(void, PICK(strsv_, dtrsv_, ctrsv_, ztrsv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const scalar *a, const integer *lda, scalar *x,
      const integer *incx)
{
    blas_trxv(FORTRAN, AB_TRSV, 0, UPLO(uplo), TRANS(trans), DIAG(diag), *n, 0, a, *lda, x, *incx);
}

ENTRY(void, PICK(stbsv_, dtbsv_, ctbsv_, ztbsv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const integer *k, const scalar *a, const integer *lda,
      scalar *x, const integer *incx)
{
    blas_trxv(FORTRAN, AB_TRSV, AB_BANDED, UPLO(uplo), TRANS(trans), DIAG(diag), *n, *k, a, *lda, x,
              *incx);
}

ENTRY(void, PICK(stpsv_, dtpsv_, ctpsv_, ztpsv_), const char *uplo, const char *trans,
      const char *diag, const integer *n, const scalar *a, scalar *x, const integer *incx)
{
    blas_trxv(FORTRAN, AB_TRSV, AB_PACKED, UPLO(uplo), TRANS(trans), DIAG(diag), *n, 0, a, 0, x,
              *incx);
}

ENTRY(void, PICK(sger_, dger_, cgeru_, zgeru_), const integer *m, const integer *n,
      const scalar *alpha, const scalar *x, const integer *incx, const scalar *y,
      const integer *incy, scalar *a, const integer *lda)
{
    blas_ger(FORTRAN, false, *m, *n, *alpha, x, *incx, y, *incy, a, *lda);
}

ENTRY(void, PICK(ssyr_, dsyr_, cher_, zher_), const char *uplo, const integer *n, const real *alpha,
      const scalar *x, const integer *incx, scalar *a, const integer *lda)
{
    blas_syr(FORTRAN, AB_RANK1, 0, UPLO(uplo), *n, *alpha, x, *incx, NULL, 0, a, *lda);
}

ENTRY(void, PICK(sspr_, dspr_, chpr_, zhpr_), const char *uplo, const integer *n, const real *alpha,
      const scalar *x, const integer *incx, scalar *a)
{
    blas_syr(FORTRAN, AB_RANK1, AB_PACKED, UPLO(uplo), *n, *alpha, x, *incx, NULL, 0, a, 0);
}

ENTRY(void, PICK(ssyr2_, dsyr2_, cher2_, zher2_), const char *uplo, const integer *n,
      const scalar *alpha, const scalar *x, const integer *incx, const scalar *y,
      const integer *incy, scalar *a, const integer *lda)
{
    blas_syr(FORTRAN, AB_RANK2, 0, UPLO(uplo), *n, *alpha, x, *incx, y, *incy, a, *lda);
}

ENTRY(void, PICK(sspr2_, dspr2_, chpr2_, zhpr2_), const char *uplo, const integer *n,
      const scalar *alpha, const scalar *x, const integer *incx, const scalar *y,
      const integer *incy, scalar *a)
{
    blas_syr(FORTRAN, AB_RANK2, AB_PACKED, UPLO(uplo), *n, *alpha, x, *incx, y, *incy, a, 0);
}

#if COMPLEX
ENTRY(void, PICK(, , cgerc_, zgerc_), const integer *m, const integer *n, const scalar *alpha,
      const scalar *x, const integer *incx, const scalar *y, const integer *incy, scalar *a,
      const integer *lda)
{
    blas_ger(FORTRAN, true, *m, *n, *alpha, x, *incx, y, *incy, a, *lda);
}
#endif

/* Level 3 */

ENTRY(void, PICK(sgemm_, dgemm_, cgemm_, zgemm_), const char *transa, const char *transb,
      const integer *m, const integer *n, const integer *k, const scalar *alpha, const scalar *a,
      const integer *lda, const scalar *b, const integer *ldb, const scalar *beta, scalar *c,
      const integer *ldc)
{
    blas_gemm(FORTRAN, 0, TRANS(transa), TRANS(transb), *m, *n, *k, *alpha, a, *lda, b, *ldb, *beta,
              c, *ldc);
}

ENTRY(void, PICK(ssyrk_, dsyrk_, csyrk_, zsyrk_), const char *uplo, const char *trans,
      const integer *n, const integer *k, const scalar *alpha, const scalar *a, const integer *lda,
      const scalar *beta, scalar *c, const integer *ldc)
{
    blas_syrk(FORTRAN, AB_SYRK, AB_SYMMETRIC, UPLO(uplo), TRANS(trans), *n, *k, *alpha, a, *lda,
              NULL, 0, *beta, c, *ldc);
}

ENTRY(void, PICK(ssyr2k_, dsyr2k_, csyr2k_, zsyr2k_), const char *uplo, const char *trans,
      const integer *n, const integer *k, const scalar *alpha, const scalar *a, const integer *lda,
      const scalar *b, const integer *ldb, const scalar *beta, scalar *c, const integer *ldc)
{
    blas_syrk(FORTRAN, AB_SYR2K, AB_SYMMETRIC, UPLO(uplo), TRANS(trans), *n, *k, *alpha, a, *lda, b,
              *ldb, *beta, c, *ldc);
}

ENTRY(void, PICK(ssymm_, dsymm_, csymm_, zsymm_), const char *side, const char *uplo,
      const integer *m, const integer *n, const scalar *alpha, const scalar *a, const integer *lda,
      const scalar *b, const integer *ldb, const scalar *beta, scalar *c, const integer *ldc)
{
    blas_symm(FORTRAN, AB_SYMMETRIC, SIDE(side), UPLO(uplo), *m, *n, *alpha, a, *lda, b, *ldb,
              *beta, c, *ldc);
}

ENTRY(void, PICK(strmm_, dtrmm_, ctrmm_, ztrmm_), const char *side, const char *uplo,
      const char *transa, const char *diag, const integer *m, const integer *n, const scalar *alpha,
      const scalar *a, const integer *lda, scalar *b, const integer *ldb)
{
    blas_trxm(FORTRAN, AB_TRMM, SIDE(side), UPLO(uplo), TRANS(transa), DIAG(diag), *m, *n, *alpha,
              a, *lda, b, *ldb);
}

ENTRY(void, PICK(strsm_, dtrsm_, ctrsm_, ztrsm_), const char *side, const char *uplo,
      const char *transa, const char *diag, const integer *m, const integer *n, const scalar *alpha,
      const scalar *a, const integer *lda, scalar *b, const integer *ldb)
{
    blas_trxm(FORTRAN, AB_TRSM, SIDE(side), UPLO(uplo), TRANS(transa), DIAG(diag), *m, *n, *alpha,
              a, *lda, b, *ldb);
}

ENTRY(void, PICK(sgemmt_, dgemmt_, cgemmt_, zgemmt_), const char *uplo, const char *transa,
      const char *transb, const integer *n, const integer *k, const scalar *alpha, const scalar *a,
      const integer *lda, const scalar *b, const integer *ldb, const scalar *beta, scalar *c,
      const integer *ldc)
{
    blas_gemmt(FORTRAN, UPLO(uplo), TRANS(transa), TRANS(transb), *n, *k, *alpha, a, *lda, b, *ldb,
               *beta, c, *ldc);
}

ENTRY(void, PICK(sgemmtr_, dgemmtr_, cgemmtr_, zgemmtr_), const char *uplo, const char *transa,
      const char *transb, const integer *n, const integer *k, const scalar *alpha, const scalar *a,
      const integer *lda, const scalar *b, const integer *ldb, const scalar *beta, scalar *c,
      const integer *ldc)
{
    blas_gemmt(FORTRAN, UPLO(uplo), TRANS(transa), TRANS(transb), *n, *k, *alpha, a, *lda, b, *ldb,
               *beta, c, *ldc);
}

ENTRY(void, PICK(somatcopy_, domatcopy_, comatcopy_, zomatcopy_), const char *layout,
      const char *trans, const integer *rows, const integer *cols, const scalar *alpha,
      const scalar *a, const integer *lda, scalar *b, const integer *ldb)
{
    blas_matcopy(ab_with_layout(FORTRAN, LAYOUT(layout)), false, TRANS(trans), *rows, *cols, *alpha,
                 a, *lda, b, *ldb);
}

ENTRY(void, PICK(simatcopy_, dimatcopy_, cimatcopy_, zimatcopy_), const char *layout,
      const char *trans, const integer *rows, const integer *cols, const scalar *alpha, scalar *a,
      const integer *lda, const integer *ldb)
{
    blas_matcopy(ab_with_layout(FORTRAN, LAYOUT(layout)), true, TRANS(trans), *rows, *cols, *alpha,
                 a, *lda, a, *ldb);
}

#if COMPLEX
ENTRY(void, PICK(, , chemm_, zhemm_), const char *side, const char *uplo, const integer *m,
      const integer *n, const scalar *alpha, const scalar *a, const integer *lda, const scalar *b,
      const integer *ldb, const scalar *beta, scalar *c, const integer *ldc)
{
    blas_symm(FORTRAN, AB_HERMITIAN, SIDE(side), UPLO(uplo), *m, *n, *alpha, a, *lda, b, *ldb,
              *beta, c, *ldc);
}

ENTRY(void, PICK(, , cherk_, zherk_), const char *uplo, const char *trans, const integer *n,
      const integer *k, const real *alpha, const scalar *a, const integer *lda, const real *beta,
      scalar *c, const integer *ldc)
{
    blas_syrk(FORTRAN, AB_SYRK, AB_HERMITIAN, UPLO(uplo), TRANS(trans), *n, *k, *alpha, a, *lda,
              NULL, 0, *beta, c, *ldc);
}

ENTRY(void, PICK(, , cher2k_, zher2k_), const char *uplo, const char *trans, const integer *n,
      const integer *k, const scalar *alpha, const scalar *a, const integer *lda, const scalar *b,
      const integer *ldb, const real *beta, scalar *c, const integer *ldc)
{
    blas_syrk(FORTRAN, AB_SYR2K, AB_HERMITIAN, UPLO(uplo), TRANS(trans), *n, *k, *alpha, a, *lda, b,
              *ldb, *beta, c, *ldc);
}
#endif
