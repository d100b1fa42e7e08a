/* The CBLAS entry points that return nothing. */

/* Level 1 */

void PICK(cblas_scopy, cblas_dcopy, cblas_ccopy,
          cblas_zcopy)(integer n, const element *x, integer incx, element *y, integer incy)
{
    blas_map(CBLAS, AB_COPY, 0, n, x, incx, y, incy);
}

void PICK(cblas_sswap, cblas_dswap, cblas_cswap, cblas_zswap)(integer n, element *x, integer incx,
                                                              element *y, integer incy)
{
    blas_map(CBLAS, AB_SWAP, 0, n, x, incx, y, incy);
}

void PICK(cblas_sscal, cblas_dscal, cblas_cscal, cblas_zscal)(integer n, factor alpha, element *x,
                                                              integer incx)
{
    blas_scal(CBLAS, n, VALUE(alpha), x, incx);
}

void PICK(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy)(integer n, factor alpha,
                                                              const element *x, integer incx,
                                                              element *y, integer incy)
{
    blas_map(CBLAS, AB_AXPBY, VALUE(alpha), n, x, incx, y, incy);
}

void PICK(cblas_saxpby, cblas_daxpby, cblas_caxpby,
          cblas_zaxpby)(integer n, factor alpha, const element *x, integer incx, factor beta,
                        element *y, integer incy)
{
    blas_axpby(CBLAS, n, VALUE(alpha), x, incx, VALUE(beta), y, incy);
}

void PICK(cblas_srot, cblas_drot, cblas_csrot, cblas_zdrot)(integer n, element *x, integer incx,
                                                            element *y, integer incy, real c,
                                                            real s)
{
    blas_rot(CBLAS, n, x, incx, y, incy, c, s);
}

void PICK(cblas_srotg, cblas_drotg, cblas_crotg, cblas_zrotg)(element *a, element *b, real *c,
                                                              element *s)
{
    blas_rotg(a, b, c, s);
}

#if !COMPLEX
void PICK(cblas_srotm, cblas_drotm, , )(integer n, element *x, integer incx, element *y,
                                        integer incy, const element *param)
{
    blas_rotm(CBLAS, n, x, incx, y, incy, param);
}

void PICK(cblas_srotmg, cblas_drotmg, , )(element *d1, element *d2, element *x1, real y1,
                                          element *param)
{
    blas_rotmg(d1, d2, x1, y1, param);
}
#else
void PICK(, , cblas_csscal, cblas_zdscal)(integer n, real alpha, element *x, integer incx)
{
    blas_scal(CBLAS, n, alpha, x, incx);
}
#endif

/* Level 2 */

void PICK(cblas_sgemv, cblas_dgemv, cblas_cgemv,
          cblas_zgemv)(CBLAS_LAYOUT layout, CBLAS_TRANSPOSE trans, integer m, integer n,
                       factor alpha, const element *a, integer lda, const element *x, integer incx,
                       factor beta, element *y, integer incy)
{
    blas_gemv(CBLAS_IN(layout), 0, trans, m, n, 0, 0, VALUE(alpha), a, lda, x, incx, VALUE(beta), y,
              incy);
}

void PICK(cblas_sgbmv, cblas_dgbmv, cblas_cgbmv,
          cblas_zgbmv)(CBLAS_LAYOUT layout, CBLAS_TRANSPOSE trans, integer m, integer n, integer kl,
                       integer ku, factor alpha, const element *a, integer lda, const element *x,
                       integer incx, factor beta, element *y, integer incy)
{
    blas_gemv(CBLAS_IN(layout), AB_BANDED, trans, m, n, kl, ku, VALUE(alpha), a, lda, x, incx,
              VALUE(beta), y, incy);
}

void PICK(cblas_ssymv, cblas_dsymv, cblas_chemv,
          cblas_zhemv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, integer n, factor alpha,
                       const element *a, integer lda, const element *x, integer incx, factor beta,
                       element *y, integer incy)
{
    blas_symv(CBLAS_IN(layout), 0, uplo, n, 0, VALUE(alpha), a, lda, x, incx, VALUE(beta), y, incy);
}

