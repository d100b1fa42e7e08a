/* The native API's eigenvalues, singular values, and least squares of any rank. */
#include "api/checks.h"
#include "api/warnings.h"

#include <anyblas_lapack.h>
#include <math.h>

enum { A, VALUES, INFO, FIRST_MATRIX, SECOND_MATRIX, ALL };

/* Takes the arguments that all three have. */
static void take_common(ab_checks *checks, ab_named all[ALL], const anyblas_matrix *a, ab_kind kind,
                        const anyblas_vector *values, const anyblas_storage *info)
{
    all[A] = ab_take_full_matrix(checks, "a", a, kind, AB_INPUT);
    all[VALUES] = ab_take_vector(checks, "values", values, AB_OUTPUT);
    ab_require_real_of(checks, &all[VALUES], &all[A]);
    ab_require_diagonal_length(checks, &all[VALUES], &all[A]);
    all[INFO] = ab_take_results(checks, "info", info, 1);
    ab_require_indices(checks, &all[INFO]);
}

/* A matrix of vectors, which is absent if it is NULL. Its shape is one of two, which may be the
 * same. */
static ab_named take_vectors(ab_checks *checks, const char *name, const anyblas_matrix *given,
                             const ab_named *a, int64_t rows, int64_t cols)
{
    if (!given)
        return *AB_ABSENT;
    const ab_named v = ab_take_full_matrix(checks, name, given, AB_GENERAL_KIND, AB_OUTPUT);
    const int64_t full = ab_max(rows, cols);
    const bool fits =
        (v.is.rows == rows && v.is.cols == cols) || (v.is.rows == full && v.is.cols == full);
    char other[64] = "";

    if (!fits && rows != cols)
        snprintf(other, sizeof other, " or %" PRId64 "x%" PRId64, full, full);
    ab_require_same_type(checks, a, &v);
    ab_require(checks, fits, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but must be %" PRId64 "x%" PRId64 "%s", name,
               v.is.rows, v.is.cols, rows, cols, other);
    return v;
}

/* With `may_replace_a`, a matrix may have the very elements of a. */
static void require_all_apart(ab_checks *checks, const ab_named all[ALL], bool may_replace_a)
{
    for (int j = VALUES; j < ALL; j++)
        for (int i = A; i < j; i++)
            if (i != A || j < FIRST_MATRIX || !may_replace_a || checks->status ||
                !ab_same_place(&all[A].is, &all[j].is))
                ab_require_apart(checks, &all[i], &all[j]);
}

anyblas_status anyblas_syev(anyblas_context *ctx, anyblas_matrix a, anyblas_vector values,
                            const anyblas_matrix *vectors, anyblas_storage info)
{
    ab_checks checks = ab_begin_checks(ctx, "syev");
    ab_named all[ALL] = {0};

    take_common(&checks, all, &a, AB_HERMITIAN_KIND, &values, &info);
    all[FIRST_MATRIX] =
        take_vectors(&checks, "vectors", vectors, &all[A], all[A].is.rows, all[A].is.rows);
    require_all_apart(&checks, all, true);
    ab_warn_of_empty_triangle(&checks, &all[A]);
    return ab_submit_lapack(&checks, (ab_call){.operation = AB_SYEV,
                                               .a = all[A].is,
                                               .b = all[FIRST_MATRIX].is,
                                               .c = all[VALUES].is,
                                               .info = all[INFO].is});
}

/* An empty matrix may still have a square u or vh. That is the identity, which orgqr forms from no
 * reflectors. */
anyblas_status anyblas_gesvd(anyblas_context *ctx, anyblas_matrix a, anyblas_vector values,
                             const anyblas_matrix *u, const anyblas_matrix *vh,
                             anyblas_storage info)
{
    ab_checks checks = ab_begin_checks(ctx, "gesvd");
    ab_named all[ALL] = {0};

    take_common(&checks, all, &a, AB_GENERAL_KIND, &values, &info);
    const int64_t order = all[VALUES].is.rows;
    all[FIRST_MATRIX] = take_vectors(&checks, "u", u, &all[A], all[A].is.rows, order);
    all[SECOND_MATRIX] = take_vectors(&checks, "vh", vh, &all[A], order, all[A].is.cols);
    require_all_apart(&checks, all, true);
    for (int i = FIRST_MATRIX; i < ALL && !order; i++)
        if (!ab_is_empty(&all[i].is))
            AB_TRY(ab_submit_lapack(&checks, (ab_call){.operation = AB_ORGQR, .c = all[i].is}));
    return ab_submit_lapack(&checks, (ab_call){.operation = AB_GESVD,
                                               .a = all[A].is,
                                               .b = all[FIRST_MATRIX].is,
                                               .c = all[VALUES].is,
                                               .d = all[SECOND_MATRIX].is,
                                               .info = all[INFO].is});
}

anyblas_status anyblas_gelsd(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b, double rcond,
                             anyblas_vector values, anyblas_storage info)
{
    ab_checks checks = ab_begin_checks(ctx, "gelsd");
    ab_named all[ALL] = {0};

    take_common(&checks, all, &a, AB_GENERAL_KIND, &values, &info);
    all[FIRST_MATRIX] = ab_take_sides(&checks, &b, &all[A]);
    ab_require(&checks, isgreaterequal(rcond, 0), ANYBLAS_ERROR_ARGUMENT,
               "rcond is %g, but must be at least 0", rcond);
    require_all_apart(&checks, all, false);
    return ab_submit_lapack(&checks, (ab_call){.operation = AB_GELSD,
                                               .alpha = rcond,
                                               .a = all[A].is,
                                               .b = all[VALUES].is,
                                               .c = all[FIRST_MATRIX].is,
                                               .info = all[INFO].is});
}
