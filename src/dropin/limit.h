/* The limit on the 64-bit entries: an array spans at most ANYBLAS_MAX_LENGTH elements, its gaps
 * included, so that no arithmetic on its sizes overflows. The fast paths need no such check, since
 * they take only small sizes and steps. */
#ifndef AB_DROPIN_LIMIT_H
#define AB_DROPIN_LIMIT_H

#include "dropin/arguments.h"

/* Each returns whether the call of `symbol` must not go on, and has then reported it. */

AB_INLINE bool ab_refuses_span(const char *symbol, int64_t span)
{
    if (!AB_ILP64 || span <= ANYBLAS_MAX_LENGTH)
        return false;
    ab_report_limit(symbol);
    return true;
}

/* An increment of 0 counts as 1. */
AB_INLINE bool ab_refuses_vector(const char *symbol, int64_t n, int64_t inc)
{
    const int64_t step = ab_max(1, ab_abs(ab_max(inc, -INT64_MAX)));
    return n > 1 && ab_refuses_span(symbol, ab_saturate(n - 1, step, 1));
}

/* For an array that has passed its checks. */
AB_INLINE bool ab_refuses_array(const char *symbol, const ab_array *a)
{
    const ab_layout *l = &a->layout;
    const int64_t lines = l->flags & AB_ROW_MAJOR ? l->rows : l->cols;

    if (a->is_vector)
        return ab_refuses_vector(symbol, l->rows, l->ld);
    return ab_refuses_span(symbol, l->flags & AB_PACKED ? ab_saturate(lines, lines, lines) / 2
                                                        : ab_saturate(ab_max(lines, 1), l->ld, 0));
}

#endif
