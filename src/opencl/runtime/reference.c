/* Each operation as plain loops in double precision, which are exact on a sample's integers. */
#include "opencl/runtime/reference.h"

#include "call/tridiagonal.h"

#include <math.h>
#include <stdlib.h>

/* Element (i, j) as an operation sees it, whatever the structure. */
static anyblas_scalar element(const ab_operand *a, int64_t i, int64_t j)
{
    const ab_origin origin = ab_origin_of(a, i, j);

    if (origin == AB_ZERO || origin == AB_ONE)
        return origin == AB_ONE;
    const bool mirrored = origin == AB_MIRRORED;
    const anyblas_scalar x = ab_load(a->type, mirrored ? ab_address(a, j, i) : ab_address(a, i, j));
    if (a->hermitian && i == j)
        return creal(x);
    return a->conjugated != (mirrored && a->hermitian) ? conj(x) : x;
}

static void store(const ab_operand *c, int64_t i, int64_t j, anyblas_scalar value)
{
    if (ab_origin_of(c, i, j) == AB_STORED)
        ab_store(c->type, ab_address(c, i, j), value);
}

/* What alpha multiplies. */
static anyblas_scalar first_term(const ab_call *in, int64_t i, int64_t j)
{
    const anyblas_scalar u = element(&in->a, i, j);

    switch (in->operation) {
    case AB_FILL:
        return 1;
    case AB_MULTIPLY:
    case AB_DGMM:
        return u * element(&in->b, i, j);
    case AB_DIVIDE:
        return u / element(&in->b, i, j);
    default:
        return u;
    }
}

/* A copy or a swap is the general form, with factors of 0 and 1. */
static void map(const ab_call *in, const ab_call *out)
{
    const ab_operand *second = ab_has(in, AB_MAPS) ? &in->c : &in->b;

    for (int64_t j = 0; j < in->c.cols; j++)
        for (int64_t i = 0; i < in->c.rows; i++) {
            const anyblas_scalar u = first_term(in, i, j), v = element(second, i, j);
            store(&out->c, i, j, in->operation == AB_DGMM ? u : in->alpha * u + in->beta * v);
            if (ab_has(in, AB_WRITES_A))
                store(&out->a, i, j, in->gamma * u + in->delta * v);
        }
}

static anyblas_scalar reduction(const ab_call *in)
{
    anyblas_scalar sum = 0;
    const double sign = in->operation == AB_IAMIN ? -1 : 1;
    double best = -INFINITY, place = 0;

    for (int64_t i = 0; i < in->a.rows; i++) {
        const anyblas_scalar x = element(&in->a, i, 0);
        const double size = fabs(creal(x)) + fabs(cimag(x));
        if (sign * size > best)
            best = sign * size, place = (double)i;
        sum += in->operation == AB_DOT    ? x * element(&in->b, i, 0)
               : in->operation == AB_NRM2 ? x * conj(x)
               : in->operation == AB_SUM  ? x
                                          : size;
    }
    return in->c.type == ANYBLAS_I64 ? place : in->operation == AB_NRM2 ? sqrt(creal(sum)) : sum;
}

/* Adds x times `factor`. It is most of a check's time, so real numbers skip the complex product. */
static void add_multiple(anyblas_scalar *sums, const anyblas_scalar *x, anyblas_scalar factor,
                         int64_t n, bool is_complex)
{
    for (int64_t i = 0; is_complex && i < n; i++)
        sums[i] += x[i] * factor;
    for (int64_t i = 0; !is_complex && i < n; i++)
        sums[i] += creal(x[i]) * creal(factor);
}

/* c = alpha a b + beta c, where b may be the result. */
static anyblas_status multiply(const ab_call *in, const ab_operand *result)
{
    const int64_t m = in->a.rows, depth = in->a.cols;
    anyblas_scalar *a = calloc((size_t)(m * (depth + 1)), sizeof *a);

    if (!a)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory to check a kernel");
    anyblas_scalar *sums = a + m * depth;
    for (int64_t k = 0; k < depth; k++)
        for (int64_t i = 0; i < m; i++)
            a[i + k * m] = element(&in->a, i, k);
    for (int64_t j = 0; j < in->c.cols; j++) {
        for (int64_t k = 0; k < depth; k++)
            add_multiple(sums, a + k * m, element(&in->b, k, j), m, ab_is_complex(in->a.type));
        for (int64_t i = 0; i < m; i++)
            store(result, i, j, in->alpha * sums[i] + in->beta * element(&in->c, i, j)),
                sums[i] = 0;
    }
    free(a);
    return ANYBLAS_OK;
}

/* Dividing by 2 is exact however a device does it. */
static void make_divisible(const ab_call *in, const ab_call *out)
{
    for (int64_t i = 0; i < in->b.rows; i++) {
        const anyblas_scalar divisor = ab_is_complex(in->b.type) && i % 2 ? 2 * I : i % 3 ? 2 : -1;
        store(&in->b, i, 0, divisor), store(&out->b, i, 0, divisor);
    }
}

static anyblas_status make_solvable(ab_call in, const ab_call *out)
{
    for (int64_t i = 0; i < in.a.rows; i++)
        store(&in.a, i, i, 2), store(&out->a, i, i, 2);
    in.b = in.c, in.alpha = 1, in.beta = 0;
    return multiply(&in, &in.c);
}

