/* The arithmetic of plane rotations, in double precision for every type. */
#ifndef AB_CALL_GIVENS_H
#define AB_CALL_GIVENS_H

#include "call/call.h"

/* [c s; -conj(s) c] takes (a, b) to (r, 0). z is for real numbers only. */
typedef struct {
    double c, z;
    anyblas_scalar s, r;
} ab_givens;

AB_SHARED ab_givens ab_real_givens(double a, double b);
AB_SHARED ab_givens ab_complex_givens(anyblas_scalar a, anyblas_scalar b);

/* The places in the `param` of rotm. */
enum { AB_FLAG, AB_H11, AB_H21, AB_H12, AB_H22, AB_PARAM };

/* rotmg. The elements of `param` that its flag implies are written too. */
AB_SHARED void ab_modified_givens(double *d1, double *d2, double *x1, double y1,
                                  double param[AB_PARAM]);

/* Set the operation and the factors of a call. The second returns false for the identity. */
AB_SHARED void ab_set_rotation(ab_call *call, double c, anyblas_scalar s);
AB_SHARED bool ab_set_modified_rotation(ab_call *call, const double param[AB_PARAM]);

#endif
