/* The steps from which the algorithms are written, and the blocks that they work on. Operands are
 * passed by value, so that a recurrence can name them as a textbook does. */
#ifndef AB_LAPACK_STEPS_H
#define AB_LAPACK_STEPS_H

#include "base/error.h"
#include "call/call.h"

/* A call, and where its steps are to run. */
typedef struct {
    const ab_call *call;
    ab_runner runner;
    int64_t taken;   /* bytes of the call's workspace */
    int64_t *needed; /* if not NULL, no step runs, and this gets the most bytes ever taken */
} ab_steps;

/* A matrix cut in four. Only the blocks on the diagonal keep its structure. */
typedef struct {
    ab_operand a11, a12, a21, a22;
} ab_quarters;

/* Blocks start at multiples of gemm's largest tile, or of a power of two if they are smaller. */
enum { AB_BLOCK_TILE = 128 };

/* The order of a11 when n > 1 columns are cut in two. */
int64_t ab_half_of(int64_t n);
ab_quarters ab_quarter(const ab_operand *a, int64_t n1);

/* The conjugate transpose. */
ab_operand ab_adjoint(ab_operand a);

/* The real parts of the elements, as an operand of the real type. */
ab_operand ab_real_parts(ab_operand a);

/* The diagonal as a vector, which is empty for a unit one. */
ab_operand ab_stored_diagonal(const ab_operand *a);

/* A column-major matrix in the call's workspace, with a member for each of the call's. It lasts as
 * long as `s`, so a function gives back what it takes from its own copy of that. */
ab_operand ab_take_workspace(ab_steps *s, anyblas_type type, int64_t rows, int64_t cols);

/* A step with nothing to do is skipped. */
anyblas_status ab_step(const ab_steps *s, ab_call step);

/* c += alpha a b. If c is Hermitian, b is a's adjoint; on a device, c may be just the first columns
 * of its lower triangle, and b then has as many. */
anyblas_status ab_add_product(const ab_steps *s, double alpha, ab_operand a, ab_operand b,
                              ab_operand c);

/* c = a b. */
anyblas_status ab_set_product(const ab_steps *s, ab_operand a, ab_operand b, ab_operand c);

anyblas_status ab_fill(const ab_steps *s, double value, ab_operand c);
anyblas_status ab_copy_matrix(const ab_steps *s, ab_operand from, ab_operand to);
anyblas_status ab_copy_vector(const ab_steps *s, ab_operand from, ab_operand to);

/* y = alpha a x + beta y. */
anyblas_status ab_multiply_vector(const ab_steps *s, double alpha, ab_operand a, ab_operand x,
                                  double beta, ab_operand y);

/* c = diag(d) c. */
anyblas_status ab_scale_rows(const ab_steps *s, ab_operand d, ab_operand c);

/* Copies a matrix that is no batch, where either may have gaps between both its rows and its
 * columns. */
anyblas_status ab_copy_columns(const ab_steps *s, ab_operand from, ab_operand to);

/* Makes the n columns of a from j on those of the identity. */
anyblas_status ab_set_identity(const ab_steps *s, const ab_operand *a, int64_t j, int64_t n);

/* AB_TRMM or AB_TRSM in place of whichever of a and b is not the triangle. */
anyblas_status ab_apply_triangle(const ab_steps *s, ab_operation operation, double alpha,
                                 ab_operand a, ab_operand b);

/* Sets the call's `info` to the place of the first zero on a's diagonal. */
anyblas_status ab_check_diagonal(const ab_steps *s, const ab_operand *a);

/* Whether the call's `info` is known not to be 0. On a device that would take a wait, so the steps
 * go on there, and their results mean nothing. */
bool ab_has_failed(const ab_steps *s);

#endif
