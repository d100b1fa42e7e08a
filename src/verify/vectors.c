/* The trials of level 1. x is operand A; y is C, or B in a dot product. */
#include "verify/trial.h"

static void draw_axpby(trial *t)
{
    t->alpha = draw_factor(t), t->beta = draw_factor(t);
    t->forms[A] = draw_vector(t, t->n, true);
    t->forms[C] = draw_vector(t, t->n, false);
    t->forms[A].unread = t->alpha == 0, t->forms[C].unread = t->beta == 0;
    if (!any(t, 10))
        share_c(t, A);
}

static void draw_axpy(trial *t)
{
    draw_axpby(t);
    t->beta = 1, t->forms[C].unread = false;
}

static void draw_copy(trial *t)
{
    draw_axpby(t);
    t->alpha = 1, t->beta = 0;
    t->forms[A].unread = false, t->forms[C].unread = !t->shares_c[A];
}

static void draw_convert(trial *t)
{
    static const anyblas_type results[] = {ANYBLAS_C32, ANYBLAS_C64, ANYBLAS_F32,
                                           ANYBLAS_F64, ANYBLAS_F16, ANYBLAS_BF16};
    const anyblas_type result = results[each(t, is_complex(t->type) ? 2 : COUNT(results))];

    t->forms[A] = draw_vector(t, t->n, true);
    t->forms[C] = draw_vector(t, t->n, false);
    t->forms[C].type = result, t->forms[C].unread = true;
}

static void draw_scal(trial *t)
{
    t->beta = draw_factor(t);
    t->forms[C] = draw_vector(t, t->n, false);
}

static void draw_pair(trial *t)
{
    t->alpha = draw_factor(t), t->beta = creal(draw_factor(t));
    t->forms[A] = draw_vector(t, t->n, false);
    t->forms[C] = draw_vector(t, t->n, false);
    t->writes_a = true;
}

static void draw_rotm(trial *t)
{
    draw_pair(t);
    t->flag = each(t, 4) - 2;
}

static void draw_norm(trial *t)
{
    t->forms[A] = draw_vector(t, t->n, true);
    t->forms[C] = (form){real_type(t->type), 1, 1, 1, .vector = true, .unread = true, .inc = 1};
    t->forms[C].on_device = each(t, 2);
    t->forms[C].offset = any(t, 4);
}

static void draw_iamax(trial *t)
{
    draw_norm(t);
    t->forms[C].type = ANYBLAS_I64;
}

static void draw_dot(trial *t)
{
    draw_norm(t);
    t->forms[B] = draw_vector(t, t->n, true);
    t->forms[C].type = t->type == ANYBLAS_F32 && each(t, 2) ? ANYBLAS_F64 : t->type;
}

CALL(call_copy)
{
    return anyblas_copy(ctx, v->x[A], v->x[C]);
}

CALL(call_convert)
{
    return anyblas_convert(ctx, v->x[A], v->x[C]);
}

CALL(call_swap)
{
    return anyblas_swap(ctx, v->x[A], v->x[C]);
}

CALL(call_scal)
{
    return anyblas_scal(ctx, t->beta, v->x[C]);
}

CALL(call_axpy)
{
    return anyblas_axpy(ctx, t->alpha, v->x[A], v->x[C]);
}

CALL(call_axpby)
{
    return anyblas_axpby(ctx, t->alpha, v->x[A], t->beta, v->x[C]);
}

CALL(call_rot)
{
    return anyblas_rot(ctx, v->x[A], v->x[C], creal(t->beta), t->alpha);
}

/* h11, h21, h12 and h22 for the flags -2 to 1. Those that differ from flag -1's are implied. */
static const double modified[4][4] = {
    {1, 0, 0, 1}, {2, -3, 0.5, 4}, {1, -3, 0.5, 1}, {2, -1, 1, 4}};

CALL(call_rotm)
{
    const double *h = modified[t->flag + 2];
    double param[5];

    put_element(real_type(t->type), param, 0, t->flag);
    for (int i = 0; i < 4; i++)
        put_element(real_type(t->type), param, i + 1, h[i] == modified[1][i] ? h[i] : NAN);
    return anyblas_rotm(ctx, v->x[A], v->x[C], anyblas_host_const(param, real_type(t->type), 5));
}

