/* QR and least squares under `anyblas run`. */
#include "dropin/lapack_entry.h"

#include <string.h>

/* A size that an earlier one bounds. */
static int64_t take_size_up_to(entry *t, const integer *count, int64_t most)
{
    ab_is_first_wrong(&t->e, *count >= 0 && *count <= most);
    return *count;
}

/* The real routines take only T, and the complex ones only C. */
static bool take_adjoint(entry *t, const char *trans)
{
    const int value = ab_option_of(trans, "NTC", CblasNoTrans);

    ab_check_option(&t->e, "trans", value, ab_is_complex(t->type) ? AB_NO_OR_CONJ : AB_NO_OR_TRANS);
    return value != CblasNoTrans;
}

/* geqrf, or with `k` orgqr. */
static void in_place(entry *t, const integer *m, const integer *n, const integer *k, void *a,
                     const integer *lda, const void *tau, void *work, const integer *lwork,
                     integer *info)
{
    const int64_t rows = take_size(t, "m", m);
    const int64_t cols = k ? take_size_up_to(t, n, rows) : take_size(t, "n", n);
    const int64_t count = k ? take_size_up_to(t, k, cols) : ab_min(rows, cols);
    ab_call call = {.operation = k ? AB_ORGQR : AB_GEQRF,
                    .c = take_matrix(t, "lda", a, rows, cols, lda, 0)};

    call.b = take_vector(t, t->type, tau, count);
    const workspace w = take_workspace(t, "lwork", t->type, work, lwork, cols);
    submit_with_workspace(t, call, NULL, &w, 1, info);
}

/* c q is the transpose of conj(q)^H c^T. */
static void ormqr(entry *t, const char *side, const char *trans, const integer *m, const integer *n,
                  const integer *k, const void *a, const integer *lda, const void *tau, void *c,
                  const integer *ldc, void *work, const integer *lwork, integer *info)
{
    const int which = ab_option_of(side, "LR", CblasLeft);
    const bool right = which == CblasRight;

    ab_check_option(&t->e, "side", which, AB_SIDE);
    const bool adjoint = take_adjoint(t, trans);
    const int64_t rows = take_size(t, "m", m), cols = take_size(t, "n", n);
    const int64_t length = right ? cols : rows, count = take_size_up_to(t, k, length);
    ab_call call = {.operation = adjoint != right ? AB_ORMQR_ADJOINT : AB_ORMQR,
                    .a = take_matrix(t, "lda", a, length, count, lda, 0)};

    call.b = take_vector(t, t->type, tau, count);
    call.c = take_matrix(t, "ldc", c, rows, cols, ldc, 0);
    call.a.conjugated = call.b.conjugated = right && ab_is_complex(t->type);
    if (right)
        call.c = ab_transposed(&call.c);
    const workspace w = take_workspace(t, "lwork", t->type, work, lwork, right ? rows : cols);
    submit_with_workspace(t, call, NULL, &w, 1, info);
}

static bool is_zero(const ab_operand *a)
{
    for (int64_t j = 0; j < a->cols; j++)
        for (int64_t i = 0; i < a->rows; i++)
            if (ab_load(a->type, ab_address(a, i, j)) != 0)
                return false;
    return true;
}

/* LAPACK gives a matrix of zeros the solution 0, and no error. By then a holds its factors, which
 * are all zero only if it was. */
static void gels(entry *t, const char *trans, const integer *m, const integer *n,
                 const integer *nrhs, void *a, const integer *lda, void *b, const integer *ldb,
                 void *work, const integer *lwork, integer *info)
{
    const bool adjoint = take_adjoint(t, trans);
    const int64_t rows = take_size(t, "m", m), cols = take_size(t, "n", n);
    const int64_t sides = take_size(t, "nrhs", nrhs), order = ab_min(rows, cols);
    ab_call call = {.operation = adjoint ? AB_GELS_ADJOINT : AB_GELS,
                    .a = take_matrix(t, "lda", a, rows, cols, lda, 0)};

    call.c = take_matrix(t, "ldb", b, ab_max(rows, cols), sides, ldb, 0);
    const workspace w = take_workspace(t, "lwork", t->type, work, lwork,
                                       ab_saturate(1, order, ab_max(order, sides)));
    if (decline_if_badly_scaled(t, call.a, true) ||
        decline_if_badly_scaled(t, ab_block(&call.c, 0, 0, adjoint ? cols : rows, sides), true))
        return;
    if (!submit_with_workspace(t, call, NULL, &w, 1, info) || !*info || !is_zero(&call.a))
        return;
    for (int64_t j = 0; j < sides; j++)
        memset(ab_address(&call.c, 0, j), 0, (size_t)(call.c.rows * ab_types[t->type].size));
    *info = 0;
}

ENTRIES(sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_,
        (size m, size n, void *a, size lda, void *tau, void *work, size lwork, integer *info),
        in_place(t, m, n, NULL, a, lda, tau, work, lwork, info))
ENTRIES(sorgqr_, dorgqr_, cungqr_, zungqr_,
        (size m, size n, size k, void *a, size lda, const void *tau, void *work, size lwork,
         integer *info),
        in_place(t, m, n, k, a, lda, tau, work, lwork, info))
ENTRIES(sormqr_, dormqr_, cunmqr_, zunmqr_,
        (option side, option trans, size m, size n, size k, const void *a, size lda,
         const void *tau, void *c, size ldc, void *work, size lwork, integer *info),
        ormqr(t, side, trans, m, n, k, a, lda, tau, c, ldc, work, lwork, info))
ENTRIES(sgels_, dgels_, cgels_, zgels_,
        (option trans, size m, size n, size nrhs, void *a, size lda, void *b, size ldb, void *work,
         size lwork, integer *info),
        gels(t, trans, m, n, nrhs, a, lda, b, ldb, work, lwork, info))
