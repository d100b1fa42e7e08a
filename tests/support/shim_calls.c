/* The part of the shim that counts the OpenCL calls that do work, and injects failures in them. */
#include "tests/support/shim.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROGRAMS = 256, LARGE_PIN = 32 << 20 /* bytes that only the pinned ring exceeds */ };

observations seen;

/* A check starts with a buffer that is filled as it is created, and ends by releasing its queue. */
static _Thread_local bool checking;

/* Counts a call, and says whether it is to fail now. Any call may be a cancellation point. */
static bool should_fail(bool waits)
{
    if (checking && !shim.fails_in_checks)
        return false;
    const int call = ++seen.calls;

    pthread_testcancel();
    if (!shim.failing_call || shim.failure == FAILS_ONCE)
        return call == shim.failing_call;
    return call >= shim.failing_call && (waits || shim.failure == STAYS_LOST);
}

static bool drops_work(void)
{
    return (!checking || shim.fails_in_checks) && shim.failure == FAILS_LATE && shim.failing_call &&
           seen.calls >= shim.failing_call;
}

bool names_the_cause(anyblas_status status)
{
    return (status == ANYBLAS_ERROR_DEVICE || status == ANYBLAS_ERROR_MEMORY) &&
           strstr(anyblas_last_error(), " failed with CL_");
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
COUNTING(clRetainMemObject, cl_mem, 1)
COUNTING(clReleaseProgram, cl_program, -1)
COUNTING(clReleaseKernel, cl_kernel, -1)
COUNTING(clReleaseEvent, cl_event, -1)

EXPORT cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices,
                                  void (*notify)(const char *, const void *, size_t, void *),
                                  void *data, cl_int *error)
{
    static cl_context shared;

    if (should_fail(false))
        return refuse(error, CL_OUT_OF_RESOURCES);
    if (!shim.reuses_objects)
        return counted(REAL(clCreateContext)(properties, count, devices, notify, data, error));
    if (!shared)
        shared = REAL(clCreateContext)(properties, count, devices, notify, data, error);
    *error = clRetainContext(shared);
    return shared;
}

EXPORT cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties, cl_int *error)
{
    return should_fail(false)
               ? refuse(error, CL_OUT_OF_RESOURCES)
               : counted(REAL(clCreateCommandQueue)(context, device, properties, error));
}

EXPORT cl_int clReleaseCommandQueue(cl_command_queue queue)
{
    seen.objects--;
    checking = false;
    return REAL(clReleaseCommandQueue)(queue);
}

static int64_t device_bytes(cl_mem memory)
{
    cl_mem_flags flags = 0;
    size_t size = 0;

    clGetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    return checking || flags & CL_MEM_ALLOC_HOST_PTR ? 0 : (int64_t)size;
}

EXPORT cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *error)
{
    checking |= !!(flags & CL_MEM_COPY_HOST_PTR);
    if (shim.max_allocation && size > shim.max_allocation)
        return refuse(error, CL_INVALID_BUFFER_SIZE);
    if (should_fail(false) || (shim.most_bytes && !checking && size > shim.most_bytes &&
                               !(flags & CL_MEM_ALLOC_HOST_PTR)))
        return refuse(error, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    if (shim.reuses_objects && flags & CL_MEM_ALLOC_HOST_PTR && size > LARGE_PIN) {
        static cl_mem ring;
        ring = ring ? ring : REAL(clCreateBuffer)(context, flags, size, host, error);
        *error = clRetainMemObject(ring);
        return ring;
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
    if (should_fail(false) || (shim.granted_bytes && !checking && seen.bytes > shim.granted_bytes))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return REAL(clEnqueueFillBuffer)(queue, memory, pattern, pattern_size, offset, size, waits,
                                     events, event);
}

EXPORT void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                                const cl_event *events, cl_event *event, cl_int *error)
{
    return should_fail(blocks) ? refuse(error, CL_OUT_OF_HOST_MEMORY)
                               : REAL(clEnqueueMapBuffer)(queue, memory, blocks, flags, offset,
                                                          size, waits, events, event, error);
}

/* For `reuses_objects`: a hash of the latest program's source or binary, and the cached build that
 * replaces that program. */
static _Thread_local uint64_t latest_hash;
static _Thread_local cl_program cached_program;

/* The hash is FNV-1a. */
static void note_program(const void *text, size_t length)
{
    latest_hash = UINT64_C(0xcbf29ce484222325), cached_program = NULL;
    for (size_t i = 0; i < length; i++)
        latest_hash = (latest_hash ^ ((const unsigned char *)text)[i]) * UINT64_C(0x100000001b3);
}

/* The source as shim.miscompiles has it, which the caller frees; or NULL. */
static char *miscompiled(const char *source)
{
    const bool chosen = shim.miscompiles.kernel && strstr(source, shim.miscompiles.kernel);
    const char *at = chosen ? strstr(source, shim.miscompiles.text) : NULL;
    char *changed = NULL;

    if (at && asprintf(&changed, "%.*s%s%s", (int)(at - source), source,
                       shim.miscompiles.replacement, at + strlen(shim.miscompiles.text)) < 0)
        abort();
    return changed;
}

EXPORT cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                            const size_t *lengths, cl_int *error)
{
    const char *source =
        shim.chain_source && strstr(*texts, "void chain(") ? shim.chain_source : *texts;
    char *changed = miscompiled(source);

    source = changed ? changed : source;
    note_program(source, strlen(source));
    cl_program program =
        should_fail(false)
            ? refuse(error, CL_OUT_OF_HOST_MEMORY)
            : counted(REAL(clCreateProgramWithSource)(context, count, &source, lengths, error));
    free(changed);
    return program;
}

