/* Host storage, buffers and slices. */
#include "core/context.h"
#include "core/fault.h"

#include <stdlib.h>
#include <unistd.h>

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

anyblas_status ab_new_buffer(anyblas_context *ctx, void *host, void *device, anyblas_type type,
                             int64_t count, anyblas_storage *storage)
{
    struct anyblas_buffer *buffer = malloc(sizeof *buffer);

    if (!buffer)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for a buffer's record");
    *buffer = (struct anyblas_buffer){ctx, host, device};
    ctx->references++;
    *storage = (anyblas_storage){.type = type, .length = count, .buffer = buffer};
    return ANYBLAS_OK;
}

static void release(void *host, void *device)
{
    free(host);
    if (device)
        ab_opencl.release(device);
}

static anyblas_status allocate(anyblas_context *ctx, anyblas_type type, int64_t count,
                               anyblas_storage *storage)
{
    const int64_t bytes = ab_max(count, 1) * ab_types[type].size;
    void *host = NULL, *device = NULL;

    if (ab_device_of(ctx) && (ctx->facts.fp64 || !ab_is_double(type)))
        AB_TRY(ab_opencl.allocate(ctx->device, bytes, &device));
    else if (bytes / sysconf(_SC_PAGESIZE) >
                 sysconf(_SC_PHYS_PAGES) || /* the system may overcommit */
             posix_memalign(&host, HOST_ALIGNMENT, (size_t)bytes))
        return ab_fail(ANYBLAS_ERROR_MEMORY, "the host refused %" PRId64 " bytes", bytes);
    const anyblas_status status = ab_new_buffer(ctx, host, device, type, count, storage);
    if (status != ANYBLAS_OK)
        release(host, device);
    return status;
}

anyblas_status anyblas_alloc(anyblas_context *ctx, anyblas_type type, int64_t count,
                             anyblas_storage *storage)
{
    static const int64_t placeholder;

    if (!storage)
        return ab_null("alloc", "storage");
    *storage = (anyblas_storage){0};
    if (!ctx)
        return ab_null("alloc", "ctx");
    const anyblas_storage request = anyblas_host_const(&placeholder, type, count);
    const anyblas_fault fault = ab_storage_fault(&request);
    return ab_from("alloc", fault.code ? ab_report_fault("the buffer", &request, &fault)
                                       : allocate(ctx, type, count, storage));
}

void anyblas_free(anyblas_storage *storage)
{
    if (!storage || !storage->buffer)
        return;
    release(storage->buffer->host, storage->buffer->device);
    ab_drop_context(storage->buffer->context);
    free(storage->buffer);
    *storage = (anyblas_storage){0};
}
