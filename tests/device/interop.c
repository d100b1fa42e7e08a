/* Sharing a queue and buffers with the caller's own OpenCL code. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <anyblas_opencl.h>
#include <string.h>

static cl_context context;
static cl_device_id device;

static void shared_work(anyblas_context *ctx, cl_command_queue queue)
{
    float data[4] = {1, 2, 3, 4};
    cl_mem theirs = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof data, NULL, NULL), ours;
    anyblas_storage x, y;
    int64_t offset;

    clEnqueueWriteBuffer(queue, theirs, CL_FALSE, 0, sizeof data, data, 0, NULL, NULL);
    need(anyblas_opencl_wrap(ctx, theirs, ANYBLAS_F32, &x));
    clReleaseMemObject(theirs);
    need(anyblas_alloc(ctx, ANYBLAS_F32, 6, &y));
    const anyblas_storage tail = anyblas_slice(y, 2, 4);
    need(anyblas_axpby(ctx, 2, anyblas_whole(x), 0, anyblas_whole(tail)));
    ok(x.length == 4 && !strcmp(anyblas_last_route().backend, "opencl"),
       "a wrapped buffer is used");
    anyblas_free(&x);
    need(anyblas_opencl_memory(tail, &ours, &offset));
    clEnqueueReadBuffer(queue, ours, CL_TRUE, (size_t)offset * sizeof *data, sizeof data, data, 0,
                        NULL, NULL);
    ok(offset == 2 && data[0] == 2 && data[3] == 8, "the caller's work is ordered with ours");
    anyblas_free(&y);
}

static void wrapped_memory(anyblas_context *ctx)
{
    const cl_buffer_region region = {4096, 4096};
    cl_context foreign = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_mem whole = clCreateBuffer(context, CL_MEM_READ_WRITE, 8192, NULL, NULL);
    cl_mem half =
        clCreateSubBuffer(whole, CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    cl_mem alien = clCreateBuffer(foreign, CL_MEM_READ_WRITE, 16, NULL, NULL);
    anyblas_storage all, part;

    refused(anyblas_opencl_wrap(ctx, alien, ANYBLAS_F32, &all), ANYBLAS_ERROR_ARGUMENT,
            "opencl_wrap: memory belongs to another OpenCL context");
    need(anyblas_opencl_wrap(ctx, whole, ANYBLAS_F32, &all));
    need(anyblas_opencl_wrap(ctx, half, ANYBLAS_F32, &part));
    refused(anyblas_scal(ctx, 2, anyblas_whole(part)), ANYBLAS_ERROR_ARGUMENT,
            "scal: x is an output, but its storage is read-only");
    ok(anyblas_copy(ctx, anyblas_whole(part), anyblas_whole(anyblas_slice(all, 1, 1024))) ==
           ANYBLAS_ERROR_OVERLAP,
       "a sub-buffer overlaps its parent");
    anyblas_free(&all), anyblas_free(&part);
    clReleaseMemObject(half), clReleaseMemObject(whole), clReleaseMemObject(alien);
    clReleaseContext(foreign);
}

static void wrong_queues(void)
{
    cl_command_queue queue =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    anyblas_context *ctx;

    refused(anyblas_opencl_open(&ctx, queue), ANYBLAS_ERROR_ARGUMENT,
            queue ? "opencl_open: queue must run in order" : "opencl_open: queue is NULL");
    if (queue)
        clReleaseCommandQueue(queue);
    need(anyblas_open(&ctx, "cpu"));
    refused(anyblas_opencl_queue(ctx, &queue), ANYBLAS_ERROR_NO_DEVICE,
            "opencl_queue: the context has no device: the cpu backend was asked for");
    anyblas_close(ctx);
}

int main(void)
{
    anyblas_context *ctx = open_backend("opencl");
    cl_command_queue queue, reported;

    if (!ctx)
        return done();
    need(anyblas_opencl_queue(ctx, &queue));
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    anyblas_close(ctx);

    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    need(anyblas_opencl_open(&ctx, queue));
    need(anyblas_opencl_queue(ctx, &reported));
    ok(reported == queue, "the context uses the caller's queue");
    shared_work(ctx, queue);
    wrapped_memory(ctx);
    wrong_queues();
    anyblas_close(ctx);
    ok(clFinish(queue) == CL_SUCCESS, "the queue outlives the context");
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return done();
}
