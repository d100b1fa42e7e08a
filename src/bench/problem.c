/* Filling a problem's operands. */
#include "bench/problem.h"

#include "tool/threads.h"

#include <stdlib.h>
#include <string.h>

/* Threads share the filling of an operand in this many parts. */
enum { PARTS = 64 };

/* About one element of a in so many is TINY under `tiny`, 0 under `sparse` and SPIKE under `spiky`.
 */
enum { TINY_ONE_IN = 100, ZERO_ONE_IN = 2, SPIKE_ONE_IN = 1000, SPIKE = 1000 };
#define TINY 1e-20L

static void fill_part(void *data, int64_t part)
{
    const problem *p = data;
    uint64_t random = (uint64_t)part;

    for (int i = A; i <= C; i++) {
        const anyblas_type type = p->operands[i].type;
        const int64_t reals = p->operands[i].length * (is_complex(type) ? 2 : 1);
        for (int64_t e = reals * part / PARTS; e < reals * (part + 1) / PARTS; e++)
            put_element(real_type(type), p->data[i], e, random_real(&random));
    }
}

static void plant(const problem *p, long double value, uint64_t one_in)
{
    uint64_t random = PARTS;

    for (int64_t e = 0; e < p->operands[A].length;
         e += 1 + (int64_t)(next_random(&random) % (2 * one_in - 1)))
        put_element(p->type, p->data[A], e, value);
}

/* Near the identity, so that a result that replaces its input grows or shrinks by about
 * 1 / (16 terms) in a call. A unit diagonal stays random, to show up a library that reads it. */
static void tame_part(void *data, int64_t part)
{
    const problem *p = data;
    const int64_t order = p->operands[A].rows, columns = order * p->batch;

    for (int64_t column = columns * part / PARTS; column < columns * (part + 1) / PARTS; column++) {
        const int64_t j = column % order, step = p->upper ? -1 : 1;
        for (int64_t i = p->unit ? j + step : j; i >= 0 && i < order; i += step) {
            const int64_t at = position(p, A, column / order, i, j);
            if (at < 0)
                break;
            const wide x = get_element(p->type, p->data[A], at);
            put_element(p->type, p->data[A], at, (i == j) + x / (16.0L * (long double)p->terms));
        }
    }
}

static void avoid_zeros(const problem *p)
{
    for (int64_t e = 0; e < p->operands[B].length; e++)
        put_element(p->type, p->data[B], e, get_element(p->type, p->data[B], e) + 2);
}

static void make_diagonal_real(const problem *p, int which)
{
    for (int64_t j = 0; j < p->operands[which].rows; j++) {
        const int64_t at = position(p, which, 0, j, j);
        put_element(p->type, p->data[which], at, creall(get_element(p->type, p->data[which], at)));
    }
}

/* The eigenvalues of such a random matrix are within about 1.7 sqrt(n) of 0. A diagonal that
 * dominated its row would leave the updates too small for the residual to show a wrong one. */
static void make_definite(const problem *p)
{
    for (int64_t column = 0; column < p->n * p->batch; column++) {
        const int64_t j = column % p->n, at = position(p, C, column / p->n, j, j);
        const long double x = creall(get_element(p->type, p->data[C], at));
        put_element(p->type, p->data[C], at, x + 3 * sqrtl((long double)p->n));
    }
}

/* The arrays outlive a problem, since touching new pages takes longer than filling them. */
static void *reused_array(int slot, size_t bytes)
{
    static void *arrays[OPERANDS + 1];
    static size_t sizes[OPERANDS + 1];

    if (!arrays[slot] || sizes[slot] < bytes) {
        free(arrays[slot]);
        arrays[slot] = allocate((int64_t)bytes, 1), sizes[slot] = bytes;
    }
    return arrays[slot];
}

void fill_problem(problem *p)
{
    const bool a_is_larger = writes_a(p) && operand_bytes(p, A) > operand_bytes(p, C);

    for (int i = A; i <= C; i++) {
        p->data[i] = reused_array(i, operand_bytes(p, i));
        p->shared[i] = p->automatic
                           ? allocate(p->operands[i].length, anyblas_type_size(p->operands[i].type))
                           : NULL;
    }
    p->result = reused_array(OPERANDS, operand_bytes(p, a_is_larger ? A : C));
    parallel_for(PARTS, fill_part, p);
    if (p->tiny)
        plant(p, TINY, TINY_ONE_IN);
    if (p->sparse)
        plant(p, 0, ZERO_ONE_IN);
    if (p->spiky)
        plant(p, SPIKE, SPIKE_ONE_IN);
    if (p->operation == DIV)
        avoid_zeros(p);
    if (has_triangle(p))
        parallel_for(PARTS, tame_part, p);
    for (int i = A; i <= C; i++)
        if (p->operands[i].structure == HERMITIAN)
            make_diagonal_real(p, i);
    if (p->operation == POTRF)
        make_definite(p);
    if (is_factorization(p)) /* -1 in either width, to show up a library that does not write it */
        memset(p->data[INFO], -1, operand_bytes(p, INFO));
}

void free_problem(problem *p)
{
    for (int i = A; i <= C; i++)
        free(p->shared[i]);
}
