/* The level 2 routines. */

/* gemv, or with AB_BANDED gbmv. */
AB_INLINE void blas_gemv(ab_entry *e, unsigned flags, int trans, int64_t m, int64_t n, int64_t kl,
                         int64_t ku, scalar alpha, const void *a, int64_t lda, const void *x,
                         int64_t incx, scalar beta, void *y, int64_t incy)
{
    const int64_t rows = ab_transposes(trans) ? n : m, cols = ab_transposes(trans) ? m : n;

    ab_check_trans(e, "trans", trans);
    ab_check_at_least(e, "m", m, 0);
    ab_check_at_least(e, "n", n, 0);
    if (flags & AB_BANDED) {
        ab_check_at_least(e, "kl", kl, 0);
        ab_check_at_least(e, "ku", ku, 0);
    }
    ab_skip(e, 1);
    const ab_array matrix =
        ab_check_matrix(e, "lda", a, (ab_layout){m, n, lda, kl, ku, flags}, trans);
    const ab_array in = ab_check_vector(e, "incx", x, cols, incx);
    ab_skip(e, 1);
    const ab_array out = ab_check_vector(e, "incy", y, rows, incy);
    if (!RAN_FAST(e, FAST->gemv(trans, &matrix.layout, alpha, a, x, incx, beta, y, incy), rows,
                  cols))
        submit(*e, AB_GEMV, alpha, matrix, in, beta, out);
}

/* Checks n, and for a band k. `flags` includes the triangle. */
AB_INLINE ab_layout check_triangle(ab_entry *e, unsigned flags, int64_t n, int64_t k, int64_t lda)
{
    ab_check_at_least(e, "n", n, 0);
    if (flags & AB_BANDED)
        ab_check_at_least(e, "k", k, 0);
    return (ab_layout){n, n, lda, flags & AB_UPPER ? 0 : k, flags & AB_UPPER ? k : 0, flags};
}

/* symv, sbmv and spmv, or their Hermitian forms for a complex type. */
static void blas_symv(ab_entry *e, unsigned flags, int uplo, int64_t n, int64_t k, scalar alpha,
                      const void *a, int64_t lda, const void *x, int64_t incx, scalar beta, void *y,
                      int64_t incy)
{
    flags |= AB_HERMITIAN | ab_check_uplo(e, uplo);
    const ab_layout layout = check_triangle(e, flags, n, k, lda);
    ab_skip(e, 1);
    const ab_array matrix = ab_check_matrix(e, "lda", a, layout, CblasNoTrans);
    const ab_array in = ab_check_vector(e, "incx", x, n, incx);
    ab_skip(e, 1);
    const ab_array out = ab_check_vector(e, "incy", y, n, incy);
    submit(*e, AB_GEMV, alpha, matrix, in, beta, out);
}

/* AB_GEMV for trmv, or AB_TRSV. */
AB_INLINE void blas_trxv(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                         int diag, int64_t n, int64_t k, const void *a, int64_t lda, void *x,
                         int64_t incx)
{
    flags |= ab_check_uplo(e, uplo) | (diag == CblasUnit ? AB_UNIT : 0);
    ab_check_trans(e, "trans", trans);
    ab_check_option(e, "diag", diag, AB_DIAG);
    const ab_layout layout = check_triangle(e, flags, n, k, lda);
    const ab_array matrix = ab_check_matrix(e, "lda", a, layout, trans);
    const ab_array vector = ab_check_vector(e, "incx", x, n, incx);
    if (!RAN_FAST(e, FAST->trxv(operation == AB_TRSV, trans, &matrix.layout, a, x, incx), n, n))
        submit(*e, operation, 1, matrix, vector, 0, vector);
}

AB_INLINE void blas_ger(ab_entry *e, bool conjugated, int64_t m, int64_t n, scalar alpha,
                        const void *x, int64_t incx, const void *y, int64_t incy, void *a,
                        int64_t lda)
{
    ab_check_at_least(e, "m", m, 0);
    ab_check_at_least(e, "n", n, 0);
    ab_skip(e, 1);
    const ab_array column = ab_check_vector(e, "incx", x, m, incx);
    ab_array row = ab_check_vector(e, "incy", y, n, incy);
    const ab_array matrix = ab_check_general(e, "lda", a, m, n, lda, CblasNoTrans);
    row.trans = conjugated ? CblasConjTrans : CblasTrans;
    if (!RAN_FAST(e, !e->row_major && FAST->ger(conjugated, m, n, alpha, x, incx, y, incy, a, lda),
                  m, n))
        submit(*e, AB_RANK1, alpha, column, row, 1, matrix);
}

/* AB_RANK1 for syr and spr, or AB_RANK2; their Hermitian forms for a complex type. */
static void blas_syr(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int64_t n,
                     scalar alpha, const void *x, int64_t incx, const void *y, int64_t incy,
                     void *a, int64_t lda)
{
    flags |= AB_HERMITIAN | ab_check_uplo(e, uplo);
    const ab_layout layout = check_triangle(e, flags, n, 0, lda);
    ab_skip(e, 1);
    const ab_array column = ab_check_vector(e, "incx", x, n, incx);
    ab_array row = operation == AB_RANK2 ? ab_check_vector(e, "incy", y, n, incy) : column;
    const ab_array matrix = ab_check_matrix(e, "lda", a, layout, CblasNoTrans);
    row.trans = CblasConjTrans;
    submit(*e, operation, alpha, column, row, 1, matrix);
}
