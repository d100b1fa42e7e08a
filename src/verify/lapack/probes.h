/* Matrices that are known by what they do to a block of probe vectors, in long double. */
#ifndef VERIFY_LAPACK_PROBES_H
#define VERIFY_LAPACK_PROBES_H

#include "verify/test_operand.h"

/* A matrix that is the leading block of one member of an operand, or the product of the factors
 * stored there. */
typedef struct {
    const test_operand *stored, *pivots; /* or tau */
    int64_t member, rows, cols;
    enum {
        AS_STORED,
        LU_PRODUCT,
        CHOLESKY_PRODUCT,
        QR_PRODUCT,
        Q_COLUMNS /* as many as `cols` */
    } reading;
    bool transposed; /* for a square LU_PRODUCT; and a square Q_COLUMNS, which is conjugated too */
} matrix_model;

static inline matrix_model as_stored(const test_operand *s, int64_t k)
{
    return (matrix_model){s, NULL, k, s->form.rows, s->form.cols, .reading = AS_STORED};
}

/* Row-major. Of a block of probes, the first `columns` are columns of the identity. */
typedef struct {
    int64_t rows, cols, columns;
    wide *at;
} block;

block zeros(int64_t rows, int64_t cols);
block copy_of(block x);

/* Probes of n elements, each of which will cost `terms` products. A combination has random signs
 * and unit length, so that it gives the size of a typical column. */
block make_probes(int64_t n, int64_t terms);

/* Returns a x, and frees x. */
block apply(const matrix_model *a, block x);

/* The same with the adjoint of a matrix that is AS_STORED. */
block apply_adjoint(const matrix_model *a, block x);

/* Returns x - y, and frees both. */
block subtract(block x, block y);

/* Long double has the range to do without the care of cabsl, which is slow. */
long double modulus(wide x);

/* In the 1-norm. */
long double column_norm(block x, int64_t j);

/* Unlike fmaxl, it keeps a NaN. */
long double larger(long double x, long double y);

/* The largest norm among the first `count` columns. Frees x. */
long double largest_norm(block x, int64_t count);

/* Never above the true norm, so that an estimate cannot excuse an error. */
long double norm_of(const matrix_model *a);

/* residual / scale, in roundings of a's type. */
double ratio(const matrix_model *a, long double residual, long double scale);

#endif
