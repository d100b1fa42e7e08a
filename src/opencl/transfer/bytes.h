/* Copying a range of bytes between host and device. */
#ifndef AB_OPENCL_TRANSFER_BYTES_H
#define AB_OPENCL_TRANSFER_BYTES_H

#include "opencl/transfer/pinned_ring.h"

/* Copies the bytes that start at one operand's first element to the other's, and waits. */
anyblas_status ab_move_bytes(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                             const ab_operand *on_host, int64_t bytes);

#endif
