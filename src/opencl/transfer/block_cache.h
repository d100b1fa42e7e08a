/* The block cache, which records the block of a host operand that each staging buffer holds. Time
 * is counted in the steps of pipeline.c, from 1. */
#ifndef AB_OPENCL_TRANSFER_BLOCK_CACHE_H
#define AB_OPENCL_TRANSFER_BLOCK_CACHE_H

#include "opencl/transfer/chunk.h"

typedef struct {
    cl_mem memory;
    ab_operand holds;  /* from ab_as_stored; all zero if its contents are not needed again */
    int64_t step;      /* the latest step that uses it, or 0 */
    int64_t downloads; /* it is not free until this many results have reached the host */
    bool reserved;     /* for the result that is being computed */
} ab_cache_entry;

typedef struct {
    ab_cache_entry entries[AB_MOST_STAGING_BUFFERS];
    int count;
} ab_block_cache;

/* The elements of a block as they are stored: column-major, unconjugated, and a shared member
 * once. */
ab_operand ab_as_stored(const ab_operand *block);

/* `block` as a device operand, in the entry that holds its elements. */
ab_operand ab_cached_block(const ab_operand *block, const ab_cache_entry *entry);

/* The entry that holds `block`, or NULL. */
ab_cache_entry *ab_find_entry(ab_block_cache *cache, const ab_operand *block);

/* An empty entry, or else the least recently used of those that are free, given the steps launched
 * and the results downloaded. NULL means that the caller must wait. */
ab_cache_entry *ab_entry_to_reuse(ab_block_cache *cache, int64_t launched, int64_t downloads);

#endif
