/* The native API's checks, which turn views into a call record.
 *
 * A public function states its rules in order, and the first one broken is the one reported: every
 * step does nothing once the call has been refused. */
#ifndef AB_API_CHECKS_H
#define AB_API_CHECKS_H

#include "base/error.h"
#include "call/call.h"

typedef struct {
    anyblas_context *ctx;
    const char *function;
    bool takes_batches;
    anyblas_status status;
} ab_checks;

/* An operand with the name that the header gives it. */
typedef struct {
    const char *name;
    ab_operand is;
    uintptr_t start, end; /* the bytes of its storage; offsets, for a buffer on a device */
} ab_named;

typedef enum { AB_INPUT, AB_OUTPUT } ab_role;

/* Refuses the call unless `rule` holds. After a refusal, neither it nor the sentence is
 * evaluated. */
#define ab_require(checks, rule, code, ...)                                                        \
    ((checks)->status || (rule) ? (void)0 : (void)((checks)->status = ab_fail(code, __VA_ARGS__)))

/* The shapes of c = a b. They are macros so as to serve operands here, and views in a fast path. */
#define AB_CAN_MULTIPLY(a, b) ((a)->cols == (b)->rows)
#define AB_HOLDS_PRODUCT(c, a, b) ((c)->rows == (a)->rows && (c)->cols == (b)->cols)

/* Whether a factor may go with operands of this type, and its value in their precision. */
static inline bool ab_suits(anyblas_type type, anyblas_scalar value)
{
    return cimag(value) == 0 || ab_is_complex(type);
}

static inline anyblas_scalar ab_rounded(anyblas_type type, anyblas_scalar value)
{
    return ab_is_double(type) ? value : (float complex)value;
}

ab_checks ab_begin_checks(anyblas_context *ctx, const char *function);
ab_checks ab_begin_batched_checks(anyblas_context *ctx, const char *function);

ab_named ab_take_vector(ab_checks *checks, const char *name, const anyblas_vector *x, ab_role role);
ab_named ab_take_matrix(ab_checks *checks, const char *name, const anyblas_matrix *a, ab_role role);

/* The first `count` elements of `storage`. */
ab_named ab_take_numbers(ab_checks *checks, const char *name, const anyblas_storage *storage,
                         int64_t count, ab_role role);

/* Where a reduction puts the numbers of `count` members, as a batch. */
ab_named ab_take_results(ab_checks *checks, const char *name, const anyblas_storage *storage,
                         int64_t count);

/* `value`, rounded to the precision of `like`. */
anyblas_scalar ab_take_scalar(ab_checks *checks, const char *name, anyblas_scalar value,
                              const ab_named *like);

void ab_require_arithmetic(ab_checks *checks, const ab_named *a);
void ab_require_same_type(ab_checks *checks, const ab_named *a, const ab_named *b);

/* `a` has the type of one part of an element of `like`. */
void ab_require_real_of(ab_checks *checks, const ab_named *a, const ab_named *like);

void ab_require_same_length(ab_checks *checks, const ab_named *x, const ab_named *y);
void ab_require_same_shape(ab_checks *checks, const ab_named *a, const ab_named *b);

/* x has an element for each place on a's diagonal. */
void ab_require_diagonal_length(ab_checks *checks, const ab_named *x, const ab_named *a);

typedef enum {
    AB_GENERAL_KIND,
    AB_BAND_KIND /* or general */,
    AB_TRIANGLE_KIND,
    AB_SYMMETRIC_KIND,
    AB_HERMITIAN_KIND
} ab_kind;

/* For a matrix of a product, which must also be within ANYBLAS_MAX_ORDER. */
void ab_require_kind(ab_checks *checks, const ab_named *a, ab_kind kind);
void ab_require_full_storage(ab_checks *checks, const ab_named *a);

/* A matrix of a factorization: of an arithmetic type, and in full storage. */
ab_named ab_take_full_matrix(ab_checks *checks, const char *name, const anyblas_matrix *given,
                             ab_kind kind, ab_role role);

/* The b of least squares, which has room for both the right-hand sides and the solutions. */
ab_named ab_take_sides(ab_checks *checks, const anyblas_matrix *given, const ab_named *a);

void ab_require_indices(ab_checks *checks, const ab_named *x);

void ab_require_same_count(ab_checks *checks, const ab_named *a, const ab_named *b);

/* `a` has as many members as `output`, or has one, which then serves them all. */
void ab_require_batch(ab_checks *checks, ab_named *a, const ab_named *output);

void ab_require_apart(ab_checks *checks, const ab_named *a, const ab_named *output);
void ab_require_apart_or_same(ab_checks *checks, const ab_named *a, const ab_named *output);

/* Runs `call` unless it was refused, and returns the public function's status. */
anyblas_status ab_submit(const ab_checks *checks, ab_call *call);
anyblas_status ab_submit_lapack(const ab_checks *checks, ab_call call);

/* An input that the operation does not have. */
#define AB_ABSENT (&(const ab_named){0})

/* Checks the factors against c's type, and submits the call. */
anyblas_status ab_submit_operands(ab_checks *checks, ab_operation operation, anyblas_scalar alpha,
                                  const ab_named *a, const ab_named *b, anyblas_scalar beta,
                                  const ab_named *c);

#endif
