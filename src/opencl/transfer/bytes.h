/* Copying a range of bytes, or a matrix, between host and device. */
#ifndef AB_OPENCL_TRANSFER_BYTES_H
#define AB_OPENCL_TRANSFER_BYTES_H

#include "opencl/transfer/pinned_ring.h"

/* Copies the bytes that start at one operand's first element to the other's, and waits. */
anyblas_status ab_move_bytes(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                             const ab_operand *on_host, int64_t bytes);

/* The stored part of a matrix in full storage, through the ring. The two have one layout, in which
 * a line fits a slot. */
anyblas_status ab_move_matrix(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                              const ab_operand *on_host);

#endif
