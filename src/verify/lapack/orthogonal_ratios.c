/* The ratios of the trials of orthogonal.c. As in LAPACK's xQRT01 to xQRT03, an error is relative
 * to the length of the reflectors. residual.h says which are exact. */
#include "verify/lapack/factorizations.h"
#include "verify/lapack/probes.h"

#include <stdlib.h>

/* |got - wanted| / (rows |wanted| eps), of two images of the probes p. Frees all three. */
static double difference_ratio(const matrix_model *a, block p, block got, block wanted)
{
    const long double norm = largest_norm(copy_of(wanted), p.cols);

    free(p.at);
    return ratio(a, largest_norm(subtract(got, wanted), p.cols), (long double)got.rows * norm);
}

static double matrix_ratio(const matrix_model *got, const matrix_model *wanted)
{
    const block p = make_probes(got->cols, got->rows * got->cols);

    return difference_ratio(got, p, apply(got, copy_of(p)), apply(wanted, copy_of(p)));
}

/* How far the worst reflector is from unitary. It is infinite unless r's diagonal is real. */
static double reflector_ratio(const matrix_model *qr)
{
    long double most = 0;

    for (int64_t j = 0; j < qr->pivots->form.rows; j++) {
        const wide tau = value_of(qr->pivots, j, 0, qr->member);
        long double squares = 1;
        for (int64_t i = j + 1; i < qr->rows; i++)
            squares += powl(modulus(value_of(qr->stored, i, j, qr->member)), 2);
        most = larger(most, fabsl(powl(modulus(tau), 2) * squares - 2 * creall(tau)));
        if (cimagl(value_of(qr->stored, j, j, qr->member)) != 0)
            return INFINITY;
    }
    return ratio(qr, most, (long double)qr->rows);
}

static double product_ratio(const matrix_model *q, const matrix_model *c, const matrix_model *got)
{
    const block p = make_probes(c->cols, q->rows * q->pivots->form.rows);

    return difference_ratio(c, p, apply(got, copy_of(p)), apply(q, apply(c, copy_of(p))));
}

/* Returns inverse(r^H r) x, in x's memory. */
static block solve_normal(const matrix_model *r, block x)
{
    const int64_t n = r->cols;

    for (int64_t step = 0; step < 2 * n; step++) {
        const bool down = step < n;
        const int64_t j = down ? step : 2 * n - 1 - step;
        const wide diagonal = value_of(r->stored, j, j, r->member);
        for (int64_t col = 0; col < x.cols; col++)
            x.at[j * x.cols + col] /= diagonal;
        for (int64_t i = down ? j + 1 : 0; i < (down ? n : j); i++) {
            const wide e = down ? conjl(value_of(r->stored, j, i, r->member))
                                : value_of(r->stored, i, j, r->member);
            for (int64_t col = 0; col < x.cols; col++)
                x.at[i * x.cols + col] -= e * x.at[j * x.cols + col];
        }
    }
    return x;
}

static test_operand adjoint_of(test_operand a)
{
    form *f = &a.form;
    const int64_t rows = f->rows;

    f->rows = f->cols, f->cols = rows, f->row_major ^= true, f->conjugated ^= true;
    return a;
}

/* The LQ factors of a wide matrix are the QR factors of its adjoint. */
static test_operand made_tall(test_operand a)
{
    return a.form.rows < a.form.cols ? adjoint_of(a) : a;
}

static long double length_of(block x, int64_t j, int64_t first)
{
    long double squares = 0;

    for (int64_t i = first; i < x.rows; i++)
        squares += powl(modulus(x.at[i * x.cols + j]), 2);
    return sqrtl(squares);
}

/* Compares the norms of the residuals b - a x with those of the result's rows below x. */
static double residual_ratio(const matrix_model *a, block b, block x, block result)
{
    const block residuals = subtract(copy_of(b), apply(a, copy_of(x)));
    long double most = 0;

    for (int64_t j = 0; j < b.cols; j++)
        most =
            larger(most, ratio(a, fabsl(length_of(residuals, j, 0) - length_of(result, j, x.rows)),
                               (long double)a->rows * length_of(b, j, 0)));
    free(residuals.at);
    return (double)most;
}

/* gels returns no tau. So r is checked by r^H r = a^H a, and then gives the true solution by the
 * normal equations. */
