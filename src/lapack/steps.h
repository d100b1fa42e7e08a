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

/* The diagonal as a vector, which is empty for a unit one. */
ab_operand ab_stored_diagonal(const ab_operand *a);

/* A step with nothing to do is skipped. */
anyblas_status ab_step(const ab_steps *s, ab_call step);

/* c += alpha a b. If c is Hermitian, b is a's adjoint; on a device, c may be just the first columns
 * of its lower triangle, and b then has as many. */
anyblas_status ab_add_product(const ab_steps *s, double alpha, ab_operand a, ab_operand b,
                              ab_operand c);

/* AB_TRMM or AB_TRSM in place of whichever of a and b is not the triangle. */
anyblas_status ab_apply_triangle(const ab_steps *s, ab_operation operation, double alpha,
                                 ab_operand a, ab_operand b);

/* Sets the call's `info` to the place of the first zero on a's diagonal. */
anyblas_status ab_check_diagonal(const ab_steps *s, const ab_operand *a);

/* Whether the call's `info` is known not to be 0. On a device that would take a wait, so the steps
 * go on there, and their results mean nothing. */
bool ab_has_failed(const ab_steps *s);

#endif
