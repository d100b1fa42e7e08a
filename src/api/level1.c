/* The native API's operations on vectors. */
#include "api/checks.h"
#include "api/fast_path.h"

/* Checks an element-wise operation on x and y, and runs it. */
static anyblas_status pair(ab_checks door, ab_call call, const anyblas_vector *x,
                           const anyblas_vector *y)
{
    const ab_named a =
        ab_take_vector(&door, "x", x, ab_has(&call, AB_WRITES_A) ? AB_OUTPUT : AB_INPUT);
    const ab_named c = ab_take_vector(&door, "y", y, AB_OUTPUT);

    ab_require_same_type(&door, &a, &c);
    if (call.operation != AB_COPY)
        ab_require_arithmetic(&door, &a);
    ab_require_same_length(&door, &a, &c);
    ab_require_apart_or_same(&door, &a, &c);
    call.alpha = ab_take_scalar(&door, "alpha", call.alpha, &c);
    call.beta = ab_take_scalar(&door, "beta", call.beta, &c);
    call.a = a.is, call.c = c.is;
    return ab_submit(&door, &call);
}

anyblas_status anyblas_copy_vector(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    return pair(ab_begin_checks(ctx, "copy"), (ab_call){.operation = AB_COPY}, &x, &y);
}

anyblas_status anyblas_copy_storage(anyblas_context *ctx, anyblas_storage x, anyblas_storage y)
{
    return anyblas_copy_vector(ctx, anyblas_whole(x), anyblas_whole(y));
}

anyblas_status anyblas_swap(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    return pair(ab_begin_checks(ctx, "swap"), (ab_call){.operation = AB_SWAP}, &x, &y);
}

anyblas_status anyblas_axpy(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y)
{
    if (ab_try_fast_axpy(ctx, alpha, &x, &y))
        return ANYBLAS_OK;
    const ab_call call = {.operation = AB_AXPBY, .alpha = alpha, .beta = 1};
    return pair(ab_begin_checks(ctx, "axpy"), call, &x, &y);
}

anyblas_status anyblas_axpby(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                             anyblas_scalar beta, anyblas_vector y)
{
    const ab_call call = {.operation = AB_AXPBY, .alpha = alpha, .beta = beta};
    return pair(ab_begin_checks(ctx, "axpby"), call, &x, &y);
}

anyblas_status anyblas_scal(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x)
{
    ab_checks door = ab_begin_checks(ctx, "scal");
    const ab_named c = ab_take_vector(&door, "x", &x, AB_OUTPUT);

    ab_require_arithmetic(&door, &c);
    alpha = ab_take_scalar(&door, "alpha", alpha, &c);
    return ab_submit(&door,
                     &(ab_call){.operation = AB_SCALE, .alpha = alpha, .a = c.is, .c = c.is});
}

anyblas_status anyblas_convert(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    ab_checks door = ab_begin_checks(ctx, "convert");
    const ab_named a = ab_take_vector(&door, "x", &x, AB_INPUT);
    const ab_named c = ab_take_vector(&door, "y", &y, AB_OUTPUT);
    const anyblas_type from = a.is.type, to = c.is.type;

    ab_require(&door, from == to || (from != ANYBLAS_I64 && to != ANYBLAS_I64), ANYBLAS_ERROR_TYPE,
               "x is %s and y is %s, but I64 has no conversions", ab_types[from].name,
               ab_types[to].name);
    ab_require(&door, !ab_is_complex(from) || ab_is_complex(to), ANYBLAS_ERROR_TYPE,
               "x is %s, but y is %s, which would lose the imaginary parts", ab_types[from].name,
               ab_types[to].name);
    ab_require_same_length(&door, &a, &c);
    ab_require_apart_or_same(&door, &a, &c);
    return ab_submit(
        &door, &(ab_call){.operation = from == to ? AB_COPY : AB_CONVERT, .a = a.is, .c = c.is});
}

anyblas_status anyblas_dot(anyblas_context *ctx, anyblas_vector x, anyblas_vector y,
                           anyblas_storage result)
{
    ab_checks door = ab_begin_checks(ctx, "dot");
    const ab_named a = ab_take_vector(&door, "x", &x, AB_INPUT);
    const ab_named b = ab_take_vector(&door, "y", &y, AB_INPUT);
    const ab_named c = ab_take_numbers(&door, "result", &result, 1, AB_OUTPUT);

    ab_require_same_type(&door, &a, &b);
    ab_require_arithmetic(&door, &a);
    if (a.is.type != ANYBLAS_F32 || c.is.type != ANYBLAS_F64)
        ab_require_same_type(&door, &c, &a);
    ab_require_same_length(&door, &a, &b);
    ab_require_apart(&door, &a, &c);
    ab_require_apart(&door, &b, &c);
    return ab_submit(&door, &(ab_call){.operation = AB_DOT, .a = a.is, .b = b.is, .c = c.is});
}

static anyblas_status measure(ab_checks door, ab_operation operation, const anyblas_vector *x,
                              const anyblas_storage *result)
{
    const ab_named a = ab_take_vector(&door, "x", x, AB_INPUT);
    const ab_named c = ab_take_numbers(&door, "result", result, 1, AB_OUTPUT);

    ab_require_arithmetic(&door, &a);
    if (operation == AB_IAMAX)
        ab_require(&door, c.is.type == ANYBLAS_I64, ANYBLAS_ERROR_TYPE,
                   "result is %s, but must be I64", ab_types[c.is.type].name);
    else
        ab_require_real_of(&door, &c, &a);
    ab_require_apart(&door, &a, &c);
    return ab_submit(&door, &(ab_call){.operation = operation, .a = a.is, .c = c.is});
}

anyblas_status anyblas_nrm2(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_checks(ctx, "nrm2"), AB_NRM2, &x, &result);
}

anyblas_status anyblas_asum(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_checks(ctx, "asum"), AB_ASUM, &x, &result);
}

anyblas_status anyblas_iamax(anyblas_context *ctx, anyblas_vector x, anyblas_storage result)
{
    return measure(ab_begin_checks(ctx, "iamax"), AB_IAMAX, &x, &result);
}
