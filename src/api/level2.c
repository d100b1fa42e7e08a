/* The native API's operations on a matrix and vectors. */
#include "api/checks.h"
#include "api/fast_path.h"
#include "api/warnings.h"

static void require_length(ab_checks *checks, const ab_named *x, const ab_named *a, bool of_columns)
{
    ab_require_same_type(checks, x, a);
    ab_require(checks, x->is.rows == (of_columns ? a->is.cols : a->is.rows), ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but a is %" PRId64 "x%" PRId64
               ", so it must have %" PRId64,
               x->name, x->is.rows, a->is.rows, a->is.cols, of_columns ? a->is.cols : a->is.rows);
}

static anyblas_status apply(ab_checks checks, ab_operation operation, anyblas_scalar alpha,
                            anyblas_scalar beta, ab_kind kind, const anyblas_matrix *a,
                            const anyblas_vector *x, const anyblas_vector *y)
{
    ab_named matrix = ab_take_matrix(&checks, "a", a, AB_INPUT);
    ab_named in = ab_take_vector(&checks, "x", x, AB_INPUT);
    const ab_named out = ab_take_vector(&checks, "y", y, AB_OUTPUT);

    ab_require_arithmetic(&checks, &matrix);
    ab_require_kind(&checks, &matrix, kind);
    require_length(&checks, &in, &matrix, true);
    require_length(&checks, &out, &matrix, false);
    ab_require_batch(&checks, &matrix, &out);
    ab_require_batch(&checks, &in, &out);
    ab_require_apart(&checks, &matrix, &out);
    (kind == AB_TRIANGLE_KIND ? ab_require_apart_or_same : ab_require_apart)(&checks, &in, &out);
    if (kind == AB_TRIANGLE_KIND)
        ab_warn_of_empty_triangle(&checks, &matrix);
    return ab_submit_operands(&checks, operation, alpha, &matrix, &in, beta, &out);
}

anyblas_status anyblas_gemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    if (ab_try_fast_gemv(ctx, alpha, &a, &x, beta, &y))
        return ANYBLAS_OK;
    return apply(ab_begin_batched_checks(ctx, "gemv"), AB_GEMV, alpha, beta, AB_BAND_KIND, &a, &x,
                 &y);
}

anyblas_status anyblas_symv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "symv"), AB_GEMV, alpha, beta, AB_SYMMETRIC_KIND, &a, &x, &y);
}

anyblas_status anyblas_hemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "hemv"), AB_GEMV, alpha, beta, AB_HERMITIAN_KIND, &a, &x, &y);
}

anyblas_status anyblas_trmv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "trmv"), AB_GEMV, 1, 0, AB_TRIANGLE_KIND, &a, &x, &y);
}

anyblas_status anyblas_trsv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "trsv"), AB_TRSV, 1, 0, AB_TRIANGLE_KIND, &a, &x, &y);
}

static anyblas_status update(ab_checks checks, ab_operation operation, anyblas_scalar alpha,
                             ab_kind kind, const anyblas_vector *x, const anyblas_vector *y,
                             const anyblas_matrix *a)
{
    const ab_named left = ab_take_vector(&checks, "x", x, AB_INPUT);
    ab_named right = ab_take_vector(&checks, "y", y, AB_INPUT);
    const ab_named matrix = ab_take_matrix(&checks, "a", a, AB_OUTPUT);

    ab_require_arithmetic(&checks, &matrix);
    ab_require_kind(&checks, &matrix, kind);
    ab_require(&checks, !matrix.is.banded, ANYBLAS_ERROR_SHAPE, "a cannot be banded");
    require_length(&checks, &left, &matrix, false);
    require_length(&checks, &right, &matrix, true);
    ab_require_apart(&checks, &left, &matrix);
    ab_require_apart(&checks, &right, &matrix);
    right.is = ab_mirror_image(&right.is, &matrix.is);
    return ab_submit_operands(&checks, operation, alpha, &left, &right, 1, &matrix);
}

anyblas_status anyblas_ger(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "ger"), AB_RANK1, alpha, AB_GENERAL_KIND, &x, &y, &a);
}

anyblas_status anyblas_syr(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "syr"), AB_RANK1, alpha, AB_SYMMETRIC_KIND, &x, &x, &a);
}

anyblas_status anyblas_her(anyblas_context *ctx, double alpha, anyblas_vector x, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "her"), AB_RANK1, alpha, AB_HERMITIAN_KIND, &x, &x, &a);
}

anyblas_status anyblas_syr2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "syr2"), AB_RANK2, alpha, AB_SYMMETRIC_KIND, &x, &y, &a);
}

anyblas_status anyblas_her2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "her2"), AB_RANK2, alpha, AB_HERMITIAN_KIND, &x, &y, &a);
}
