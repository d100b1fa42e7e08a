#include "opencl/runtime/workspace.h"

#include "cl/arguments.h"

/* By default the cap is this share of the device's memory. Stages of up to this share of
 * the cap serve smaller calls too. */
enum { DEFAULT_SHARE = 4, STAGING_SHARE = 16 };

static anyblas_status create(ab_device *device, int64_t bytes, size_t cleared, cl_mem *memory)
{
    static const cl_uchar zero = 0;
    cl_int error = CL_INVALID_BUFFER_SIZE;
    char doing[128];

    *memory = NULL;
    device->set_up = true;
    if (bytes <= device->facts.memory)
        *memory = clCreateBuffer(device->context, CL_MEM_READ_WRITE, (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS)
        error = clEnqueueFillBuffer(device->queue, *memory, &zero, 1, 0, cleared, 0, NULL, NULL);
    if (error == CL_SUCCESS)
        return ANYBLAS_OK;
    if (*memory)
        clReleaseMemObject(*memory);
    *memory = NULL;
    snprintf(doing, sizeof doing, "allocating %" PRId64 " of the device's %" PRId64 " bytes", bytes,
             device->facts.memory);
    return ab_cl(error, doing);
}

anyblas_status ab_create_memory(ab_device *device, int64_t bytes, cl_mem *memory)
{
    return create(device, bytes, 1, memory);
}

anyblas_status ab_take_desk(ab_device *device)
{
    const size_t bytes =
        sizeof(desk_argument) + (size_t)device->facts.units * sizeof(drawer_argument);
    return device->desk ? ANYBLAS_OK : create(device, (int64_t)bytes, bytes, &device->desk);
}

/* Mapping a buffer that is allocated on the host is OpenCL's way to get pinned memory. */
anyblas_status ab_pin_memory(ab_device *device, int64_t bytes, cl_mem *memory, void **host)
{
    char doing[64];
    cl_int error;

    *memory = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS)
        *host = clEnqueueMapBuffer(device->queue, *memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                   (size_t)bytes, 0, NULL, NULL, &error);
    if (error != CL_SUCCESS && *memory)
        clReleaseMemObject(*memory), *memory = NULL;
    snprintf(doing, sizeof doing, "pinning %" PRId64 " bytes", bytes);
    return ab_cl(error, doing);
}

void ab_unpin_memory(ab_device *device, cl_mem memory, void *host)
{
    clEnqueueUnmapMemObject(device->queue, memory, host, 0, NULL, NULL);
    clFinish(device->queue);
    clReleaseMemObject(memory);
}

int64_t ab_memory_cap(const ab_device *device, const ab_settings *settings)
{
    return settings->memory ? settings->memory : device->facts.memory / DEFAULT_SHARE;
}

static int64_t cap_of(const ab_device *device)
{
    return ab_memory_cap(device, &device->settings);
}

/* OpenCL keeps released memory until the work queued on it is done. */
static void keep_stages(ab_device *device, int64_t most)
{
    while (device->stage_count > most)
        clReleaseMemObject(device->stages[--device->stage_count]);
}

static void drop_idle_stages(ab_device *device)
{
    if (!device->staged)
        keep_stages(device, 0);
}

static void drop_scratch(ab_device *device)
{
    if (device->scratch)
        clReleaseMemObject(device->scratch);
    device->scratch = NULL, device->scratch_bytes = 0;
}

void ab_drop_workspace(ab_device *device)
{
    keep_stages(device, 0);
    drop_scratch(device);
}

static int64_t held_bytes(const ab_device *device)
{
    return device->stage_count * device->stage_bytes + device->scratch_bytes;
}

void ab_begin_workspace(ab_device *device)
{
    device->staged = 0;
    if (held_bytes(device) > cap_of(device))
        ab_drop_workspace(device);
}

static anyblas_status over_cap(const ab_device *device, const char *what, int64_t bytes)
{
    return ab_fail(ANYBLAS_ERROR_MEMORY,
                   "%s %" PRId64 " bytes of device memory, but ANYBLAS_MEMORY allows %" PRId64,
                   what, bytes, cap_of(device));
}

/* The stages and the scratch are kept between calls, so either may have to make way for the other:
 * under the cap, or because the device grants less. */
static anyblas_status create_instead(ab_device *device, int64_t bytes,
                                     void (*drop_idle)(ab_device *), cl_mem *memory)
{
    if (held_bytes(device) + bytes > cap_of(device))
        drop_idle(device);
    const anyblas_status status = ab_create_memory(device, bytes, memory);
    if (status != ANYBLAS_ERROR_MEMORY)
        return status;
    const int64_t held = held_bytes(device);
    drop_idle(device);
    return held_bytes(device) < held ? ab_create_memory(device, bytes, memory) : status;
}

anyblas_status ab_take_staging(ab_device *device, int64_t bytes, int count)
{
    if (bytes * count > cap_of(device))
        return over_cap(device, "the host operands need", bytes * count);
    device->staged = ab_max(bytes * count, cap_of(device) / STAGING_SHARE);
    if (device->stage_bytes < bytes || device->stage_bytes * count > device->staged)
        keep_stages(device, 0);
    if (!device->stage_count)
        device->stage_bytes = bytes;
    keep_stages(device, device->staged / device->stage_bytes);
    if (device->stage_count >= count)
        return ANYBLAS_OK;
    for (; device->stage_count < count; device->stage_count++)
        AB_TRY(create_instead(device, device->stage_bytes, drop_scratch,
                              &device->stages[device->stage_count]));
    /* Another queue may be the next to write them. */
    return ab_cl(clFinish(device->queue), "queued work");
}

int64_t ab_scratch_room(const ab_device *device)
{
    return ab_min(cap_of(device) - device->staged, device->max_allocation);
}

anyblas_status ab_take_scratch(ab_device *device, int64_t bytes, cl_mem *memory)
{
    if (bytes + device->staged > cap_of(device))
        return over_cap(device, "the call needs", bytes + device->staged);
    anyblas_status status = ANYBLAS_OK;
    if (device->scratch_bytes < bytes) {
        drop_scratch(device);
        status = create_instead(device, bytes, drop_idle_stages, &device->scratch);
        device->scratch_bytes = device->scratch ? bytes : 0;
    }
    *memory = device->scratch;
    return status;
}

bool ab_try_scratch(ab_device *device, int64_t bytes, cl_mem *memory)
{
    return bytes <= ab_scratch_room(device) && ab_take_scratch(device, bytes, memory) == ANYBLAS_OK;
}

anyblas_status ab_fit_scratch(ab_device *device, int64_t (*need)(void *plan, int64_t room),
                              void *plan, cl_mem *memory)
{
    for (int64_t room = ab_scratch_room(device);;) {
        const int64_t bytes = need(plan, room);
        const anyblas_status status = ab_take_scratch(device, bytes, memory);
        if (status != ANYBLAS_ERROR_MEMORY || bytes > room)
            return status;
        room = bytes / 2;
    }
}
