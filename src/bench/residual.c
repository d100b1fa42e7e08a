/* Measuring a factorization's error in long double: p a x against l (u x), for a random x. That
 * reads every element, in a time of order n^2. For Cholesky, u is l^H. QR, the eigenproblem and
 * the SVD are measured likewise, and for the orthogonality of their factors too. */
#include "bench/problem.h"

#include "tool/threads.h"

#include <stdlib.h>

/* Threads share the members of a batch in this many parts, and a product in blocks of rows. */
enum { PARTS = 64, BLOCK_ROWS = 256 };

/* Partial pivoting keeps the squares of l's elements within 1, or 2 if complex, but for rounding.
 */
#define MOST_SQUARE 1.001L

typedef struct {
    wide value;
    long double squares; /* of the terms that were added to make it */
} sum;

typedef struct {
    const problem *problem;
    const void *factors, *others;
    const int64_t *info;
    int64_t member;
} outcome;

static long double square(wide x)
{
    return creall(x) * creall(x) + cimagl(x) * cimagl(x);
}

/* Element (i, j) of the input or of the factors. A Hermitian routine mirrors its triangle. */
static wide element(const outcome *o, const void *array, int64_t i, int64_t j)
{
    const problem *p = o->problem;

    if (is_hermitian(p) && (p->upper ? i > j : i < j))
        return conjl(get_element(p->type, array, position(p, C, o->member, j, i)));
    return get_element(p->type, array, position(p, C, o->member, i, j));
}

static wide of_a(const outcome *o, int64_t i, int64_t j)
{
    return element(o, o->problem->data[C], i, j);
}

static wide of_u(const outcome *o, int64_t i, int64_t j)
{
    return i > j ? 0 : element(o, o->factors, i, j);
}

/* A multiplier that is too large reads as infinite. The residual is relative to the factors, so
 * it would otherwise excuse their growth. */
static wide of_l(const outcome *o, int64_t i, int64_t j)
{
    const problem *p = o->problem;
    const wide x = i < j ? 0 : element(o, o->factors, i, j);

    if (p->operation == POTRF)
        return x;
    if (i == j)
        return 1;
    return square(x) > (is_complex(p->type) ? 2 : 1) * MOST_SQUARE ? INFINITY : x;
}

typedef struct {
    const outcome *outcome;
    wide (*matrix)(const outcome *o, int64_t i, int64_t j);
    int64_t rows, cols;
    const sum *x;
    sum *y;
} product;

static void multiply_block(void *data, int64_t block)
{
    const product *t = data;

    for (int64_t j = 0; j < t->cols; j++)
        for (int64_t i = block * BLOCK_ROWS; i < (block + 1) * BLOCK_ROWS && i < t->rows; i++) {
            const wide factor = t->matrix(t->outcome, i, j);
            t->y[i].value += factor * t->x[j].value;
            t->y[i].squares += square(factor) * t->x[j].squares;
        }
}

/* The caller frees the result. */
static sum *multiply(const outcome *o, wide (*matrix)(const outcome *, int64_t, int64_t),
                     int64_t rows, int64_t cols, const sum *x)
{
    product t = {o, matrix, rows, cols, x, allocate(rows, sizeof(sum))};

    parallel_for((rows + BLOCK_ROWS - 1) / BLOCK_ROWS, multiply_block, &t);
    return t.y;
}

/* No element is near 0, where it would hide its column. The caller frees it. */
static sum *draw_probe(int64_t n, uint64_t random)
{
    sum *x = allocate(n, sizeof *x);

    for (int64_t j = 0; j < n; j++) {
        const double r = random_real(&random);
        x[j].value = r + copysign(1, r), x[j].squares = square(x[j].value);
    }
    return x;
}

/* Returns false if a pivot is not a row at or below its step. */
static bool exchange_rows(const outcome *o, sum *y)
{
    const problem *p = o->problem;
    const int64_t steps = p->operands[PIVOTS].rows;

    for (int64_t k = 0; k < steps; k++) {
        const int64_t row = ((const int64_t *)o->others)[o->member * steps + k];
        if (row < k || row >= p->m)
            return false;
        const sum moved = y[k];
        y[k] = y[row], y[row] = moved;
    }
    return true;
}

/* Adds the squares of the errors to total->value, and those of the terms to the rest. */
static void add_errors(sum *total, const sum *got, const sum *wanted, int64_t n)
{
    for (int64_t i = 0; i < n; i++)
        total->value += square(got[i].value - wanted[i].value), total->squares += got[i].squares;
}

static void add_member(sum *total, const outcome *o)
{
    const problem *p = o->problem;
    const int64_t rows = p->operands[C].rows;
    sum *x = draw_probe(p->n, (uint64_t)(PARTS + o->member));
    sum *ax = multiply(o, of_a, rows, p->n, x);
    sum *ux = multiply(o, of_u, p->terms, p->n, x);
    sum *lux = multiply(o, of_l, rows, p->terms, ux);

    if (o->info[o->member] || !exchange_rows(o, ax))
        total->value = INFINITY;
    add_errors(total, lux, ax, rows);
    free(x), free(ax), free(ux), free(lux);
}

