/* The trials of level 1. x is operand A; y is C, or B where there are two inputs. */
#include "verify/trial.h"

static void draw_axpby(trial *t)
{
    t->alpha = draw_factor(t), t->beta = draw_factor(t);
    t->forms[A] = draw_vector(t, t->n, true);
    t->forms[C] = draw_vector(t, t->n, false);
    t->forms[A].unread = t->alpha == 0, t->forms[C].unread = t->beta == 0;
    draw_batch(t);
    if (!any(t, 10))
        share_c(t, A);
}

static void draw_mul(trial *t)
{
    draw_factors(t);
    for (int i = A; i <= C; i++) {
        t->forms[i] = draw_vector(t, t->n, i != C);
        t->forms[i].unread = (i == C ? t->beta : t->alpha) == 0;
    }
    draw_batch(t);
    if (!any(t, 5))
        share_c(t, any(t, 2) ? A : B);
}

static void draw_div(trial *t)
{
    t->integers = false;
    draw_mul(t);
    t->forms[t->shares_c[B] ? C : B].well_conditioned = true;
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
    draw_batch(t);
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

/* The results of a batch lie together, and one of the inputs has as many members. */
static void draw_results(trial *t, anyblas_type type)
{
    form *c = &t->forms[C];

    draw_batch(t);
    *c = (form){type, 1, 1, c->count, .vector = true, .unread = true, .inc = 1, .batch_gap = -1};
    c->on_device = each(t, 2), c->offset = any(t, 4);
    if (!t->forms[B].type || t->forms[B].count == 1)
        t->forms[A].count = c->count;
}

static void draw_sum(trial *t)
{
    t->forms[A] = draw_vector(t, t->n, true);
    draw_results(t, t->type);
}

static void draw_norm(trial *t)
{
    draw_sum(t);
    t->forms[C].type = real_type(t->type);
}

static void draw_index(trial *t)
{
    draw_sum(t);
    t->forms[C].type = ANYBLAS_I64;
}

static void draw_dot(trial *t)
{
    t->forms[A] = draw_vector(t, t->n, true);
    t->forms[B] = draw_vector(t, t->n, true);
    draw_results(t, t->type == ANYBLAS_F32 && each(t, 2) ? ANYBLAS_F64 : t->type);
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

CALL(call_mul)
{
    return anyblas_mul(ctx, t->alpha, v->x[A], v->x[B], t->beta, v->x[C]);
}

CALL(call_div)
{
    return anyblas_div(ctx, t->alpha, v->x[A], v->x[B], t->beta, v->x[C]);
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

CALL(call_iamin)
{
    return anyblas_iamin(ctx, v->x[A], v->x[C].storage);
}

CALL(call_sum)
{
    return anyblas_sum(ctx, v->x[A], v->x[C].storage);
}

static expectation mix(const test_operand s[OPERANDS], int64_t i, int64_t k, wide of_x, wide of_y)
{
    expectation sum = {0};

    if (of_x != 0)
        add_term(&sum, of_x, value_of(&s[A], i, 0, k));
    add_term(&sum, of_y, value_of(&s[C], i, 0, k));
    return sum;
}

EXPECT(expect_axpby)
{
    return mix(s, i, k, t->alpha, t->beta);
}

EXPECT(expect_copy)
{
    return (expectation){.value = value_of(&s[output == C ? A : C], i, 0, k)};
}

/* The magnitude allows for the spacing of F16's subnormals. */
EXPECT(expect_convert)
{
    const wide x = value_of(&s[A], i, 0, k);
    const long double floor = t->forms[C].type == ANYBLAS_F16 ? 0x1p-14L : 0;
    return (expectation){x, .slack = roundoff(t->forms[C].type) * fmaxl(size_of(x), floor)};
}

EXPECT(expect_rot)
{
    return output == A ? mix(s, i, k, t->beta, t->alpha) : mix(s, i, k, -conj(t->alpha), t->beta);
}

EXPECT(expect_rotm)
{
    const double *h = modified[t->flag + 2] + (output == C);
    return mix(s, i, k, h[0], h[2]);
}

EXPECT(expect_dot)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, value_of(&s[A], e, 0, k), value_of(&s[B], e, 0, k));
    return sum;
}

EXPECT(expect_asum)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, 1, size_of(value_of(&s[A], e, 0, k)));
    sum.roundings *= 2;
    return sum;
}

/* OpenCL allows its square root three units in the last place, which is six roundings. */
EXPECT(expect_nrm2)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, conjl(value_of(&s[A], e, 0, k)), value_of(&s[A], e, 0, k));
    const long double norm = sqrtl(creall(sum.value));
    return (expectation){norm, norm, t->n, 6 * roundoff(t->type) * norm};
}

EXPECT(expect_sum)
{
    expectation sum = {0};

    for (int64_t e = 0; e < t->n; e++)
        add_term(&sum, 1, value_of(&s[A], e, 0, k));
    return sum;
}

/* The first place of the largest size times `sign`. */
static expectation search(const trial *t, const test_operand *x, int64_t k, int sign)
{
    int64_t best = -1;
    long double most = -INFINITY;

    for (int64_t e = 0; e < t->n; e++) {
        double rounded;
        put_element(real_type(t->type), &rounded, 0, size_of(value_of(x, e, 0, k)));
        const long double size = sign * creall(get_element(real_type(t->type), &rounded, 0));
        if (size > most)
            best = e, most = size;
    }
    return (expectation){.value = (long double)best};
}

EXPECT(expect_iamax)
{
    return search(t, &s[A], k, 1);
}

EXPECT(expect_iamin)
{
    return search(t, &s[A], k, -1);
}

EXPECT(expect_mul)
{
    expectation product = {0};

    if (t->alpha != 0)
        add_term(&product, value_of(&s[A], i, 0, k), value_of(&s[B], i, 0, k));
    return scaled_sum(t->alpha, product, t->beta, value_of(&s[C], i, 0, k));
}

/* OpenCL allows a division in F32 2.5 units in the last place, which is five roundings. */
EXPECT(expect_div)
{
    const wide x = t->alpha != 0 ? value_of(&s[A], i, 0, k) / value_of(&s[B], i, 0, k) : 0;
    return scaled_sum(t->alpha, (expectation){x, size_of(x), .roundings = 5}, t->beta,
                      value_of(&s[C], i, 0, k));
}

const routine vector_routines[] = {
    {"copy", ANYBLAS_I32, VECTORS, draw_copy, call_copy, expect_copy},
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
    {"iamax", ANYBLAS_C64, VECTORS, draw_index, call_iamax, expect_iamax},
    {"iamin", ANYBLAS_C64, VECTORS, draw_index, call_iamin, expect_iamin},
    {"sum", ANYBLAS_C64, VECTORS, draw_sum, call_sum, expect_sum},
    {"mul", ANYBLAS_C64, VECTORS, draw_mul, call_mul, expect_mul},
    {"div", ANYBLAS_C64, VECTORS, draw_div, call_div, expect_div},
    {0}};
