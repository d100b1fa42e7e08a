/* Allocating device memory, and keeping the staging buffers and the scratch under the cap. */
#include "opencl/runtime/workspace.h"

#include "cl/common/arguments.h"

/* A buffer kept from an earlier call is reused for a smaller request if its size is at most the cap
 * divided by this. */
enum { SLACK_DIVISOR = 16 };

static anyblas_status create(const ab_exec *exec, int64_t bytes, size_t cleared, cl_mem *memory)
{
    static const cl_uchar zero = 0;
    cl_int error = CL_INVALID_BUFFER_SIZE;
    char doing[128];

    *memory = NULL;
    exec->outcome->set_up = true;
    if (bytes <= exec->profile->memory)
        *memory =
            clCreateBuffer(exec->device->context, CL_MEM_READ_WRITE, (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS)
        error = clEnqueueFillBuffer(exec->queue->id, *memory, &zero, 1, 0, cleared, 0, NULL, NULL);
    if (error == CL_SUCCESS)
        return ANYBLAS_OK;
    if (*memory)
        clReleaseMemObject(*memory);
    *memory = NULL;
    if (bytes > exec->profile->max_allocation && bytes <= exec->profile->memory)
        snprintf(doing, sizeof doing,
                 "allocating %" PRId64 " bytes, where the driver's limit for a buffer is %" PRId64
                 ",",
                 bytes, exec->profile->max_allocation);
    else
        snprintf(doing, sizeof doing, "allocating %" PRId64 " of the device's %" PRId64 " bytes",
                 bytes, exec->profile->memory);
    return ab_cl(error, doing);
}

anyblas_status ab_create_memory(const ab_exec *exec, int64_t bytes, cl_mem *memory)
{
    return create(exec, bytes, 1, memory);
}

anyblas_status ab_take_scheduler(const ab_exec *exec)
{
    const size_t bytes =
        sizeof(scheduler_state) + (size_t)exec->profile->units * sizeof(group_state);
    cl_mem *state = &exec->queue->scheduler;

    return *state ? ANYBLAS_OK : create(exec, (int64_t)bytes, bytes, state);
}

/* The mailboxes are outside the memory cap, so they are left alone under a tiny one. */
bool ab_can_exchange(const ab_exec *exec, int64_t groups)
{
    enum { LEAST_CAP_A_UNIT = 16 * sizeof(group_state) };
    const int64_t units = exec->profile->units;

    return groups <= units &&
           ab_memory_cap(exec->profile, &exec->settings) >= LEAST_CAP_A_UNIT * units;
}

/* Mapping a buffer that is allocated on the host is OpenCL's way to get pinned memory. */
anyblas_status ab_pin_memory(ab_device *device, int64_t bytes, cl_mem *memory, void **host)
{
    char doing[64];
    cl_int error;

    *memory = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, (size_t)bytes, NULL, &error);
    if (error == CL_SUCCESS)
        *host = clEnqueueMapBuffer(device->queue.id, *memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                   0, (size_t)bytes, 0, NULL, NULL, &error);
    if (error != CL_SUCCESS && *memory)
        clReleaseMemObject(*memory), *memory = NULL;
    snprintf(doing, sizeof doing, "pinning %" PRId64 " bytes", bytes);
    return ab_cl(error, doing);
}

void ab_unpin_memory(ab_device *device, cl_mem memory, void *host)
{
    clEnqueueUnmapMemObject(device->queue.id, memory, host, 0, NULL, NULL);
    clFinish(device->queue.id);
    clReleaseMemObject(memory);
}

static int64_t cap_of(const ab_exec *exec)
{
    return ab_memory_cap(exec->profile, &exec->settings);
}

/* OpenCL keeps released memory until the work queued on it is done. */
static void keep_staging(ab_device *device, int64_t most)
{
    while (device->staging_count > most)
        clReleaseMemObject(device->staging[--device->staging_count]);
}

static void drop_scratch(ab_queue *queue, int from_level)
{
    for (int i = from_level; i < AB_SCRATCH_LEVELS; i++) {
        if (queue->scratch[i].memory)
            clReleaseMemObject(queue->scratch[i].memory);
        queue->scratch[i].memory = NULL, queue->scratch[i].bytes = 0;
    }
}

void ab_close_queue(ab_queue *queue)
{
    drop_scratch(queue, 0);
    if (queue->scheduler)
        clReleaseMemObject(queue->scheduler);
    if (queue->id)
        clReleaseCommandQueue(queue->id);
}

/* Frees what earlier calls left and this one does not use. */
static void drop_idle(const ab_exec *exec)
{
    if (!exec->staged)
        keep_staging(exec->device, 0);
    drop_scratch(exec->queue, exec->level);
}

