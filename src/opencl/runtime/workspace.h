/* Device memory, and the part of it that the library takes for itself: staging buffers for a call's
 * host operands, and a stack of scratch for its planners. They are kept for the next call, and
 * together stay under the cap. */
#ifndef AB_OPENCL_RUNTIME_WORKSPACE_H
#define AB_OPENCL_RUNTIME_WORKSPACE_H

#include "opencl/runtime/device.h"

/* Creates a buffer and writes to it, since NVIDIA's driver reserves no memory until the first
 * write. */
anyblas_status ab_create_memory(const ab_exec *exec, int64_t bytes, cl_mem *memory);

/* Host memory that the driver has pinned. These two need no lock. */
anyblas_status ab_pin_memory(ab_device *device, int64_t bytes, cl_mem *memory, void **host);
void ab_unpin_memory(ab_device *device, cl_mem memory, void *host);

/* Makes the queue's scheduler state if it has none. It is outside the cap, and has 2.9 kB for each
 * compute unit. */
anyblas_status ab_take_scheduler(const ab_exec *exec);

/* Whether a launch of this many groups can pass messages through that state. They wait for each
 * other, so each needs a compute unit. */
bool ab_can_exchange(const ab_exec *exec, int64_t groups);

/* Starts a call, giving back what a lowered cap no longer allows. */
void ab_begin_workspace(ab_exec *exec);

/* Makes the first `count` staging buffers at least `bytes` each. They are taken before any scratch.
 */
anyblas_status ab_take_staging(ab_exec *exec, int64_t bytes, int count);

/* The most scratch that the cap allows. It depends on the call alone, never on earlier ones, so
 * that a call is always split in the same way and gives the same bits. */
int64_t ab_scratch_limit(const ab_exec *exec);

/* The scratch at the top of the stack. It loses its contents when it is taken again. */
anyblas_status ab_take_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory);

/* As ab_take_scratch, for a planner that can do without: returns false if there is none. */
bool ab_try_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory);

/* Takes the scratch that `need` asks for, given the limit. Where the device has less than the cap
 * allows, it asks again with a lower one. */
anyblas_status ab_fit_scratch(const ab_exec *exec, int64_t (*need)(void *plan, int64_t limit),
                              void *plan, cl_mem *memory);

/* Takes scratch that keeps its contents while other planners are called with *inner. */
anyblas_status ab_hold_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory, ab_exec *inner);

/* Releases a queue, and its scratch and scheduler state. */
void ab_close_queue(ab_queue *queue);

/* Gives back the staging buffers and the scratch, between calls or before any is taken. */
void ab_drop_workspace(ab_device *device);

#endif
