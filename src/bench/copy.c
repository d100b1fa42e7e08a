/* A peer that is the driver's own copy of as many bytes as a memory-bound case moves. No kernel can
 * be faster. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <anyblas_opencl.h>
#include <stdlib.h>

static cl_command_queue queue;
static cl_mem ends[2];

static bool load(operands *o)
{
    const int64_t floats = (int64_t)(bytes_moved(o->problem) / 2 / sizeof(float)) + 1;
    int64_t offset;

    if (!is_memory_bound(o->problem) || o->problem->on_host ||
        anyblas_opencl_queue(o->ctx, &queue) != ANYBLAS_OK)
        return false;
    for (int i = 0; i < 2; i++) {
        must(anyblas_alloc(o->ctx, ANYBLAS_F32, floats, &o->storage[i]));
        must(anyblas_opencl_memory(o->storage[i], &ends[i], &offset));
    }
    return true;
}

static void run(operands *o)
{
    const cl_int error = clEnqueueCopyBuffer(queue, ends[0], ends[1], 0, 0,
                                             bytes_moved(o->problem) / 2, 0, NULL, NULL);
    if (error)
        die(EXIT_FAILURE, "the device's copy failed with error %d", error);
}

const runner copy_runner = {"copy", load, run, wait_for_context, NULL, unload_storage, NULL};
