/* The part of the disguise that watches and fails the calls that do something. */
#include "tests/support/shim.h"

#include <pthread.h>
#include <string.h>

enum { MOST_PROGRAMS = 256, LARGE_PIN = 32 << 20 /* bytes that only the link asks for */ };

observations seen;

/* Counts a call, and says whether it is to fail now. Any call may be a cancellation point. */
static bool strikes(bool waits)
{
    const int call = ++seen.calls;

    pthread_testcancel();
    if (!worn.failing_call || worn.failure == FAILS_ONCE)
        return call == worn.failing_call;
    return call >= worn.failing_call && (waits || worn.failure == STAYS_LOST);
}

static bool is_doomed(void)
{
    return worn.failure == FAILS_LATE && worn.failing_call && seen.calls >= worn.failing_call;
}

static void *counted(void *object)
{
    seen.objects += object != NULL;
    return object;
}

static void *refuse(cl_int *error, cl_int code)
{
    *error = code;
    return NULL;
}

static cl_int with_event(cl_int error, cl_event *event)
{
    seen.objects += !error && event;
    return error;
}

#define COUNTING(function, type, change)                                                           \
    EXPORT cl_int function(type object)                                                            \
    {                                                                                              \
        seen.objects += (change);                                                                  \
        return REAL(function)(object);                                                             \
    }
COUNTING(clRetainContext, cl_context, 1)
COUNTING(clReleaseContext, cl_context, -1)
COUNTING(clRetainCommandQueue, cl_command_queue, 1)
COUNTING(clReleaseCommandQueue, cl_command_queue, -1)
COUNTING(clReleaseProgram, cl_program, -1)
COUNTING(clReleaseKernel, cl_kernel, -1)
COUNTING(clReleaseEvent, cl_event, -1)

EXPORT cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices,
                                  void (*notify)(const char *, const void *, size_t, void *),
                                  void *data, cl_int *error)
{
    static cl_context shared;

    if (strikes(false))
        return refuse(error, CL_OUT_OF_RESOURCES);
    if (!worn.thrifty)
        return counted(REAL(clCreateContext)(properties, count, devices, notify, data, error));
    if (!shared)
        shared = REAL(clCreateContext)(properties, count, devices, notify, data, error);
    *error = clRetainContext(shared);
    return shared;
}

EXPORT cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties, cl_int *error)
{
    return strikes(false) ? refuse(error, CL_OUT_OF_RESOURCES)
                          : counted(REAL(clCreateCommandQueue)(context, device, properties, error));
}

static int64_t device_bytes(cl_mem memory)
{
    cl_mem_flags flags = 0;
    size_t size = 0;

    clGetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    return flags & CL_MEM_ALLOC_HOST_PTR ? 0 : (int64_t)size;
}

EXPORT cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *error)
{
    if (strikes(false) ||
        (worn.most_bytes && size > worn.most_bytes && !(flags & CL_MEM_ALLOC_HOST_PTR)))
        return refuse(error, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    if (worn.thrifty && flags & CL_MEM_ALLOC_HOST_PTR && size > LARGE_PIN) {
        static cl_mem ring;
        ring = ring ? ring : REAL(clCreateBuffer)(context, flags, size, host, error);
        *error = clRetainMemObject(ring);
        return counted(ring);
    }
    cl_mem memory = counted(REAL(clCreateBuffer)(context, flags, size, host, error));
    seen.bytes += memory ? device_bytes(memory) : 0;
    const int64_t now = seen.bytes, most = seen.most_bytes;
    seen.most_bytes = now > most ? now : most;
    return memory;
}

EXPORT cl_int clReleaseMemObject(cl_mem memory)
{
    seen.objects--;
    seen.bytes -= device_bytes(memory);
    return REAL(clReleaseMemObject)(memory);
}

EXPORT cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem memory, const void *pattern,
                                  size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                                  const cl_event *events, cl_event *event)
{
    if (strikes(false) || (worn.granted_bytes && seen.bytes > worn.granted_bytes))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return REAL(clEnqueueFillBuffer)(queue, memory, pattern, pattern_size, offset, size, waits,
                                     events, event);
}

