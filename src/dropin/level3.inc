/* The level 3 routines, and the copies of matrices. */

/* Checks beta, c and ldc, which end most routines. */
AB_INLINE ab_array check_result(ab_entry *e, void *c, int64_t m, int64_t n, int64_t ldc,
                                unsigned flags)
{
    ab_skip(e, 1);
    return ab_check_matrix(e, "ldc", c, (ab_layout){m, n, ldc, .flags = flags}, CblasNoTrans);
}

/* With a `triangle` of c this is gemmt, which has no m and no fast path. */
AB_INLINE void blas_gemm(ab_entry *e, unsigned triangle, int transa, int transb, int64_t m,
                         int64_t n, int64_t k, scalar alpha, const void *a, int64_t lda,
                         const void *b, int64_t ldb, scalar beta, void *c, int64_t ldc)
{
    ab_check_trans(e, "transa", transa);
    ab_check_trans(e, "transb", transb);
    if (!triangle)
        ab_check_at_least(e, "m", m, 0);
    ab_check_at_least(e, "n", n, 0);
    ab_check_at_least(e, "k", k, 0);
    ab_skip(e, 1);
    const ab_array left = ab_check_general(e, "lda", a, m, k, lda, transa);
    const ab_array right = ab_check_general(e, "ldb", b, k, n, ldb, transb);
    const ab_array result = check_result(e, c, m, n, ldc, triangle);
    if (triangle || !RAN_FAST(e,
                              ab_fast_gemm(FAST, e->row_major, transa, transb, m, n, k, alpha, a,
                                           lda, b, ldb, beta, c, ldc),
                              m, n, k))
        submit(*e, AB_GEMM, alpha, left, right, beta, result);
}

static void blas_gemmt(ab_entry *e, int uplo, int transa, int transb, int64_t n, int64_t k,
                       scalar alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                       scalar beta, void *c, int64_t ldc)
{
    blas_gemm(e, ab_check_uplo(e, uplo), transa, transb, n, n, k, alpha, a, lda, b, ldb, beta, c,
              ldc);
}

/* Checks from m to lda, for a square a that multiplies an m x n matrix from the left or the right.
 */
AB_INLINE ab_array check_square(ab_entry *e, bool left, unsigned flags, int trans, int64_t m,
                                int64_t n, const void *a, int64_t lda)
{
    const int64_t order = left ? m : n;

    ab_check_at_least(e, "m", m, 0);
    ab_check_at_least(e, "n", n, 0);
    ab_skip(e, 1);
    return ab_check_matrix(e, "lda", a, (ab_layout){order, order, lda, .flags = flags}, trans);
}

static void blas_symm(ab_entry *e, unsigned flags, int side, int uplo, int64_t m, int64_t n,
                      scalar alpha, const void *a, int64_t lda, const void *b, int64_t ldb,
                      scalar beta, void *c, int64_t ldc)
{
    const bool left = side == CblasLeft;

    ab_check_option(e, "side", side, AB_SIDE);
    flags |= ab_check_uplo(e, uplo);
    const ab_array square = check_square(e, left, flags, CblasNoTrans, m, n, a, lda);
    const ab_array other = ab_check_general(e, "ldb", b, m, n, ldb, CblasNoTrans);
    const ab_array result = check_result(e, c, m, n, ldc, 0);
    submit(*e, AB_GEMM, alpha, left ? square : other, left ? other : square, beta, result);
}

/* AB_TRMM or AB_TRSM. */
AB_INLINE void blas_trxm(ab_entry *e, ab_operation operation, int side, int uplo, int transa,
                         int diag, int64_t m, int64_t n, scalar alpha, const void *a, int64_t lda,
                         void *b, int64_t ldb)
{
    const bool left = side == CblasLeft;

    ab_check_option(e, "side", side, AB_SIDE);
    const unsigned flags = ab_check_uplo(e, uplo) | (diag == CblasUnit ? AB_UNIT : 0);
    ab_check_trans(e, "transa", transa);
    ab_check_option(e, "diag", diag, AB_DIAG);
    const ab_array t = check_square(e, left, flags, transa, m, n, a, lda);
    const ab_array other = ab_check_general(e, "ldb", b, m, n, ldb, CblasNoTrans);
    if (!RAN_FAST(e,
                  FAST->trxm(operation == AB_TRSM, e->row_major, side, uplo, transa, diag, m, n,
                             alpha, a, lda, b, ldb),
                  m, n))
        submit(*e, operation, alpha, left ? t : other, left ? other : t, 0, other);
}

