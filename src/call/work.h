/* The one rule for when a call is too small for any device. The cost model, the fast paths and the
 * preloaded library all apply it. */
#ifndef AB_CALL_WORK_H
#define AB_CALL_WORK_H

#include <stdbool.h>

/* In floating-point operations. One CPU thread does fewer in less time than it takes to reach a
 * device. */
enum { AB_LEAST_WORK = 1 << 23 };

/* The floating-point operations of a product of m x k by k x n. A triangle halves them. */
static inline double ab_product_work(double m, double n, double k, bool is_complex, bool halved)
{
    return (halved ? 1 : 2) * (is_complex ? 4 : 1) * m * n * k;
}

static inline bool ab_is_too_small(double work)
{
    return work < AB_LEAST_WORK;
}

#endif
