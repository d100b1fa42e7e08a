/* The entry to the factorizations, for both front ends. */
#ifndef AB_LAPACK_LAPACK_H
#define AB_LAPACK_LAPACK_H

#include "call/call.h"

/* Readies a checked call of AB_LAPACK for ab_dispatch: gives it its algorithm, and restates one
 * that has no matrix or no right-hand side as what is still to be done. */
AB_SHARED void ab_complete_lapack_call(ab_call *call);

#endif
