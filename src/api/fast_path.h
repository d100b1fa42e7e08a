/* The native API's way to the fast paths, for small calls on plain views of host memory. Each
 * returns false, having done nothing, unless the full checks would accept the call. */
#ifndef AB_API_FAST_PATH_H
#define AB_API_FAST_PATH_H

#include "call/call.h"

bool ab_try_fast_axpy(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_vector *x,
                      const anyblas_vector *y);
bool ab_try_fast_gemv(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_matrix *a,
                      const anyblas_vector *x, anyblas_scalar beta, const anyblas_vector *y);
bool ab_try_fast_gemm(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_matrix *a,
                      const anyblas_matrix *b, anyblas_scalar beta, const anyblas_matrix *c);

/* trsm or trmm, in place. */
bool ab_try_fast_trxm(anyblas_context *ctx, bool solves, anyblas_scalar alpha,
                      const anyblas_matrix *a, const anyblas_matrix *b, const anyblas_matrix *c);

#endif
