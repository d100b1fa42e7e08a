#include "core/types.h"

#include <math.h>

const ab_type_facts ab_types[] = {
    [0] = {"nothing", "", 0, 0},
    [ANYBLAS_F32] = {"F32", "s", 4, ANYBLAS_F32},
    [ANYBLAS_F64] = {"F64", "d", 8, ANYBLAS_F64},
    [ANYBLAS_C32] = {"C32", "c", 8, ANYBLAS_F32},
    [ANYBLAS_C64] = {"C64", "z", 16, ANYBLAS_F64},
    [ANYBLAS_F16] = {"F16", "h", 2, ANYBLAS_F16},
    [ANYBLAS_BF16] = {"BF16", "bf16", 2, ANYBLAS_BF16},
    [ANYBLAS_I64] = {"I64", "i64", 8, ANYBLAS_I64},
};

size_t anyblas_type_size(anyblas_type type)
{
    return ab_is_type(type) ? (size_t)ab_types[type].size : 0;
}

/* The two 16-bit formats differ only in how many bits are the fraction's. */
static int fraction_bits(anyblas_type type)
{
    return type == ANYBLAS_F16 ? 10 : 7;
}

static double from_half(uint16_t bits, int fraction)
{
    const int top = 0x7fff >> fraction, bias = top / 2, one = 1 << fraction;
    const int exponent = bits >> fraction & top, digits = bits & (one - 1);
    double size;

    if (exponent == top)
        size = digits ? NAN : INFINITY;
    else if (exponent == 0)
        size = ldexp(digits, 1 - bias - fraction);
    else
        size = ldexp(one + digits, exponent - bias - fraction);
    return bits & 0x8000 ? -size : size;
}

static uint16_t to_half(double value, int fraction)
{
    const int top = 0x7fff >> fraction, bias = top / 2, infinity = top << fraction;
    const int sign = signbit(value) ? 0x8000 : 0;
    const double size = fabs(value);

    if (isnan(value))
        return (uint16_t)(infinity | 1 << (fraction - 1));
    if (size >= ldexp(1, bias + 1))
        return (uint16_t)(sign | infinity);
    /* The leading digit, and a carry out of the rounding, add themselves to the exponent. */
    const int exponent = size < ldexp(1, 1 - bias) ? 1 - bias : ilogb(size);
    const int digits = (int)nearbyint(ldexp(size, fraction - exponent));
    return (uint16_t)(sign | (((exponent + bias - 1) << fraction) + digits));
}

anyblas_scalar ab_load(anyblas_type type, const void *element)
{
    switch (type) {
    case ANYBLAS_F32:
        return *(const float *)element;
    case ANYBLAS_F64:
        return *(const double *)element;
    case ANYBLAS_C32:
        return *(const float complex *)element;
    case ANYBLAS_C64:
        return *(const double complex *)element;
    case ANYBLAS_I64:
        return (double)*(const int64_t *)element;
    default:
        return from_half(*(const uint16_t *)element, fraction_bits(type));
    }
}

void ab_store(anyblas_type type, void *element, anyblas_scalar value)
{
    switch (type) {
    case ANYBLAS_F32:
        *(float *)element = (float)creal(value);
        break;
    case ANYBLAS_F64:
        *(double *)element = creal(value);
        break;
    case ANYBLAS_C32:
        *(float complex *)element = (float complex)value;
        break;
    case ANYBLAS_C64:
        *(double complex *)element = value;
        break;
    case ANYBLAS_I64:
        *(int64_t *)element = (int64_t)creal(value);
        break;
    default:
        *(uint16_t *)element = to_half(creal(value), fraction_bits(type));
    }
}
