/* A transfer of a block between host and device, and the chunks into which it is cut to fit the
 * pinned ring's slots. A line of a block is a member if it is a batch, and otherwise a column. */
#ifndef AB_OPENCL_TRANSFER_CHUNK_H
#define AB_OPENCL_TRANSFER_CHUNK_H

#include "opencl/runtime/device.h"
#include "opencl/transfer/exceptions.h"

enum { AB_SLOT_BYTES = 4 << 20 };

typedef struct {
    ab_operand host;        /* column-major, in full storage */
    ab_operand device_copy; /* a line of it must fit a slot */
    bool after_queue;       /* it waits for the work that is now on the call's queue */
    bool backwards;         /* the last line goes first */
    bool direct;            /* `host` is pinned, and the driver may use it in place of a slot */
    ab_result_check *check; /* of what is copied out of the slots, or NULL */
} ab_transfer;

/* Some lines of a transfer, in each of their three places. */
typedef struct {
    ab_operand host, pinned, device_copy;
    int64_t lines, line_bytes;
    bool of_members;
    bool direct; /* `pinned` is `host` */
} ab_chunk;

static inline int64_t ab_lines_in(const ab_operand *block)
{
    return block->count > 1 ? block->count : block->cols;
}

/* A column-major block in the least memory where the kernels read it quickly: *bytes of it. */
ab_operand ab_device_copy_of(const ab_operand *block, cl_mem memory, int64_t *bytes);

/* Some lines of a block, for ab_copy_stored. */
ab_operand ab_take_lines(const ab_operand *block, ab_range lines, bool of_members);

/* The chunk that follows the first `done` lines. It has at most `most` lines, and goes through
 * `slot` unless it is direct. */
ab_chunk ab_next_chunk(const ab_transfer *transfer, int64_t done, int64_t most, char *slot);

/* Starts the driver's copy between the pinned memory and the device copy. */
cl_int ab_enqueue_chunk(cl_command_queue queue, bool reads, const ab_chunk *chunk, cl_event *event);

#endif
