/* Preloaded, this makes every OpenCL device call itself a GPU. */
#include <anyblas_opencl.h>

#include <dlfcn.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                       size_t *written)
{
    const cl_int error = ((__typeof__(clGetDeviceInfo) *)dlsym(RTLD_NEXT, "clGetDeviceInfo"))(
        device, what, size, value, written);

    if (what == CL_DEVICE_TYPE && value)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return error;
}
