/* The pinned slots for a planner's own data. */
#include "opencl/runtime/upload.h"

#include "opencl/runtime/workspace.h"

static const char doing[] = "sending a table";

static char *next_slot(const ab_uploads *u)
{
    return (char *)u->host + (int64_t)u->next * AB_UPLOAD_BYTES;
}

/* A copy that failed is over too, so its slot is free for the next call. */
anyblas_status ab_begin_upload(const ab_exec *exec, void **slot)
{
    ab_uploads *u = &exec->device->uploads;
    cl_event *copied = &u->copied[u->next];
    cl_int error = CL_SUCCESS;

    if (!u->memory)
        AB_TRY(ab_pin_memory(exec->device, (int64_t)AB_UPLOAD_SLOTS * AB_UPLOAD_BYTES, &u->memory,
                             &u->host));
    if (*copied)
        error = clWaitForEvents(1, copied);
    if (*copied && (!error || error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST))
        clReleaseEvent(*copied), *copied = NULL;
    *slot = next_slot(u);
    return ab_cl(error, doing);
}

anyblas_status ab_end_upload(const ab_exec *exec, cl_mem to, int64_t offset, int64_t bytes)
{
    ab_uploads *u = &exec->device->uploads;
    cl_event copied;

    AB_TRY(ab_cl(clEnqueueWriteBuffer(exec->queue->id, to, CL_FALSE, (size_t)offset, (size_t)bytes,
                                      next_slot(u), 0, NULL, &copied),
                 doing));
    u->copied[u->next] = copied, u->next = (u->next + 1) % AB_UPLOAD_SLOTS;
    return ANYBLAS_OK;
}

void ab_close_uploads(ab_device *device)
{
    ab_uploads *u = &device->uploads;

    if (u->memory)
        ab_unpin_memory(device, u->memory, u->host);
    for (int i = 0; i < AB_UPLOAD_SLOTS; i++)
        if (u->copied[i])
            clReleaseEvent(u->copied[i]);
}
