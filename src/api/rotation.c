/* The native API's plane rotations. */
#include "api/checks.h"
#include "call/givens.h"
#include "route/dispatch.h"

/* Reads or writes a few numbers that may be on the device. */
static void exchange(ab_checks *checks, const ab_named *numbers, anyblas_scalar *values,
                     ab_role role)
{
    ab_element here[AB_PARAM];
    const ab_operand *there = &numbers->is;
    ab_operand copy = ab_general(there, 0, there->rows, 1, 1, 1);

    if (checks->status)
        return;
    copy.host = (char *)here, copy.device = NULL;
    for (int64_t i = 0; role == AB_OUTPUT && i < copy.rows; i++)
        ab_store(copy.type, ab_address(&copy, i, 0), values[i]);
    checks->status =
        role == AB_OUTPUT ? ab_move(checks->ctx, &copy, there) : ab_move(checks->ctx, there, &copy);
    for (int64_t i = 0; role == AB_INPUT && !checks->status && i < copy.rows; i++)
        values[i] = ab_load(copy.type, ab_address(&copy, i, 0));
}

static void take_pair(ab_checks *checks, const anyblas_vector *x, const anyblas_vector *y,
                      ab_named *a, ab_named *c)
{
    *a = ab_take_vector(checks, "x", x, AB_OUTPUT);
    *c = ab_take_vector(checks, "y", y, AB_OUTPUT);
    ab_require_same_type(checks, a, c);
    ab_require_arithmetic(checks, a);
    ab_require_same_length(checks, a, c);
    ab_require_apart(checks, a, c);
}

anyblas_status anyblas_rot(anyblas_context *ctx, anyblas_vector x, anyblas_vector y, double c,
                           anyblas_scalar s)
{
    ab_checks checks = ab_begin_checks(ctx, "rot");
    ab_named first, second;

    take_pair(&checks, &x, &y, &first, &second);
    ab_call call = {.a = first.is, .c = second.is};
    c = creal(ab_take_scalar(&checks, "c", c, &first));
    ab_set_rotation(&call, c, ab_take_scalar(&checks, "s", s, &first));
    return ab_submit(&checks, &call);
}

anyblas_status anyblas_rotm(anyblas_context *ctx, anyblas_vector x, anyblas_vector y,
                            anyblas_storage param)
{
    ab_checks checks = ab_begin_checks(ctx, "rotm");
    ab_named first, second;
    anyblas_scalar values[AB_PARAM] = {0};
    double h[AB_PARAM];

    take_pair(&checks, &x, &y, &first, &second);
    const ab_named p = ab_take_numbers(&checks, "param", &param, AB_PARAM, AB_INPUT);
    ab_require_real_of(&checks, &p, &first);
    exchange(&checks, &p, values, AB_INPUT);
    for (int i = 0; i < AB_PARAM; i++)
        h[i] = creal(values[i]);
    const double flag = h[AB_FLAG];
    ab_require(&checks, flag == -2 || flag == -1 || flag == 0 || flag == 1, ANYBLAS_ERROR_ARGUMENT,
               "param starts with the flag %g, which must be -2, -1, 0 or 1", flag);

    ab_call call = {.a = first.is, .c = second.is};
    if (!ab_set_modified_rotation(&call, h))
        call.c.count = 0;
    return ab_submit(&checks, &call);
}

static void require_all_apart(ab_checks *checks, const ab_named *numbers, int count)
{
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            ab_require_apart(checks, &numbers[i], &numbers[j]);
}

anyblas_status anyblas_rotg(anyblas_context *ctx, anyblas_storage a, anyblas_storage b,
                            anyblas_storage c, anyblas_storage s)
{
    enum { A, B, C, S, ALL };
    ab_checks checks = ab_begin_checks(ctx, "rotg");
    const bool real = !ab_is_complex(a.type);
    ab_named numbers[ALL];
    anyblas_scalar first = 0, second = 0;

    numbers[A] = ab_take_numbers(&checks, "a", &a, 1, AB_OUTPUT);
    numbers[B] = ab_take_numbers(&checks, "b", &b, 1, real ? AB_OUTPUT : AB_INPUT);
    numbers[C] = ab_take_numbers(&checks, "c", &c, 1, AB_OUTPUT);
    numbers[S] = ab_take_numbers(&checks, "s", &s, 1, AB_OUTPUT);
    ab_require_arithmetic(&checks, &numbers[A]);
    ab_require_same_type(&checks, &numbers[A], &numbers[B]);
    ab_require_real_of(&checks, &numbers[C], &numbers[A]);
    ab_require_same_type(&checks, &numbers[A], &numbers[S]);
    require_all_apart(&checks, numbers, ALL);
    exchange(&checks, &numbers[A], &first, AB_INPUT);
    exchange(&checks, &numbers[B], &second, AB_INPUT);

    const ab_givens g =
        real ? ab_real_givens(creal(first), creal(second)) : ab_complex_givens(first, second);
    anyblas_scalar results[ALL] = {g.r, g.z, g.c, g.s};
    for (int i = 0; i < ALL; i++)
        if (real || i != B)
            exchange(&checks, &numbers[i], &results[i], AB_OUTPUT);
    return ab_from(checks.function, checks.status);
}

anyblas_status anyblas_rotmg(anyblas_context *ctx, anyblas_storage d1, anyblas_storage d2,
                             anyblas_storage x1, anyblas_storage y1, anyblas_storage param)
{
    enum { Y1, D1, D2, X1, PARAM, ALL };
    ab_checks checks = ab_begin_checks(ctx, "rotmg");
    ab_named numbers[ALL];
    anyblas_scalar values[PARAM + AB_PARAM] = {0};
    double v[PARAM + AB_PARAM];

    numbers[D1] = ab_take_numbers(&checks, "d1", &d1, 1, AB_OUTPUT);
    numbers[D2] = ab_take_numbers(&checks, "d2", &d2, 1, AB_OUTPUT);
    numbers[X1] = ab_take_numbers(&checks, "x1", &x1, 1, AB_OUTPUT);
    numbers[Y1] = ab_take_numbers(&checks, "y1", &y1, 1, AB_INPUT);
    numbers[PARAM] = ab_take_numbers(&checks, "param", &param, AB_PARAM, AB_OUTPUT);
    ab_require(&checks, d1.type == ANYBLAS_F32 || d1.type == ANYBLAS_F64, ANYBLAS_ERROR_TYPE,
               "d1 is %s, but must be F32 or F64", ab_types[d1.type].name);
    for (int i = 0; i < ALL; i++)
        ab_require_same_type(&checks, &numbers[D1], &numbers[i]);
    require_all_apart(&checks, numbers, ALL);
    for (int i = 0; i < PARAM; i++) {
        exchange(&checks, &numbers[i], &values[i], AB_INPUT);
        v[i] = creal(values[i]);
    }

    ab_modified_givens(&v[D1], &v[D2], &v[X1], v[Y1], &v[PARAM]);
    for (int i = 0; i < AB_COUNT(v); i++)
        values[i] = v[i];
    for (int i = D1; i < ALL; i++)
        exchange(&checks, &numbers[i], &values[i], AB_OUTPUT);
    return ab_from(checks.function, checks.status);
}
