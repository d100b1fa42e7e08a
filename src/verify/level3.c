/* The trials of level 3. */
#include "verify/trial.h"

/* Half of the products have a memory cap. On buffers it leaves room for about two panels of
 * `depth`; with host operands it also divides each of their sides into a few tiles. */
static void draw_product(trial *t, int64_t depth)
{
    const int64_t size = t->type > ANYBLAS_C64 ? 4 : (int64_t)anyblas_type_size(t->type);
    const int placing = any(t, 8);

    t->forms[A] = draw_matrix(t, t->m, t->k, true);
    t->forms[B] = draw_matrix(t, t->k, t->n, true);
    t->forms[C] = draw_matrix(t, t->m, t->n, false);
    t->forms[A].unread = t->forms[B].unread = t->alpha == 0;
    t->forms[C].unread = t->beta == 0;
    draw_batch(t);
    if (placing >= 4)
        return;
    t->memory = two_panels(depth, size) * (t->large ? 3 : 1);
    for (int i = A; placing != 3 && i <= C; i++)
        t->forms[i].on_device = placing < 2;
    if (placing >= 2)
        t->memory = 4 * t->memory + (t->large ? t->m * t->n * size : 0);
}

static void draw_gemm(trial *t)
{
    const bool half = t->type > ANYBLAS_C64, widens = half && each(t, 2);

    draw_factors(t);
    draw_product(t, half && !widens ? t->k : 0);
    if (widens)
        t->forms[C].type = ANYBLAS_F32;
}

/* Most groups lie on the device, where they have kernels of their own. */
static void draw_grouped(trial *t)
{
    draw_gemm(t);
    t->flag = any(t, 1 << 30);
    if (any(t, 4))
        t->forms[A].on_device = t->forms[B].on_device = t->forms[C].on_device = true;
}

static void draw_gemmt(trial *t)
{
    t->n = t->m;
    draw_factors(t);
    draw_product(t, 0);
    draw_triangle(t, &t->forms[C], PLAIN);
}

/* Returns the factor that is square. */
static int draw_side(trial *t)
{
    t->flag = each(t, 2) ? A : B;
    t->k = t->flag == A ? t->m : t->n;
    return t->flag;
}

static void draw_mirrored(trial *t, symmetry kind)
{
    const int side = draw_side(t);

    draw_factors(t);
    draw_product(t, 0);
    draw_triangle(t, &t->forms[side], kind);
}

static void draw_trmm(trial *t)
{
    const int side = draw_side(t);
    const bool in_place = any(t, 2);

    t->alpha = draw_factor(t);
    draw_product(t, in_place ? t->k : 0);
    draw_triangle(t, &t->forms[side], UNIT);
    if (in_place)
        share_c(t, side == A ? B : A);
}

static void draw_trsm(trial *t)
{
    t->solves = true, t->integers = false;
    draw_trmm(t);
    t->forms[t->flag].well_conditioned = true;
    t->memory += t->memory ? 128 << 10 : 0;
}

/* Both factors are n x k, and an update that has one reads it as both. */
static void draw_update(trial *t, symmetry kind, int factors)
{
    t->n = t->m, t->flag = factors;
    draw_factors(t);
    if (kind == HERMITIAN) {
        t->alpha = factors == 1 ? creal(t->alpha) : t->alpha;
        /* With nothing to add, beta = 1 leaves even the imaginary parts of the diagonal alone. */
        t->beta = creal(t->beta) == 1 && (t->alpha == 0 || !t->k) ? 2 : creal(t->beta);
    }
    draw_product(t, 0);
    draw_triangle(t, &t->forms[C], kind);
    t->forms[B].rows = t->n, t->forms[B].cols = t->k;
    if (factors == 1)
        t->forms[B].type = 0;
}

static void draw_symm(trial *t)
{
    draw_mirrored(t, SYMMETRIC);
}

static void draw_hemm(trial *t)
{
    draw_mirrored(t, HERMITIAN);
}

static void draw_syrk(trial *t)
{
    draw_update(t, SYMMETRIC, 1);
}

static void draw_herk(trial *t)
{
    draw_update(t, HERMITIAN, 1);
}

static void draw_syr2k(trial *t)
{
    draw_update(t, SYMMETRIC, 2);
}

static void draw_her2k(trial *t)
{
    draw_update(t, HERMITIAN, 2);
}

CALL(call_gemm)
{
    return anyblas_gemm(ctx, t->alpha, v->a[A], v->a[B], t->beta, v->a[C]);
}

/* The product is cut at random into blocks of c, some of which are empty. Some are asked for as
 * their transposes, which exchanges the factors. */
CALL(call_grouped)
{
    enum { CUTS = 3 };
    anyblas_product products[CUTS * CUTS], *next = products;
    uint64_t random = (uint64_t)t->flag;

    for (int64_t down = 1, i = 0, m; down <= CUTS; down++, i += m) {
        m = down < CUTS ? (int64_t)(next_random(&random) % (uint64_t)(t->m - i + 1)) : t->m - i;
        for (int64_t across = 1, j = 0, n; across <= CUTS; across++, j += n) {
            n = across < CUTS ? (int64_t)(next_random(&random) % (uint64_t)(t->n - j + 1))
                              : t->n - j;
            const anyblas_matrix a = anyblas_block(v->a[A], i, 0, m, t->k),
                                 b = anyblas_block(v->a[B], 0, j, t->k, n),
                                 c = anyblas_block(v->a[C], i, j, m, n);
            *next++ = next_random(&random) % 4 ? (anyblas_product){t->alpha, a, b, t->beta, c}
                                               : (anyblas_product){t->alpha, anyblas_transposed(b),
                                                                   anyblas_transposed(a), t->beta,
                                                                   anyblas_transposed(c)};
        }
    }
    return anyblas_gemm_grouped(ctx, products, COUNT(products));
}

