/* What geam.cl and geam_direct.cl do to an element.
 *
 * Option: OPERATION, one of the names below. */
#include "common/types.cl"

#define FILL 0  /* C = alpha */
#define COPY 1  /* C = A, bit for bit */
#define SCALE 2 /* C = alpha A */
#define SUM 3   /* C = alpha A + beta B */
#define TIMES 4 /* C = A times B, element by element */

/* An operand that the operation does not have is not evaluated. */
#if OPERATION == FILL
#define combine(alpha, a, beta, b) (alpha)
#elif OPERATION == COPY
#define combine(alpha, a, beta, b) (a)
#elif OPERATION == SCALE
#define combine(alpha, a, beta, b) scale(alpha, a)
#elif OPERATION == TIMES
#define combine(alpha, a, beta, b) scale(b, a)
#else
#define combine(alpha, a, beta, b) (scale(alpha, a) + scale(beta, b))
#endif