static wide value_at(const outcome *o, int64_t i)
{
    return get_element(o->problem->type, o->others, i);
}

/* The eigenvectors, or the SVD's u. */
static wide of_left(const outcome *o, int64_t i, int64_t j)
{
    const problem *p = o->problem;

    return p->operation == SYEVD ? get_element(p->type, o->factors, position(p, C, 0, i, j))
                                 : value_at(o, offset_of_u(p) + i + j * p->m);
}

static wide of_left_transposed(const outcome *o, int64_t i, int64_t j)
{
    return of_left(o, j, i);
}

static wide of_right(const outcome *o, int64_t i, int64_t j)
{
    const problem *p = o->problem;

    return p->operation == SYEVD ? of_left(o, j, i)
                                 : value_at(o, offset_of_vt(p) + i + j * p->terms);
}

static wide of_right_transposed(const outcome *o, int64_t i, int64_t j)
{
    return of_right(o, j, i);
}

/* Frees `got`. */
static double relative_error(sum *got, const sum *wanted, int64_t n)
{
    sum total = {0};

    add_errors(&total, got, wanted, n);
    free(got);
    return (double)sqrtl(creall(total.value) / total.squares);
}

/* Of a = left diag(values) right, left^T left = 1 and right right^T = 1. */
static double spectral_residual(const outcome *o)
{
    const int64_t m = o->problem->operands[C].rows, n = o->problem->n, k = o->problem->terms;
    sum *x = draw_probe(n, PARTS), *ax = multiply(o, of_a, m, n, x);
    sum *middle = multiply(o, of_right, k, n, x), *lx = multiply(o, of_left, m, k, x),
        *rx = multiply(o, of_right_transposed, n, k, x);

    for (int64_t i = 0; i < k; i++)
        middle[i].value *= value_at(o, i), middle[i].squares *= square(value_at(o, i));
    const double error =
        hypot(relative_error(multiply(o, of_left, m, k, middle), ax, m),
              hypot(relative_error(multiply(o, of_left_transposed, k, m, lx), x, k),
                    relative_error(multiply(o, of_right, k, n, rx), x, k)));
    free(x), free(ax), free(middle), free(lx), free(rx);
    return *o->info ? INFINITY : error;
}

/* Applies reflector j to y. Returns how far it is from unitary. The reflectors go one after
 * another, on one thread, so real ones are spared complex arithmetic. */
static long double reflect(const outcome *o, int64_t j, sum *y)
{
    const problem *p = o->problem;
    const int64_t column = position(p, C, 0, 0, j);
    const bool is_real = !is_complex(p->type);
    const wide tau = value_at(o, j);
    wide inner = y[j].value;
    long double squares = 1;

    for (int64_t i = j + 1; i < p->m; i++) {
        const wide v = get_element(p->type, o->factors, column + i);
        inner += is_real ? creall(v) * creall(y[i].value) : conjl(v) * y[i].value;
        squares += square(v);
    }
    inner *= tau, y[j].value -= inner;
    for (int64_t i = j + 1; i < p->m; i++) {
        const wide v = get_element(p->type, o->factors, column + i);
        y[i].value -= is_real ? creall(inner) * creall(v) : inner * v;
    }
    return fabsl(square(tau) * squares - 2 * creall(tau));
}

static double qr_residual(const outcome *o)
{
    const problem *p = o->problem;
    sum *x = draw_probe(p->n, PARTS), *qrx = multiply(o, of_u, p->m, p->n, x);
    long double squares = 0;

    for (int64_t j = p->terms - 1; j >= 0; j--)
        squares += square(reflect(o, j, qrx));
    const double error = relative_error(multiply(o, of_a, p->m, p->n, x), qrx, p->m);
    free(x), free(qrx);
    return hypot(error, (double)sqrtl(squares / (long double)p->terms));
}

typedef struct {
    outcome outcome;
    sum parts[PARTS];
} comparison;

static void add_part(void *data, int64_t part)
{
    comparison *c = data;
    outcome o = c->outcome;

    for (o.member = part; o.member < o.problem->batch; o.member += PARTS)
        add_member(&c->parts[part], &o);
}

double residual_of(const problem *p, const void *factors, const void *others, const int64_t *info)
{
    comparison c = {.outcome = {p, factors, others, info, 0}};
    sum total = {0};

    if (uses_reflectors(p))
        return (p->operation == GEQRF ? qr_residual : spectral_residual)(&c.outcome);
    parallel_for(PARTS, add_part, &c);
    for (const sum *part = c.parts; part < c.parts + PARTS; part++)
        total.value += part->value, total.squares += part->squares;
    return (double)sqrtl(creall(total.value) / total.squares);
}
