/* Making probes, applying each kind of matrix to them, and measuring what comes out. */
#include "verify/lapack/probes.h"

#include <stdlib.h>
#include <string.h>

enum { EXACT_TERMS = 40 * 40 * 40, SAMPLED_COLUMNS = 3, COMBINATIONS = 2 };

block zeros(int64_t rows, int64_t cols)
{
    return (block){rows, cols, 0, allocate(rows * cols, sizeof(wide))};
}

block copy_of(block x)
{
    const block y = zeros(x.rows, x.cols);

    memcpy(y.at, x.at, (size_t)(x.rows * x.cols) * sizeof(wide));
    return y;
}

block make_probes(int64_t n, int64_t terms)
{
    const bool exact = n <= SAMPLED_COLUMNS + COMBINATIONS || n * terms <= EXACT_TERMS;
    block p = zeros(n, exact ? n : SAMPLED_COLUMNS + COMBINATIONS);
    uint64_t random = (uint64_t)n;

    p.columns = exact ? n : SAMPLED_COLUMNS;
    for (int64_t j = 0; j < p.columns; j++)
        p.at[(exact ? j : j * (n - 1) / (SAMPLED_COLUMNS - 1)) * p.cols + j] = 1;
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = p.columns; j < p.cols; j++)
            p.at[i * p.cols + j] = (next_random(&random) % 2 ? 1 : -1) / sqrt((double)n);
    return p;
}

/* A part of what a model stores, and how it is applied. */
typedef struct {
    int64_t rows, cols;
    part part;
    bool unit, transposed, conjugated;
} piece;

/* Part of a row or a column of a stored matrix, from element `first` to before `end`. Doubles hold
 * it exactly, and are much quicker to load than long doubles. */
typedef struct {
    int64_t first, end;
    bool is_real;
    double complex *at;
} line;

/* The sum of the line's products with column j of x. */
static wide dot(line v, block x, int64_t j)
{
    long double re = 0, im = 0;

    for (int64_t i = v.first; v.is_real && i < v.end; i++)
        re += creal(v.at[i]) * creall(x.at[i * x.cols + j]);
    for (int64_t i = v.first; !v.is_real && i < v.end; i++) {
        const long double x_re = creall(x.at[i * x.cols + j]), x_im = cimagl(x.at[i * x.cols + j]);
        re += creal(v.at[i]) * x_re - cimag(v.at[i]) * x_im;
        im += creal(v.at[i]) * x_im + cimag(v.at[i]) * x_re;
    }
    return make_wide(re, im);
}

/* Subtracts `factor` times the line's conjugate from column j of x. */
static void subtract_conjugate(line v, wide factor, block x, int64_t j)
{
    const long double re = creall(factor), im = cimagl(factor);

    for (int64_t i = v.first; i < v.end; i++) {
        long double *parts = (long double *)&x.at[i * x.cols + j];
        parts[0] -= re * creal(v.at[i]) + im * cimag(v.at[i]);
        if (!v.is_real)
            parts[1] -= im * creal(v.at[i]) - re * cimag(v.at[i]);
    }
}

static line new_line(const matrix_model *a, int64_t length)
{
    return (line){0, length, !is_complex(a->stored->form.type),
                  allocate(length, sizeof(double complex))};
}

/* Returns the piece times x, and frees x. */
static block apply_piece(const matrix_model *a, piece p, block x)
{
    const block y = zeros(p.transposed ? p.cols : p.rows, x.cols);
    const int64_t length = p.transposed ? p.rows : p.cols;
    const bool starts_at_diagonal = p.part == (p.transposed ? LOWER : UPPER),
               ends_at_diagonal = p.part == (p.transposed ? UPPER : LOWER);
    line v = new_line(a, length);

    for (int64_t row = 0; row < y.rows; row++) {
        v.first = starts_at_diagonal ? row : 0;
        v.end = ends_at_diagonal && row < length ? row + 1 : length;
        for (int64_t k = v.first; k < v.end; k++) {
            const int64_t i = p.transposed ? k : row, j = p.transposed ? row : k;
            const wide e = p.unit && i == j ? 1 : value_of(a->stored, i, j, a->member);
            v.at[k] = (double complex)(p.conjugated ? conjl(e) : e);
        }
        for (int64_t j = 0; j < x.cols; j++)
            y.at[row * x.cols + j] = dot(v, x, j);
    }
    free(x.at), free(v.at);
    return y;
}

