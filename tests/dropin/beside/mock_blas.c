/* A BLAS that stands in for a program's own. dasum_, dgemm_, dgetrf_ and dgetri_ answer with MARK,
 * which shows who computed. Its options:
 *
 *     MARK=N   that answer
 *     WIDE     64-bit integers
 *     F2C      floats are returned as doubles, and complex numbers through a first argument
 *     TERSE    none of the routines that tell the width of its integers
 *     NEEDY    its dgetrf_ calls dscal_, which it lacks
 *     INNER    it is another OpenBLAS, whose inner functions must never be reached */
#include <complex.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef MARK
#define MARK 1
#endif
#ifdef WIDE
typedef int64_t number;
#else
typedef int32_t number;
#endif
typedef const number *integer;
#define SPARE __attribute__((unused))

double dasum_(SPARE integer n, SPARE const double *x, SPARE integer incx)
{
    return MARK;
}

/* MOCK_BLAS_IS_SLOW makes any device worth opening. */
void dgemm_(SPARE const char *transa, SPARE const char *transb, integer m, SPARE integer n,
            SPARE integer k, SPARE const double *alpha, SPARE const double *a, SPARE integer lda,
            SPARE const double *b, integer ldb, SPARE const double *beta, double *c,
            SPARE integer ldc, size_t transa_length, size_t transb_length)
{
    if (*m > 100 && getenv("MOCK_BLAS_IS_SLOW"))
        usleep(300000);
    c[0] = transa_length != 1 || transb_length != 1 ? 0 : *ldb ? MARK : -MARK;
}

void dscal_(integer n, const double *alpha, double *x, integer incx);

void dgetrf_(integer m, SPARE integer n, SPARE double *a, integer lda, number *ipiv, number *info)
{
    if (*m > 100 && getenv("MOCK_BLAS_IS_SLOW"))
        usleep(300000);
#ifdef NEEDY
    dscal_(m, &(double){1}, a, &(number){1});
#endif
    ipiv[0] = MARK, *info = *lda < *m ? -MARK : MARK;
}

void dgetri_(SPARE integer n, SPARE double *a, SPARE integer lda, SPARE integer ipiv, double *work,
             SPARE integer lwork, number *info)
{
    *work = MARK, *info = 0;
}

#ifndef TERSE
void ilaver_(number *major, number *minor, number *patch)
{
    *major = 3, *minor = *patch = 0;
}

int64_t idamax_(integer n, const double *x, SPARE integer incx)
{
    int64_t best = 0;

    for (int64_t i = 0; i < *n; i++)
        best = x[i] > x[best] ? i : best;
    return *n > 0 ? best + 1 : 0;
}
#endif

static double complex sum_of_squares(integer n, const double complex *x)
{
    double complex sum = 0;

    for (int64_t i = 0; i < *n; i++)
        sum += conj(x[i]) * x[i];
    return sum;
}

#ifdef F2C
typedef double float_result;

void zdotc_(double complex *result, integer n, const double complex *x, SPARE integer incx,
            SPARE const double complex *y, SPARE integer incy)
{
    *result = sum_of_squares(n, x);
}
#else
typedef float float_result;

double complex zdotc_(integer n, const double complex *x, SPARE integer incx,
                      SPARE const double complex *y, SPARE integer incy)
{
    return sum_of_squares(n, x);
}
#endif

/* The callers have at most three elements that are not 0. */
float_result sdot_(integer n, const float *x, SPARE integer incx, const float *y,
                   SPARE integer incy)
{
    return *n > 0 ? x[0] * y[0] + x[1] * y[1] + x[2] * y[2] : 0;
}

#ifdef INNER
void *gotoblas;

void dgemm_nn(void)
{
    puts("the other OpenBLAS was reached");
    exit(EXIT_FAILURE);
}

void dgemm_thread_nn(void) __attribute__((alias("dgemm_nn")));
#endif
