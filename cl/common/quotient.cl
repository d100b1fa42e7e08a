/* Division with the slow part done beforehand, since a substitution must wait for each quotient. */
#include "types.cl"

#if DOUBLE
#define LEAST_NORMAL DBL_MIN
#else
#define LEAST_NORMAL FLT_MIN
#endif

INLINE real size_of(scalar x)
{
#if COMPLEX
    return fabs(x.x) + fabs(x.y);
#else
    return fabs(x);
#endif
}

/* NaN where it would have too few digits. */
INLINE scalar reciprocal(scalar y)
{
    const scalar inverse = divide((scalar)ONE, y);
    return size_of(inverse) >= LEAST_NORMAL ? inverse : (scalar)NAN;
}

/* A product with the reciprocal, corrected by its residual. Near the ends of the range that gives
 * no finite number, and a true division follows. */
INLINE scalar quotient(scalar x, scalar y, scalar inverse)
{
    const scalar rough = multiply(x, inverse);
    const scalar fine = rough + multiply(x - multiply(y, rough), inverse);

    if (size_of(fine) < INFINITY)
        return fine;
    return divide(x, y);
}