EXPORT cl_program clCreateProgramWithBinary(cl_context context, cl_uint count,
                                            const cl_device_id *devices, const size_t *lengths,
                                            const unsigned char **binaries, cl_int *statuses,
                                            cl_int *error)
{
    note_program(*binaries, *lengths);
    seen.programs_from_binaries++;
    return should_fail(false) ? refuse(error, CL_OUT_OF_HOST_MEMORY)
                              : counted(REAL(clCreateProgramWithBinary)(
                                    context, count, devices, lengths, binaries, statuses, error));
}

EXPORT cl_int clGetProgramInfo(cl_program program, cl_program_info what, size_t size, void *value,
                               size_t *written)
{
    if (should_fail(false))
        return CL_OUT_OF_RESOURCES;
    const cl_int error = REAL(clGetProgramInfo)(cached_program ? cached_program : program, what,
                                                size, value, written);
    if (!error && what == CL_PROGRAM_BINARIES && shim.loses_marks)
        for (char *at = *(char **)value; (at = strstr(at, "//@"));)
            at[2] = ' ';
    return error;
}

static cl_int build_once(cl_program program, const cl_device_id *device, const char *options)
{
    static struct {
        uint64_t hash;
        char options[512];
        cl_program program;
    } built[MOST_PROGRAMS];
    static int count;

    for (int i = 0; i < count; i++)
        if (built[i].hash == latest_hash && !strcmp(built[i].options, options)) {
            cached_program = built[i].program;
            return CL_SUCCESS;
        }
    const cl_int error = REAL(clBuildProgram)(program, 1, device, options, NULL, NULL);
    if (error || count == MOST_PROGRAMS)
        return error;
    built[count].hash = latest_hash, built[count].program = program;
    snprintf(built[count].options, sizeof built[count].options, "%s", options);
    count++;
    return clRetainProgram(program);
}

EXPORT cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data)
{
    char flushing[512];

    snprintf(flushing, sizeof flushing, "%s -cl-denorms-are-zero", options);
    options = shim.flushes_floats && *options ? flushing : options;
    if (shim.during_build)
        shim.during_build();
    seen.counted_builds += shim.counted_build && strstr(options, shim.counted_build);
    if (should_fail(false) || (shim.failing_build && strstr(options, shim.failing_build)) ||
        (shim.only_tile && strstr(options, "TILE_ROWS") && !strstr(options, shim.only_tile)) ||
        (shim.no_fp64 && (strstr(options, "=F64") || strstr(options, "=C64")))) {
        seen.failed_builds++;
        return CL_BUILD_PROGRAM_FAILURE;
    }
    return shim.reuses_objects
               ? build_once(program, devices, options)
               : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

EXPORT cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    return should_fail(false) ? refuse(error, CL_OUT_OF_RESOURCES)
                              : counted(REAL(clCreateKernel)(
                                    cached_program ? cached_program : program, name, error));
}

