/* Vectors. OpenBLAS does what it can do rightly, and plain loops do the rest. */

/* The length, the start and the increment as the BLAS takes them. */
#define N(x) ((blasint)(x)->rows)
#define VECTOR(x) lowest(x), (blasint)(x)->row_step
#define FORWARDS(x) lowest(x), (blasint)ab_abs((x)->row_step)

static inline scalar *lowest(const ab_operand *x)
{
    return first_of(x) + ab_min(0, (x->rows - 1) * x->row_step);
}

/* OpenBLAS counts reals in an int, and its routines disagree about a zero increment. */
static inline bool suits_openblas(const ab_operand *x)
{
    return x->rows && x->row_step && x->rows * ab_abs(x->row_step) <= INT_MAX / 2;
}

static inline scalar entry(const ab_operand *x, int64_t i)
{
    return conjugate_if(x->conjugated, first_of(x)[i * x->row_step]);
}

static void map(const ab_call *call)
{
    const ab_operand a = call->a, c = call->c;
    const scalar alpha = (scalar)call->alpha, beta = (scalar)call->beta;
    const scalar gamma = (scalar)call->gamma, delta = (scalar)call->delta;
    const ab_operation operation = call->operation;

    for (int64_t i = 0; i < c.rows; i++) {
        scalar *y = first_of(&c) + i * c.row_step;
        const scalar u = a.type ? entry(&a, i) : 0;
        if (operation == AB_COPY || operation == AB_SCALE) {
            *y = operation == AB_COPY ? u : scale(alpha, u);
            continue;
        }
        const scalar v = *y;
        if (operation != AB_AXPBY)
            first_of(&a)[i * a.row_step] =
                operation == AB_SWAP ? v : scale(gamma, u) + scale(delta, v);
        *y = operation == AB_SWAP ? u : scale(alpha, u) + scale(beta, v);
    }
}

/* OpenBLAS's scal skips the products with a part of alpha that is zero, or that is NaN. */
static inline bool scal_by_openblas(blasint n, scalar alpha, scalar *x, blasint inc)
{
    if (!(fabs(re(alpha)) > 0) || isnan(im(alpha)))
        return false;
    if (!COMPLEX || im(alpha) != 0)
        OPENBLAS(cblas_sscal, cblas_dscal, cblas_cscal, cblas_zscal, n, FACTOR(alpha), x, inc);
    else if (inc == 1)
        OPENBLAS(cblas_sscal, cblas_dscal, cblas_sscal, cblas_dscal, 2 * n, re(alpha), (real *)x,
                 1);
    else
        return false;
    return true;
}

static bool map_by_openblas(const ab_call *call)
{
    const ab_operand *x = &call->a, *y = &call->c;

    if (!suits_openblas(x) || !suits_openblas(y) || x->conjugated)
        return false;
    switch (call->operation) {
    case AB_SWAP:
        OPENBLAS(cblas_sswap, cblas_dswap, cblas_cswap, cblas_zswap, N(x), VECTOR(x), VECTOR(y));
        return true;
    case AB_SCALE:
        return first_of(x) == first_of(y) &&
               scal_by_openblas(N(y), (scalar)call->alpha, FORWARDS(y));
    case AB_AXPBY:
        /* OpenBLAS's complex axpy reads x again after it has written half of y. */
        if (call->beta != 1 || first_of(x) == first_of(y))
            return false;
        OPENBLAS(cblas_saxpy, cblas_daxpy, cblas_caxpy, cblas_zaxpy, N(x), FACTOR(call->alpha),
                 VECTOR(x), VECTOR(y));
        return true;
#if !COMPLEX
    case AB_ROTATE:
        if (call->gamma != call->beta || call->delta != -call->alpha)
            return false;
        OPENBLAS(cblas_srot, cblas_drot, , , N(x), VECTOR(x), VECTOR(y), (real)call->gamma,
                 (real)call->delta);
        return true;
#endif
    default:
        return false;
    }
}

static inline scalar dot_by_openblas(bool conjugated, blasint n, const scalar *x, blasint incx,
                                     const scalar *y, blasint incy)
{
#if COMPLEX
    scalar sum;
    (conjugated
         ? ab_openblas.PICK(, , cblas_cdotc_sub, cblas_zdotc_sub)
         : ab_openblas.PICK(, , cblas_cdotu_sub, cblas_zdotu_sub))(n, x, incx, y, incy, &sum);
    return sum;
#else
    (void)conjugated;
    return OPENBLAS(cblas_sdot, cblas_ddot, , , n, x, incx, y, incy);
#endif
}

/* A result in double precision stays with the loop: OpenBLAS's dsdot sums blocks in float. */
static void dot(const ab_call *call)
{
    const ab_operand *x = &call->a, *y = &call->b;

    if (call->c.type != TYPE || !suits_openblas(x) || !suits_openblas(y)) {
        anyblas_scalar sum = 0;
        for (int64_t i = 0; i < x->rows; i++)
            sum += (PICK(double, double, anyblas_scalar, anyblas_scalar))entry(x, i) * entry(y, i);
        ab_store(call->c.type, ab_address(&call->c, 0, 0), sum);
        return;
    }
    *first_of(&call->c) = conjugate_if(
        y->conjugated, dot_by_openblas(x->conjugated != y->conjugated, N(x), VECTOR(x), VECTOR(y)));
}

static inline double magnitude(scalar x)
{
    return fabs(re(x)) + fabs(im(x));
}

static void asum(const ab_call *call)
{
    const ab_operand *x = &call->a;
    double sum = 0;

    if (suits_openblas(x))
        sum = OPENBLAS(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum, N(x), FORWARDS(x));
    else
        for (int64_t i = 0; i < x->rows; i++)
            sum += magnitude(entry(x, i));
    *(real *)ab_address(&call->c, 0, 0) = (real)sum;
}

static void nrm2(const ab_call *call)
{
    const ab_operand *x = &call->a;
    const int64_t most = x->row_step ? ab_max(1, INT_MAX / 2 / ab_abs(x->row_step)) : 1;
    double norm = 0;

    for (int64_t i = 0; i < (x->row_step ? x->rows : ab_min(x->rows, 1)); i += most) {
        ab_operand piece = ab_block(x, i, 0, ab_min(most, x->rows - i), 1);
        piece.row_step = piece.rows > 1 ? piece.row_step : 1;
        const double part = OPENBLAS(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2,
                                     N(&piece), FORWARDS(&piece));
        norm = i ? hypot(norm, part) : part;
    }
    *(real *)ab_address(&call->c, 0, 0) = (real)(x->row_step ? norm : norm * sqrt((double)x->rows));
}

/* With a NaN, OpenBLAS can answer past the end. */
static inline int64_t iamax_by_openblas(blasint n, const scalar *x, blasint inc)
{
    const int64_t best =
        (int64_t)OPENBLAS(cblas_isamax, cblas_idamax, cblas_icamax, cblas_izamax, n, x, inc);
    return ab_min(ab_max(best, 0), n - 1);
}

static void iamax(const ab_call *call)
{
    const ab_operand *x = &call->a;
    int64_t best = 0;

    if (suits_openblas(x) && x->row_step > 0) {
        best = iamax_by_openblas(N(x), VECTOR(x));
    } else {
        real most = -1;
        for (int64_t i = 0; i < x->rows; i++) {
            const real size = (real)magnitude(entry(x, i));
            if (size > most)
                most = size, best = i;
        }
    }
    *(int64_t *)ab_address(&call->c, 0, 0) = ab_min(best, x->rows - 1);
}
