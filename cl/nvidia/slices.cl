/* The panels that the 16-bit tensor cores read, and a float as three bfloat16 pieces.
 *
 * A step of a panel holds each piece in turn, a row after a row, in groups of eight k. The groups
 * of a row are swizzled as the tensor core expects, so that one bulk copy fetches a step.
 *
 * Options: PIECES, 1 for a 16-bit type and 3 for floats; TILE_DEPTH, 64 or 32. */

#define OCTETS (TILE_DEPTH / 8) /* in a row of a step */

INLINE int swizzled(int row, int octet)
{
    return row * OCTETS + (octet ^ row * OCTETS / 8 % OCTETS);
}

/* The six largest of the nine products of pieces are summed, smallest first. The tensor core
 * truncates, so it sums one step only, and the steps are added outside it. */
#define TERMS 6
#define LEFT_PIECE(term) (0x010210 >> 4 * (term)&3)
#define RIGHT_PIECE(term) (0x001012 >> 4 * (term)&3)

/* Within this range the pieces are exact, and no product of them overflows or loses a digit that
 * matters. Any other number is stored as its own bits, and a NaN in the last piece says so. */
#define RAW 0xffff

INLINE bool splits_well(float x)
{
    return x == 0 || (fabs(x) >= 0x1p-56f && fabs(x) <= 0x1p48f);
}

INLINE ushort4 split(float x)
{
    const uint first = (as_uint(x) + 0x8000) & 0xffff0000;
    const float rest = x - as_float(first);
    const uint second = (as_uint(rest) + 0x8000) & 0xffff0000;

    if (!splits_well(x))
        return (ushort4)(as_uint(x) >> 16, as_uint(x), RAW, 0);
    return (ushort4)(first >> 16, second >> 16, as_uint(rest - as_float(second)) >> 16, 0);
}

INLINE float join(uint first, uint second, uint third)
{
    return third == RAW ? as_float(first << 16 | second)
                        : as_float(first << 16) + (as_float(second << 16) + as_float(third << 16));
}
