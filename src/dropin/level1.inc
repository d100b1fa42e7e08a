/* The level 1 routines. They have no errors, and these quirks: a length below 1 does nothing; scal,
 * asum and iamax treat an increment below 1 likewise; and an output may have the increment 0. */

/* Runs an element-wise call on x and y. */
static void submit_pair(const char *symbol, ab_call *call, int64_t n, const void *x, int64_t incx,
                        void *y, int64_t incy)
{
    if (ab_refuses_vector(symbol, n, incx) || ab_refuses_vector(symbol, n, incy))
        return;
    if (call->operation == AB_COPY && n > 1 && !incy) { /* only the last element stays */
        x = (const scalar *)x + ab_max(0, (n - 1) * incx);
        n = 1;
    }
    set_vector(&call->a, TYPE, x, n, incx);
    set_vector(&call->c, TYPE, y, n, incy);
    ab_run_drop_in(symbol, call);
}

/* AB_COPY, AB_SWAP, AB_SCALE, or AB_AXPBY with beta = 1. */
AB_INLINE void blas_map(const ab_entry *e, ab_operation operation, scalar alpha, int64_t n,
                        const void *x, int64_t incx, void *y, int64_t incy)
{
    if (!RAN_FAST(e,
                  operation == AB_COPY    ? FAST->copy(n, x, incx, y, incy)
                  : operation == AB_SWAP  ? FAST->swap(n, (void *)x, incx, y, incy)
                  : operation == AB_SCALE ? FAST->scal(n, alpha, y, incy)
                                          : FAST->axpy(n, alpha, x, incx, y, incy),
                  n))
        submit_pair(
            e->symbol,
            &(ab_call){.operation = operation, .alpha = alpha, .beta = operation == AB_AXPBY}, n, x,
            incx, y, incy);
}

AB_INLINE void blas_axpby(const ab_entry *e, int64_t n, scalar alpha, const void *x, int64_t incx,
                          scalar beta, void *y, int64_t incy)
{
    if (!RAN_FAST(e, FAST->axpby(n, alpha, x, incx, beta, y, incy), n))
        submit_pair(e->symbol, &(ab_call){.operation = AB_AXPBY, .alpha = alpha, .beta = beta}, n,
                    x, incx, y, incy);
}

AB_INLINE void blas_scal(const ab_entry *e, int64_t n, scalar alpha, void *x, int64_t incx)
{
    blas_map(e, AB_SCALE, alpha, incx > 0 ? n : 0, x, incx, x, incx);
}

AB_INLINE void blas_rot(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                        double c, double s)
{
    if (RAN_FAST(e, FAST->rot(n, x, incx, y, incy, c, s), n))
        return;
    ab_call call = {0};
    ab_set_rotation(&call, c, s);
    submit_pair(e->symbol, &call, n, x, incx, y, incy);
}

static void blas_rotg(scalar *a, scalar *b, real *c, scalar *s)
{
    const ab_givens g = COMPLEX ? ab_complex_givens(*a, *b) : ab_real_givens(creal(*a), creal(*b));

    *c = (real)g.c, *s = (scalar)g.s, *a = (scalar)g.r;
    if (!COMPLEX)
        *b = (scalar)g.z;
}

#if !COMPLEX
static void blas_rotm(const ab_entry *e, int64_t n, void *x, int64_t incx, void *y, int64_t incy,
                      const real *param)
{
    ab_call call = {0};
    double h[AB_PARAM];

    for (int i = 0; i < AB_PARAM; i++)
        h[i] = param[i];
    if (ab_set_modified_rotation(&call, h))
        submit_pair(e->symbol, &call, n, x, incx, y, incy);
}

/* The elements of `param` that its flag implies are left as they were. */
static void blas_rotmg(real *d1, real *d2, real *x1, double y1, real *param)
{
    double first = *d1, second = *d2, x = *x1, h[AB_PARAM];

    ab_modified_givens(&first, &second, &x, y1, h);
    *d1 = (real)first, *d2 = (real)second, *x1 = (real)x;
    for (int i = 0; i < AB_PARAM; i++)
        if (i == AB_FLAG || h[AB_FLAG] == -1 || h[AB_FLAG] == (i == AB_H11 || i == AB_H22))
            param[i] = (real)h[i];
}
#endif

/* Runs a reduction whose inputs are set, and returns its result, which is of `type`. */
static anyblas_scalar submit_reduction(const char *symbol, ab_call *call, anyblas_type type)
{
    ab_element result;

    set_vector(&call->c, type, &result, 1, 1);
    ab_run_drop_in(symbol, call);
    return ab_load(type, &result);
}

AB_INLINE anyblas_scalar blas_dot(const ab_entry *e, ab_dot_kind kind, int64_t n, const void *x,
                                  int64_t incx, const void *y, int64_t incy)
{
    anyblas_scalar sum = 0;

    if (n <= 0 || RAN_FAST(e, FAST->dot(kind, n, x, incx, y, incy, &sum), n) ||
        ab_refuses_vector(e->symbol, n, incx) || ab_refuses_vector(e->symbol, n, incy))
        return sum;
    ab_call call = {.operation = AB_DOT, .a.conjugated = kind == AB_DOTC};
    set_vector(&call.a, TYPE, x, n, incx);
    set_vector(&call.b, TYPE, y, n, incy);
    /* NOLINTNEXTLINE(bugprone-branch-clone): the two types are the same for F64 */
    return submit_reduction(e->symbol, &call, kind == AB_DSDOT ? ANYBLAS_F64 : TYPE);
}

/* AB_ASUM, AB_NRM2, or AB_IAMAX counting from 1. */
AB_INLINE double blas_measure(const ab_entry *e, ab_operation operation, int64_t n, const void *x,
                              int64_t incx)
{
    double result = 0;

    if (n <= 0 || (incx <= 0 && operation != AB_NRM2) ||
        RAN_FAST(e, FAST->measure(operation, n, x, incx, &result), n) ||
        ab_refuses_vector(e->symbol, n, incx))
        return result;
    const anyblas_type type = operation == AB_IAMAX ? ANYBLAS_I64 : ab_types[TYPE].real;
    ab_call call = {.operation = operation};
    set_vector(&call.a, TYPE, x, n, incx);
    return creal(submit_reduction(e->symbol, &call, type)) + (operation == AB_IAMAX);
}