static anyblas_status store_product(ab_operand a, ab_operand b, const ab_operand *result)
{
    return multiply(&(ab_call){.alpha = 1, .a = a, .b = b, .c = *result}, result);
}

static void exchange_rows(const ab_operand *a, const ab_operand *pivots, bool backwards)
{
    for (int64_t step = 0; step < pivots->rows; step++) {
        const int64_t i = backwards ? pivots->rows - 1 - step : step;
        const int64_t other = (int64_t)creal(element(pivots, i, 0));
        for (int64_t j = 0; j < a->cols; j++) {
            const anyblas_scalar x = element(a, i, j);
            store(a, i, j, element(a, other, j)), store(a, other, j, x);
        }
    }
}

static void make_pivots(const ab_operand *pivots, int64_t rows)
{
    for (int64_t i = 0; i < pivots->rows; i++)
        store(pivots, i, 0, (double)(i + (37 * i * i + rows - 2) % (rows - i)));
}

/* Makes the result a pair of factors with 2 on the diagonal, and the input their product. LU's
 * multipliers are less than 1, so that no other pivots would do. */
static anyblas_status make_factors(const ab_call *in, const ab_call *out)
{
    const ab_operand *c = &out->c, top = ab_block(c, 0, 0, c->cols, c->cols);
    const bool is_lu = in->operation == AB_GETRF;
    const ab_operand l = ab_triangle(c, true, is_lu);

    for (int64_t j = 0; j < c->cols; j++)
        for (int64_t i = j; i < c->rows; i++)
            store(c, i, j, i == j ? 2 : element(c, i, j) / (is_lu ? 32 : 1));
    store(&out->info, 0, 0, 0);
    make_pivots(&out->pivots, c->rows);
    AB_TRY(
        store_product(l, is_lu ? ab_triangle(&top, false, false) : ab_mirror_image(&l, c), &in->c));
    exchange_rows(&in->c, &out->pivots, true);
    return ANYBLAS_OK;
}

/* With elements only in odd rows and even columns, the part n off the diagonal has n n = 0. The
 * inverse of d + n is then 1 / d - n / d^2. */
static void make_invertible(const ab_operand *given, const ab_operand *wanted)
{
    const double d = given->unit ? 1 : 2;

    for (int64_t j = 0; j < given->cols; j++)
        for (int64_t i = 0; i < given->rows; i++) {
            const anyblas_scalar x = i % 2 && j % 2 == 0 ? element(given, i, j) : 0;
            store(given, i, j, i == j ? d : x), store(wanted, i, j, i == j ? 1 / d : -x / (d * d));
        }
}

static anyblas_status compute_lapack_step(const ab_call *in, const ab_call *out)
{
    const ab_operand *c = &in->c, l = ab_triangle(c, true, ab_is_general(c));
    int64_t i = 0;

    switch (in->operation) {
    case AB_GETRF:
    case AB_POTRF:
        return make_factors(in, out);
    case AB_LAUUM:
        return store_product(l.unit ? ab_triangle(c, false, false) : ab_mirror_image(&l, c), l,
                             &out->c);
    case AB_GEQRT:
    case AB_LATRD:
    case AB_LABRD:
        ab_compute_reflectors(in, out);
        break;
    case AB_TRTRI:
        make_invertible(c, &out->c);
        break;
    case AB_FIND_ZERO:
        while (i < in->a.rows && element(&in->a, i, 0) != 0)
            i++;
        store(&out->c, 0, 0, i < in->a.rows ? (double)i + 1 : 0);
        break;
    default:
        make_pivots(&in->pivots, c->rows), make_pivots(&out->pivots, c->rows);
        exchange_rows(&out->c, &in->pivots, in->operation == AB_LASWP_BACKWARDS);
    }
    return ANYBLAS_OK;
}

static anyblas_status compute_member(const ab_call *in, const ab_call *out)
{
    if (in->operation == AB_SINGULAR_VALUES) /* a bound on the values of any sample */
        store(&in->a, 0, 0, -16), store(&out->a, 0, 0, -16);
    if (in->operation == AB_LAED || in->operation == AB_SINGULAR_VALUES)
        return ab_run_tridiagonal_step(out);
    if (ab_has(in, AB_UPDATES_C | AB_NO_ARITHMETIC))
        return compute_lapack_step(in, out);
    if (in->operation == AB_TRSV || in->operation == AB_TRSM)
        return make_solvable(*in, out);
    if (ab_has(in, AB_MULTIPLIES)) {
        const ab_call mirror = ab_mirror_call(out);
        AB_TRY(multiply(in, &out->c));
        return ab_has(in, AB_ADDS_MIRROR) ? multiply(&mirror, &out->c) : ANYBLAS_OK;
    }
    if (in->operation == AB_DIVIDE)
        make_divisible(in, out);
    if (ab_has(in, AB_REDUCES))
        store(&out->c, 0, 0, reduction(in));
    else
        map(in, out);
    return ANYBLAS_OK;
}

anyblas_status ab_compute_reference(const ab_call *call, char *given, char *wanted)
{
    for (int64_t member = 0; member < call->c.count; member++) {
        ab_call in = ab_member_call(call, member), out = in;
        for (int i = 0; i < AB_OPERANDS; i++)
            in.operands[i].host = given, out.operands[i].host = wanted;
        AB_TRY(compute_member(&in, &out));
    }
    return ANYBLAS_OK;
}
