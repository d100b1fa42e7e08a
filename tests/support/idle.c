/* Preloaded, this makes a device that accepts every kernel and runs none, and has no room for a
 * buffer of more than 4 GiB. */
#include <anyblas_opencl.h>

#include <dlfcn.h>
#include <string.h>

__attribute__((visibility("default"))) cl_int
clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                       const size_t *offset, const size_t *global, const size_t *local,
                       cl_uint waits, const cl_event *events, cl_event *event)
{
    (void)kernel, (void)dimensions, (void)offset, (void)global, (void)local;
    return clEnqueueMarkerWithWaitList(queue, waits, events, event);
}

__attribute__((visibility("default"))) cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags,
                                                             size_t size, void *host, cl_int *error)
{
    cl_mem (*create)(cl_context, cl_mem_flags, size_t, void *, cl_int *);
    void *symbol = dlsym(RTLD_NEXT, "clCreateBuffer");

    memcpy(&create, &symbol, sizeof create);
    if (size <= UINT64_C(1) << 32)
        return create(context, flags, size, host, error);
    if (error)
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}
