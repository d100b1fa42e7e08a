/* The moduli of the element type. */
#include "common/exponent.cl"
#include "emulation/arguments.h"

#define MODULI (DOUBLE ? MOST_MODULI : FLOAT_MODULI)
#define PLANES_A_MODULUS (COMPLEX ? COMPLEX_PLANES : 1)

/* In an unrolled loop, this and all that is computed from it are constants. */
INLINE uint modulus(int i)
{
    const uint moduli[] = {ALL_MODULI};
    return moduli[i];
}

/* Whether a product of `count` moduli has this one. Only the last is left to be decided at run
 * time. */
INLINE bool has_modulus(int i, int count)
{
    return i < DOUBLE_MODULI || i < count;
}
