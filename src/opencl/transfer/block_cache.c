/* Looking up blocks in the block cache, and choosing the entry to evict. */
#include "opencl/transfer/block_cache.h"

ab_operand ab_as_stored(const ab_operand *block)
{
    ab_operand stored = block->row_step == 1 ? *block : ab_transposed(block);

    stored.conjugated = false;
    stored.count = stored.batch_step ? stored.count : 1;
    return stored;
}

ab_operand ab_cached_block(const ab_operand *block, const ab_cache_entry *entry)
{
    const ab_operand stored = ab_as_stored(block);
    int64_t bytes;
    ab_operand device_copy = ab_device_copy_of(&stored, entry->memory, &bytes);

    device_copy.conjugated = block->conjugated, device_copy.count = block->count;
    return block->row_step == 1 ? device_copy : ab_transposed(&device_copy);
}

ab_cache_entry *ab_find_entry(ab_block_cache *cache, const ab_operand *block)
{
    const ab_operand wanted = ab_as_stored(block);

    for (ab_cache_entry *e = cache->entries; e < cache->entries + cache->count; e++)
        if (ab_same_place(&e->holds, &wanted) && e->holds.below == wanted.below &&
            e->holds.above == wanted.above && e->holds.unit == wanted.unit)
            return e;
    return NULL;
}

/* A result's entry becomes empty once it has been downloaded. With this many downloads pending,
 * waiting for one is better than evicting a block that may be needed again. */
enum { ENOUGH_DOWNLOADS = 3 };

ab_cache_entry *ab_entry_to_reuse(ab_block_cache *cache, int64_t launched, int64_t downloads)
{
    ab_cache_entry *oldest = NULL;
    int downloading = 0;

    for (ab_cache_entry *e = cache->entries; e < cache->entries + cache->count; e++) {
        const bool is_free = !e->reserved && e->step <= launched && e->downloads <= downloads;
        if (is_free && !e->holds.type)
            return e;
        downloading += !e->reserved && !e->holds.type;
        if (is_free && (!oldest || e->step < oldest->step))
            oldest = e;
    }
    return downloading < ENOUGH_DOWNLOADS ? oldest : NULL;
}
