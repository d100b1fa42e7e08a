/* Moving blocks between host and device at the speed of the bus, in both directions at once.
 *
 * A driver moves only pinned memory that fast, so each direction is a lane with a queue of its
 * own and a ring of pinned slots, which the copy threads fill or empty. Transfers make progress
 * only during ab_advance_transfers. */
#ifndef AB_OPENCL_TRANSFER_PINNED_RING_H
#define AB_OPENCL_TRANSFER_PINNED_RING_H

#include "opencl/transfer/chunk.h"
#include "opencl/transfer/copy_threads.h"

enum { AB_MOST_TRANSFERS = 64 /* unfinished in a lane */ };

typedef enum { AB_TO_DEVICE, AB_TO_HOST } ab_direction;

/* Each lane numbers its transfers from 0, and finishes them in order. */
typedef struct {
    int64_t posted, finished;
    int64_t lines; /* that are finished, of the next one */
    bool wrote;    /* something may have reached its destination */
} ab_transfer_counts;

/* Starts a series of transfers. The first time, it creates the device's pinned ring. */
anyblas_status ab_start_transfers(ab_exec *exec);

/* For a call that will make transfers: readies the ring and its copy threads, without starting a
 * series. A probe only notes whether they are missing. */
anyblas_status ab_prepare_transfers(ab_exec *exec);

/* As ab_copy_checked, between two matrices on the host. The ring's copy threads share a large one,
 * if there is a ring. No series may be under way. */
void ab_copy_on_threads(const ab_exec *exec, const ab_operand *from, const ab_operand *to,
                        ab_result_check *check);

/* The ring's copy threads, for use between series, once the call has prepared its transfers. */
ab_copy_pool *ab_pool_of(const ab_exec *exec);

anyblas_status ab_post_transfer(ab_exec *exec, ab_direction way, const ab_transfer *transfer);

/* Starts whatever copies are ready, and waits a little if none is. */
anyblas_status ab_advance_transfers(ab_exec *exec);

/* Ends a series. After a failure it drops the transfers, and returns once none can touch memory. */
void ab_stop_transfers(ab_exec *exec);

const ab_transfer_counts *ab_counts_of(const ab_exec *exec, ab_direction way);

void ab_close_ring(ab_device *device);

#endif
