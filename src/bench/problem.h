/* One benchmark case at one shape: its data, and how far a result is from the right one. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include "bench/routines.h"

/* Peers count in int. */
#define MOST_ELEMENTS INT32_MAX

/* The rotation of rot and rotm. */
#define COSINE 0.6
#define SINE 0.8

enum { A, B, C, OPERANDS };

/* A factorization has only c for a matrix, and keeps these in the places of a and b. VALUES
 * has geqrf's tau, the eigenvalues, or the singular values and then the thin u and v^T. */
enum { PIVOTS = A, VALUES = A, INFO = B };

typedef enum { PLAIN, TRANSPOSED, CONJUGATE_TRANSPOSED } transposition;

/* A column-major matrix, or a vector as one column. */
typedef struct {
    anyblas_type type;
    structure structure;
    scheme scheme;
    transposition op;
    int64_t rows, cols; /* as stored, before `op`; 0 if there is no such operand */
    int64_t ld;         /* or a vector's increment */
    int64_t offset;     /* of the first element */
    int64_t stride;     /* between a batch's members */
    int64_t length;     /* of the whole array */
} operand;

/* The result replaces c, which for a single reduction is one number on the host. */
typedef struct {
    /* From the case's name and shape. */
    const routine *routine;
    operation operation;
    anyblas_type type, result_type;
    int64_t m, n, k, below, above;
    int64_t incx, incy, batch, offset, pad;
    transposition op[2]; /* of a and b */
    bool right, upper, unit, update, apart, tiny, sparse, spiky, grouped;
    bool strict, emulated, portable, mma, in_place;
    bool on_host, pinned, automatic; /* either of the last two implies the first */

    /* From lay_out. */
    operand operands[OPERANDS];
    double alpha, beta; /* beta is 1 for a routine that always adds to c */
    int64_t terms;      /* in the longest sum */

    /* From fill_problem. */
    void *data[OPERANDS];
    void *shared[OPERANDS]; /* for every library under `auto`, since alignment affects time */
    void *result;           /* room for a copy of any output */
} problem;

/* Reads a case such as "sgemm/TN" and its shape. Exits if either is wrong. */
problem parse_problem(const char *name, const char *shape);

/* The same, but returns false for a shape that is only too large. */
bool read_problem(problem *p, const char *name, const char *shape);

/* Describes the operands. Returns false if one has over MOST_ELEMENTS. */
bool lay_out(problem *p);

/* Where an operand stores its element (i, j), before `op`; or -1 if it does not. */
int64_t position(const problem *p, int which, int64_t member, int64_t i, int64_t j);

/* Where u and v^T start in gesvd's VALUES. Each is column-major, with no gaps. */
int64_t offset_of_u(const problem *p);
int64_t offset_of_vt(const problem *p);

/* A member of a group uses the corner of its matrices: from an eighth to all of each size. */
typedef struct {
    int64_t m, n, k;
} product_sizes;

product_sizes sizes_of(const problem *p, int64_t member);

/* The least that memory must be read and written. */
size_t bytes_moved(const problem *p);

/* Only one problem can be filled at a time, since each reuses the arrays of the last. */
void fill_problem(problem *p);
void free_problem(problem *p);

/* The error of `result`, an output's whole array, in the 2-norm over a sample of its elements. It
 * is against long double, and relative to the size that the terms lead one to expect. */
double error_of(const problem *p, int output, const void *result);

/* The same for a factorization: the residual of `factors` on a random vector. It is not finite if
 * an info is not 0, or if the pivots are not those of partial pivoting. `others` has the pivots or
 * the values. */
double residual_of(const problem *p, const void *factors, const void *others, const int64_t *info);

/* The most error that rounding explains. */
double tolerance_of(const problem *p);

static inline bool is_reduction(const problem *p)
{
    return p->operation <= IAMIN;
}

static inline bool gives_number(const problem *p)
{
    return is_reduction(p) && p->batch == 1;
}

static inline bool gives_index(const problem *p)
{
    return p->operation == IAMAX || p->operation == IAMIN;
}

static inline bool is_memory_bound(const problem *p)
{
    return p->operation < GEMM;
}

static inline bool is_factorization(const problem *p)
{
    return p->operation >= GETRF;
}

static inline bool uses_reflectors(const problem *p)
{
    return p->operation >= GEQRF;
}

static inline bool is_solve(const problem *p)
{
    return p->operation == TRSV || p->operation == TRSM;
}

/* Whether a is a triangle that multiplies or divides c. */
static inline bool has_triangle(const problem *p)
{
    return p->operands[A].structure == TRIANGULAR;
}

/* Whether a is an output too. */
static inline bool writes_a(const problem *p)
{
    return p->operation == SWAP || p->operation == ROT || p->operation == ROTM;
}

static inline bool is_half(const problem *p)
{
    return p->type > ANYBLAS_C64;
}

static inline bool is_hermitian(const problem *p)
{
    return p->routine->structure == HERMITIAN;
}

/* The operand, or c for an input that the routine overwrites in place. */
static inline int source_of(const problem *p, int which)
{
    return p->operands[which].rows ? which : C;
}

static inline size_t operand_bytes(const problem *p, int which)
{
    return (size_t)p->operands[which].length * anyblas_type_size(p->operands[which].type);
}

#endif