/* Only one argument of a kernel can fail, which keeps the sweeps short. */
EXPORT cl_int clSetKernelArg(cl_kernel built, cl_uint index, size_t size, const void *value)
{
    return index == 1 && should_fail(false) ? CL_OUT_OF_RESOURCES
                                            : REAL(clSetKernelArg)(built, index, size, value);
}

EXPORT cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel built, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, cl_uint waits, const cl_event *events,
                                     cl_event *event)
{
    ++*(checking ? &seen.check_launches : &seen.launches);
    seen.slow_launches += !checking && *local == shim.slow_group;
    if (should_fail(false) || (!checking && shim.failing_launches && shim.failing_launches--))
        return CL_OUT_OF_RESOURCES;
    if ((shim.idle && !checking) || drops_work())
        return CL_SUCCESS;
    if (*local == shim.failing_group || (shim.max_group && *local > shim.max_group))
        return CL_OUT_OF_RESOURCES;
    if (shim.max_kernel_group && *local > shim.max_kernel_group)
        return CL_INVALID_WORK_GROUP_SIZE;
    return REAL(clEnqueueNDRangeKernel)(queue, built, dimensions, offset, global, local, waits,
                                        events, event);
}

EXPORT cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint waits,
                                          const cl_event *events, cl_event *event)
{
    return should_fail(false)
               ? CL_OUT_OF_RESOURCES
               : with_event(REAL(clEnqueueMarkerWithWaitList)(queue, waits, events, event), event);
}

/* Returns true if the copy is to be made. A read that fails leaves rubbish. */
static bool transfers(cl_command_queue queue, cl_bool blocks, const void *host, size_t bytes,
                      _Atomic int64_t *total, cl_event *event, cl_int *error)
{
    const bool failed = should_fail(blocks);

    *error = failed ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
    if (!failed && drops_work())
        *error = with_event(REAL(clEnqueueMarkerWithWaitList)(queue, 0, NULL, event), event);
    *total += checking ? 0 : (int64_t)bytes;
    if ((const char *)host >= seen.watched && (const char *)host < seen.end_of_watched)
        seen.direct += (int64_t)bytes;
    return !failed && !drops_work();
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

/* NVIDIA's driver refuses such a rectangle, and PoCL does not. */
static bool crosses_pitch(const size_t *corner, const size_t *extent, size_t pitch)
{
    return corner[0] + extent[0] > pitch;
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

    if (crosses_pitch(corner, extent, pitch))
        return CL_INVALID_VALUE;
    if (!transfers(queue, blocks, host, extent[0] * extent[1], &seen.sent, event, &error))
        return error;
    return with_event(REAL(clEnqueueWriteBufferRect)(PASSED_ON), event);
}

EXPORT cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem memory, cl_bool blocks,
                                      RECTANGLE, void *host, cl_uint waits, const cl_event *events,
                                      cl_event *event)
{
    cl_int error;

    if (crosses_pitch(corner, extent, pitch))
        return CL_INVALID_VALUE;
    if (transfers(queue, blocks, host, extent[0] * extent[1], &seen.received, event, &error))
        return with_event(REAL(clEnqueueReadBufferRect)(PASSED_ON), event);
    memset(host, 0x55, extent[0]);
    return error;
}

/* The next three wait or flush before they fail, since a lost device has no work still running. */
static cl_int or_injected_failure(cl_int error, bool waits)
{
    return should_fail(waits) ? CL_OUT_OF_RESOURCES : error;
}

EXPORT cl_int clFlush(cl_command_queue queue)
{
    return or_injected_failure(REAL(clFlush)(queue), false);
}

EXPORT cl_int clFinish(cl_command_queue queue)
{
    return or_injected_failure(REAL(clFinish)(queue), true);
}

EXPORT cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    return or_injected_failure(REAL(clWaitForEvents)(count, events), true);
}

/* An event fails where it would have completed. */
EXPORT cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t size, void *value,
                             size_t *written)
{
    const cl_int error = REAL(clGetEventInfo)(event, what, size, value, written);

    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && *(cl_int *)value == CL_COMPLETE &&
        should_fail(true))
        *(cl_int *)value = CL_OUT_OF_RESOURCES;
    return error;
}
