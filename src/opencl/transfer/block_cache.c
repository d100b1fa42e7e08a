#include "opencl/transfer/block_cache.h"

ab_operand ab_as_stored(const ab_operand *block)
{
    ab_operand stored = block->row_step == 1 ? *block : ab_transposed(block);

    stored.conjugated = false;
    stored.count = stored.batch_step ? stored.count : 1;
    return stored;
}

ab_operand ab_seated(const ab_operand *block, const ab_seat *seat)
{
    const ab_operand stored = ab_as_stored(block);
    int64_t bytes;
    ab_operand twin = ab_twin_of(&stored, seat->memory, &bytes);

    twin.conjugated = block->conjugated, twin.count = block->count;
    return block->row_step == 1 ? twin : ab_transposed(&twin);
}

ab_seat *ab_find_seat(ab_seats *seats, const ab_operand *block)
{
    const ab_operand wanted = ab_as_stored(block);

    for (ab_seat *s = seats->list; s < seats->list + seats->count; s++)
        if (ab_same_place(&s->holds, &wanted) && s->holds.below == wanted.below &&
            s->holds.above == wanted.above && s->holds.unit == wanted.unit)
            return s;
    return NULL;
}

/* A result's seat is empty once it has gone down. With this many on their way, waiting for one is
 * better than losing a block that may be wanted again. */
enum { ENOUGH_LEAVING = 3 };

ab_seat *ab_spare_seat(ab_seats *seats, int64_t launched, int64_t arrivals)
{
    ab_seat *oldest = NULL;
    int leaving = 0;

    for (ab_seat *s = seats->list; s < seats->list + seats->count; s++) {
        const bool is_free = !s->reserved && s->step <= launched && s->arrivals <= arrivals;
        if (is_free && !s->holds.type)
            return s;
        leaving += !s->reserved && !s->holds.type;
        if (is_free && (!oldest || s->step < oldest->step))
            oldest = s;
    }
    return leaving < ENOUGH_LEAVING ? oldest : NULL;
}
