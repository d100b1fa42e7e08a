#include "dropin/routines.h"

/* Everything from alpha on, which all products share. */
static void product(ab_entry *e, ab_layout layout, int trans, ab_factor alpha, ab_in a, ab_in x,
                    int64_t incx, ab_factor beta, void *y, int64_t incy)
{
    ab_call call = ab_start_call(AB_GEMV, alpha, beta);

    ab_skip(e, 1);
    call.a = ab_check_matrix(e, "lda", a, layout, trans);
    call.b = ab_check_vector(e, "incx", x, call.a.cols, incx);
    ab_skip(e, 1);
    call.c = ab_check_vector(e, "incy", y, call.a.rows, incy);
    ab_finish(e, &call);
}

void ab_blas_gemv(ab_entry *e, unsigned flags, int trans, int64_t m, int64_t n, int64_t kl,
                  int64_t ku, ab_factor alpha, ab_in a, int64_t lda, ab_in x, int64_t incx,
                  ab_factor beta, void *y, int64_t incy)
{
    ab_check_trans(e, "trans", trans);
    ab_check_size(e, "m", m);
    ab_check_size(e, "n", n);
    if (flags & AB_BANDED) {
        ab_check_size(e, "kl", kl);
        ab_check_size(e, "ku", ku);
    }
    product(e, (ab_layout){m, n, lda, kl, ku, flags}, trans, alpha, a, x, incx, beta, y, incy);
}

/* n, and for a band k. */
static ab_layout check_triangle(ab_entry *e, unsigned flags, int uplo, int64_t n, int64_t k,
                                int64_t lda)
{
    ab_check_size(e, "n", n);
    if (flags & AB_BANDED)
        ab_check_size(e, "k", k);
    return (ab_layout){n,
                       n,
                       lda,
                       uplo == CblasUpper ? 0 : k,
                       uplo == CblasUpper ? k : 0,
                       flags | ab_part_flag(uplo)};
}

void ab_blas_symv(ab_entry *e, unsigned flags, int uplo, int64_t n, int64_t k, ab_factor alpha,
                  ab_in a, int64_t lda, ab_in x, int64_t incx, ab_factor beta, void *y,
                  int64_t incy)
{
    ab_check_option(e, "uplo", uplo, AB_UPLO);
    product(e, check_triangle(e, flags, uplo, n, k, lda), CblasNoTrans, alpha, a, x, incx, beta, y,
            incy);
}

void ab_blas_trxv(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                  int diag, int64_t n, int64_t k, ab_in a, int64_t lda, void *x, int64_t incx)
{
    ab_call call = ab_start_call(operation, 1, 0);
    ab_check_option(e, "uplo", uplo, AB_UPLO);
    ab_check_trans(e, "trans", trans);
    ab_check_option(e, "diag", diag, AB_DIAG);
    call.a = ab_check_matrix(
        e, "lda", a, check_triangle(e, flags | (diag == CblasUnit ? AB_UNIT : 0), uplo, n, k, lda),
        trans);
    call.b = call.c = ab_check_vector(e, "incx", x, n, incx);
    ab_finish(e, &call);
}

void ab_blas_ger(ab_entry *e, bool conjugated, int64_t m, int64_t n, ab_factor alpha, ab_in x,
                 int64_t incx, ab_in y, int64_t incy, void *a, int64_t lda)
{
    ab_call call = ab_start_call(AB_RANK1, alpha, 1);
    ab_check_size(e, "m", m);
    ab_check_size(e, "n", n);
    ab_skip(e, 1);
    call.a = ab_check_vector(e, "incx", x, m, incx);
    const ab_operand column = ab_check_vector(e, "incy", y, n, incy);
    call.b = ab_transposed(&column), call.b.conjugated = conjugated;
    call.c = ab_check_factor(e, "lda", a, m, n, lda, CblasNoTrans);
    ab_finish(e, &call);
}

void ab_blas_syr(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int64_t n,
                 ab_factor alpha, ab_in x, int64_t incx, ab_in y, int64_t incy, void *a,
                 int64_t lda)
{
    ab_call call = ab_start_call(operation, alpha, 1);

    ab_check_option(e, "uplo", uplo, AB_UPLO);
    const ab_layout layout = check_triangle(e, flags, uplo, n, 0, lda);
    ab_skip(e, 1);
    call.a = ab_check_vector(e, "incx", x, n, incx);
    const ab_operand column =
        operation == AB_RANK2 ? ab_check_vector(e, "incy", y, n, incy) : call.a;
    call.c = ab_check_matrix(e, "lda", a, layout, CblasNoTrans);
    call.b = ab_mirror_image(&column, &call.c);
    ab_finish(e, &call);
}