static named_ratios gels_ratios(const test_operand *before, const test_operand *after, int64_t k)
{
    const test_operand given = made_tall(before[A]);
    const bool is_wide = given.form.rows != before[A].form.rows;
    test_operand triangle = made_tall(after[A]);
    const matrix_model a = as_stored(&given, k), all = as_stored(&after[B], k);
    matrix_model r = as_stored(&triangle, k), b = as_stored(&before[B], k), x = all;
    named_ratios ratios = {{{"factor", 0}, {"solution", 0}, {"residual's norm", 0}}};

    triangle.form.part = UPPER, r.rows = r.cols, r.reading = CHOLESKY_PRODUCT;
    b.rows = before[A].form.rows, x.rows = before[A].form.cols;
    if (!a.cols)
        return (named_ratios){{{"zeros", ratio(&all, norm_of(&all), 0)}}};
    block p = make_probes(a.cols, a.rows * a.cols);
    const block gram = apply_adjoint(&a, apply(&a, copy_of(p)));
    ratios.each[0].value =
        difference_ratio(&a, p, apply(&r, copy_of(p)), gram) * (double)a.cols / (double)a.rows;

    p = make_probes(all.cols, a.rows * a.cols);
    const block sides = apply(&b, copy_of(p)), got = apply(&x, copy_of(p)), result = apply(&all, p);
    const block wanted = is_wide ? apply(&a, solve_normal(&r, copy_of(sides)))
                                 : solve_normal(&r, apply_adjoint(&a, copy_of(sides)));
    const long double size =
        largest_norm(copy_of(wanted), p.cols) + largest_norm(copy_of(sides), p.cols) / norm_of(&a);
    if (!is_wide)
        ratios.each[2].value = residual_ratio(&a, sides, got, result);
    ratios.each[1].value =
        ratio(&a, largest_norm(subtract(got, wanted), p.cols), (long double)a.rows * size);
    free(sides.at), free(result.at);
    return ratios;
}

static long double value_at(const test_operand *values, int64_t i)
{
    return creall(value_of(values, i, 0, 0));
}

/* Values must be in order, and singular ones not negative. They are compared with those that were
 * planted, and in any case have a's Frobenius norm, and in an eigenproblem its trace. */
static double values_ratio(const trial *t, const matrix_model *a, const test_operand *values)
{
    const int64_t n = values->form.rows;
    long double squares = 0, own_squares = 0, trace = 0, most = 0, largest = 0, planted;

    for (int64_t j = 0; j < a->cols; j++)
        for (int64_t i = 0; i < a->rows; i++) {
            const wide x = value_of(a->stored, i, j, 0);
            squares += creall(x) * creall(x) + cimagl(x) * cimagl(x);
        }
    for (int64_t i = 0; i < n; i++) {
        const long double x = value_at(values, i), next = i + 1 < n ? value_at(values, i + 1)
                                                          : t->steps & EIGEN ? x
                                                                             : 0;
        if (t->steps & EIGEN ? x > next : x < next)
            return INFINITY;
        own_squares += x * x, largest = larger(largest, fabsl(x));
        trace += t->steps & EIGEN ? x - creall(value_of(a->stored, i, i, 0)) : 0;
        most = is_planted(t, i, &planted) ? larger(most, fabsl(x - planted)) : most;
    }
    most = larger(most, larger(fabsl(sqrtl(squares) - sqrtl(own_squares)),
                               fabsl(trace) / sqrtl((long double)n + 1)));
    return ratio(a, most, (long double)(a->rows > a->cols ? a->rows : a->cols) * largest);
}

/* |1 - q^H q| / (rows eps). */
static double orthogonality_ratio(const matrix_model *q)
{
    const block p = make_probes(q->cols, q->rows * q->cols),
                image = apply_adjoint(q, apply(q, copy_of(p)));

    return ratio(q, largest_norm(subtract(p, image), p.cols), (long double)q->rows);
}

/* diag(values) x, with as many rows as asked for. Frees x. */
static block apply_values(const test_operand *values, block x, int64_t rows)
{
    const block y = zeros(rows, x.cols);

    for (int64_t i = 0; i < values->form.rows * x.cols; i++)
        y.at[i] = value_at(values, i / x.cols) * x.at[i];
    free(x.at);
    return y;
}

/* |a - u diag(values) v^H| / (max(m, n) |a| eps), as xSYT21 and xBDT01. */
static double decomposition_ratio(const matrix_model *a, const matrix_model *u,
                                  const test_operand *values, const matrix_model *v)
{
    const block p = make_probes(a->cols, a->rows * a->cols);
    const block got = apply(u, apply_values(values, apply_adjoint(v, copy_of(p)), u->cols));

    return difference_ratio(a, p, got, apply(a, copy_of(p))) *
           fmin(1, (double)a->rows / (double)(a->cols + !a->cols));
}

