/* Device memory, and the share of it that the library takes for itself: stages for a call's host
 * operands, and scratch for its planner. They are kept for the next call, and together stay under
 * the cap. The caller holds the device's lock. */
#ifndef AB_OPENCL_RUNTIME_WORKSPACE_H
#define AB_OPENCL_RUNTIME_WORKSPACE_H

#include "opencl/runtime/device.h"

/* Memory that is really there: NVIDIA's driver reserves none until the first write. */
anyblas_status ab_create_memory(ab_device *device, int64_t bytes, cl_mem *memory);

/* Host memory that the driver has pinned. These two need no lock. */
anyblas_status ab_pin_memory(ab_device *device, int64_t bytes, cl_mem *memory, void **host);
void ab_unpin_memory(ab_device *device, cl_mem memory, void *host);

int64_t ab_memory_cap(const ab_device *device, const ab_settings *settings);

/* Makes the device's desk if it has none. Its few kilobytes are outside the cap. */
anyblas_status ab_take_desk(ab_device *device);

/* Starts a call, giving back what a lowered cap no longer allows. */
void ab_begin_workspace(ab_device *device);

/* Makes the first `count` stages at least `bytes` each. They are taken before any scratch. */
anyblas_status ab_take_staging(ab_device *device, int64_t bytes, int count);

/* Scratch may be taken again, and then loses its contents. */
anyblas_status ab_take_scratch(ab_device *device, int64_t bytes, cl_mem *memory);

/* The most scratch that the cap allows. It depends on the call alone, never on earlier ones, so
 * that a call is always split in the same way and gives the same bits. */
int64_t ab_scratch_room(const ab_device *device);

/* For a plan that has a way without scratch. */
bool ab_try_scratch(ab_device *device, int64_t bytes, cl_mem *memory);

/* Takes the scratch that `need` asks for, given the room. Where the device has less than the cap
 * allows, it asks again with less room. */
anyblas_status ab_fit_scratch(ab_device *device, int64_t (*need)(void *plan, int64_t room),
                              void *plan, cl_mem *memory);

void ab_drop_workspace(ab_device *device);

#endif