void ab_drop_workspace(ab_device *device)
{
    keep_staging(device, 0);
    drop_scratch(&device->queue, 0);
}

static int64_t allocated_bytes(const ab_device *device)
{
    int64_t bytes = device->staging_count * device->staging_bytes;

    for (int i = 0; i < AB_SCRATCH_LEVELS; i++)
        bytes += device->queue.scratch[i].bytes;
    return bytes;
}

void ab_begin_workspace(ab_exec *exec)
{
    exec->staged = 0;
    if (allocated_bytes(exec->device) > cap_of(exec))
        ab_drop_workspace(exec->device);
}

static anyblas_status over_cap(const ab_exec *exec, const char *what, int64_t bytes)
{
    return ab_fail(ANYBLAS_ERROR_MEMORY,
                   "%s %" PRId64 " bytes of device memory, but ANYBLAS_MEMORY allows %" PRId64,
                   what, bytes, cap_of(exec));
}

/* Frees idle workspace if that is needed to stay under the cap, or if the device refuses the
 * allocation. */
static anyblas_status create_within_cap(const ab_exec *exec, int64_t bytes, cl_mem *memory)
{
    if (allocated_bytes(exec->device) + bytes > cap_of(exec))
        drop_idle(exec);
    const anyblas_status status = ab_create_memory(exec, bytes, memory);
    if (status != ANYBLAS_ERROR_MEMORY)
        return status;
    const int64_t before = allocated_bytes(exec->device);
    drop_idle(exec);
    return allocated_bytes(exec->device) < before ? ab_create_memory(exec, bytes, memory) : status;
}

anyblas_status ab_take_staging(ab_exec *exec, int64_t bytes, int count)
{
    ab_device *device = exec->device;

    if (bytes * count > cap_of(exec))
        return over_cap(exec, "the host operands need", bytes * count);
    exec->staged = ab_max(bytes * count, cap_of(exec) / SLACK_DIVISOR);
    if (device->staging_bytes < bytes || device->staging_bytes * count > exec->staged)
        keep_staging(device, 0);
    if (!device->staging_count)
        device->staging_bytes = bytes;
    keep_staging(device, exec->staged / device->staging_bytes);
    if (device->staging_count >= count)
        return ANYBLAS_OK;
    for (; device->staging_count < count; device->staging_count++)
        AB_TRY(create_within_cap(exec, device->staging_bytes,
                                 &device->staging[device->staging_count]));
    /* Another queue may be the next to write them. */
    return ab_cl(clFinish(exec->queue->id), "queued work");
}

int64_t ab_scratch_limit(const ab_exec *exec)
{
    return ab_min(cap_of(exec) - exec->staged - exec->held, exec->profile->max_allocation);
}

anyblas_status ab_take_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory)
{
    if (bytes + exec->staged + exec->held > cap_of(exec))
        return over_cap(exec, "the call needs", bytes + exec->staged + exec->held);
    if (exec->level == AB_SCRATCH_LEVELS)
        return ab_fail(ANYBLAS_ERROR_LIMIT, "scratch is nested more than %d deep", exec->level);
    __auto_type top = &exec->queue->scratch[exec->level];
    if (top->bytes < bytes) {
        drop_scratch(exec->queue, exec->level);
        AB_TRY(create_within_cap(exec, bytes, &top->memory));
        top->bytes = bytes;
    }
    *memory = top->memory;
    return ANYBLAS_OK;
}

bool ab_try_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory)
{
    return bytes <= ab_scratch_limit(exec) && ab_take_scratch(exec, bytes, memory) == ANYBLAS_OK;
}

anyblas_status ab_fit_scratch(const ab_exec *exec, int64_t (*need)(void *plan, int64_t limit),
                              void *plan, cl_mem *memory)
{
    for (int64_t limit = ab_scratch_limit(exec);;) {
        const int64_t bytes = need(plan, limit);
        const anyblas_status status = ab_take_scratch(exec, bytes, memory);
        if (status != ANYBLAS_ERROR_MEMORY || bytes > limit)
            return status;
        limit = bytes / 2;
    }
}

/* The buffer is counted at the largest size that a reused one may have, so that the inner limit
 * does not depend on earlier calls. */
anyblas_status ab_hold_scratch(const ab_exec *exec, int64_t bytes, cl_mem *memory, ab_exec *inner)
{
    const int64_t counted = ab_max(bytes, ab_scratch_limit(exec) / SLACK_DIVISOR);

    if (exec->level < AB_SCRATCH_LEVELS && exec->queue->scratch[exec->level].bytes > counted)
        drop_scratch(exec->queue, exec->level);
    *inner = *exec;
    inner->level++, inner->held += counted;
    return ab_take_scratch(exec, bytes, memory);
}
