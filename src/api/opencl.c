/* The functions of anyblas_opencl.h. */
#include "api/fault.h"
#include "opencl/backend.h"
#include "opencl/runtime/guard.h"
#include "route/context.h"

anyblas_status anyblas_opencl_open(anyblas_context **ctx, cl_command_queue queue)
{
    static const char function[] = "opencl_open";
    cl_command_queue_properties properties = 0;
    ab_settings settings;
    anyblas_context *fresh;

    if (!ctx)
        return ab_null(function, "ctx");
    *ctx = NULL;
    if (!queue)
        return ab_null(function, "queue");
    AB_TRY(ab_from(function, ab_prepare_for_driver()));
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return ab_fail(ANYBLAS_ERROR_ARGUMENT, "%s: queue must run in order", function);
    AB_TRY(ab_from(function, ab_read_settings(&settings)));
    AB_TRY(ab_from(function, ab_cpu.load()));
    AB_TRY(ab_from(function, ab_new_context(&fresh, &(ab_choice){.mode = AB_OPENCL}, &settings)));
    const anyblas_status status = ab_adopt_queue(queue, &fresh->device);
    if (status != ANYBLAS_OK) {
        ab_drop_context(fresh);
        return ab_from(function, status);
    }
    fresh->facts = fresh->device->facts;
    snprintf(fresh->reason, sizeof fresh->reason, "the device of the caller's queue");
    fresh->searched = true;
    *ctx = fresh;
    return ANYBLAS_OK;
}

static anyblas_status require_device(const char *function, anyblas_context *ctx)
{
    if (!ctx)
        return ab_null(function, "ctx");
    if (!ab_device_of(ctx))
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "%s: the context has no device: %s", function,
                       ab_reason_of(ctx));
    return ANYBLAS_OK;
}

anyblas_status anyblas_opencl_queue(anyblas_context *ctx, cl_command_queue *queue)
{
    if (!queue)
        return ab_null("opencl_queue", "queue");
    AB_TRY(require_device("opencl_queue", ctx));
    *queue = ctx->device->queue.id;
    return ANYBLAS_OK;
}

/* A sub-buffer becomes a slice of its parent, so that the overlap test sees through it. */
static anyblas_status wrap(anyblas_context *ctx, cl_mem memory, anyblas_type type,
                           anyblas_storage *storage)
{
    AB_GUARD_CALL();
    cl_context owner = NULL;
    cl_mem_object_type kind = 0;
    cl_mem_flags flags = 0;
    cl_mem parent = NULL;
    size_t bytes = 0, start = 0;

    if (!ab_is_type(type) || (ab_is_double(type) && !ctx->facts.fp64))
        return ab_fail(ANYBLAS_ERROR_TYPE, "type %d is not one that the device has", (int)type);
    AB_TRY(ab_cl(clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &owner, NULL),
                 "describing the memory"));
    clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof kind, &kind, NULL);
    clGetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    clGetMemObjectInfo(memory, CL_MEM_OFFSET, sizeof start, &start, NULL);
    clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    if (owner != ctx->device->context)
        return ab_fail(ANYBLAS_ERROR_ARGUMENT, "memory belongs to another OpenCL context");
    if (kind != CL_MEM_OBJECT_BUFFER || flags & CL_MEM_WRITE_ONLY)
        return ab_fail(ANYBLAS_ERROR_ARGUMENT, "memory must be a buffer that kernels can read");

    cl_mem whole = parent ? parent : memory;
    AB_TRY(ab_new_buffer(&(struct anyblas_buffer){ctx, .device = whole}, type,
                         (int64_t)bytes / ab_types[type].size, storage));
    clRetainMemObject(whole);
    storage->offset = (int64_t)start / ab_types[type].size;
    storage->read_only = flags & CL_MEM_READ_ONLY;
    return ANYBLAS_OK;
}

anyblas_status anyblas_opencl_wrap(anyblas_context *ctx, cl_mem memory, anyblas_type type,
                                   anyblas_storage *storage)
{
    if (!storage)
        return ab_null("opencl_wrap", "storage");
    *storage = (anyblas_storage){0};
    if (!memory)
        return ab_null("opencl_wrap", "memory");
    AB_TRY(require_device("opencl_wrap", ctx));
    return ab_from("opencl_wrap", wrap(ctx, memory, type, storage));
}

anyblas_status anyblas_opencl_memory(anyblas_storage storage, cl_mem *memory, int64_t *offset)
{
    const anyblas_fault fault = ab_storage_fault(&storage);

    if (!memory || !offset)
        return ab_null("opencl_memory", memory ? "offset" : "memory");
    if (fault.code)
        return ab_from("opencl_memory", ab_report_fault("storage", &storage, &fault));
    if (!storage.buffer || !storage.buffer->device)
        return ab_fail(ANYBLAS_ERROR_ARGUMENT, "opencl_memory: storage is in host memory");
    if (ab_is_lost_by_fork(storage.buffer))
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "opencl_memory: %s", ab_why_no_driver());
    *memory = storage.buffer->device;
    *offset = storage.offset;
    return ANYBLAS_OK;
}
