/* Reading and making a real's exponent from its bits. ilogb and ldexp take dozens of instructions.
 */
#include "common/types.cl"

#define EXPONENT_BIAS (DOUBLE ? 1023 : 127)

/* It is -EXPONENT_BIAS for 0 and the subnormal numbers, and one past the largest for Inf and NaN.
 */
INLINE int binary_exponent(real x)
{
#if DOUBLE
    return ((int)(as_ulong(x) >> 52) & 0x7ff) - EXPONENT_BIAS;
#else
    return ((int)(as_uint(x) >> 23) & 0xff) - EXPONENT_BIAS;
#endif
}

/* For an exponent in the normal range. -EXPONENT_BIAS gives 0. */
INLINE real power_of_two(int exponent)
{
#if DOUBLE
    return as_double((ulong)(exponent + EXPONENT_BIAS) << 52);
#else
    return as_float((uint)(exponent + EXPONENT_BIAS) << 23);
#endif
}
