/* Computing the weights of the Chinese remainder theorem. */
#include "opencl/gemm/moduli.h"

#include <math.h>
#include <stdint.h>

static const unsigned moduli[MOST_MODULI] = {ALL_MODULI};

/* This part of sqrt(P / 2) is left free. It covers the growth of a norm when its line is rounded,
 * which is at most 2^15, and the error of the quotient in cl/emulation/rebuild.cl. */
#define MARGIN 0x1p-7

float ab_most_norm(int count)
{
    double product = 1;

    for (int i = 0; i < count; i++)
        product *= moduli[i];
    return (float)(sqrt(product / 2) * (1 - MARGIN));
}

/* Modulo 2^128. */
static void multiply_limbs(unsigned limbs[LIMBS], unsigned factor)
{
    uint64_t carry = 0;

    for (int l = 0; l < LIMBS; l++, carry >>= 32)
        limbs[l] = (unsigned)(carry += (uint64_t)limbs[l] * factor);
}

/* x is less than p, and coprime to it. */
static unsigned inverse_modulo(unsigned x, unsigned p)
{
    unsigned inverse = 1;

    for (unsigned product = x; product != 1; inverse++)
        product += product + x < p ? x : x - p;
    return inverse;
}

/* The weight of a modulus is 1 modulo that one, and 0 modulo the others. */
crt_argument ab_crt_argument(int count)
{
    crt_argument crt = {.minus_product = {~0U, ~0U, ~0U, ~0U}, .count = (unsigned)count};

    for (int i = 0; i < count; i++) {
        const unsigned p = moduli[i];
        unsigned others = 1; /* their product, modulo p */
        crt.weights[i][0] = 1;
        for (int j = 0; j < count; j++)
            if (j != i)
                multiply_limbs(crt.weights[i], moduli[j]), others = others * moduli[j] % p;
        const unsigned inverse = inverse_modulo(others, p);
        multiply_limbs(crt.weights[i], inverse);
        crt.fractions[i] = ((inverse << FRACTION_BITS) + p / 2) / p;
        multiply_limbs(crt.minus_product, p);
    }
    return crt;
}