EXPORT void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                                const cl_event *events, cl_event *event, cl_int *error)
{
    return strikes(blocks) ? refuse(error, CL_OUT_OF_HOST_MEMORY)
                           : REAL(clEnqueueMapBuffer)(queue, memory, blocks, flags, offset, size,
                                                      waits, events, event, error);
}

/* For a thrifty disguise: the text of the latest program, and the one that stands in for it. */
static _Thread_local const char *latest_text;
static _Thread_local cl_program stand_in;

EXPORT cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                            const size_t *lengths, cl_int *error)
{
    if (worn.chain_source && strstr(*texts, "void chain("))
        texts = &worn.chain_source;
    latest_text = *texts, stand_in = NULL;
    return strikes(false)
               ? refuse(error, CL_OUT_OF_HOST_MEMORY)
               : counted(REAL(clCreateProgramWithSource)(context, count, texts, lengths, error));
}

EXPORT cl_program clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id *devices, const size_t *lengths,
                                            const unsigned char **binaries, cl_int *statuses,
                                            cl_int *error)
{
    return strikes(false) ? refuse(error, CL_OUT_OF_HOST_MEMORY)
                          : counted(REAL(clCreateProgramWithBinary)(
                                context, count, devices, lengths, binaries, statuses, error));
}

static cl_int build_once(cl_program program, const cl_device_id *device, const char *options)
{
    static struct {
        const char *text;
        char options[512];
        cl_program program;
    } built[MOST_PROGRAMS];
    int i = 0;

    while (i < MOST_PROGRAMS - 1 && built[i].text &&
           (built[i].text != latest_text || strcmp(built[i].options, options) != 0))
        i++;
    if (built[i].text && i < MOST_PROGRAMS - 1) {
        stand_in = built[i].program;
        return CL_SUCCESS;
    }
    built[i].text = latest_text, built[i].program = program;
    snprintf(built[i].options, sizeof built[i].options, "%s", options);
    clRetainProgram(program);
    return REAL(clBuildProgram)(program, 1, device, options, NULL, NULL);
}

EXPORT cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data)
{
    if (worn.meanwhile)
        worn.meanwhile();
    if (strikes(false) || (worn.failing_build && strstr(options, worn.failing_build)) ||
        (worn.only_tile && strstr(options, "TILE_ROWS") && !strstr(options, worn.only_tile)) ||
        (worn.no_fp64 && (strstr(options, "=F64") || strstr(options, "=C64")))) {
        seen.failed_builds++;
        return CL_BUILD_PROGRAM_FAILURE;
    }
    return worn.thrifty ? build_once(program, devices, options)
                        : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

EXPORT cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    return strikes(false)
               ? refuse(error, CL_OUT_OF_RESOURCES)
               : counted(REAL(clCreateKernel)(stand_in ? stand_in : program, name, error));
}

/* One argument stands for them all. */
EXPORT cl_int clSetKernelArg(cl_kernel built, cl_uint index, size_t size, const void *value)
{
    if (worn.chain_source)
        return CL_SUCCESS;
    return index == 1 && strikes(false) ? CL_OUT_OF_RESOURCES
                                        : REAL(clSetKernelArg)(built, index, size, value);
}

EXPORT cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel built, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, cl_uint waits, const cl_event *events,
                                     cl_event *event)
{
    seen.launches++;
    seen.dear_launches += *local == worn.dear_group;
    if (strikes(false) || (worn.failing_launches && worn.failing_launches--))
        return CL_OUT_OF_RESOURCES;
    if (worn.idle || is_doomed())
        return CL_SUCCESS;
    if (*local == worn.failing_group || (worn.max_group && *local > worn.max_group))
        return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueNDRangeKernel)(queue, built, dimensions, offset, global, local, waits,
                                        events, event);
}

