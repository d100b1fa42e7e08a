/* The C interface of libblas64.so.3: the functions of cblas.h, under the same names, with 64-bit
 * integers. Build with `pkg-config --cflags --libs anyblas-blas64`. */
#ifndef ANYBLAS_ILP64
#ifdef CBLAS_H
#error "cblas64.h cannot follow a cblas.h with 32-bit integers"
#endif
#define ANYBLAS_ILP64 1
#endif

#include "cblas.h"
