/* The native API's operations on vectors. */
#include "api/checks.h"
#include "api/fast_path.h"

/* Checks an element-wise operation on x and y, and runs it. */
static anyblas_status pair(ab_checks checks, ab_operation operation, anyblas_scalar alpha,
                           anyblas_scalar beta, const anyblas_vector *x, const anyblas_vector *y)
{
    ab_named a = ab_take_vector(&checks, "x", x, operation == AB_SWAP ? AB_OUTPUT : AB_INPUT);
    const ab_named c = ab_take_vector(&checks, "y", y, AB_OUTPUT);

    ab_require_same_type(&checks, &a, &c);
    if (operation != AB_COPY)
        ab_require_arithmetic(&checks, &a);
    ab_require_same_length(&checks, &a, &c);
    ab_require_batch(&checks, &a, &c);
    ab_require_apart_or_same(&checks, &a, &c);
    return ab_submit_operands(&checks, operation, alpha, &a, AB_ABSENT, beta, &c);
}

anyblas_status anyblas_copy_vector(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    return pair(ab_begin_batched_checks(ctx, "copy"), AB_COPY, 0, 0, &x, &y);
}

anyblas_status anyblas_copy_storage(anyblas_context *ctx, anyblas_storage x, anyblas_storage y)
{
    return anyblas_copy_vector(ctx, anyblas_whole(x), anyblas_whole(y));
}

anyblas_status anyblas_swap(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    return pair(ab_begin_checks(ctx, "swap"), AB_SWAP, 0, 0, &x, &y);
}

anyblas_status anyblas_axpy(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y)
{
    if (ab_try_fast_axpy(ctx, alpha, &x, &y))
        return ANYBLAS_OK;
    return pair(ab_begin_batched_checks(ctx, "axpy"), AB_AXPBY, alpha, 1, &x, &y);
}

anyblas_status anyblas_axpby(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                             anyblas_scalar beta, anyblas_vector y)
{
    return pair(ab_begin_batched_checks(ctx, "axpby"), AB_AXPBY, alpha, beta, &x, &y);
}

anyblas_status anyblas_scal(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "scal");
    const ab_named c = ab_take_vector(&checks, "x", &x, AB_OUTPUT);

    ab_require_arithmetic(&checks, &c);
    return ab_submit_operands(&checks, AB_SCALE, alpha, &c, AB_ABSENT, 0, &c);
}

/* Checks an element-wise operation of x and y into z, and runs it. */
static anyblas_status triple(ab_checks checks, ab_operation operation, anyblas_scalar alpha,
                             const anyblas_vector *x, const anyblas_vector *y, anyblas_scalar beta,
                             const anyblas_vector *z)
{
    ab_named inputs[2];

    inputs[0] = ab_take_vector(&checks, "x", x, AB_INPUT);
    inputs[1] = ab_take_vector(&checks, "y", y, AB_INPUT);
    const ab_named c = ab_take_vector(&checks, "z", z, AB_OUTPUT);
    ab_require_arithmetic(&checks, &c);
    for (int i = 0; i < 2; i++) {
        ab_require_same_type(&checks, &inputs[i], &c);
        ab_require_same_length(&checks, &inputs[i], &c);
        ab_require_batch(&checks, &inputs[i], &c);
        ab_require_apart_or_same(&checks, &inputs[i], &c);
    }
    return ab_submit_operands(&checks, operation, alpha, &inputs[0], &inputs[1], beta, &c);
}

anyblas_status anyblas_mul(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_scalar beta, anyblas_vector z)
{
    return triple(ab_begin_batched_checks(ctx, "mul"), AB_MULTIPLY, alpha, &x, &y, beta, &z);
}

anyblas_status anyblas_div(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_scalar beta, anyblas_vector z)
{
    return triple(ab_begin_batched_checks(ctx, "div"), AB_DIVIDE, alpha, &x, &y, beta, &z);
}

anyblas_status anyblas_convert(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    ab_checks checks = ab_begin_checks(ctx, "convert");
    const ab_named a = ab_take_vector(&checks, "x", &x, AB_INPUT);
    const ab_named c = ab_take_vector(&checks, "y", &y, AB_OUTPUT);
    const anyblas_type from = a.is.type, to = c.is.type;

    ab_require(&checks, from == to || !(ab_is_integer(from) || ab_is_integer(to)),
               ANYBLAS_ERROR_TYPE, "x is %s and y is %s, but %s has no conversions",
               ab_types[from].name, ab_types[to].name,
               ab_types[ab_is_integer(from) ? from : to].name);
    ab_require(&checks, !ab_is_complex(from) || ab_is_complex(to), ANYBLAS_ERROR_TYPE,
               "x is %s, but y is %s, which would lose the imaginary parts", ab_types[from].name,
               ab_types[to].name);
    ab_require_same_length(&checks, &a, &c);
    ab_require_apart_or_same(&checks, &a, &c);
    return ab_submit_operands(&checks, from == to ? AB_COPY : AB_CONVERT, 0, &a, AB_ABSENT, 0, &c);
}

anyblas_status anyblas_dot(anyblas_context *ctx, anyblas_vector x, anyblas_vector y,
                           anyblas_storage result)
{
    ab_checks checks = ab_begin_batched_checks(ctx, "dot");
    ab_named a = ab_take_vector(&checks, "x", &x, AB_INPUT);
    ab_named b = ab_take_vector(&checks, "y", &y, AB_INPUT);

    ab_require_batch(&checks, x.count == 1 ? &a : &b, x.count == 1 ? &b : &a);
    const ab_named c = ab_take_results(&checks, "result", &result, a.is.count);
    ab_require_same_type(&checks, &a, &b);
    ab_require_arithmetic(&checks, &a);
    if (a.is.type != ANYBLAS_F32 || c.is.type != ANYBLAS_F64)
        ab_require_same_type(&checks, &c, &a);
    ab_require_same_length(&checks, &a, &b);
    ab_require_apart(&checks, &a, &c);
    ab_require_apart(&checks, &b, &c);
    return ab_submit(&checks, &(ab_call){.operation = AB_DOT, .a = a.is, .b = b.is, .c = c.is});
}

static anyblas_status measure(ab_checks checks, ab_operation operation, const anyblas_vector *x,
                              const anyblas_storage *result)
{
    const ab_named a = ab_take_vector(&checks, "x", x, AB_INPUT);
    const ab_named c = ab_take_results(&checks, "result", result, a.is.count);

    ab_require_arithmetic(&checks, &a);
    if (operation == AB_SUM)
        ab_require_same_type(&checks, &c, &a);
    else if (operation == AB_IAMAX || operation == AB_IAMIN)
        ab_require_indices(&checks, &c);
    else
        ab_require_real_of(&checks, &c, &a);
    ab_require_apart(&checks, &a, &c);
    return ab_submit(&checks, &(ab_call){.operation = operation, .a = a.is, .c = c.is});
}

anyblas_status anyblas_sum(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_batched_checks(ctx, "sum"), AB_SUM, &x, &result);
}

anyblas_status anyblas_nrm2(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_batched_checks(ctx, "nrm2"), AB_NRM2, &x, &result);
}

anyblas_status anyblas_asum(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_batched_checks(ctx, "asum"), AB_ASUM, &x, &result);
}

anyblas_status anyblas_iamax(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_batched_checks(ctx, "iamax"), AB_IAMAX, &x, &result);
}

anyblas_status anyblas_iamin(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_batched_checks(ctx, "iamin"), AB_IAMIN, &x, &result);
}