CALL(call_dot)
{
    return anyblas_dot(ctx, v->x[A], v->x[B], v->x[C].storage);
}

CALL(call_nrm2)
{
    return anyblas_nrm2(ctx, v->x[A], v->x[C].storage);
}

CALL(call_asum)
{
    return anyblas_asum(ctx, v->x[A], v->x[C].storage);
}

CALL(call_iamax)
{
    return anyblas_iamax(ctx, v->x[A], v->x[C].storage);
}

static expectation mix(const test_operand s[OPERANDS], int64_t i, wide of_x, wide of_y)
{
    expectation sum = {0};

    if (of_x != 0)
        add_term(&sum, of_x, value_of(&s[A], i, 0, 0));
    add_term(&sum, of_y, value_of(&s[C], i, 0, 0));
    return sum;
}

EXPECT(expect_axpby)
{
    return mix(s, i, t->alpha, t->beta);
}

EXPECT(expect_copy)
{
    return (expectation){.value = value_of(&s[output == C ? A : C], i, 0, 0)};
}

/* The magnitude allows for the spacing of F16's subnormals. */
EXPECT(expect_convert)
{
    const wide x = value_of(&s[A], i, 0, 0);
    const long double floor = t->forms[C].type == ANYBLAS_F16 ? 0x1p-14L : 0;
    return (expectation){x, .slack = roundoff(t->forms[C].type) * fmaxl(size_of(x), floor)};
}

EXPECT(expect_rot)
{
    return output == A ? mix(s, i, t->beta, t->alpha) : mix(s, i, -conj(t->alpha), t->beta);
}

EXPECT(expect_rotm)
{
    const double *h = modified[t->flag + 2] + (output == C);
    return mix(s, i, h[0], h[2]);
}

EXPECT(expect_dot)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, value_of(&s[A], e, 0, 0), value_of(&s[B], e, 0, 0));
    return sum;
}

EXPECT(expect_asum)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, 1, size_of(value_of(&s[A], e, 0, 0)));
    sum.roundings *= 2;
    return sum;
}

/* OpenCL allows its square root three units in the last place, which is six roundings. */
EXPECT(expect_nrm2)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, conjl(value_of(&s[A], e, 0, 0)), value_of(&s[A], e, 0, 0));
    const long double norm = sqrtl(creall(sum.value));
    return (expectation){norm, norm, t->n, 6 * roundoff(t->type) * norm};
}

EXPECT(expect_iamax)
{
    int64_t best = -1;
    wide most = -1;

    for (int64_t e = 0; e < t->n; e++) {
        double rounded;
        put_element(real_type(t->type), &rounded, 0, size_of(value_of(&s[A], e, 0, 0)));
        const wide size = get_element(real_type(t->type), &rounded, 0);
        if (creall(size) > creall(most))
            best = e, most = size;
    }
    return (expectation){.value = (long double)best};
}

const routine vector_routines[] = {
    {"copy", ANYBLAS_I64, VECTORS, draw_copy, call_copy, expect_copy},
    {"convert", ANYBLAS_BF16, VECTORS, draw_convert, call_convert, expect_convert},
    {"swap", ANYBLAS_C64, VECTORS, draw_pair, call_swap, expect_copy},
    {"scal", ANYBLAS_C64, VECTORS, draw_scal, call_scal, expect_axpby},
    {"axpy", ANYBLAS_C64, VECTORS, draw_axpy, call_axpy, expect_axpby},
    {"axpby", ANYBLAS_C64, VECTORS, draw_axpby, call_axpby, expect_axpby},
    {"rot", ANYBLAS_C64, VECTORS, draw_pair, call_rot, expect_rot},
    {"rotm", ANYBLAS_C64, VECTORS, draw_rotm, call_rotm, expect_rotm},
    {"dot", ANYBLAS_C64, VECTORS, draw_dot, call_dot, expect_dot},
    {"nrm2", ANYBLAS_C64, VECTORS, draw_norm, call_nrm2, expect_nrm2},
    {"asum", ANYBLAS_C64, VECTORS, draw_norm, call_asum, expect_asum},
    {"iamax", ANYBLAS_C64, VECTORS, draw_iamax, call_iamax, expect_iamax},
    {0}};
