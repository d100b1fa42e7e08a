/* Type conversion: widens an element of TYPE, and rounds a number once, to nearest even, to
 * RESULT. */
#include "common/types.cl"

#if RESULT == F64
typedef double result;
#elif RESULT == C64
typedef double2 result;
#elif RESULT == F32
typedef float result;
#elif RESULT == C32
typedef float2 result;
#else
typedef ushort result;
#endif

INLINE float from_half(int type, ushort bits)
{
    return type == F16 ? vload_half(0, (const half *)&bits) : as_float((uint)bits << 16);
}

INLINE real2 widen(scalar x)
{
#if COMPLEX
    return x;
#elif TYPE == F16 || TYPE == BF16
    return (real2)(from_half(TYPE, x), 0);
#else
    return (real2)(x, 0);
#endif
}

/* The bits of x as a float, rounded to odd, from which a second rounding is still correct. */
INLINE uint float_bits(real x)
{
    const float nearest = (float)x;
    const uint towards_zero = as_uint(nearest) - (fabs(nearest) > fabs(x));
    return DOUBLE ? towards_zero | (nearest != x) : as_uint(nearest);
}

INLINE result narrow(real2 value)
{
#if RESULT == F16
    ushort bits;
    vstore_half_rte(as_float(float_bits(value.x)), 0, (half *)&bits);
    return bits;
#elif RESULT == BF16
    const uint bits = float_bits(value.x);
    return isnan(value.x) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
#elif RESULT == C32 || RESULT == C64
    return (result)(value.x, value.y);
#else
    return value.x;
#endif
}

/* An element of a product's C as it is stored: a scalar, or a 16-bit number for sums in F32. */
#define HALF_RESULT (RESULT == F16 || RESULT == BF16)
#if HALF_RESULT
typedef ushort c_scalar;
#define from_c(x) from_half(RESULT, x)

INLINE ushort to_c(float x)
{
#if RESULT == BF16 && CAPABILITY >= 80 && defined __NVPTX__
    ushort bits;
    __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#elif CAPABILITY >= 80 && defined __NVPTX__
    ushort bits;
    __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#else
    return narrow((real2)(x, 0));
#endif
}
#else
typedef scalar c_scalar;
#define from_c(x) (x)
#define to_c(x) (x)
#endif
