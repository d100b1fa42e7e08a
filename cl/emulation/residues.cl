/* Rounds scaled elements to integers, and takes their residues. */
#include "common/rounding.cl"
#include "emulation/moduli.cl"
#include "gemm/bytes.cl"

/* An integer is held with OFFSET added, which makes it positive. */
#if DOUBLE
typedef ulong integer;
#define OFFSET (1UL << 60)
#define nearest_integer(x) (integer) convert_long_rte(x)
#else
typedef uint integer;
#define OFFSET (1U << 30)
#define nearest_integer(x) (integer) convert_int_rte(x)
#endif

/* The integer that an element gives to one of a modulus's planes. */
INLINE integer integer_of(scalar x, real factor, int plane)
{
    const real2 scaled = widen(x) * factor;

    return OFFSET + (plane != 1 ? nearest_integer(scaled.x) : 0) +
           (plane != 0 ? nearest_integer(scaled.y) : 0);
}

/* The residues of the place values of four bytes, of which the first is byte `first`. */
INLINE uint place_values(uint p, int first)
{
    const ulong value = 1UL << 8 * first;
    return value % p | (value << 8) % p << 8 | (value << 16) % p << 16 | (value << 24) % p << 24;
}

/* The residue from -128 to 127 that is nearest to zero. The bytes times their place values give a
 * congruent sum of 20 bits, whose quotient one multiplication finds exactly. */
INLINE uint residue_of(integer x, uint p)
{
    const ulong reciprocal = UINT_MAX / p + 1;
    uint sum = dot_bytes((uint)x, place_values(p, 0), p - OFFSET % p);

#if DOUBLE
    sum = dot_bytes(x >> 32, place_values(p, 4), sum);
#endif
    return sum - (uint)((sum * reciprocal + p / 2 * reciprocal) >> 32) * p;
}

/* Writes eight bytes to each plane. The planes of a modulus are adjacent, and all are `step`
 * apart. */
INLINE void store_residues(global uint2 *to, long step, const scalar x[8], int scale, int moduli)
{
#pragma unroll
    for (int plane = 0; plane < PLANES_A_MODULUS; plane++) {
        global uint2 *at = to + plane * step;
        integer integers[8];
#pragma unroll
        for (int e = 0; e < 8; e++)
            integers[e] = integer_of(x[e], power_of_two(scale), plane);
#pragma unroll
        for (int i = 0; i < MODULI; i++, at += PLANES_A_MODULUS * step) {
            uint residues[8];
            if (!has_modulus(i, moduli))
                continue;
#pragma unroll
            for (int e = 0; e < 8; e++)
                residues[e] = residue_of(integers[e], modulus(i));
            *at = (uint2)(low_bytes(residues), low_bytes(residues + 4));
        }
    }
}