/* AB_SYRK or AB_SYR2K. */
static void blas_syrk(ab_entry *e, ab_operation operation, unsigned flags, int uplo, int trans,
                      int64_t n, int64_t k, scalar alpha, const void *a, int64_t lda, const void *b,
                      int64_t ldb, scalar beta, void *c, int64_t ldc)
{
    const bool hermitian = flags & AB_HERMITIAN;

    flags |= ab_check_uplo(e, uplo);
    ab_check_option(e, "trans", trans,
                    hermitian ? AB_NO_OR_CONJ
                    : COMPLEX ? AB_NO_OR_TRANS
                              : AB_TRANS);
    ab_check_at_least(e, "n", n, 0);
    ab_check_at_least(e, "k", k, 0);
    ab_skip(e, 1);
    const ab_array left = ab_check_general(e, "lda", a, n, k, lda, trans);
    ab_array right = operation == AB_SYR2K ? ab_check_general(e, "ldb", b, n, k, ldb, trans) : left;
    right.trans = ab_transposes(trans) ? CblasNoTrans : hermitian ? CblasConjTrans : CblasTrans;
    const ab_array result = check_result(e, c, n, n, ldc, flags);
    submit(*e, operation, alpha, left, right, beta, result);
}

/* c = alpha a over the same memory. Where the two differ in more than layout, it takes a copy. */
static void rearrange(const char *symbol, ab_call *call)
{
    if (ab_swaps_layout(&call->a, &call->c)) {
        ab_run_drop_in(
            symbol, &(ab_call){.operation = AB_TRANSPOSE, .alpha = 1, .a = call->a, .c = call->c});
        call->a = call->c;
        if (call->alpha != 1)
            ab_run_drop_in(symbol, call);
        return;
    }
    int64_t length;
    ab_operand copy = ab_compact(&call->c, &length);
    ab_host_scratch scratch;
    scratch.heap = NULL;
    ab_must_succeed(ab_give_scratch(&copy, length, &scratch));
    ab_run_drop_in(symbol, &(ab_call){.operation = AB_GEAM, .alpha = 1, .a = call->a, .c = copy});
    call->a = copy;
    ab_run_drop_in(symbol, call);
    free(scratch.heap);
}

static void submit_matcopy(ab_entry e, bool in_place, scalar alpha, ab_array from, ab_array to)
{
    if (e.wrong) {
        ab_report_argument(e.symbol, e.cblas, e.wrong);
        return;
    }
    if (ab_refuses_array(e.symbol, &from) || ab_refuses_array(e.symbol, &to))
        return;
    ab_call call = ab_start_call(AB_GEAM, alpha, 0);
    set_operand(&call.a, &from);
    set_operand(&call.c, &to);
    if (in_place && !ab_is_empty(&call.c) && !ab_same_steps(&call.a, &call.c))
        rearrange(e.symbol, &call);
    else
        ab_run_drop_in(e.symbol, &call);
}

/* omatcopy, or with `in_place` imatcopy, whose b is a and not an argument of its own. */
AB_INLINE void blas_matcopy(ab_entry *e, bool in_place, int trans, int64_t rows, int64_t cols,
                            scalar alpha, const void *a, int64_t lda, void *b, int64_t ldb)
{
    const int64_t m = ab_transposes(trans) ? cols : rows, n = ab_transposes(trans) ? rows : cols;

    ab_check_option(e, "trans", trans, AB_TRANS_OR_CONJ);
    ab_check_at_least(e, "rows", rows, 0);
    ab_check_at_least(e, "cols", cols, 0);
    ab_skip(e, 1);
    const ab_array from = ab_check_matrix(e, "lda", a, (ab_layout){rows, cols, .ld = lda}, trans);
    ab_skip(e, -in_place);
    const ab_array to = ab_check_general(e, "ldb", b, m, n, ldb, CblasNoTrans);
    if (!RAN_FAST(e,
                  FAST->matcopy(trans, e->row_major ? cols : rows, e->row_major ? rows : cols,
                                alpha, a, lda, b, ldb),
                  m, n))
        submit_matcopy(*e, in_place, alpha, from, to);
}
