/* The native API's operations on a matrix and vectors. */
#include "api/checks.h"
#include "api/fast_path.h"
#include "api/warnings.h"

static void require_length(ab_checks *door, const ab_named *x, const ab_named *a, bool of_columns)
{
    ab_require_same_type(door, x, a);
    ab_require(door, x->is.rows == (of_columns ? a->is.cols : a->is.rows), ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but a is %" PRId64 "x%" PRId64
               ", so it must have %" PRId64,
               x->name, x->is.rows, a->is.rows, a->is.cols, of_columns ? a->is.cols : a->is.rows);
}

static anyblas_status apply(ab_checks door, ab_call call, ab_kind kind, const anyblas_matrix *a,
                            const anyblas_vector *x, const anyblas_vector *y)
{
    ab_named matrix = ab_take_matrix(&door, "a", a, AB_INPUT);
    ab_named in = ab_take_vector(&door, "x", x, AB_INPUT);
    const ab_named out = ab_take_vector(&door, "y", y, AB_OUTPUT);

    ab_require_arithmetic(&door, &matrix);
    ab_require_kind(&door, &matrix, kind);
    require_length(&door, &in, &matrix, true);
    require_length(&door, &out, &matrix, false);
    ab_require_batch(&door, &matrix, &out);
    ab_require_batch(&door, &in, &out);
    ab_require_apart(&door, &matrix, &out);
    (kind == AB_TRIANGLE_KIND ? ab_require_apart_or_same : ab_require_apart)(&door, &in, &out);
    call.alpha = ab_take_scalar(&door, "alpha", call.alpha, &out);
    call.beta = ab_take_scalar(&door, "beta", call.beta, &out);
    call.a = matrix.is, call.b = in.is, call.c = out.is;
    if (kind == AB_TRIANGLE_KIND)
        ab_warn_of_empty_triangle(&door, &matrix);
    return ab_submit(&door, &call);
}

anyblas_status anyblas_gemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    if (ab_try_fast_gemv(ctx, alpha, &a, &x, beta, &y))
        return ANYBLAS_OK;
    return apply(ab_begin_batched_checks(ctx, "gemv"), ab_start_call(AB_GEMV, alpha, beta),
                 AB_BAND_KIND, &a, &x, &y);
}

anyblas_status anyblas_symv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "symv"), ab_start_call(AB_GEMV, alpha, beta),
                 AB_SYMMETRIC_KIND, &a, &x, &y);
}

anyblas_status anyblas_hemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "hemv"), ab_start_call(AB_GEMV, alpha, beta),
                 AB_HERMITIAN_KIND, &a, &x, &y);
}

anyblas_status anyblas_trmv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "trmv"), ab_start_call(AB_GEMV, 1, 0), AB_TRIANGLE_KIND, &a,
                 &x, &y);
}

anyblas_status anyblas_trsv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y)
{
    return apply(ab_begin_checks(ctx, "trsv"), ab_start_call(AB_TRSV, 1, 0), AB_TRIANGLE_KIND, &a,
                 &x, &y);
}

static anyblas_status update(ab_checks door, ab_call call, ab_kind kind, const anyblas_vector *x,
                             const anyblas_vector *y, const anyblas_matrix *a)
{
    const ab_named left = ab_take_vector(&door, "x", x, AB_INPUT);
    const ab_named right = ab_take_vector(&door, "y", y, AB_INPUT);
    const ab_named matrix = ab_take_matrix(&door, "a", a, AB_OUTPUT);

    ab_require_arithmetic(&door, &matrix);
    ab_require_kind(&door, &matrix, kind);
    ab_require(&door, !matrix.is.banded, ANYBLAS_ERROR_SHAPE, "a cannot be banded");
    require_length(&door, &left, &matrix, false);
    require_length(&door, &right, &matrix, true);
    ab_require_apart(&door, &left, &matrix);
    ab_require_apart(&door, &right, &matrix);
    call.alpha = ab_take_scalar(&door, "alpha", call.alpha, &matrix);
    call.a = left.is, call.b = ab_mirror_image(&right.is, &matrix.is), call.c = matrix.is;
    return ab_submit(&door, &call);
}

anyblas_status anyblas_ger(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "ger"), ab_start_call(AB_RANK1, alpha, 1), AB_GENERAL_KIND,
                  &x, &y, &a);
}

anyblas_status anyblas_syr(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "syr"), ab_start_call(AB_RANK1, alpha, 1), AB_SYMMETRIC_KIND,
                  &x, &x, &a);
}

anyblas_status anyblas_her(anyblas_context *ctx, double alpha, anyblas_vector x, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "her"), ab_start_call(AB_RANK1, alpha, 1), AB_HERMITIAN_KIND,
                  &x, &x, &a);
}

anyblas_status anyblas_syr2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "syr2"), ab_start_call(AB_RANK2, alpha, 1),
                  AB_SYMMETRIC_KIND, &x, &y, &a);
}

anyblas_status anyblas_her2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a)
{
    return update(ab_begin_checks(ctx, "her2"), ab_start_call(AB_RANK2, alpha, 1),
                  AB_HERMITIAN_KIND, &x, &y, &a);
}
