/* Rebuilds each sum of an emulated product from its residues, by the Chinese remainder theorem, and
 * undoes the scales: C = alpha sums + beta C. The sums stay integers until they are whole.
 *
 * A group takes GROUP * ITEMS rows of one column.
 *
 * Option: ITEMS. */
#include "emulation/moduli.cl"

#define USED_LIMBS (DOUBLE ? LIMBS : 2)

/* The integer nearest to zero that has these residues. The scales keep it so far within P / 2 that
 * a rough quotient by P rounds to the right one. */
INLINE real integer_with(const uint residues[MODULI], const crt_argument *crt)
{
    uint quotient = 1 << (FRACTION_BITS - 1);
    ulong limbs[USED_LIMBS];

#pragma unroll
    for (int i = 0; i < MODULI; i++)
        quotient += residues[i] * crt->fractions[i];
#pragma unroll
    for (int l = 0; l < USED_LIMBS; l++) {
        limbs[l] = (ulong)(quotient >> FRACTION_BITS) * crt->minus_product[l];
#pragma unroll
        for (int i = 0; i < MODULI; i++)
            limbs[l] += (ulong)residues[i] * crt->weights[i][l];
    }
    const ulong low = limbs[0] + (limbs[1] << 32);
#if DOUBLE
    /* The bits are cut into two signed halves, and only one half's rounding can matter. The
     * upper takes a carry from bit 56, the sign of the lower. Written as a shift across both words,
     * it would compile to a funnel shift, which Oclgrind lacks. */
    const ulong high = ((limbs[1] + (limbs[0] >> 32)) >> 32) + limbs[2] + (limbs[3] << 32);
    const long lower = (long)(low << 7) >> 7, upper = (high << 7) + ((low >> 56) + 1) / 2;
    return (double)upper * 0x1p57 + (double)lower;
#else
    return (long)low;
#endif
}

INLINE uint subtract_modulo(uint x, uint y, uint p)
{
    return min(x - y, x - y + p);
}

INLINE scalar sum_at(global const uchar *planes, long step, const crt_argument *crt)
{
    uint residues[PARTS][MODULI];

#pragma unroll
    for (int i = 0; i < MODULI; i++, planes += PLANES_A_MODULUS * step) {
        if (!has_modulus(i, crt->count)) {
            residues[0][i] = residues[PARTS - 1][i] = 0;
            continue;
        }
#if COMPLEX
        const uint p = modulus(i), reals = planes[0], imaginaries = planes[step];
        residues[0][i] = subtract_modulo(reals, imaginaries, p);
        residues[1][i] =
            subtract_modulo(subtract_modulo(planes[2 * step], reals, p), imaginaries, p);
#else
        residues[0][i] = *planes;
#endif
    }
#if COMPLEX
    return (scalar)(integer_with(residues[0], crt), integer_with(residues[1], crt));
#else
    return integer_with(residues[0], crt);
#endif
}

/* `from` describes the planes, and `to` the block of C. The scales of its first row and its first
 * column are at the last two indices. */
KERNEL(GROUP)
void rebuild(GRID_PARAMETERS, global const uchar *restrict planes, product_argument from,
             global scalar *restrict c, matrix_argument to, scalar alpha, scalar beta,
             crt_argument crt, global const int *restrict scales, long row_scales, long col_scales)
{
    RETURN_IF_SKIPPED;
    const uint down = (from.rows + GROUP * ITEMS - 1) / (GROUP * ITEMS);
    const long top = (long)(group_id(grid) % down) * (GROUP * ITEMS) + local_id(),
               j = group_id(grid) / down;

    planes += from.offset + j * from.ld, c += to.offset + j * to.col_step;
#pragma unroll
    for (int t = 0; t < ITEMS; t++) {
        const long i = top + t * GROUP;
        if (i >= from.rows || i - j < from.c_from || i - j > from.c_to)
            continue;
        const scalar sum = sum_at(planes + i, from.c_step, &crt) *
                           power_of_two(-scales[row_scales + i] - scales[col_scales + j]);
        const scalar value = scale(alpha, sum) + scale(beta, is_zero(beta) ? 0 : c[i]);
        const bool diagonal = i - j == from.c_from || i - j == from.c_to;
        c[i] = to.hermitian && diagonal ? real_part(value) : value;
    }
}
