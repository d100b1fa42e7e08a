/* The level 3 that NumPy's wheels call, under their own OpenBLAS's names, with 64-bit sizes. These
 * are NumPy 2's names. module.ld adds NumPy 1's, which have no prefix. */

ENTRY(void,
      PICK(scipy_cblas_sgemm64_, scipy_cblas_dgemm64_, scipy_cblas_cgemm64_, scipy_cblas_zgemm64_),
      CBLAS_LAYOUT layout, CBLAS_TRANSPOSE transa, CBLAS_TRANSPOSE transb, int64_t m, int64_t n,
      int64_t k, factor alpha, const element *a, int64_t lda, const element *b, int64_t ldb,
      factor beta, element *c, int64_t ldc)
{
    blas_gemm(CBLAS_IN(layout), 0, transa, transb, m, n, k, VALUE(alpha), a, lda, b, ldb,
              VALUE(beta), c, ldc);
}

ENTRY(void,
      PICK(scipy_cblas_ssyrk64_, scipy_cblas_dsyrk64_, scipy_cblas_csyrk64_, scipy_cblas_zsyrk64_),
      CBLAS_LAYOUT layout, CBLAS_UPLO uplo, CBLAS_TRANSPOSE trans, int64_t n, int64_t k,
      factor alpha, const element *a, int64_t lda, factor beta, element *c, int64_t ldc)
{
    blas_syrk(CBLAS_IN(layout), AB_SYRK, AB_SYMMETRIC, uplo, trans, n, k, VALUE(alpha), a, lda,
              NULL, 0, VALUE(beta), c, ldc);
}
