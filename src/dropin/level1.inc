/* Level 1 has no errors, and these quirks: a length below 1 does nothing; scal, asum and iamax
 * treat an increment below 1 likewise; and an output may have the increment 0. */
#include "call/givens.h"
#include "dropin/routines.h"

void ab_blas_pair(const ab_entry *e, ab_call *call, int64_t n, ab_in x, int64_t incx, void *y,
                  int64_t incy)
{
    call->a = ab_vector(e->type, x, n, incx);
    call->c = ab_vector(e->type, y, n, incy);
    if (call->operation == AB_COPY && n > 1 && !incy) { /* only the last element stays */
        call->a = ab_block(&call->a, n - 1, 0, 1, 1);
        call->c = ab_vector(e->type, y, 1, 1);
    }
    ab_finish(e, call);
}

void ab_blas_rot(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                 double c, double s)
{
    ab_call call = {0};
    ab_set_rotation(&call, c, s);
    ab_blas_pair(e, &call, n, x, incx, y, incy);
}

static double real_at(anyblas_type type, const void *array, int i)
{
    return creal(ab_load(type, (const char *)array + i * ab_types[type].size));
}

void ab_blas_rotm(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                  ab_in param)
{
    ab_call call = {0};
    double h[AB_PARAM];

    for (int i = 0; i < AB_PARAM; i++)
        h[i] = real_at(e->type, param, i);
    if (ab_set_modified_rotation(&call, h))
        ab_blas_pair(e, &call, n, x, incx, y, incy);
}

void ab_blas_rotg(anyblas_type type, void *a, void *b, void *c, void *s)
{
    const bool real = !ab_is_complex(type);
    const anyblas_scalar x = ab_load(type, a), y = ab_load(type, b);
    const ab_givens g = real ? ab_real_givens(creal(x), creal(y)) : ab_complex_givens(x, y);

    ab_store(ab_types[type].real, c, g.c);
    ab_store(type, s, g.s);
    ab_store(type, a, g.r);
    if (real)
        ab_store(type, b, g.z);
}

/* The elements of `param` that its flag implies are left as they were. */
void ab_blas_rotmg(anyblas_type type, void *d1, void *d2, void *x1, double y1, void *param)
{
    double first = real_at(type, d1, 0), second = real_at(type, d2, 0), x = real_at(type, x1, 0);
    double h[AB_PARAM];

    ab_modified_givens(&first, &second, &x, y1, h);
    ab_store(type, d1, first), ab_store(type, d2, second), ab_store(type, x1, x);
    for (int i = 0; i < AB_PARAM; i++)
        if (i == AB_FLAG || h[AB_FLAG] == -1 || h[AB_FLAG] == (i == AB_H11 || i == AB_H22))
            ab_store(type, (char *)param + i * ab_types[type].size, h[i]);
}

anyblas_scalar ab_blas_dot(const ab_entry *e, anyblas_type result, bool conjugated, int64_t n,
                           ab_in x, int64_t incx, ab_in y, int64_t incy)
{
    ab_element sum;
    ab_call call = {.operation = AB_DOT,
                    .a = ab_vector(e->type, x, n, incx),
                    .b = ab_vector(e->type, y, n, incy),
                    .c = ab_vector(result, &sum, 1, 1)};

    if (n <= 0)
        return 0;
    call.a.conjugated = conjugated;
    ab_finish(e, &call);
    return ab_load(result, &sum);
}

double ab_blas_measure(const ab_entry *e, ab_operation operation, int64_t n, ab_in x, int64_t incx)
{
    const anyblas_type type = operation == AB_IAMAX ? ANYBLAS_I64 : ab_types[e->type].real;
    ab_element result;

    if (n <= 0 || (incx <= 0 && operation != AB_NRM2))
        return 0;
    ab_finish(e, &(ab_call){.operation = operation,
                            .a = ab_vector(e->type, x, n, incx),
                            .c = ab_vector(type, &result, 1, 1)});
    return creal(ab_load(type, &result)) + (operation == AB_IAMAX);
}
