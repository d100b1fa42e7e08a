/* The trials of level 2. A product has a matrix A, x as B and y as C. An update has x as A, y as B,
 * and the matrix as C. */
#include "verify/trial.h"

static void draw_scheme(trial *t, form *a, scheme most)
{
    a->scheme = (scheme)each(t, (int)most + 1);
    a->below = any(t, 2) ? any(t, 4) : any(t, 100);
    a->above = any(t, 2) ? any(t, 4) : any(t, 100);
}

/* The increments are random, not enumerated: the kernels handle them all in one function. */
static form draw_any_vector(trial *t, int64_t n, bool input)
{
    trial aside = {.type = t->type,
                   .serial = any(t, 1000),
                   .combinations = 1,
                   .random = next_random(&t->random)};
    form x = draw_vector(&aside, n, input);

    x.conjugated &= any(t, 2);
    return x;
}

static void draw_product(trial *t, scheme most)
{
    t->forms[A] = draw_matrix(t, t->m, t->n, true);
    t->forms[B] = draw_any_vector(t, t->n, true);
    t->forms[C] = draw_any_vector(t, t->m, false);
    draw_scheme(t, &t->forms[A], most);
    t->forms[A].unread = t->forms[B].unread = t->alpha == 0;
    t->forms[C].unread = t->beta == 0 && t->n;
}

static void draw_gemv(trial *t)
{
    draw_factors(t);
    draw_product(t, BANDED);
    draw_batch(t);
}

static void draw_mirrored(trial *t, symmetry kind)
{
    t->n = t->m;
    draw_factors(t);
    draw_product(t, PACKED);
    draw_triangle(t, &t->forms[A], kind);
}

static void draw_trmv(trial *t)
{
    t->n = t->m, t->alpha = 1;
    draw_product(t, PACKED);
    draw_triangle(t, &t->forms[A], UNIT);
    if (any(t, 2))
        share_c(t, B);
}

static void draw_trsv(trial *t)
{
    draw_trmv(t);
    t->solves = t->forms[A].well_conditioned = true, t->integers = false;
}

/* An update that has one vector reads it as both. */
static void draw_update(trial *t, symmetry kind, int vectors)
{
    form *a = &t->forms[C];

    t->n = kind == PLAIN ? t->n : t->m;
    t->flag = vectors;
    /* With alpha = 0, an update leaves even the imaginary parts of a diagonal alone. */
    do
        t->alpha = kind == HERMITIAN && vectors == 1 ? creal(draw_factor(t)) : draw_factor(t);
    while (kind == HERMITIAN && t->alpha == 0);
    *a = draw_matrix(t, t->m, t->n, false);
    if (kind != PLAIN) {
        a->scheme = each(t, 2) ? PACKED : FULL;
        draw_triangle(t, a, kind);
    }
    for (int i = 0; i < vectors; i++) {
        t->forms[i] = draw_any_vector(t, i == A ? t->m : t->n, true);
        t->forms[i].unread = t->alpha == 0;
    }
}

static void draw_symv(trial *t)
{
    draw_mirrored(t, SYMMETRIC);
}

static void draw_hemv(trial *t)
{
    draw_mirrored(t, HERMITIAN);
}

static void draw_ger(trial *t)
{
    draw_update(t, PLAIN, 2);
}

static void draw_syr(trial *t)
{
    draw_update(t, SYMMETRIC, 1);
}

static void draw_her(trial *t)
{
    draw_update(t, HERMITIAN, 1);
}

static void draw_syr2(trial *t)
{
    draw_update(t, SYMMETRIC, 2);
}

static void draw_her2(trial *t)
{
    draw_update(t, HERMITIAN, 2);
}

CALL(call_gemv)
{
    return anyblas_gemv(ctx, t->alpha, v->a[A], v->x[B], t->beta, v->x[C]);
}

CALL(call_symv)
{
    return anyblas_symv(ctx, t->alpha, v->a[A], v->x[B], t->beta, v->x[C]);
}

CALL(call_hemv)
{
    return anyblas_hemv(ctx, t->alpha, v->a[A], v->x[B], t->beta, v->x[C]);
}

CALL(call_trmv)
{
    return anyblas_trmv(ctx, v->a[A], v->x[B], v->x[C]);
}

CALL(call_trsv)
{
    return anyblas_trsv(ctx, v->a[A], v->x[B], v->x[C]);
}

CALL(call_ger)
{
    return anyblas_ger(ctx, t->alpha, v->x[A], v->x[B], v->a[C]);
}

CALL(call_syr2)
{
    return anyblas_syr2(ctx, t->alpha, v->x[A], v->x[B], v->a[C]);
}

CALL(call_her2)
{
    return anyblas_her2(ctx, t->alpha, v->x[A], v->x[B], v->a[C]);
}

CALL(call_syr)
{
    return anyblas_syr(ctx, t->alpha, v->x[A], v->a[C]);
}

CALL(call_her)
{
    return anyblas_her(ctx, creal(t->alpha), v->x[A], v->a[C]);
}

EXPECT(expect_product)
{
    return scaled_sum(t->alpha, inner_product(t->alpha, &s[A], &s[B], i, 0, k), t->n ? t->beta : 1,
                      value_of(&s[C], i, 0, k));
}

/* A division, or a reciprocal and a product, may round a few times more. */
EXPECT(expect_residual)
{
    expectation residual =
        scaled_sum(1, inner_product(1, &s[A], &s[C], i, 0, k), -1, value_of(&s[B], i, 0, k));

    residual.roundings += 4;
    return residual;
}

EXPECT(expect_update)
{
    const symmetry kind = t->forms[C].symmetry;
    const test_operand *x = &s[A], *y = &s[t->flag == 2 ? B : A];
    expectation first = {0}, second = {0};

    add_term(&first, value_of(x, i, 0, 0),
             kind == HERMITIAN ? conjl(value_of(y, j, 0, 0)) : value_of(y, j, 0, 0));
    const expectation sum = scaled_sum(t->alpha, first, 1, value_of(&s[C], i, j, 0));
    if (kind == PLAIN || t->flag == 1)
        return sum;
    add_term(&second, value_of(y, i, 0, 0),
             kind == HERMITIAN ? conjl(value_of(x, j, 0, 0)) : value_of(x, j, 0, 0));
    return add_scaled(sum, kind == HERMITIAN ? conj(t->alpha) : t->alpha, second);
}

const routine level2_routines[] = {
    {"gemv", ANYBLAS_C64, MATRICES, draw_gemv, call_gemv, expect_product},
    {"symv", ANYBLAS_C64, MATRICES, draw_symv, call_symv, expect_product},
    {"hemv", ANYBLAS_C64, MATRICES, draw_hemv, call_hemv, expect_product},
    {"trmv", ANYBLAS_C64, MATRICES, draw_trmv, call_trmv, expect_product},
    {"trsv", ANYBLAS_C64, MATRICES, draw_trsv, call_trsv, expect_residual},
    {"ger", ANYBLAS_C64, MATRICES, draw_ger, call_ger, expect_update},
    {"syr", ANYBLAS_C64, MATRICES, draw_syr, call_syr, expect_update},
    {"her", ANYBLAS_C64, MATRICES, draw_her, call_her, expect_update},
    {"syr2", ANYBLAS_C64, MATRICES, draw_syr2, call_syr2, expect_update},
    {"her2", ANYBLAS_C64, MATRICES, draw_her2, call_her2, expect_update},
    {0}};
