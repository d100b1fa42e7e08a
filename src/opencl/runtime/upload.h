/* Sending a planner's own data to the device, in the queue's order and without waiting for it. From
 * ordinary memory NVIDIA's driver copies at a tenth of the speed, so the data is written straight
 * into pinned slots, which are used in turn. */
#ifndef AB_OPENCL_RUNTIME_UPLOAD_H
#define AB_OPENCL_RUNTIME_UPLOAD_H

#include "opencl/runtime/device.h"

enum { AB_UPLOAD_BYTES = 512 << 10 /* in a slot */ };

/* Sets *slot to the next one. It waits only if that slot's last copy is still queued. */
anyblas_status ab_begin_upload(const ab_exec *exec, void **slot);

/* Queues the copy of that slot's first `bytes`. */
anyblas_status ab_end_upload(const ab_exec *exec, cl_mem to, int64_t offset, int64_t bytes);

void ab_close_uploads(ab_device *device);

#endif
