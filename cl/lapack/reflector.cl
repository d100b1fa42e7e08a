/* Making a Householder reflector 1 - tau v v^H, whose adjoint turns a column (alpha, x) into
 * (beta, 0) with beta real, as LAPACK's larfg does. x is scaled by a power of two before it is
 * squared, which is exact, and keeps every norm that has a representation. */
#include "common/exponent.cl"

/* The powers of two up to this one, and their reciprocals, are normal numbers. */
#define MOST_EXPONENT (EXPONENT_BIAS - 1)

#if COMPLEX
#define re(z) (z).x
#define im(z) (z).y
#else
#define re(z) (z)
#define im(z) ((real)0)
#endif

/* That of the larger part. */
INLINE int exponent_of(scalar x)
{
    return clamp(max(binary_exponent(re(x)), binary_exponent(im(x))), -MOST_EXPONENT,
                 MOST_EXPONENT);
}

/* 2^from over 2^to, which is no smaller. Gives 0 if that is not normal. */
INLINE real ratio_of_powers(int from, int to)
{
    return power_of_two(max(from - to, -EXPONENT_BIAS));
}

/* The largest of the group's exponents. A barrier must lie between two calls. */
INLINE int group_exponent(local int *largest, int exponent)
{
    if (local_id() == 0)
        *largest = -MOST_EXPONENT;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_max(largest, exponent);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *largest;
}

/* Below its 1, v is x times `unit` times `inverse`. */
typedef struct {
    scalar tau, inverse;
    real beta, unit;
    real ratio; /* of `unit` to the factor that x had when it was squared */
} reflector;

/* `squares` is the sum of those of x over 2^exponent. */
INLINE reflector make_reflector(scalar alpha, real squares, int exponent)
{
    const int common = max(exponent, exponent_of(alpha));
    const real unit = power_of_two(-common), ratio = ratio_of_powers(exponent, common);
    const scalar x = alpha * unit;
    const real norm = sqrt(re(x) * re(x) + im(x) * im(x) + squares * ratio * ratio);
    const real beta = re(x) < 0 ? norm : -norm;
    const scalar gap = x - (scalar)ONE * beta;
    const bool is_identity = im(alpha) == 0 && squares == 0;
    reflector h;

    h.tau = is_identity ? (scalar)0 : -gap / beta;
    h.inverse = is_identity ? (scalar)0 : divide((scalar)ONE, gap);
    h.beta = is_identity ? re(alpha) : beta * power_of_two(common);
    h.unit = unit, h.ratio = ratio;
    return h;
}

/* v^H (first, y), where `sum` is x^H y with x scaled as it was for its squares. */
INLINE scalar product_with_vector(reflector h, scalar first, scalar sum)
{
    return first + multiply(conjugate_if(true, h.inverse), sum * h.ratio);
}
