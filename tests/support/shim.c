/* The part of the shim that answers queries: platforms, device properties and the clock. */
#include "tests/support/shim.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

shim_config shim;
atomic_int platform_queries;

static char empty_platform;

static double fake_seconds(void)
{
    static double seconds;
    static int launches;

    if (!shim.slow_group)
        seconds += seen.launches == launches ? shim.cpu_seconds : shim.device_seconds;
    launches = seen.launches;
    return shim.slow_group ? 0.1 * (seen.launches + seen.slow_launches) : seconds;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *now)
{
    Dl_info caller;

    if (shim.fills_processors && clock == CLOCK_PROCESS_CPUTIME_ID) {
        static _Atomic time_t used;
        *now = (struct timespec){atomic_fetch_add(&used, 1000), 0};
        return 0;
    }
    /* The driver keeps the true time. */
    if ((!shim.slow_group && !(shim.cpu_seconds > 0)) || clock != CLOCK_MONOTONIC ||
        gettid() != getpid() || !dladdr(__builtin_return_address(0), &caller) ||
        !strstr(caller.dli_fname, "/libanyblas."))
        return REAL(clock_gettime)(clock, now);
    const double seconds = fake_seconds();
    *now = (struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))};
    return 0;
}

EXPORT cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    const bool extra = shim.empty_platform_first;
    const cl_int error = REAL(clGetPlatformIDs)(room - extra, platforms + extra, count);

    platform_queries++;
    if (shim.during_listing)
        shim.during_listing();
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
    if (what == CL_DEVICE_TYPE && shim.type)
        *(cl_device_type *)value = shim.type;
    else if (what == CL_DEVICE_VENDOR_ID && shim.vendor)
        *(cl_uint *)value = shim.vendor;
    else if (what == CL_DEVICE_HOST_UNIFIED_MEMORY && shim.type)
        *(cl_bool *)value = CL_FALSE;
    else if (what == CL_DEVICE_DOUBLE_FP_CONFIG && shim.no_fp64)
        *(cl_device_fp_config *)value = 0;
    else if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE && shim.max_group)
        *(size_t *)value = shim.max_group;
    else if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE && shim.max_allocation)
        *(cl_ulong *)value = shim.max_allocation;
    else if (what == CL_DEVICE_SINGLE_FP_CONFIG && shim.flushes_floats)
        *(cl_device_fp_config *)value = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    else if (what == CL_DEVICE_MAX_CLOCK_FREQUENCY && shim.megahertz)
        *(cl_uint *)value = shim.megahertz;
    else if (what == CL_DEVICE_EXTENSIONS && shim.not_nvidia)
        *(char *)value = '\0';
    else if (what == CL_DEVICE_MAX_COMPUTE_UNITS && shim.units)
        *(cl_uint *)value = shim.units;
    else if (what == CL_DEVICE_LOCAL_MEM_SIZE && shim.local_bytes)
        *(cl_ulong *)value = shim.local_bytes;
    else if (what == CL_DEVICE_NAME && shim.name)
        snprintf(value, size, "%s", shim.name);
    else if (what == CL_DRIVER_VERSION && shim.driver)
        snprintf(value, size, "%s", shim.driver);
    else if (what == CL_DEVICE_EXTENSIONS && shim.capability)
        snprintf(value, size, "cl_nv_device_attribute_query");
    else if (what == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV && shim.capability)
        *(cl_uint *)value = shim.capability / 10;
    else if (what == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV && shim.capability)
        *(cl_uint *)value = shim.capability % 10;
    else
        return REAL(clGetDeviceInfo)(device, what, size, value, written);
    return CL_SUCCESS;
}

EXPORT cl_int clGetKernelWorkGroupInfo(cl_kernel built, cl_device_id device,
                                       cl_kernel_work_group_info what, size_t size, void *value,
                                       size_t *written)
{
    if (what == CL_KERNEL_WORK_GROUP_SIZE && shim.max_kernel_group) {
        *(size_t *)value = shim.max_kernel_group;
        return CL_SUCCESS;
    }
    if (what != CL_KERNEL_PRIVATE_MEM_SIZE || !shim.spills)
        return REAL(clGetKernelWorkGroupInfo)(built, device, what, size, value, written);
    seen.spills++;
    *(cl_ulong *)value = 4096;
    return CL_SUCCESS;
}
