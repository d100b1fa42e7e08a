/* For code that is written once and compiled once a type. The includer defines PICK(s, d, c, z) as
 * one of its four arguments, so that every name is spelled out where grep can find it. */
#ifndef AB_BASE_PICK_H
#define AB_BASE_PICK_H

#include "base/types.h"

#define TYPE PICK(ANYBLAS_F32, ANYBLAS_F64, ANYBLAS_C32, ANYBLAS_C64)
#define COMPLEX PICK(0, 0, 1, 1)

typedef PICK(float, double, float complex, double complex) scalar;
typedef PICK(float, double, float, double) real;

#endif
