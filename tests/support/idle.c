/* Preloaded, this makes a device whose kernels pass AnyBLAS's checks and then do nothing, and which
 * has no room for a buffer of more than 4 GiB. */
#include "tests/support/shim.h"

/* A check starts with a buffer that is filled as it is created, and ends by releasing its queue. */
static _Thread_local bool checking;

EXPORT cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, cl_uint waits, const cl_event *events,
                                     cl_event *event)
{
    return checking ? REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local,
                                                   waits, events, event)
                    : clEnqueueMarkerWithWaitList(queue, waits, events, event);
}

EXPORT cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *error)
{
    checking |= !!(flags & CL_MEM_COPY_HOST_PTR);
    if (size <= UINT64_C(1) << 32)
        return REAL(clCreateBuffer)(context, flags, size, host, error);
    if (error)
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

EXPORT cl_int clReleaseCommandQueue(cl_command_queue queue)
{
    checking = false;
    return REAL(clReleaseCommandQueue)(queue);
}