static void exchange(const matrix_model *a, int64_t step, block x)
{
    const int64_t other = (int64_t)creall(value_of(a->pivots, step, 0, a->member));

    for (int64_t j = 0; j < x.cols; j++) {
        const wide kept = x.at[step * x.cols + j];
        x.at[step * x.cols + j] = x.at[other * x.cols + j], x.at[other * x.cols + j] = kept;
    }
}

static block apply_lu(const matrix_model *a, block x)
{
    const int64_t steps = a->rows < a->cols ? a->rows : a->cols;
    const piece l = {a->rows, steps, LOWER, .unit = true, .transposed = a->transposed},
                u = {steps, a->cols, UPPER, .transposed = a->transposed};

    if (a->transposed) {
        for (int64_t step = 0; step < steps; step++)
            exchange(a, step, x);
        return apply_piece(a, u, apply_piece(a, l, x));
    }
    x = apply_piece(a, l, apply_piece(a, u, x));
    for (int64_t step = steps - 1; step >= 0; step--)
        exchange(a, step, x);
    return x;
}

/* Applies reflector j, or its adjoint. */
static void reflect(const matrix_model *a, int64_t j, block x)
{
    const wide tau = value_of(a->pivots, j, 0, a->member);
    line adjoint = new_line(a, a->rows);

    adjoint.first = j;
    for (int64_t i = j; i < a->rows; i++)
        adjoint.at[i] = i == j ? 1 : (double complex)conjl(value_of(a->stored, i, j, a->member));
    for (int64_t col = 0; col < x.cols; col++)
        subtract_conjugate(adjoint, (a->transposed ? conjl(tau) : tau) * dot(adjoint, x, col), x,
                           col);
    free(adjoint.at);
}

/* Rows that x lacks are zeros. */
static block apply_q(const matrix_model *a, block x)
{
    const int64_t count = a->pivots->form.rows;
    const block y = zeros(a->rows, x.cols);

    memcpy(y.at, x.at, (size_t)(x.rows * x.cols) * sizeof(wide));
    free(x.at);
    for (int64_t j = 0; j < count; j++)
        reflect(a, a->transposed ? j : count - 1 - j, y);
    return y;
}

block apply_adjoint(const matrix_model *a, block x)
{
    return apply_piece(
        a, (piece){a->rows, a->cols, a->stored->form.part, .transposed = true, .conjugated = true},
        x);
}

block apply(const matrix_model *a, block x)
{
    const form *f = &a->stored->form;
    const piece factor = {a->rows, a->cols, .part = f->part},
                adjoint = {a->rows, a->cols, f->part, .transposed = true, .conjugated = true},
                whole = {a->rows, a->cols, .part = WHOLE};

    if (a->reading == LU_PRODUCT)
        return apply_lu(a, x);
    if (a->reading == QR_PRODUCT)
        return apply_q(a, apply_piece(a, (piece){a->rows, a->cols, .part = UPPER}, x));
    if (a->reading == Q_COLUMNS)
        return apply_q(a, x);
    if (a->reading == AS_STORED)
        return apply_piece(a, f->symmetry >= SYMMETRIC ? whole : factor, x);
    return f->part == LOWER ? apply_piece(a, factor, apply_piece(a, adjoint, x))
                            : apply_piece(a, adjoint, apply_piece(a, factor, x));
}

block subtract(block x, block y)
{
    for (int64_t i = 0; i < x.rows * x.cols; i++)
        x.at[i] -= y.at[i];
    free(y.at);
    return x;
}

long double modulus(wide x)
{
    return sqrtl(creall(x) * creall(x) + cimagl(x) * cimagl(x));
}

long double column_norm(block x, int64_t j)
{
    long double sum = 0;

    for (const wide *e = &x.at[j]; e < &x.at[x.rows * x.cols]; e += x.cols)
        sum += modulus(*e);
    return sum;
}

long double larger(long double x, long double y)
{
    return isnan(x) || x > y ? x : y;
}

long double largest_norm(block x, int64_t count)
{
    long double most = 0;

    for (int64_t j = 0; j < count; j++)
        most = larger(most, column_norm(x, j));
    free(x.at);
    return most;
}

long double norm_of(const matrix_model *a)
{
    const block p = make_probes(a->cols, a->rows * a->cols);

    return largest_norm(apply(a, p), p.columns);
}

double ratio(const matrix_model *a, long double residual, long double scale)
{
    return residual == 0 ? 0 : (double)(residual / scale / roundoff(a->stored->form.type));
}