void PICK(cblas_ssbmv, cblas_dsbmv, cblas_chbmv,
          cblas_zhbmv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, integer n, integer k, factor alpha,
                       const element *a, integer lda, const element *x, integer incx, factor beta,
                       element *y, integer incy)
{
    blas_symv(CBLAS_IN(layout), AB_BANDED, uplo, n, k, VALUE(alpha), a, lda, x, incx, VALUE(beta),
              y, incy);
}

void PICK(cblas_sspmv, cblas_dspmv, cblas_chpmv,
          cblas_zhpmv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, integer n, factor alpha,
                       const element *a, const element *x, integer incx, factor beta, element *y,
                       integer incy)
{
    blas_symv(CBLAS_IN(layout), AB_PACKED, uplo, n, 0, VALUE(alpha), a, 0, x, incx, VALUE(beta), y,
              incy);
}

void PICK(cblas_strmv, cblas_dtrmv, cblas_ctrmv,
          cblas_ztrmv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, const element *a, integer lda, element *x, integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_GEMV, 0, uplo, trans, diag, n, 0, a, lda, x, incx);
}

void PICK(cblas_stbmv, cblas_dtbmv, cblas_ctbmv,
          cblas_ztbmv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, integer k, const element *a, integer lda, element *x,
                       integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_GEMV, AB_BANDED, uplo, trans, diag, n, k, a, lda, x, incx);
}

void PICK(cblas_stpmv, cblas_dtpmv, cblas_ctpmv,
          cblas_ztpmv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, const element *a, element *x, integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_GEMV, AB_PACKED, uplo, trans, diag, n, 0, a, 0, x, incx);
}

void PICK(cblas_strsv, cblas_dtrsv, cblas_ctrsv,
          cblas_ztrsv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, const element *a, integer lda, element *x, integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_TRSV, 0, uplo, trans, diag, n, 0, a, lda, x, incx);
}

void PICK(cblas_stbsv, cblas_dtbsv, cblas_ctbsv,
          cblas_ztbsv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, integer k, const element *a, integer lda, element *x,
                       integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_TRSV, AB_BANDED, uplo, trans, diag, n, k, a, lda, x, incx);
}

void PICK(cblas_stpsv, cblas_dtpsv, cblas_ctpsv,
          cblas_ztpsv)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, CBLAS_DIAG diag,
                       integer n, const element *a, element *x, integer incx)
{
    blas_trxv(CBLAS_IN(layout), AB_TRSV, AB_PACKED, uplo, trans, diag, n, 0, a, 0, x, incx);
}

void PICK(cblas_sger, cblas_dger, cblas_cgeru,
          cblas_zgeru)(CBLAS_LAYOUT layout, integer m, integer n, factor alpha, const element *x,
                       integer incx, const element *y, integer incy, element *a, integer lda)
{
    blas_ger(CBLAS_IN(layout), false, m, n, VALUE(alpha), x, incx, y, incy, a, lda);
}

void PICK(cblas_ssyr, cblas_dsyr, cblas_cher, cblas_zher)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo,
                                                          integer n, real alpha, const element *x,
                                                          integer incx, element *a, integer lda)
{
    blas_syr(CBLAS_IN(layout), AB_RANK1, 0, uplo, n, alpha, x, incx, NULL, 0, a, lda);
}

void PICK(cblas_sspr, cblas_dspr, cblas_chpr, cblas_zhpr)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo,
                                                          integer n, real alpha, const element *x,
                                                          integer incx, element *a)
{
    blas_syr(CBLAS_IN(layout), AB_RANK1, AB_PACKED, uplo, n, alpha, x, incx, NULL, 0, a, 0);
}

