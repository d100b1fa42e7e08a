#include "tests/support/shim.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

disguise worn;
atomic_int listings;

static char empty_platform;

static double pretended_seconds(void)
{
    static double seconds;
    static int launches;

    if (!worn.dear_group)
        seconds += seen.launches == launches ? worn.cpu_seconds : worn.device_seconds;
    launches = seen.launches;
    return worn.dear_group ? 0.1 * (seen.launches + seen.dear_launches) : seconds;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *now)
{
    Dl_info caller;

    /* The driver keeps the true time. */
    if ((!worn.dear_group && !(worn.cpu_seconds > 0)) || clock != CLOCK_MONOTONIC ||
        gettid() != getpid() || !dladdr(__builtin_return_address(0), &caller) ||
        !strstr(caller.dli_fname, "/libanyblas."))
        return REAL(clock_gettime)(clock, now);
    const double seconds = pretended_seconds();
    *now = (struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))};
    return 0;
}

EXPORT cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    const bool extra = worn.empty_platform_first;
    const cl_int error = REAL(clGetPlatformIDs)(room - extra, platforms + extra, count);

    listings++;
    if (extra)
        platforms[0] = (cl_platform_id)&empty_platform, ++*count;
    return error;
}

EXPORT cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id *devices, cl_uint *count)
{
    return platform == (cl_platform_id)&empty_platform
               ? CL_DEVICE_NOT_FOUND
               : REAL(clGetDeviceIDs)(platform, type, room, devices, count);
}

EXPORT cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value,
                              size_t *written)
{
    if (what == CL_DEVICE_TYPE && worn.type)
        *(cl_device_type *)value = worn.type;
    else if (what == CL_DEVICE_HOST_UNIFIED_MEMORY && worn.type)
        *(cl_bool *)value = CL_FALSE;
    else if (what == CL_DEVICE_DOUBLE_FP_CONFIG && worn.no_fp64)
        *(cl_device_fp_config *)value = 0;
    else if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE && worn.max_group)
        *(size_t *)value = worn.max_group;
    else if (what == CL_DEVICE_MAX_COMPUTE_UNITS && worn.units)
        *(cl_uint *)value = worn.units;
    else if (what == CL_DEVICE_LOCAL_MEM_SIZE && worn.local_bytes)
        *(cl_ulong *)value = worn.local_bytes;
    else if (what == CL_DEVICE_NAME && worn.name)
        snprintf(value, size, "%s", worn.name);
    else if (what == CL_DRIVER_VERSION && worn.driver)
        snprintf(value, size, "%s", worn.driver);
    else if (what == CL_DEVICE_EXTENSIONS && worn.capability)
        snprintf(value, size, "cl_nv_device_attribute_query");
    else if (what == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV && worn.capability)
        *(cl_uint *)value = worn.capability / 10;
    else if (what == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV && worn.capability)
        *(cl_uint *)value = worn.capability % 10;
    else
        return REAL(clGetDeviceInfo)(device, what, size, value, written);
    return CL_SUCCESS;
}

EXPORT cl_int clGetKernelWorkGroupInfo(cl_kernel built, cl_device_id device,
                                       cl_kernel_work_group_info what, size_t size, void *value,
                                       size_t *written)
{
    if (what != CL_KERNEL_PRIVATE_MEM_SIZE || !worn.spills)
        return REAL(clGetKernelWorkGroupInfo)(built, device, what, size, value, written);
    *(cl_ulong *)value = 4096;
    return CL_SUCCESS;
}
