/* Mapping buffers into host memory around a call. OpenCL forbids a map for writing to overlap
 * another, so operands in one buffer share a map. */
#include "opencl/transfer/mapping.h"

typedef struct {
    cl_mem buffer;
    ab_range bytes;
    bool written;
    char *host;
} map;

static map *map_of(map maps[AB_OPERANDS], const ab_operand *a)
{
    while (maps->buffer && maps->buffer != a->device)
        maps++;
    return maps;
}

static void cover(map *m, const ab_operand *a, bool written)
{
    const ab_range extent = ab_extent(a);
    const int64_t size = ab_types[a->type].size;

    m->bytes.first = ab_min(m->buffer ? m->bytes.first : INT64_MAX, extent.first * size);
    m->bytes.end = ab_max(m->bytes.end, extent.end * size);
    m->buffer = a->device, m->written |= written;
}

/* An operand with no elements has no map, and needs no memory. */
static ab_operand on_host(ab_operand a, const map *m)
{
    const int64_t first = ab_is_empty(&a) ? a.offset : ab_extent(&a).first;

    a.host = ab_is_empty(&a) ? NULL : m->host + (first * ab_types[a.type].size - m->bytes.first);
    a.device = NULL, a.offset -= first;
    return a;
}

anyblas_status ab_run_mapped(const ab_device *device, const ab_call *call, ab_host_runner run)
{
    map maps[AB_OPERANDS] = {0};
    ab_call mapped = *call;
    cl_int error = CL_SUCCESS;

    for (const ab_operand *a = call->operands; a < call->operands + AB_OPERANDS; a++)
        if (a->device && !ab_is_empty(a))
            cover(map_of(maps, a), a, ab_writes(call, a));
    for (map *m = maps; m < maps + AB_OPERANDS && m->buffer && !error; m++)
        m->host = clEnqueueMapBuffer(
            device->queue.id, m->buffer, CL_TRUE, CL_MAP_READ | (m->written ? CL_MAP_WRITE : 0),
            (size_t)m->bytes.first, (size_t)(m->bytes.end - m->bytes.first), 0, NULL, NULL, &error);
    for (ab_operand *a = mapped.operands; a < mapped.operands + AB_OPERANDS && !error; a++)
        if (a->device)
            *a = on_host(*a, map_of(maps, a));
    anyblas_status status = error ? ab_cl(error, "mapping a buffer") : run(&mapped);
    for (const map *m = maps; m < maps + AB_OPERANDS && m->host; m++) {
        error = clEnqueueUnmapMemObject(device->queue.id, m->buffer, m->host, 0, NULL, NULL);
        status = status ? status : ab_cl(error, "unmapping a buffer");
    }
    return status;
}