void PICK(cblas_ssyr2, cblas_dsyr2, cblas_cher2,
          cblas_zher2)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, integer n, factor alpha,
                       const element *x, integer incx, const element *y, integer incy, element *a,
                       integer lda)
{
    blas_syr(CBLAS_IN(layout), AB_RANK2, 0, uplo, n, VALUE(alpha), x, incx, y, incy, a, lda);
}

void PICK(cblas_sspr2, cblas_dspr2, cblas_chpr2,
          cblas_zhpr2)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, integer n, factor alpha,
                       const element *x, integer incx, const element *y, integer incy, element *a)
{
    blas_syr(CBLAS_IN(layout), AB_RANK2, AB_PACKED, uplo, n, VALUE(alpha), x, incx, y, incy, a, 0);
}

#if COMPLEX
void PICK(, , cblas_cgerc, cblas_zgerc)(CBLAS_LAYOUT layout, integer m, integer n, factor alpha,
                                        const element *x, integer incx, const element *y,
                                        integer incy, element *a, integer lda)
{
    blas_ger(CBLAS_IN(layout), true, m, n, VALUE(alpha), x, incx, y, incy, a, lda);
}
#endif

/* Level 3 */

void PICK(cblas_sgemm, cblas_dgemm, cblas_cgemm,
          cblas_zgemm)(CBLAS_LAYOUT layout, CBLAS_TRANSPOSE transa, CBLAS_TRANSPOSE transb,
                       integer m, integer n, integer k, factor alpha, const element *a, integer lda,
                       const element *b, integer ldb, factor beta, element *c, integer ldc)
{
    blas_gemm(CBLAS_IN(layout), 0, transa, transb, m, n, k, VALUE(alpha), a, lda, b, ldb,
              VALUE(beta), c, ldc);
}

void PICK(cblas_ssyrk, cblas_dsyrk, cblas_csyrk,
          cblas_zsyrk)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, integer n,
                       integer k, factor alpha, const element *a, integer lda, factor beta,
                       element *c, integer ldc)
{
    blas_syrk(CBLAS_IN(layout), AB_SYRK, AB_SYMMETRIC, uplo, trans, n, k, VALUE(alpha), a, lda,
              NULL, 0, VALUE(beta), c, ldc);
}

void PICK(cblas_ssyr2k, cblas_dsyr2k, cblas_csyr2k,
          cblas_zsyr2k)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, integer n,
                        integer k, factor alpha, const element *a, integer lda, const element *b,
                        integer ldb, factor beta, element *c, integer ldc)
{
    blas_syrk(CBLAS_IN(layout), AB_SYR2K, AB_SYMMETRIC, uplo, trans, n, k, VALUE(alpha), a, lda, b,
              ldb, VALUE(beta), c, ldc);
}

void PICK(cblas_ssymm, cblas_dsymm, cblas_csymm,
          cblas_zsymm)(CBLAS_LAYOUT layout, CBLAS_SIDE side, CBLAS_UPLO uplo, integer m, integer n,
                       factor alpha, const element *a, integer lda, const element *b, integer ldb,
                       factor beta, element *c, integer ldc)
{
    blas_symm(CBLAS_IN(layout), AB_SYMMETRIC, side, uplo, m, n, VALUE(alpha), a, lda, b, ldb,
              VALUE(beta), c, ldc);
}

void PICK(cblas_strmm, cblas_dtrmm, cblas_ctrmm,
          cblas_ztrmm)(CBLAS_LAYOUT layout, CBLAS_SIDE side, CBLAS_UPLO uplo,
                       CBLAS_TRANSPOSE transa, CBLAS_DIAG diag, integer m, integer n, factor alpha,
                       const element *a, integer lda, element *b, integer ldb)
{
    blas_trxm(CBLAS_IN(layout), AB_TRMM, side, uplo, transa, diag, m, n, VALUE(alpha), a, lda, b,
              ldb);
}

