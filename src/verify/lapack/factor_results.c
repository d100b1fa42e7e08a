/* Judging what a factorization's trial returned: its info, pivots, factors, solution or inverse. */
#include "verify/lapack/factorizations.h"
#include "verify/lapack/residual.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

/* One member of a trial. */
typedef struct {
    const trial *trial;
    const test_operand *before, *after;
    int64_t k, info;
    const char *who;
    FILE *report;
} member;

/* Reports what is wrong, and returns false. */
__attribute__((format(printf, 2, 3))) static bool wrong(const member *m, const char *format, ...)
{
    va_list values;

    fprintf(m->report, "%s: in member %" PRId64 ", ", m->who, m->k);
    va_start(values, format);
    vfprintf(m->report, format, values);
    va_end(values);
    return false;
}

static bool check_ratio(const member *m, const char *of, double ratio)
{
    return ratio < THRESHOLD ||
           wrong(m, "the residual ratio of the %s is %.3g, not below %d", of, ratio, THRESHOLD);
}

static int64_t integer_at(const test_operand *s, int64_t i, int64_t k)
{
    return ((const int64_t *)s->image)[place_of(s, i, 0, k)];
}

/* The matrix of the problem, which the call was given whole or as factors. */
static matrix_model given_matrix(const member *m)
{
    const unsigned steps = m->trial->steps;
    matrix_model a = as_stored(&m->before[A], m->k);

    if (!(steps & FACTORS))
        a.reading = steps & LU ? LU_PRODUCT : steps & CHOLESKY ? CHOLESKY_PRODUCT : AS_STORED;
    a.pivots = &m->before[PIVOTS], a.transposed = steps & TRANSPOSES;
    return a;
}

/* A multiplier times its pivot is the element that it eliminated, but for the roundings of a
 * complex reciprocal and product. That element must not have been larger than the pivot. */
static bool check_pivoting(const member *m, int64_t j)
{
    const test_operand *a = &m->after[A];
    const int64_t row = integer_at(&m->after[PIVOTS], j, m->k);
    const wide pivot = value_of(a, j, j, m->k);
    const long double most = size_of(pivot) * (1 + 16 * (long double)roundoff(a->form.type));

    if (row < j || row >= a->form.rows)
        return wrong(m, "pivot %" PRId64 " is row %" PRId64, j, row);
    for (int64_t i = j + 1; i < a->form.rows; i++) {
        const wide l = value_of(a, i, j, m->k);
        if (!(pivot == 0 ? l == 0 : size_of(l * pivot) <= most))
            return wrong(m, "multiplier (%" PRId64 ", %" PRId64 ") is too large: %Lg%+Lgi", i, j,
                         creall(l), cimagl(l));
    }
    return true;
}

static bool check_lu(const member *m)
{
    const matrix_model a = given_matrix(m);
    matrix_model factors = as_stored(&m->after[A], m->k);

    for (int64_t j = 0; j < m->after[PIVOTS].form.rows; j++)
        if (!check_pivoting(m, j))
            return false;
    factors.reading = LU_PRODUCT, factors.pivots = &m->after[PIVOTS];
    return check_ratio(m, "factors", factor_ratio(&a, &factors));
}

/* Whether the first n elements of the diagonal are real and positive. */
static bool check_diagonal(const member *m, const test_operand *triangle, int64_t n)
{
    for (int64_t i = 0; i < n; i++) {
        const wide x = value_of(triangle, i, i, m->k);
        if (!(creall(x) > 0 && cimagl(x) == 0))
            return wrong(m, "element %" PRId64 " of the diagonal is %Lg%+Lgi", i, creall(x),
                         cimagl(x));
    }
    return true;
}

/* After a failure, the block before it is still factored. */
static bool check_cholesky(const member *m)
{
    test_operand triangle = m->after[A];
    matrix_model a = given_matrix(m), factor = as_stored(&triangle, m->k);

    triangle.form.symmetry = PLAIN, factor.reading = CHOLESKY_PRODUCT;
    if (m->info)
        a.rows = a.cols = factor.rows = factor.cols = m->info - 1;
    return check_diagonal(m, &triangle, a.rows) &&
           check_ratio(m, "factor", factor_ratio(&a, &factor));
}

static bool check_solution(const member *m)
{
    const matrix_model a = given_matrix(m), x = as_stored(&m->after[B], m->k),
                       b = as_stored(&m->before[B], m->k);

    return check_ratio(m, "solution", solve_ratio(&a, &x, &b));
}

/* LAPACK tests getri's inverse on the left of the matrix, and the others on its right. */
static bool check_inverse(const member *m)
{
    const unsigned steps = m->trial->steps;
    test_operand inverse = m->after[A];
    const matrix_model a = given_matrix(m), x = as_stored(&inverse, m->k);

    if (steps & CHOLESKY) {
        if (!check_diagonal(m, &inverse, a.rows))
            return false;
        inverse.form.symmetry = HERMITIAN;
    }
    return check_ratio(m, "inverse", steps & LU ? inverse_ratio(&x, &a) : inverse_ratio(&a, &x));
}

/* Where there is no solution or inverse, the header may promise that its matrix is unchanged. */
static bool check_kept(const member *m, int operand)
{
    const test_operand *s = &m->before[operand];
    const bool promised =
        !s->form.on_device && !m->before[INFO].form.on_device && s->form.count == 1;

    return !promised || !memcmp(s->image, m->after[operand].image, bytes_of(s)) ||
           wrong(m, "%s changed, although info is not 0", operand_name(operand));
}

static bool check_orthogonal(const member *m)
{
    const named_ratios ratios = orthogonal_ratios(m->trial, m->before, m->after, m->k);

    for (int i = 0; i < COUNT(ratios.each) && ratios.each[i].of; i++)
        if (!check_ratio(m, ratios.each[i].of, ratios.each[i].value))
            return false;
    return true;
}

static bool check_member(const member *m)
{
    const unsigned steps = m->trial->steps;
    const int64_t info = m->trial->forms[INFO].type ? integer_at(&m->after[INFO], m->k, 0) : 0;

    if (info != m->info)
        return wrong(m, "info is %" PRId64 " for %" PRId64, info, m->info);
    if (steps & SPECTRAL && info)
        return check_kept(m, B) && check_kept(m, VECTORS_OR_U) && check_kept(m, VALUES);
    if (steps & ORTHOGONAL)
        return info ? check_kept(m, B) : check_orthogonal(m);
    if (steps & FACTORS && !(steps & LU ? check_lu(m) : check_cholesky(m)))
        return false;
    if (steps & SOLVES)
        return info ? check_kept(m, B) : check_solution(m);
    return !(steps & INVERTS) || (info ? check_kept(m, A) : check_inverse(m));
}

bool check_results(const trial *t, const test_operand before[OPERANDS],
                   const test_operand after[OPERANDS], const char *who, FILE *report)
{
    for (int64_t k = 0; k < t->forms[t->steps & (SOLVES | APPLIES_Q) ? B : A].count; k++)
        if (!check_member(&(member){t, before, after, k, planted_info(t, k), who, report}))
            return false;
    return true;
}
