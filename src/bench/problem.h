/* One benchmark case at one shape: its data, and how far a result is from the right one. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include "tool/number.h"

typedef enum {
    AXPY,
    DOT,
    NRM2,
    TRANSPOSE,
    GEMV,
    SYMV,
    TRSV,
    GEMM,
    SYMM,
    SYRK,
    TRMM,
    TRSM
} operation;

enum { A, B, C, OPERANDS };

/* Matrices are column-major with no gaps, alpha is 1, and beta is 0. The result replaces c, which
 * for a reduction is one number on the host. A triangle is the lower one, and on the left. In level
 * 2, b and c are columns. A batch's members follow each other. */
typedef struct {
    operation operation;
    const char *routine; /* its name, without the type */
    anyblas_type type;
    int64_t m, n, k; /* 1 where the shape has no such size; a vector has m elements */
    int64_t incx, batch;
    bool transposed[2]; /* gemm's a and b, and gemv's a */
    bool strict, portable, in_place;
    bool on_host, pinned, automatic; /* either of the last two implies the first */
    int64_t lengths[OPERANDS];
    void *data[OPERANDS];
    void *shared[OPERANDS]; /* for every library under `auto`, since alignment affects time */
} problem;

/* Reads a case such as "sgemm/TN" and its shape. Exits if either is wrong. */
problem parse_problem(const char *name, const char *shape);

void fill_problem(problem *p);
void free_problem(problem *p);

static inline bool is_reduction(const problem *p)
{
    return p->operation == DOT || p->operation == NRM2;
}

static inline bool is_level3(const problem *p)
{
    return p->operation >= GEMM;
}

static inline bool is_solve(const problem *p)
{
    return p->operation == TRSV || p->operation == TRSM;
}

static inline bool has_triangle(const problem *p)
{
    return p->operation == TRMM || is_solve(p);
}

static inline bool is_half(const problem *p)
{
    return p->type > ANYBLAS_C64;
}

static inline size_t operand_bytes(const problem *p, int operand)
{
    return (size_t)p->lengths[operand] * anyblas_type_size(p->type);
}

/* The leading dimension of a factor of gemm. */
static inline int64_t factor_ld(const problem *p, int operand)
{
    if (operand == A)
        return p->transposed[A] ? p->k : p->m;
    return p->transposed[B] ? p->n : p->k;
}

/* The least that memory must be read and written. */
size_t bytes_moved(const problem *p);

/* The error of `result` in the 2-norm over a sample of its elements, against long double, relative
 * to the size that its terms lead one to expect. */
double error_of(const problem *p, const void *result);

/* The most error that rounding explains. */
double tolerance_of(const problem *p);

#endif