void PICK(cblas_strsm, cblas_dtrsm, cblas_ctrsm,
          cblas_ztrsm)(CBLAS_LAYOUT layout, CBLAS_SIDE side, CBLAS_UPLO uplo,
                       CBLAS_TRANSPOSE transa, CBLAS_DIAG diag, integer m, integer n, factor alpha,
                       const element *a, integer lda, element *b, integer ldb)
{
    blas_trxm(CBLAS_IN(layout), AB_TRSM, side, uplo, transa, diag, m, n, VALUE(alpha), a, lda, b,
              ldb);
}

void PICK(cblas_sgemmt, cblas_dgemmt, cblas_cgemmt,
          cblas_zgemmt)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE transa,
                        CBLAS_TRANSPOSE transb, integer n, integer k, factor alpha,
                        const element *a, integer lda, const element *b, integer ldb, factor beta,
                        element *c, integer ldc)
{
    blas_gemmt(CBLAS_IN(layout), uplo, transa, transb, n, k, VALUE(alpha), a, lda, b, ldb,
               VALUE(beta), c, ldc);
}

void PICK(cblas_sgemmtr, cblas_dgemmtr, cblas_cgemmtr,
          cblas_zgemmtr)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE transa,
                         CBLAS_TRANSPOSE transb, integer n, integer k, factor alpha,
                         const element *a, integer lda, const element *b, integer ldb, factor beta,
                         element *c, integer ldc)
{
    blas_gemmt(CBLAS_IN(layout), uplo, transa, transb, n, k, VALUE(alpha), a, lda, b, ldb,
               VALUE(beta), c, ldc);
}

void PICK(cblas_somatcopy, cblas_domatcopy, cblas_comatcopy,
          cblas_zomatcopy)(CBLAS_LAYOUT layout, CBLAS_TRANSPOSE trans, integer rows, integer cols,
                           factor alpha, const element *a, integer lda, element *b, integer ldb)
{
    blas_matcopy(CBLAS_IN(layout), false, trans, rows, cols, VALUE(alpha), a, lda, b, ldb);
}

void PICK(cblas_simatcopy, cblas_dimatcopy, cblas_cimatcopy,
          cblas_zimatcopy)(CBLAS_LAYOUT layout, CBLAS_TRANSPOSE trans, integer rows, integer cols,
                           factor alpha, element *a, integer lda, integer ldb)
{
    blas_matcopy(CBLAS_IN(layout), true, trans, rows, cols, VALUE(alpha), a, lda, a, ldb);
}

#if COMPLEX
void PICK(, , cblas_chemm, cblas_zhemm)(CBLAS_LAYOUT layout, CBLAS_SIDE side, CBLAS_UPLO uplo,
                                        integer m, integer n, factor alpha, const element *a,
                                        integer lda, const element *b, integer ldb, factor beta,
                                        element *c, integer ldc)
{
    blas_symm(CBLAS_IN(layout), AB_HERMITIAN, side, uplo, m, n, VALUE(alpha), a, lda, b, ldb,
              VALUE(beta), c, ldc);
}

void PICK(, , cblas_cherk, cblas_zherk)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans,
                                        integer n, integer k, real alpha, const element *a,
                                        integer lda, real beta, element *c, integer ldc)
{
    blas_syrk(CBLAS_IN(layout), AB_SYRK, AB_HERMITIAN, uplo, trans, n, k, alpha, a, lda, NULL, 0,
              beta, c, ldc);
}

void PICK(, , cblas_cher2k, cblas_zher2k)(CBLAS_LAYOUT layout, CBLAS_UPLO uplo,
                                          CBLAS_TRANSPOSE trans, integer n, integer k, factor alpha,
                                          const element *a, integer lda, const element *b,
                                          integer ldb, real beta, element *c, integer ldc)
{
    blas_syrk(CBLAS_IN(layout), AB_SYR2K, AB_HERMITIAN, uplo, trans, n, k, VALUE(alpha), a, lda, b,
              ldb, beta, c, ldc);
}
#endif
