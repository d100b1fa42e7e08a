/* Filling a problem's operands, and measuring a result's error against long double. */
#include "bench/problem.h"

#include "tool/threads.h"

#include <stdlib.h>

/* The most terms that the reference may add up, beyond those of its first sample. */
#define SAMPLE_BUDGET 2000000

/* Threads share the filling of an operand, and the samples, in this many parts. */
enum { PARTS = 64 };

/* Near the identity, so that a result that replaces its input grows or shrinks by about 1 / (16 m)
 * in a call. */
static void tame_triangle(const problem *p)
{
    for (int64_t j = 0; j < p->m; j++)
        for (int64_t i = j; i < p->m; i++) {
            const wide x = get_element(p->type, p->data[A], i + j * p->m);
            put_element(p->type, p->data[A], i + j * p->m,
                        (i == j) + x / (16.0L * (long double)p->m));
        }
}

static void fill_part(void *data, int64_t part)
{
    const problem *p = data;
    uint64_t random = (uint64_t)part;

    for (int i = A; i <= C; i++) {
        const int64_t reals = p->lengths[i] * (is_complex(p->type) ? 2 : 1);
        for (int64_t e = reals * part / PARTS; e < reals * (part + 1) / PARTS; e++)
            put_element(real_type(p->type), p->data[i], e, random_real(&random));
    }
}

void fill_problem(problem *p)
{
    for (int i = A; i <= C; i++) {
        p->data[i] = allocate(p->lengths[i], anyblas_type_size(p->type));
        p->shared[i] = p->automatic ? allocate(p->lengths[i], anyblas_type_size(p->type)) : NULL;
    }
    parallel_for(PARTS, fill_part, p);
    if (has_triangle(p))
        tame_triangle(p);
}

void free_problem(problem *p)
{
    for (int i = A; i <= C; i++)
        free(p->data[i]), free(p->shared[i]);
}

size_t bytes_moved(const problem *p)
{
    const bool reads_c = p->operation == AXPY || p->in_place;
    const size_t part = p->operation == SYMV || p->operation == TRSV ? 2 : 1;
    return operand_bytes(p, A) / part + operand_bytes(p, B) +
           (reads_c ? 2 : 1) * operand_bytes(p, C);
}

typedef struct {
    wide sum;
    long double squares; /* of its terms */
} reference;

static void add(reference *r, wide term)
{
    r->sum += term;
    r->squares += creall(term) * creall(term) + cimagl(term) * cimagl(term);
}

static wide at(const problem *p, int operand, int64_t index)
{
    return get_element(p->type, p->data[operand], index);
}

static wide factor(const problem *p, int operand, int64_t i, int64_t j, int64_t member)
{
    const int64_t ld = factor_ld(p, operand);
    const bool turned = p->transposed[operand] ||
                        (operand == A && j > i && (p->operation == SYMV || p->operation == SYMM));
    return at(p, operand,
              member * (p->lengths[operand] / p->batch) + (turned ? j + i * ld : i + j * ld));
}

/* What the element at `index` of the result should be. For a solve, its residual is added to it. */
static reference reference_for(const problem *p, const void *result, int64_t index)
{
    const int64_t i = index % p->m, j = index / p->m % p->n, member = index / p->m / p->n;
    reference r = {0};

    switch (p->operation) {
    case AXPY:
        add(&r, at(p, A, i * p->incx));
        add(&r, at(p, C, i));
        break;
    case DOT:
        for (int64_t e = 0; e < p->m; e++)
            add(&r, at(p, A, e * p->incx) * at(p, B, e));
        break;
    case NRM2:
        for (int64_t e = 0; e < p->m; e++)
            add(&r, at(p, A, e * p->incx));
        r.sum = sqrtl(r.squares);
        break;
    case TRANSPOSE:
        add(&r, at(p, p->in_place ? C : A, index / p->n + index % p->n * p->m));
        break;
    case SYRK:
        for (int64_t e = 0; i >= j && e < p->k; e++)
            add(&r, factor(p, A, i, e, 0) * factor(p, A, j, e, 0));
        add(&r, i < j ? at(p, C, index) : 0);
        if (i == j) /* these terms do not cancel */
            r.squares = fmaxl(r.squares, creall(r.sum * conjl(r.sum)));
        break;
    case TRMM:
        for (int64_t e = 0; e <= i; e++)
            add(&r, factor(p, A, i, e, 0) * at(p, C, e + j * p->m));
        break;
    case TRSV:
    case TRSM:
        for (int64_t e = 0; e <= i; e++)
            add(&r, factor(p, A, i, e, 0) * get_element(p->type, result, e + j * p->m));
        r.sum += get_element(p->type, result, index) - at(p, C, index);
        break;
    default:
        for (int64_t e = 0; e < p->k; e++)
            add(&r, factor(p, A, i, e, member) * factor(p, B, e, j, member));
    }
    return r;
}

typedef struct {
    const problem *problem;
    const void *result;
    long double missed[PARTS], expected[PARTS]; /* sums of squares */
} comparison;

static void compare_part(void *data, int64_t part)
{
    comparison *c = data;
    const problem *p = c->problem;
    const anyblas_type type = p->operation == NRM2 ? real_type(p->type) : p->type;
    const int64_t length = p->lengths[C], samples = SAMPLE_BUDGET / (p->k + 8) + 2;
    reference miss = {0};
    long double expected = 0;
    uint64_t random = (uint64_t)(PARTS + part);

    for (int64_t s = part; s < samples && s < length; s += PARTS) {
        const int64_t index = length <= samples ? s
                              : s < 2           ? s * (length - 1)
                                      : (int64_t)(next_random(&random) % (uint64_t)length);
        const reference r = reference_for(p, c->result, index);
        add(&miss, get_element(type, c->result, index) - r.sum);
        expected += r.squares;
    }
    c->missed[part] = miss.squares, c->expected[part] = expected;
}

double error_of(const problem *p, const void *result)
{
    comparison c = {p, .result = result};
    long double missed = 0, expected = 0;

    parallel_for(PARTS, compare_part, &c);
    for (int i = 0; i < PARTS; i++)
        missed += c.missed[i], expected += c.expected[i];
    return (double)sqrtl(missed / expected);
}

/* Roundings of random sign grow with the square root of their number. */
double tolerance_of(const problem *p)
{
    const double terms = (double)(is_reduction(p) ? p->m : p->k);
    return p->operation == TRANSPOSE
               ? 0
               : 4 * (roundoff(p->type) +
                      roundoff(is_half(p) ? ANYBLAS_F32 : p->type) * sqrt(terms));
}
