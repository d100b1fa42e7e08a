/* Blocking copies between host and device. A range of bytes goes through the pinned ring if it
 * fills a slot, and otherwise by one OpenCL call. */
#include "opencl/transfer/bytes.h"

static anyblas_status await_transfers(ab_exec *exec, ab_direction way)
{
    for (const ab_transfer_counts *counts = ab_counts_of(exec, way);
         counts->finished < counts->posted;)
        AB_TRY(ab_advance_transfers(exec));
    return ANYBLAS_OK;
}

/* Posts the range as a matrix with columns of 64 KiB, which the ring can cut into chunks, and then
 * the remainder. */
static anyblas_status stream_bytes(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                                   const ab_operand *on_host, int64_t bytes)
{
    const int64_t size = ab_types[on_device->type].size, count = bytes / size,
                  line = (64 << 10) / size;

    for (int64_t done = 0, rows, cols; done < count; done += rows * cols) {
        rows = ab_min(line, count - done), cols = (count - done) / rows;
        const ab_transfer t = {ab_general(on_host, on_host->offset + done, rows, cols, 1, rows),
                               ab_general(on_device, on_device->offset + done, rows, cols, 1, rows),
                               true, .direct = on_host->pinned};
        AB_TRY(ab_post_transfer(exec, way, &t));
    }
    return await_transfers(exec, way);
}

anyblas_status ab_move_bytes(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                             const ab_operand *on_host, int64_t bytes)
{
    const size_t start = (size_t)(on_device->offset * ab_types[on_device->type].size);

    if (bytes >= AB_SLOT_BYTES) {
        AB_TRY(ab_start_transfers(exec));
        const anyblas_status status = stream_bytes(exec, way, on_device, on_host, bytes);
        ab_stop_transfers(exec);
        return status;
    }
    if (way == AB_TO_HOST)
        return ab_cl(clEnqueueReadBuffer(exec->queue->id, on_device->device, CL_TRUE, start,
                                         (size_t)bytes, ab_address(on_host, 0, 0), 0, NULL, NULL),
                     "reading from the device");
    return ab_cl(clEnqueueWriteBuffer(exec->queue->id, on_device->device, CL_TRUE, start,
                                      (size_t)bytes, ab_address(on_host, 0, 0), 0, NULL, NULL),
                 "writing to the device");
}

anyblas_status ab_move_matrix(ab_exec *exec, ab_direction way, const ab_operand *on_device,
                              const ab_operand *on_host)
{
    const bool across = ab_runs_across(on_host);
    const ab_transfer t = {across ? ab_transposed(on_host) : *on_host,
                           across ? ab_transposed(on_device) : *on_device, true,
                           .direct = on_host->pinned};

    AB_TRY(ab_start_transfers(exec));
    anyblas_status status = ab_post_transfer(exec, way, &t);
    if (status == ANYBLAS_OK)
        status = await_transfers(exec, way);
    ab_stop_transfers(exec);
    return status;
}