EXPORT cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waits,
                                          const cl_event *events, cl_event *event)
{
    return strikes(false)
               ? CL_OUT_OF_RESOURCES
               : with_event(REAL(clEnqueueMarkerWithWaitList)(queue, waits, events, event), event);
}

/* Returns true if the copy is to be made. A read that fails leaves rubbish. */
static bool transfers(cl_command_queue queue, cl_bool blocks, const void *host, size_t bytes,
                      _Atomic int64_t *total, cl_event *event, cl_int *error)
{
    const bool struck = strikes(blocks);

    *error = struck ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
    if (!struck && is_doomed())
        *error = with_event(REAL(clEnqueueMarkerWithWaitList)(queue, 0, NULL, event), event);
    *total += (int64_t)bytes;
    if ((const char *)host >= seen.watched && (const char *)host < seen.end_of_watched)
        seen.direct += (int64_t)bytes;
    return !struck && !is_doomed();
}

EXPORT cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                   size_t offset, size_t size, const void *host, cl_uint waits,
                                   const cl_event *events, cl_event *event)
{
    cl_int error;

    if (!transfers(queue, blocks, host, size, &seen.sent, event, &error))
        return error;
    return with_event(
        REAL(clEnqueueWriteBuffer)(queue, memory, blocks, offset, size, host, waits, events, event),
        event);
}

EXPORT cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                  size_t offset, size_t size, void *host, cl_uint waits,
                                  const cl_event *events, cl_event *event)
{
    cl_int error;

    if (transfers(queue, blocks, host, size, &seen.received, event, &error))
        return with_event(REAL(clEnqueueReadBuffer)(queue, memory, blocks, offset, size, host,
                                                    waits, events, event),
                          event);
    memset(host, 0x55, size);
    return error;
}

#define RECTANGLE                                                                                  \
    const size_t *corner, const size_t *origin, const size_t *extent, size_t pitch, size_t slice,  \
        size_t host_pitch, size_t host_slice
#define PASSED_ON                                                                                  \
    queue, memory, blocks, corner, origin, extent, pitch, slice, host_pitch, host_slice, host,     \
        waits, events, event

EXPORT cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                       RECTANGLE, const void *host, cl_uint waits,
                                       const cl_event *events, cl_event *event)
{
    cl_int error;

    if (!transfers(queue, blocks, host, extent[0] * extent[1], &seen.sent, event, &error))
        return error;
    return with_event(REAL(clEnqueueWriteBufferRect)(PASSED_ON), event);
}

EXPORT cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                      RECTANGLE, void *host, cl_uint waits, const cl_event *events,
                                      cl_event *event)
{
    cl_int error;

    if (transfers(queue, blocks, host, extent[0] * extent[1], &seen.received, event, &error))
        return with_event(REAL(clEnqueueReadBufferRect)(PASSED_ON), event);
    memset(host, 0x55, extent[0]);
    return error;
}

/* These three do their work before they fail, as a device that is lost has stopped. */
static cl_int unless_struck(cl_int error, bool waits)
{
    return strikes(waits) ? CL_OUT_OF_RESOURCES : error;
}

EXPORT cl_int clFlush(cl_command_queue queue)
{
    return unless_struck(REAL(clFlush)(queue), false);
}

EXPORT cl_int clFinish(cl_command_queue queue)
{
    return unless_struck(REAL(clFinish)(queue), true);
}

EXPORT cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    return unless_struck(REAL(clWaitForEvents)(count, events), true);
}

/* An event fails where it would have completed. */
EXPORT cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t size, void *value,
                             size_t *written)
{
    const cl_int error = REAL(clGetEventInfo)(event, what, size, value, written);

    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && *(cl_int *)value == CL_COMPLETE &&
        strikes(true))
        *(cl_int *)value = CL_OUT_OF_RESOURCES;
    return error;
}
