#include "opencl/workspace.h"

#include "cl/arguments.h"

/* By default the cap is this share of the device's memory. A staging block of up to this share of
 * the cap serves smaller calls too. */
enum { DEFAULT_SHARE = 4, STAGING_SHARE = 16 };

static anyblas_status create(ab_device *device, int64_t bytes, size_t cleared, cl_mem *memory)
{
    static const cl_uchar zero = 0;
    cl_int error = CL_INVALID_BUFFER_SIZE;
    char doing[128];

    *memory = NULL;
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

static int64_t cap_of(const ab_device *device)
{
    return device->settings.memory ? device->settings.memory : device->facts.memory / DEFAULT_SHARE;
}

/* OpenCL keeps released memory until the work queued on it is done. */
static void drop(ab_block_of_memory *block)
{
    if (block->memory)
        clReleaseMemObject(block->memory);
    *block = (ab_block_of_memory){0};
}

void ab_drop_workspace(ab_device *device)
{
    drop(&device->staging);
    drop(&device->scratch);
}

void ab_begin_workspace(ab_device *device)
{
    device->staged = 0;
    if (device->staging.bytes + device->scratch.bytes > cap_of(device))
        ab_drop_workspace(device);
}

/* Gives `block` from `least` to `most` bytes, at the cost of `idle` if need be. */
static anyblas_status resize(ab_device *device, ab_block_of_memory *block, int64_t least,
                             int64_t most, ab_block_of_memory *idle)
{
    if (block->bytes >= least && block->bytes <= most)
        return ANYBLAS_OK;
    drop(block);
    if (idle && idle->bytes + least > cap_of(device))
        drop(idle);
    anyblas_status status = ab_create_memory(device, least, &block->memory);
    if (status == ANYBLAS_ERROR_MEMORY && idle && idle->memory) {
        drop(idle);
        status = ab_create_memory(device, least, &block->memory);
    }
    block->bytes = block->memory ? least : 0;
    return status;
}

static anyblas_status over_cap(const ab_device *device, const char *what, int64_t bytes)
{
    return ab_fail(ANYBLAS_ERROR_MEMORY,
                   "%s %" PRId64 " bytes of device memory, but ANYBLAS_MEMORY allows %" PRId64,
                   what, bytes, cap_of(device));
}

anyblas_status ab_take_staging(ab_device *device, int64_t bytes, cl_mem *memory)
{
    if (bytes > cap_of(device))
        return over_cap(device, "the host operands need", bytes);
    device->staged = ab_max(bytes, cap_of(device) / STAGING_SHARE);
    AB_TRY(resize(device, &device->staging, bytes, device->staged, &device->scratch));
    *memory = device->staging.memory;
    return ANYBLAS_OK;
}

int64_t ab_scratch_room(const ab_device *device)
{
    return ab_min(cap_of(device) - device->staged, device->max_allocation);
}

anyblas_status ab_take_scratch(ab_device *device, int64_t bytes, cl_mem *memory)
{
    if (bytes + device->staged > cap_of(device))
        return over_cap(device, "the call needs", bytes + device->staged);
    AB_TRY(resize(device, &device->scratch, bytes, INT64_MAX,
                  device->staged ? NULL : &device->staging));
    *memory = device->scratch.memory;
    return ANYBLAS_OK;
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