/* Without u, there is still |a^H a v - v diag(values)^2| / (max(m, n) |a^H a| eps). */
static double one_sided_ratio(const matrix_model *a, const test_operand *values,
                              const matrix_model *v)
{
    const block p = make_probes(a->cols, a->rows * a->cols);
    const block got =
        apply(v, apply_values(values, apply_values(values, apply_adjoint(v, copy_of(p)), v->cols),
                              v->cols));

    return difference_ratio(a, p, got, apply_adjoint(a, apply(a, copy_of(p)))) *
           fmin(1, (double)a->cols / (double)(a->rows + !a->rows));
}

/* With singular values of 2, 1 and 0, the pseudoinverse is (5 - a^H a) a^H / 4. */
static double pseudoinverse_ratio(const matrix_model *a, const test_operand *before,
                                  const test_operand *after)
{
    matrix_model b = as_stored(before, 0), x = as_stored(after, 0);
    const int64_t longer = b.rows;

    b.rows = a->rows, x.rows = a->cols;
    const block p = make_probes(b.cols, a->rows * a->cols), sides = apply(&b, copy_of(p));
    const block once = apply_adjoint(a, copy_of(sides)),
                thrice = apply_adjoint(a, apply(a, copy_of(once)));
    for (int64_t i = 0; i < once.rows * once.cols; i++)
        once.at[i] = (5 * once.at[i] - thrice.at[i]) / 4;
    free(thrice.at);
    const long double size = largest_norm(copy_of(once), p.cols) + largest_norm(sides, p.cols);
    return ratio(a, largest_norm(subtract(apply(&x, p), once), p.cols), (long double)longer * size);
}

static named_ratios spectral_ratios(const trial *t, const test_operand *before,
                                    const test_operand *after)
{
    const test_operand *values = &after[VALUES], adjoint = adjoint_of(before[A]);
    const test_operand right = t->steps & EIGEN ? after[VECTORS_OR_U] : adjoint_of(after[VH]);
    const matrix_model a = as_stored(&before[A], 0), ah = as_stored(&adjoint, 0),
                       u = as_stored(&after[VECTORS_OR_U], 0), v = as_stored(&right, 0);
    const bool has_u = u.stored->form.type, has_v = right.form.type;
    const double of_values = values_ratio(t, &a, values);

    if (t->steps & SOLVES)
        return (named_ratios){
            {{"values", of_values}, {"solution", pseudoinverse_ratio(&a, &before[B], &after[B])}}};
    return (named_ratios){
        {{"values", of_values},
         {"vectors' orthogonality",
          (double)larger(has_u ? orthogonality_ratio(&u) : 0, has_v ? orthogonality_ratio(&v) : 0)},
         {"decomposition", has_u && has_v ? decomposition_ratio(&a, &u, values, &v)
                           : has_u        ? one_sided_ratio(&ah, values, &u)
                           : has_v        ? one_sided_ratio(&a, values, &v)
                                          : 0}}};
}

named_ratios orthogonal_ratios(const trial *t, const test_operand before[OPERANDS],
                               const test_operand after[OPERANDS], int64_t k)
{
    const matrix_model given = as_stored(&before[A], k), got = as_stored(&after[A], k);
    matrix_model q = t->steps & FACTORS ? got : given;

    if (t->steps & SPECTRAL)
        return spectral_ratios(t, before, after);
    if (t->steps & SOLVES)
        return t->k ? gels_ratios(before, after, k)
                    : (named_ratios){{{"unfactored matrix", matrix_ratio(&got, &given)}}};
    if (t->steps & FACTORS) {
        q.reading = QR_PRODUCT, q.pivots = &after[TAU];
        return (named_ratios){
            {{"factors", matrix_ratio(&q, &given)}, {"reflectors", reflector_ratio(&q)}}};
    }
    q.reading = Q_COLUMNS, q.pivots = &before[TAU], q.transposed = t->steps & TRANSPOSES;
    if (t->steps & FORMS_Q)
        return (named_ratios){{{"columns of q", matrix_ratio(&got, &q)}}};
    const matrix_model c = as_stored(&before[B], k), product = as_stored(&after[B], k);
    return (named_ratios){{{"product", product_ratio(&q, &c, &product)}}};
}
