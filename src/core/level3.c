/* The native API's products of matrices. */
#include "core/door.h"
#include "core/lint.h"

static bool is_triangle(const ab_operand *a)
{
    return !ab_is_general(a) && !a->banded && !ab_is_packed(a) && !ab_is_mirrored(a);
}

static void require_general(ab_door *door, const ab_named *a)
{
    ab_require(door, ab_is_general(&a->is), ANYBLAS_ERROR_SHAPE,
               "%s must be a general matrix, with no triangle or band", a->name);
}

static ab_named take_factor(ab_door *door, const char *name, const anyblas_matrix *view,
                            ab_role role)
{
    const ab_named a = ab_take_matrix(door, name, view, role);
    const int64_t largest =
        ab_max(ab_max(a.is.rows, a.is.cols), ab_max(a.is.row_step, a.is.col_step));

    ab_require(door, largest <= ANYBLAS_MAX_ORDER, ANYBLAS_ERROR_LIMIT,
               "%s has a dimension or an ld of %" PRId64 ", beyond the limit of 2^31 - 1", name,
               largest);
    ab_require(door, a.is.count == 1, ANYBLAS_ERROR_SHAPE, "%s cannot be a batch", name);
    return a;
}

static void require_product(ab_door *door, const ab_named *a, const ab_named *b, const ab_named *c)
{
    ab_require_same_type(door, a, b);
    ab_require_same_type(door, a, c);
    ab_require_arithmetic(door, a);
    require_general(door, c);
    ab_require(door, a->is.cols == b->is.rows, ANYBLAS_ERROR_SHAPE,
               "a is %" PRId64 "x%" PRId64 " and b is %" PRId64 "x%" PRId64
               ", but a's columns must match b's rows",
               a->is.rows, a->is.cols, b->is.rows, b->is.cols);
    ab_require(door, c->is.rows == a->is.rows && c->is.cols == b->is.cols, ANYBLAS_ERROR_SHAPE,
               "the product is %" PRId64 "x%" PRId64 ", but c is %" PRId64 "x%" PRId64, a->is.rows,
               b->is.cols, c->is.rows, c->is.cols);
}

anyblas_status anyblas_gemm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c)
{
    ab_door door = ab_enter(ctx, "gemm");
    const ab_named left = take_factor(&door, "a", &a, AB_INPUT);
    const ab_named right = take_factor(&door, "b", &b, AB_INPUT);
    const ab_named result = take_factor(&door, "c", &c, AB_OUTPUT);

    require_product(&door, &left, &right, &result);
    require_general(&door, &left);
    require_general(&door, &right);
    ab_require_apart(&door, &left, &result);
    ab_require_apart(&door, &right, &result);
    ab_call call = {.operation = AB_GEMM, .a = left.is, .b = right.is, .c = result.is};
    call.alpha = ab_take_scalar(&door, "alpha", alpha, &result);
    call.beta = ab_take_scalar(&door, "beta", beta, &result);
    return ab_leave(&door, &call);
}

anyblas_status anyblas_trmm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_matrix c)
{
    ab_door door = ab_enter(ctx, "trmm");
    const ab_named left = take_factor(&door, "a", &a, AB_INPUT);
    const ab_named right = take_factor(&door, "b", &b, AB_INPUT);
    const ab_named result = take_factor(&door, "c", &c, AB_OUTPUT);
    const ab_named *triangle = is_triangle(&left.is) ? &left : &right;
    const ab_named *other = is_triangle(&left.is) ? &right : &left;

    ab_require(&door, is_triangle(&triangle->is), ANYBLAS_ERROR_SHAPE,
               "either a or b must be anyblas_lower or anyblas_upper, in full storage");
    ab_require(&door, triangle->is.rows == triangle->is.cols, ANYBLAS_ERROR_SHAPE,
               "the triangle %s is %" PRId64 "x%" PRId64 ", but must be square", triangle->name,
               triangle->is.rows, triangle->is.cols);
    require_general(&door, other);
    require_product(&door, &left, &right, &result);
    ab_require_apart(&door, triangle, &result);
    ab_require_apart_or_same(&door, other, &result);
    ab_call call = {.operation = AB_TRMM, .a = left.is, .b = right.is, .c = result.is};
    call.alpha = ab_take_scalar(&door, "alpha", alpha, &result);
    ab_lint_triangle(&door, triangle);
    return ab_leave(&door, &call);
}
