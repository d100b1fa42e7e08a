/* Host storage, buffers and slices. */
#include "api/fault.h"
#include "route/context.h"

#include <stdlib.h>

enum { HOST_ALIGNMENT = 64 };

anyblas_storage anyblas_host_typed(void *data, anyblas_type type, int64_t count)
{
    return (anyblas_storage){.type = type, .length = count, .host = data};
}

anyblas_storage anyblas_host_const(const void *data, anyblas_type type, int64_t count)
{
    return (anyblas_storage){.type = type, .read_only = true, .length = count, .host = data};
}

anyblas_storage anyblas_slice(anyblas_storage storage, int64_t first, int64_t count)
{
    storage.fault = ab_storage_fault(&storage);
    if (storage.fault.code)
        return storage;
    if (first < 0 || count < 0 || first > storage.length - count)
        storage.fault = (anyblas_fault){AB_BAD_SLICE, {first, count}};
    else
        storage.offset += first, storage.length = count;
    return storage;
}

anyblas_status ab_new_buffer(const struct anyblas_buffer *buffer, anyblas_type type, int64_t count,
                             anyblas_storage *storage)
{
    struct anyblas_buffer *record = malloc(sizeof *record);

    if (!record)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for a buffer's record");
    *record = *buffer;
    buffer->context->references++;
    *storage = (anyblas_storage){.type = type, .length = count, .buffer = record};
    return ANYBLAS_OK;
}

static void release(const struct anyblas_buffer *buffer)
{
    if (ab_is_lost_by_fork(buffer))
        return;
    if (buffer->pin)
        ab_opencl.unpin(buffer->context->device, buffer->pin, buffer->host);
    else if (buffer->device)
        ab_opencl.release(buffer->device);
    else
        free(buffer->host);
}

static anyblas_status allocate(anyblas_context *ctx, anyblas_type type, int64_t count, bool pinned,
                               anyblas_storage *storage)
{
    const int64_t bytes = ab_max(count, 1) * ab_types[type].size;
    const bool has_device = ab_device_of(ctx) && (ctx->facts.fp64 || !ab_is_double(type));
    const bool fits_host = ab_fits_host(bytes);
    struct anyblas_buffer buffer = {.context = ctx};

    if (has_device && !pinned)
        AB_TRY(ab_opencl.allocate(ctx->device, bytes, &buffer.device));
    else if (has_device && fits_host)
        AB_TRY(ab_opencl.pin(ctx->device, bytes, &buffer.pin, &buffer.host));
    else if (!fits_host || posix_memalign(&buffer.host, HOST_ALIGNMENT, (size_t)bytes))
        return ab_fail(ANYBLAS_ERROR_MEMORY, "the host refused %" PRId64 " bytes", bytes);
    const anyblas_status status = ab_new_buffer(&buffer, type, count, storage);
    if (status != ANYBLAS_OK)
        release(&buffer);
    else if (pinned)
        storage->host = buffer.host;
    return status;
}

static anyblas_status check_and_allocate(const char *function, anyblas_context *ctx,
                                         anyblas_type type, int64_t count, bool pinned,
                                         anyblas_storage *storage)
{
    static const int64_t placeholder;

    if (!storage)
        return ab_null(function, "storage");
    *storage = (anyblas_storage){0};
    if (!ctx)
        return ab_null(function, "ctx");
    const anyblas_storage request = anyblas_host_const(&placeholder, type, count);
    const anyblas_fault fault = ab_storage_fault(&request);
    return ab_from(function, fault.code ? ab_report_fault("the buffer", &request, &fault)
                                        : allocate(ctx, type, count, pinned, storage));
}

anyblas_status anyblas_alloc(anyblas_context *ctx, anyblas_type type, int64_t count,
                             anyblas_storage *storage)
{
    return check_and_allocate("alloc", ctx, type, count, false, storage);
}

anyblas_status anyblas_alloc_pinned(anyblas_context *ctx, anyblas_type type, int64_t count,
                                    anyblas_storage *storage)
{
    return check_and_allocate("alloc_pinned", ctx, type, count, true, storage);
}

void *anyblas_pointer(anyblas_storage storage)
{
    if (!storage.host || storage.read_only || ab_storage_fault(&storage).code ||
        (storage.buffer && ab_is_lost_by_fork(storage.buffer)))
        return NULL;
    return (char *)storage.host + storage.offset * ab_types[storage.type].size;
}

void anyblas_free(anyblas_storage *storage)
{
    if (!storage || !storage->buffer)
        return;
    release(storage->buffer);
    ab_drop_context(storage->buffer->context);
    free(storage->buffer);
    *storage = (anyblas_storage){0};
}
