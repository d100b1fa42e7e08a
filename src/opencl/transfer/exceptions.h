/* The floating-point exceptions of a call on host operands. A device has no exception flags, so
 * they are inferred from the infinities and NaNs in its results and inputs. */
#ifndef AB_OPENCL_TRANSFER_EXCEPTIONS_H
#define AB_OPENCL_TRANSFER_EXCEPTIONS_H

#include "call/call.h"

#include <stdatomic.h>

/* What has been seen of one call. Threads may share it. */
typedef struct ab_result_check {
    bool in_place;              /* the results overwrite inputs */
    atomic_int results, inputs; /* the kinds of value that are not finite, as bits */
} ab_result_check;

/* Prepares `check` and returns it, or NULL if the call does no arithmetic, or is LAPACK's, which
 * reports by `info`. */
ab_result_check *ab_start_check(ab_result_check *check, const ab_call *call);

/* As ab_copy_stored. Unless `check` is NULL, it also looks at what it copies. */
void ab_copy_checked(const ab_operand *from, const ab_operand *to, ab_result_check *check);

/* The exceptions, as in fenv.h, of the results that were copied: all of them if `complete`. */
int ab_exceptions_of(const ab_result_check *check, const ab_call *call, bool complete);

/* Sets this thread's flags, or traps, as arithmetic would. */
void ab_raise_exceptions(int exceptions);

#endif
