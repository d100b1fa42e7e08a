/* The native API's element-wise operations on matrices: copy, zero, fill, transpose, geam and
 * dgmm. */
#include "api/checks.h"

static anyblas_status move(ab_checks *checks, ab_named *from, const ab_named *to)
{
    ab_require_same_type(checks, from, to);
    ab_require_batch(checks, from, to);
    ab_call call = ab_copy_call(&from->is, &to->is);
    if (!checks->status && ab_swaps_layout(&from->is, &to->is))
        call.operation = AB_TRANSPOSE;
    else if (!checks->status && !ab_same_place(&from->is, &to->is))
        ab_require(checks, !ab_overlap(&from->is, &to->is), ANYBLAS_ERROR_OVERLAP,
                   "b shares elements with a; to work in place, both must start at the same "
                   "element and have no gaps, or be square with the same ld");
    else
        ab_require_apart_or_same(checks, from, to);
    return ab_submit(checks, &call);
}

anyblas_status anyblas_copy_matrix(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "copy");
    ab_named from = ab_take_matrix(&checks, "a", &a, AB_INPUT);
    const ab_named to = ab_take_matrix(&checks, "b", &b, AB_OUTPUT);

    ab_require_same_shape(&checks, &from, &to);
    return move(&checks, &from, &to);
}

/* A copy of an absent input, which counts as zeros. */
anyblas_status anyblas_zero_matrix(anyblas_context *ctx, anyblas_matrix a)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "zero");
    const ab_named c = ab_take_matrix(&checks, "a", &a, AB_OUTPUT);

    return ab_submit(&checks, &(ab_call){.operation = AB_GEAM, .alpha = 1, .c = c.is});
}

/* An output whose order does not matter, as a matrix, which has no negative step. */
static ab_named take_as_column(ab_checks *checks, const anyblas_vector *x)
{
    ab_named c = ab_take_vector(checks, "x", x, AB_OUTPUT);

    if (c.is.row_step < 0)
        c.is.offset += (c.is.rows - 1) * c.is.row_step, c.is.row_step = -c.is.row_step;
    return c;
}

anyblas_status anyblas_zero_vector(anyblas_context *ctx, anyblas_vector x)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "zero");
    const ab_named c = take_as_column(&checks, &x);

    return ab_submit(&checks, &(ab_call){.operation = AB_GEAM, .alpha = 1, .c = c.is});
}

/* The value is rounded only as it is stored, so that a 16-bit one is rounded once. */
static anyblas_status fill(ab_checks *checks, anyblas_scalar value, const ab_named *c)
{
    ab_require(checks, !ab_is_integer(c->is.type), ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be of a floating-point type", c->name,
               ab_types[c->is.type].name);
    ab_take_scalar(checks, "value", value, c);
    return ab_submit(checks, &(ab_call){.operation = AB_FILL, .alpha = value, .c = c->is});
}

anyblas_status anyblas_fill_matrix(anyblas_context *ctx, anyblas_scalar value, anyblas_matrix a)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "fill");
    const ab_named c = ab_take_matrix(&checks, "a", &a, AB_OUTPUT);

    return fill(&checks, value, &c);
}

anyblas_status anyblas_fill_vector(anyblas_context *ctx, anyblas_scalar value, anyblas_vector x)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "fill");
    const ab_named c = take_as_column(&checks, &x);

    return fill(&checks, value, &c);
}

anyblas_status anyblas_transpose(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "transpose");
    ab_named from = ab_take_matrix(&checks, "a", &a, AB_INPUT);
    const ab_named to = ab_take_matrix(&checks, "b", &b, AB_OUTPUT);

    ab_require(&checks, a.rows == b.cols && a.cols == b.rows, ANYBLAS_ERROR_SHAPE,
               "a is %" PRId64 "x%" PRId64 ", so b must be %" PRId64 "x%" PRId64 ", not %" PRId64
               "x%" PRId64,
               a.rows, a.cols, a.cols, a.rows, b.rows, b.cols);
    from.is = ab_transposed(&from.is);
    return move(&checks, &from, &to);
}

anyblas_status anyblas_geam(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_scalar beta, anyblas_matrix b, anyblas_matrix c)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "geam");
    ab_named terms[2];

    terms[0] = ab_take_matrix(&checks, "a", &a, AB_INPUT);
    terms[1] = ab_take_matrix(&checks, "b", &b, AB_INPUT);
    const ab_named sum = ab_take_matrix(&checks, "c", &c, AB_OUTPUT);
    ab_require_arithmetic(&checks, &sum);
    for (int i = 0; i < 2; i++) {
        ab_require_same_type(&checks, &terms[i], &sum);
        ab_require_same_shape(&checks, &terms[i], &sum);
        ab_require_batch(&checks, &terms[i], &sum);
        ab_require_apart_or_same(&checks, &terms[i], &sum);
    }
    return ab_submit_operands(&checks, AB_GEAM, alpha, &terms[0], &terms[1], beta, &sum);
}

anyblas_status anyblas_dgmm(anyblas_context *ctx, anyblas_vector x, anyblas_matrix a,
                            anyblas_matrix c)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "dgmm");
    ab_named diagonal = ab_take_vector(&checks, "x", &x, AB_INPUT);
    ab_named from = ab_take_matrix(&checks, "a", &a, AB_INPUT);
    const ab_named to = ab_take_matrix(&checks, "c", &c, AB_OUTPUT);

    ab_require_same_type(&checks, &diagonal, &from);
    ab_require_same_type(&checks, &from, &to);
    ab_require_arithmetic(&checks, &to);
    ab_require_kind(&checks, &from, AB_GENERAL_KIND);
    ab_require_kind(&checks, &to, AB_GENERAL_KIND);
    ab_require_same_shape(&checks, &from, &to);
    ab_require(&checks, x.n == a.rows, ANYBLAS_ERROR_SHAPE,
               "x has %" PRId64 " elements, but a has %" PRId64 " rows", x.n, a.rows);
    ab_require_batch(&checks, &diagonal, &to);
    ab_require_batch(&checks, &from, &to);
    ab_require_apart(&checks, &diagonal, &to);
    ab_require_apart_or_same(&checks, &from, &to);
    return ab_submit_operands(&checks, AB_DGMM, 0, &from, &diagonal, 0, &to);
}
