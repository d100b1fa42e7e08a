/* The native API's QR and least squares. */
#include "api/checks.h"

#include <anyblas_lapack.h>

/* geqrf writes one for each place on the diagonal, and the others may take only the first few. */
static ab_named take_tau(ab_checks *checks, const anyblas_vector *given, const ab_named *a,
                         ab_role role)
{
    const ab_named tau = ab_take_vector(checks, "tau", given, role);
    const int64_t most = ab_min(a->is.rows, a->is.cols);

    ab_require_same_type(checks, a, &tau);
    if (role == AB_OUTPUT)
        ab_require_diagonal_length(checks, &tau, a);
    ab_require(checks, tau.is.rows <= most, ANYBLAS_ERROR_SHAPE,
               "tau has %" PRId64 " elements, but %s is %" PRId64 "x%" PRId64
               " and takes at most %" PRId64,
               tau.is.rows, a->name, a->is.rows, a->is.cols, most);
    ab_require_same_count(checks, &tau, a);
    return tau;
}

anyblas_status anyblas_geqrf(anyblas_context *ctx, anyblas_matrix a, anyblas_vector tau)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "geqrf");
    const ab_named matrix = ab_take_full_matrix(&checks, "a", &a, AB_GENERAL_KIND, AB_OUTPUT);
    const ab_named scalars = take_tau(&checks, &tau, &matrix, AB_OUTPUT);

    ab_require_apart(&checks, &matrix, &scalars);
    return ab_submit_lapack(&checks,
                            (ab_call){.operation = AB_GEQRF, .b = scalars.is, .c = matrix.is});
}

anyblas_status anyblas_orgqr(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "orgqr");
    const ab_named matrix = ab_take_full_matrix(&checks, "qr", &qr, AB_GENERAL_KIND, AB_OUTPUT);

    ab_require(&checks, matrix.is.cols <= matrix.is.rows, ANYBLAS_ERROR_SHAPE,
               "qr is %" PRId64 "x%" PRId64 ", but q has only %" PRId64 " columns", matrix.is.rows,
               matrix.is.cols, matrix.is.rows);
    const ab_named scalars = take_tau(&checks, &tau, &matrix, AB_INPUT);
    ab_require_apart(&checks, &scalars, &matrix);
    return ab_submit_lapack(&checks,
                            (ab_call){.operation = AB_ORGQR, .b = scalars.is, .c = matrix.is});
}

static anyblas_status multiply(ab_checks checks, ab_operation operation, const anyblas_matrix *qr,
                               const anyblas_vector *tau, const anyblas_matrix *c)
{
    ab_named matrix = ab_take_full_matrix(&checks, "qr", qr, AB_GENERAL_KIND, AB_INPUT);
    ab_named scalars = take_tau(&checks, tau, &matrix, AB_INPUT);
    const ab_named result = ab_take_full_matrix(&checks, "c", c, AB_GENERAL_KIND, AB_OUTPUT);

    ab_require_same_type(&checks, &matrix, &result);
    ab_require(&checks, result.is.rows == matrix.is.rows, ANYBLAS_ERROR_SHAPE,
               "qr is %" PRId64 "x%" PRId64 ", but c has %" PRId64 " rows", matrix.is.rows,
               matrix.is.cols, result.is.rows);
    ab_require_batch(&checks, &matrix, &result), ab_require_batch(&checks, &scalars, &result);
    matrix.is.cols = scalars.is.rows;
    ab_require_apart(&checks, &matrix, &result), ab_require_apart(&checks, &scalars, &result);
    return ab_submit_lapack(
        &checks,
        (ab_call){.operation = operation, .a = matrix.is, .b = scalars.is, .c = result.is});
}

anyblas_status anyblas_ormqr(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau,
                             anyblas_matrix c)
{
    return multiply(ab_begin_batched_checks(ctx, "ormqr"), AB_ORMQR, &qr, &tau, &c);
}

anyblas_status anyblas_ormqr_adjoint(anyblas_context *ctx, anyblas_matrix qr, anyblas_vector tau,
                                     anyblas_matrix c)
{
    return multiply(ab_begin_batched_checks(ctx, "ormqr_adjoint"), AB_ORMQR_ADJOINT, &qr, &tau, &c);
}

anyblas_status anyblas_gels(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                            anyblas_storage info)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "gels");
    const ab_named matrix = ab_take_full_matrix(&checks, "a", &a, AB_GENERAL_KIND, AB_OUTPUT);
    const ab_named sides = ab_take_sides(&checks, &b, &matrix);

    ab_require_same_count(&checks, &matrix, &sides);
    const ab_named result = ab_take_results(&checks, "info", &info, sides.is.count);
    ab_require_indices(&checks, &result);
    ab_require_apart(&checks, &matrix, &sides);
    ab_require_apart(&checks, &matrix, &result), ab_require_apart(&checks, &sides, &result);
    return ab_submit_lapack(
        &checks, (ab_call){.operation = AB_GELS, .a = matrix.is, .c = sides.is, .info = result.is});
}
