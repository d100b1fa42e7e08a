/* Which block of a host operand each piece of staging holds. Work is counted in steps, from 1. */
#ifndef AB_OPENCL_TRANSFER_BLOCK_CACHE_H
#define AB_OPENCL_TRANSFER_BLOCK_CACHE_H

#include "opencl/transfer/chunk.h"

typedef struct {
    cl_mem memory;
    ab_operand holds;  /* from ab_as_stored, or nothing that is wanted again */
    int64_t step;      /* the latest that uses it, or 0 */
    int64_t downloads; /* it is not free until this many results have reached the host */
    bool reserved;     /* for the result that is being computed */
} ab_cache_entry;

typedef struct {
    ab_cache_entry entries[AB_MOST_STAGING_BUFFERS];
    int count;
} ab_block_cache;

/* The elements of a block as they lie: column-major, unconjugated, and a shared member once. */
ab_operand ab_as_stored(const ab_operand *block);

/* `block`, in the seat that holds its elements. */
ab_operand ab_cached_block(const ab_operand *block, const ab_cache_entry *entry);

/* The seat that holds `block`, or NULL. */
ab_cache_entry *ab_find_entry(ab_block_cache *cache, const ab_operand *block);

/* The seat that will be missed least, given the steps launched and the results arrived; or NULL. */
ab_cache_entry *ab_entry_to_reuse(ab_block_cache *cache, int64_t launched, int64_t downloads);

#endif
