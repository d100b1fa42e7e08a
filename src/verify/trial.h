/* A trial is one call under test. A `routine` says how to draw a trial's arguments, make the call,
 * and compute the expected result. */
#ifndef VERIFY_TRIAL_H
#define VERIFY_TRIAL_H

#include "verify/test_operand.h"

enum { A, B, C, PIVOTS, INFO, OPERANDS };

const char *operand_name(int operand);

typedef struct {
    anyblas_type type;
    int64_t m, n, k;
    bool large; /* too large for a reference of every element, so its data are integers */
    bool integers, strict, batched /* not merely by chance */;
    bool aligned; /* its matrices lie on the device, with every row or column on sixteen bytes */
    anyblas_scalar alpha, beta;
    int flag;       /* its meaning depends on the routine */
    bool emulated;  /* never drawn: the caller sets it */
    int64_t memory; /* the cap, or 0 */
    form forms[OPERANDS];
    bool shares_c[OPERANDS]; /* the operand aliases c */
    bool writes_a;
    bool solves; /* `expect` is given the result as c, and returns a residual, which should be 0 */
    unsigned steps;       /* of a factorization, as factorizations.h lists them; 0 for the BLAS */
    bool singular;        /* or not positive definite, in some members */
    bool has_all_results; /* it asks for those that are optional, such as eigenvectors */
    bool one_backend;     /* the CPU does not repeat it. Only a factorization can be judged so */

    /* The state of the two functions that make a trial's choices. `each` enumerates its choices
     * from one trial to the next, so that every combination comes up; `any` picks at random. */
    int64_t serial, combinations;
    uint64_t random;
} trial;

int each(trial *t, int choices);
int any(trial *t, int choices);

/* A result, and the data that bound its error: `roundings` of `magnitude`. */
typedef struct {
    wide value;
    long double magnitude;
    int64_t roundings;
    long double slack; /* further error, even on integers */
} expectation;

typedef struct {
    anyblas_vector x[OPERANDS];
    anyblas_matrix a[OPERANDS];
} views;

typedef enum {
    VECTORS,
    MATRICES,
    SYSTEMS, /* the factorizations, and their solves and inverses */
    PRODUCTS,
    ANY_PRODUCTS /* with m and n far apart too */
} size_class;

typedef struct {
    const char *name;
    anyblas_type last_type; /* it takes every type up to this one */
    size_class sizes;
    void (*draw)(trial *t);
    anyblas_status (*call)(anyblas_context *ctx, const trial *t, const views *v);
    /* Element (i, j) of member k of `output`. */
    expectation (*expect)(const trial *t, const test_operand s[OPERANDS], int output, int64_t i,
                          int64_t j, int64_t k);
} routine;

/* The heads of a routine's functions, few of which need every parameter. */
#define SPARE __attribute__((unused))
#define CALL(name)                                                                                 \
    static anyblas_status name(anyblas_context *ctx, SPARE const trial *t, const views *v)
#define EXPECT(name)                                                                               \
    static expectation name(SPARE const trial *t, const test_operand s[OPERANDS],                  \
                            SPARE int output, SPARE int64_t i, SPARE int64_t j, SPARE int64_t k)

/* Routine `index` of all, or NULL after the last. Each list ends with one that has no name. */
const routine *routine_at(int index);
extern const routine vector_routines[], matrix_routines[], level2_routines[], level3_routines[],
    factorization_routines[], orthogonal_routines[];

/* Parts of a trial, for the routines' `draw`. Layout and conjugation are enumerated. */
anyblas_scalar draw_factor(trial *t);
void draw_factors(trial *t); /* alpha and beta */
form draw_vector(trial *t, int64_t n, bool input);
form draw_matrix(trial *t, int64_t rows, int64_t cols, bool input);
void draw_structure(trial *t, form *f);

/* Now and then makes c a batch, and some of the others. */
void draw_batch(trial *t);

/* Its two steps: the number of members, given the `elements` of one; and where an operand's lie. */
int64_t draw_count(trial *t, int64_t elements);
void draw_spacing(trial *t, form *f);

/* Enumerates both triangles, and for UNIT both kinds of diagonal. */
void draw_triangle(trial *t, form *f, symmetry kind);

/* A cap that has room for two packed panels of this depth and 128 lines, with their padding. */
static inline int64_t two_panels(int64_t depth, int64_t element_bytes)
{
    return 2 * (depth + 32) * (128 + 4) * element_bytes;
}

/* Makes `operand` the same view as c. */
void share_c(trial *t, int operand);

/* Adds factor * x to a sum. A zero factor leaves x unread. */
void add_term(expectation *sum, wide factor, wide x);

/* Row i of a times column j of b, in member k. It is left at zero if the factor that will scale it
 * is: the operands then hold NaN, on which long double arithmetic is very slow. */
expectation inner_product(wide factor, const test_operand *a, const test_operand *b, int64_t i,
                          int64_t j, int64_t k);

/* sum + factor * product, and alpha * product + beta * old. */
expectation add_scaled(expectation sum, wide factor, expectation product);
expectation scaled_sum(wide alpha, expectation product, wide beta, wide old);

/* A trial of `type` whose choices all follow from `serial`. */
trial fresh_trial(anyblas_type type, int64_t serial);

/* Chooses sizes that leave the last wave of work-groups partly empty, with k long enough for
 * split-k; or those of a batch of medium products. Call it before the routine's `draw`. */
enum { DEEP = 512 /* some variants take no shorter sums */ };
void choose_deep(trial *t, int64_t i, int64_t units);

#endif
