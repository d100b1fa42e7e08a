/* Preloaded, this makes a device that accepts every kernel and runs none. */
#include <anyblas_opencl.h>

__attribute__((visibility("default"))) cl_int
clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                       const size_t *offset, const size_t *global, const size_t *local,
                       cl_uint waits, const cl_event *events, cl_event *event)
{
    (void)kernel, (void)dimensions, (void)offset, (void)global, (void)local;
    return clEnqueueMarkerWithWaitList(queue, waits, events, event);
}
