/* An element of a factor that is read in place, and its value as a scalar.
 *
 * Option: FACTORS, their type. */
#include "common/rounding.cl"

#if FACTORS == F16 || FACTORS == BF16
typedef ushort factor;
#define from_factor(x) from_half(FACTORS, x)
#else
typedef scalar factor;
#define from_factor(x) (x)
#endif
