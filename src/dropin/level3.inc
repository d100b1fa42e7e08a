#include "dropin/routines.h"

#include <stdlib.h>

/* beta and c, which end most routines. */
static void finish_product(ab_entry *e, ab_call *call, void *c, ab_layout layout)
{
    ab_skip(e, 1);
    call->c = ab_check_matrix(e, "ldc", c, layout, CblasNoTrans);
    ab_finish(e, call);
}

/* From k to ldb, for two general factors. */
static void check_factors(ab_entry *e, ab_call *call, int transa, int transb, int64_t m, int64_t n,
                          int64_t k, ab_in a, int64_t lda, ab_in b, int64_t ldb)
{
    ab_check_size(e, "k", k);
    ab_skip(e, 1);
    call->a = ab_check_factor(e, "lda", a, m, k, lda, transa);
    call->b = ab_check_factor(e, "ldb", b, k, n, ldb, transb);
}

void ab_blas_gemm(ab_entry *e, int transa, int transb, int64_t m, int64_t n, int64_t k,
                  ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                  void *c, int64_t ldc)
{
    ab_call call = ab_start_call(AB_GEMM, alpha, beta);
    ab_check_trans(e, "transa", transa);
    ab_check_trans(e, "transb", transb);
    ab_check_size(e, "m", m);
    ab_check_size(e, "n", n);
    check_factors(e, &call, transa, transb, m, n, k, a, lda, b, ldb);
    finish_product(e, &call, c, (ab_layout){m, n, .ld = ldc});
}

void ab_blas_gemmt(ab_entry *e, int uplo, int transa, int transb, int64_t n, int64_t k,
                   ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                   void *c, int64_t ldc)
{
    ab_call call = ab_start_call(AB_GEMM, alpha, beta);

    ab_check_option(e, "uplo", uplo, AB_UPLO);
    ab_check_trans(e, "transa", transa);
    ab_check_trans(e, "transb", transb);
    ab_check_size(e, "n", n);
    check_factors(e, &call, transa, transb, n, n, k, a, lda, b, ldb);
    finish_product(e, &call, c, (ab_layout){n, n, ldc, .flags = ab_part_flag(uplo)});
}

/* From m to ldb, for a square a on one side of b. Returns b. */
static ab_operand check_sides(ab_entry *e, ab_call *call, int side, unsigned flags, int trans,
                              int64_t m, int64_t n, ab_in a, int64_t lda, ab_in b, int64_t ldb)
{
    const bool left = side == CblasLeft;
    const int64_t order = left ? m : n;

    ab_check_size(e, "m", m);
    ab_check_size(e, "n", n);
    ab_skip(e, 1);
    *(left ? &call->a : &call->b) =
        ab_check_matrix(e, "lda", a, (ab_layout){order, order, lda, .flags = flags}, trans);
    return *(left ? &call->b : &call->a) = ab_check_factor(e, "ldb", b, m, n, ldb, CblasNoTrans);
}

void ab_blas_symm(ab_entry *e, unsigned flags, int side, int uplo, int64_t m, int64_t n,
                  ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb, ab_factor beta,
                  void *c, int64_t ldc)
{
    ab_call call = ab_start_call(AB_GEMM, alpha, beta);

    ab_check_option(e, "side", side, AB_SIDE);
    ab_check_option(e, "uplo", uplo, AB_UPLO);
    check_sides(e, &call, side, flags | ab_part_flag(uplo), CblasNoTrans, m, n, a, lda, b, ldb);
    finish_product(e, &call, c, (ab_layout){m, n, .ld = ldc});
}

void ab_blas_trxm(ab_entry *e, ab_operation operation, int side, int uplo, int transa, int diag,
                  int64_t m, int64_t n, ab_factor alpha, ab_in a, int64_t lda, void *b, int64_t ldb)
{
    ab_call call = ab_start_call(operation, alpha, 0);
    ab_check_option(e, "side", side, AB_SIDE);
    ab_check_option(e, "uplo", uplo, AB_UPLO);
    ab_check_trans(e, "transa", transa);
    ab_check_option(e, "diag", diag, AB_DIAG);
    call.c = check_sides(e, &call, side, ab_part_flag(uplo) | (diag == CblasUnit ? AB_UNIT : 0),
                         transa, m, n, a, lda, b, ldb);
    ab_finish(e, &call);
}

void ab_blas_syrk(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                  int64_t n, int64_t k, ab_factor alpha, ab_in a, int64_t lda, ab_in b, int64_t ldb,
                  ab_factor beta, void *c, int64_t ldc)
{
    const bool hermitian = flags & AB_HERMITIAN;
    ab_call call = ab_start_call(operation, alpha, beta);

    ab_check_option(e, "uplo", uplo, AB_UPLO);
    ab_check_option(e, "trans", trans,
                    hermitian                ? AB_NO_OR_CONJ
                    : ab_is_complex(e->type) ? AB_NO_OR_TRANS
                                             : AB_TRANS);
    ab_check_size(e, "n", n);
    ab_check_size(e, "k", k);
    ab_skip(e, 1);
    call.a = ab_check_factor(e, "lda", a, n, k, lda, trans);
    const ab_operand second =
        operation == AB_SYR2K ? ab_check_factor(e, "ldb", b, n, k, ldb, trans) : call.a;
    call.b = ab_transposed(&second), call.b.conjugated ^= hermitian;
    finish_product(e, &call, c, (ab_layout){n, n, ldc, .flags = flags | ab_part_flag(uplo)});
}

/* c = alpha a over the same memory. Where the two differ in more than layout, it takes a copy. */
static void rearrange(const ab_entry *e, ab_call *call)
{
    ab_operand held = call->c;

    if (ab_swaps_layout(&call->a, &call->c)) {
        ab_finish(e, &(ab_call){.operation = AB_TRANSPOSE, .alpha = 1, .a = call->a, .c = call->c});
        call->a = call->c;
        if (call->alpha != 1)
            ab_finish(e, call);
        return;
    }
    int64_t length;
    ab_room room;
    room.heap = NULL;
    held = ab_compact(&held, &length);
    ab_hold_drop_in(&held, length, &room);
    ab_finish(e, &(ab_call){.operation = AB_GEAM, .alpha = 1, .a = call->a, .c = held});
    call->a = held;
    ab_finish(e, call);
    free(room.heap);
}

void ab_blas_matcopy(ab_entry *e, bool in_place, int trans, int64_t rows, int64_t cols,
                     ab_factor alpha, ab_in a, int64_t lda, void *b, int64_t ldb)
{
    ab_call call = ab_start_call(AB_GEAM, alpha, 0);

    ab_check_option(e, "trans", trans, AB_TRANS_OR_CONJ);
    ab_check_size(e, "rows", rows);
    ab_check_size(e, "cols", cols);
    ab_skip(e, 1);
    call.a = ab_check_matrix(e, "lda", a, (ab_layout){rows, cols, .ld = lda}, trans);
    ab_skip(e, -in_place);
    call.c = ab_check_factor(e, "ldb", b, call.a.rows, call.a.cols, ldb, CblasNoTrans);
    if (in_place && !e->fault && !ab_is_empty(&call.c) && !ab_same_steps(&call.a, &call.c))
        rearrange(e, &call);
    else
        ab_finish(e, &call);
}
