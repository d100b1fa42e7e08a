/* Vectors. OpenBLAS does what it gets right, and plain loops do the rest. */

/* The length, the start and the increment as the BLAS takes them. */
#define N(x) ((blasint)(x)->rows)
#define VECTOR(x) lowest(x), (blasint)(x)->row_step
#define FORWARDS(x) lowest(x), (blasint)ab_abs((x)->row_step)

static inline scalar *lowest(const ab_operand *x)
{
    return first_of(x) + ab_min(0, (x->rows - 1) * x->row_step);
}

/* OpenBLAS indexes real parts with an int, and its routines disagree about a zero increment. */
static inline bool suits_openblas(const ab_operand *x)
{
    return x->rows && x->row_step && x->rows * ab_abs(x->row_step) <= INT_MAX / 2;
}

static inline scalar *entry_at(const ab_operand *x, int64_t i)
{
    return first_of(x) + i * x->row_step;
}

static inline scalar entry(const ab_operand *x, int64_t i)
{
    return conjugate_if(x->conjugated, *entry_at(x, i));
}

/* Any element-wise call, including those that map_by_openblas declines. */
static void map_by_loop(const ab_call *call)
{
    const ab_operand *x = &call->a, *y = &call->c;
    const ab_operation operation = call->operation;

    if (!x->type) {
        clear(first_of(y), y->rows, y->row_step);
    } else if (operation == AB_SCALE && !x->conjugated && first_of(x) == first_of(y) &&
               x->row_step == y->row_step) {
        scale_vector(y->rows, (scalar)call->alpha, first_of(y), y->row_step);
    } else if (operation == AB_SWAP) {
        for (int64_t i = 0; i < y->rows; i++) {
            const scalar u = entry(x, i);
            *entry_at(x, i) = *entry_at(y, i), *entry_at(y, i) = u;
        }
    } else {
        combine(operation == AB_COPY    ? COPY
                : operation == AB_SCALE ? MULTIPLE
                : operation == AB_AXPBY ? SUM
                                        : ROTATION,
                &(combination){y->rows, 1, (scalar)call->alpha, (scalar)call->beta,
                               (scalar)call->gamma, (scalar)call->delta, strided_of(x),
                               strided_of(y), strided_of(y)});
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

/* A real rotation treats the parts of complex vectors alike, so without gaps they are real ones. */
static inline bool rot_by_openblas(blasint n, scalar *x, blasint incx, scalar *y, blasint incy,
                                   real c, real s)
{
    if (COMPLEX && (incx != 1 || incy != 1))
        return false;
    OPENBLAS(cblas_srot, cblas_drot, cblas_srot, cblas_drot, (1 + COMPLEX) * n, (real *)x, incx,
             (real *)y, incy, c, s);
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
    case AB_ROTATE:
        return call->gamma == call->beta && call->delta == -call->alpha &&
               cimag(call->delta) == 0 &&
               rot_by_openblas(N(x), VECTOR(x), VECTOR(y), (real)call->gamma, (real)call->delta);
    default:
        return false;
    }
}

/* OpenBLAS's complex dot reads one element too many of a vector whose increment is not 1, so there
 * it gets all but the last. n is at least 1. */
static inline scalar dot_by_openblas(bool conjugated, blasint n, const scalar *x, blasint incx,
                                     const scalar *y, blasint incy)
{
#if COMPLEX
    scalar sum, last = 0;

    if (incx != 1 || incy != 1) {
        n--;
        const scalar u = conjugate_if(conjugated, x[incx > 0 ? n * incx : 0]),
                     v = y[incy > 0 ? n * incy : 0];
        last = from_parts(re(u) * re(v) - im(u) * im(v), re(u) * im(v) + im(u) * re(v));
        if (!n)
            return last;
        x -= ab_min(incx, 0), y -= ab_min(incy, 0);
    }
    (conjugated
         ? ab_openblas.PICK(, , cblas_cdotc_sub, cblas_zdotc_sub)
         : ab_openblas.PICK(, , cblas_cdotu_sub, cblas_zdotu_sub))(n, x, incx, y, incy, &sum);
    return sum + last;
#else
    (void)conjugated;
    return OPENBLAS(cblas_sdot, cblas_ddot, , , n, x, incx, y, incy);
#endif
}

#if PICK(1, 0, 0, 0)
/* The wide loop takes longer to add up its sums, which a short vector does not repay. */
enum { DSDOT_STEP = 32, LEAST_WIDE_DSDOT = 512 };

/* n is a multiple of DSDOT_STEP. The order of the sum does not depend on the registers' width. */
INLINE double contiguous_dsdot(int64_t n, const float *x, const float *y)
{
    double sums[DSDOT_STEP] = {0};

    for (int64_t i = 0; i < n; i += DSDOT_STEP)
#ifndef __clang__ /* GCC needs this to keep the sums in registers, and Clang is hindered by it */
#pragma GCC unroll 32
#endif
        for (int k = 0; k < DSDOT_STEP; k++)
            sums[k] += (double)x[i + k] * y[i + k];
    for (int half = DSDOT_STEP / 2; half; half /= 2)
        for (int k = 0; k < half; k++)
            sums[k] += sums[k + half];
    return sums[0];
}

/* The same sum in named registers, which spares a short one the way through memory. A product of
 * floats is exact in a double, so fusing it changes no bit. */
#ifdef __x86_64__
__attribute__((target("avx2,fma"))) static double simd_dsdot(int64_t n, const float *x,
                                                             const float *y)
{
    enum { SUMS = DSDOT_STEP / 4 };
    __m256d s[SUMS] = {0};

    for (int64_t i = 0; i < n; i += DSDOT_STEP)
#pragma GCC unroll 8
        for (int64_t k = 0; k < SUMS; k++)
            s[k] = _mm256_fmadd_pd(_mm256_cvtps_pd(_mm_loadu_ps(x + i + 4 * k)),
                                   _mm256_cvtps_pd(_mm_loadu_ps(y + i + 4 * k)), s[k]);
    const __m256d all = ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
    return (all[0] + all[2]) + (all[1] + all[3]);
}
#else
#define simd_dsdot contiguous_dsdot
#endif

WIDE_SIMD static double wide_simd_dsdot(int64_t n, const float *x, const float *y)
{
    return contiguous_dsdot(n, x, y);
}
#endif

/* Sums in double precision, which OpenBLAS's dsdot does not: it sums blocks in float. */
INLINE anyblas_scalar dot_by_loop(int64_t n, strided x, strided y)
{
    typedef PICK(double, double, anyblas_scalar, anyblas_scalar) wide;
    wide sums[4] = {0}; /* several, so that an addition need not wait for the one before */
    int64_t i = 0;

#if PICK(1, 0, 0, 0)
    if (HAS_SIMD && HAS_FMA && n >= DSDOT_STEP && x.row_step == 1 && y.row_step == 1) {
        i = n - n % DSDOT_STEP;
        sums[0] = (HAS_WIDE_SIMD && n >= LEAST_WIDE_DSDOT ? wide_simd_dsdot : simd_dsdot)(i, x.data,
                                                                                          y.data);
    }
#endif
    for (; i + 4 <= n; i += 4)
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            sums[k] += (wide)value_at(x, i + k, 0) * value_at(y, i + k, 0);
    for (; i < n; i++)
        sums[0] += (wide)value_at(x, i, 0) * value_at(y, i, 0);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static void dot(const ab_call *call)
{
    const ab_operand *x = &call->a, *y = &call->b;

    if (call->c.type != TYPE || !suits_openblas(x) || !suits_openblas(y))
        ab_store(call->c.type, ab_address(&call->c, 0, 0),
                 dot_by_loop(x->rows, strided_of(x), strided_of(y)));
    else
        *first_of(&call->c) =
            conjugate_if(y->conjugated, dot_by_openblas(x->conjugated != y->conjugated, N(x),
                                                        VECTOR(x), VECTOR(y)));
}

static inline double magnitude(scalar x)
{
    return fabs(re(x)) + fabs(im(x));
}

/* Without gaps, a complex vector is summed as a real one: there OpenBLAS's scasum for Cooper Lake,
 * which also serves Zen 4, gives wrong sums. */
static inline real asum_by_openblas(blasint n, const scalar *x, blasint inc)
{
    if (COMPLEX && inc == 1)
        return OPENBLAS(cblas_sasum, cblas_dasum, cblas_sasum, cblas_dasum, 2 * n, (const real *)x,
                        1);
    return OPENBLAS(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum, n, x, inc);
}

static void asum(const ab_call *call)
{
    const ab_operand *x = &call->a;
    double sum = 0;

    if (suits_openblas(x))
        sum = asum_by_openblas(N(x), FORWARDS(x));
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
        ab_operand block = ab_block(x, i, 0, ab_min(most, x->rows - i), 1);
        block.row_step = block.rows > 1 ? block.row_step : 1;
        const double part = OPENBLAS(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2,
                                     N(&block), FORWARDS(&block));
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

SIMD INLINE packet larger_of(packet most, packet p)
{
#ifdef __x86_64__
    return PICK(_mm256_max_ps, _mm256_max_pd, _mm256_max_ps, _mm256_max_pd)(p, most);
#else
    const packet_bits larger = (packet_bits)(p > most);
    return (packet)(((packet_bits)p & larger) | ((packet_bits)most & ~larger));
#endif
}

enum { SEARCH_STEP = 4 * LANES };

/* The largest magnitude that is not NaN, or 0. n is a multiple of SEARCH_STEP. */
SIMD INLINE real search_packets(int64_t n, const scalar *x, int64_t inc)
{
    const packet_bits signs = (packet_bits)ALTERNATE((real)(-0.0), (real)(-0.0));
    packet most[SEARCH_STEP / LANES] = {0};
    real largest = 0;

    for (int64_t i = 0; i < n; i += SEARCH_STEP)
#pragma GCC unroll 4
        for (int64_t k = 0; k < AB_COUNT(most); k++) {
            const packet p =
                (packet)((packet_bits)load_packet(x + (i + k * LANES) * inc, inc) & ~signs);
            most[k] = larger_of(most[k], COMPLEX ? p + SWAP_PARTS(p) : p);
        }
    const packet all = larger_of(larger_of(most[0], most[1]), larger_of(most[2], most[3]));
#pragma GCC unroll 8
    for (int k = 0; k < LANES << COMPLEX; k += 1 + COMPLEX)
        largest = all[k] > largest ? all[k] : largest;
    return largest;
}

SIMD static real largest_of_packets(int64_t n, const scalar *x, int64_t inc)
{
    return inc == 1 ? search_packets(n, x, 1) : search_packets(n, x, inc);
}

static inline real largest_magnitude(int64_t n, const scalar *x, int64_t inc)
{
    int64_t i = HAS_SIMD ? n & -SEARCH_STEP : 0;
    real largest = i ? largest_of_packets(i, x, inc) : 0;

    for (; i < n; i++) {
        const real size = (real)magnitude(x[i * inc]);
        largest = size > largest ? size : largest;
    }
    return largest;
}

/* For any increment but 0; OpenBLAS takes no negative one. It goes up through memory, which is
 * faster, to find the block in which the largest magnitude comes first. */
static int64_t iamax_by_blocks(const ab_operand *x)
{
    enum { BLOCK = 8 * SEARCH_STEP };
    const int64_t inc = ab_abs(x->row_step);
    ab_range best = {0, 0};
    real most = -1;

    for (int64_t i = 0; i < x->rows; i += BLOCK) {
        const int64_t n = ab_min(BLOCK, x->rows - i), first = x->row_step < 0 ? x->rows - i - n : i;
        const real size = largest_magnitude(n, lowest(x) + i * inc, inc);
        if (size > most || (size == most && x->row_step < 0))
            most = size, best = (ab_range){first, first + n};
    }
    for (int64_t i = best.first; i < best.end; i++)
        if ((real)magnitude(*entry_at(x, i)) == most)
            return i;
    return 0;
}

static void iamax(const ab_call *call)
{
    const ab_operand *x = &call->a;
    int64_t best = 0;

    if (suits_openblas(x) && x->row_step > 0)
        best = iamax_by_openblas(N(x), VECTOR(x));
    else if (x->row_step)
        best = iamax_by_blocks(x);
    *(int64_t *)ab_address(&call->c, 0, 0) = ab_min(best, x->rows - 1);
}