CALL(call_gemmt)
{
    return anyblas_gemmt(ctx, t->alpha, v->a[A], v->a[B], t->beta, v->a[C]);
}

CALL(call_symm)
{
    return anyblas_symm(ctx, t->alpha, v->a[A], v->a[B], t->beta, v->a[C]);
}

CALL(call_hemm)
{
    return anyblas_hemm(ctx, t->alpha, v->a[A], v->a[B], t->beta, v->a[C]);
}

CALL(call_syr2k)
{
    return anyblas_syr2k(ctx, t->alpha, v->a[A], v->a[B], t->beta, v->a[C]);
}

CALL(call_her2k)
{
    return anyblas_her2k(ctx, t->alpha, v->a[A], v->a[B], creal(t->beta), v->a[C]);
}

CALL(call_syrk)
{
    return anyblas_syrk(ctx, t->alpha, v->a[A], t->beta, v->a[C]);
}

CALL(call_herk)
{
    return anyblas_herk(ctx, creal(t->alpha), v->a[A], creal(t->beta), v->a[C]);
}

CALL(call_trmm)
{
    return anyblas_trmm(ctx, t->alpha, v->a[A], v->a[B], v->a[C]);
}

CALL(call_trsm)
{
    return anyblas_trsm(ctx, t->alpha, v->a[A], v->a[B], v->a[C]);
}

/* A 16-bit result is rounded once more, at the end. */
EXPECT(expect_product)
{
    const anyblas_type type = t->forms[C].type;
    expectation sum = scaled_sum(t->alpha, inner_product(t->alpha, &s[A], &s[B], i, j, k), t->beta,
                                 value_of(&s[C], i, j, k));

    if (type > ANYBLAS_C64)
        sum.slack = roundoff(type) * fmaxl(size_of(sum.value), 0x1p-14L);
    return sum;
}

/* A division, or a reciprocal and a product, may round a few times more. */
EXPECT(expect_residual)
{
    const bool left = t->flag == A;

    if (t->alpha == 0)
        return (expectation){.value = value_of(&s[C], i, j, k)};
    expectation residual =
        scaled_sum(1, inner_product(1, &s[left ? A : C], &s[left ? C : B], i, j, k), -t->alpha,
                   value_of(&s[left ? B : A], i, j, k));
    residual.roundings += 4;
    return residual;
}

static expectation rows_product(const trial *t, const test_operand *a, const test_operand *b,
                                int64_t i, int64_t j, int64_t k)
{
    const bool conjugated = t->forms[C].symmetry == HERMITIAN;
    expectation sum = {0};

    for (int64_t e = 0; t->alpha != 0 && e < a->form.cols; e++)
        add_term(&sum, value_of(a, i, e, k),
                 conjugated ? conjl(value_of(b, j, e, k)) : value_of(b, j, e, k));
    return sum;
}

EXPECT(expect_update)
{
    const bool hermitian = t->forms[C].symmetry == HERMITIAN;
    const test_operand *a = &s[A], *b = &s[t->flag == 2 ? B : A];
    const expectation sum =
        scaled_sum(t->alpha, rows_product(t, a, b, i, j, k), t->beta, value_of(&s[C], i, j, k));

    return t->flag == 1 ? sum
                        : add_scaled(sum, hermitian ? conj(t->alpha) : t->alpha,
                                     rows_product(t, b, a, i, j, k));
}

const routine level3_routines[] = {
    {"gemm", ANYBLAS_BF16, ANY_PRODUCTS, draw_gemm, call_gemm, expect_product},
    {"gemm-grouped", ANYBLAS_BF16, PRODUCTS, draw_grouped, call_grouped, expect_product},
    {"gemmt", ANYBLAS_C64, PRODUCTS, draw_gemmt, call_gemmt, expect_product},
    {"symm", ANYBLAS_C64, PRODUCTS, draw_symm, call_symm, expect_product},
    {"hemm", ANYBLAS_C64, PRODUCTS, draw_hemm, call_hemm, expect_product},
    {"trmm", ANYBLAS_C64, PRODUCTS, draw_trmm, call_trmm, expect_product},
    {"trsm", ANYBLAS_C64, PRODUCTS, draw_trsm, call_trsm, expect_residual},
    {"syrk", ANYBLAS_C64, PRODUCTS, draw_syrk, call_syrk, expect_update},
    {"herk", ANYBLAS_C64, PRODUCTS, draw_herk, call_herk, expect_update},
    {"syr2k", ANYBLAS_C64, PRODUCTS, draw_syr2k, call_syr2k, expect_update},
    {"her2k", ANYBLAS_C64, PRODUCTS, draw_her2k, call_her2k, expect_update},
    {0}};
