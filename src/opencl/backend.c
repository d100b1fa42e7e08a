/* The OpenCL backend: opening and closing a device, and starting each call on it. */
#include "opencl/backend.h"

#include "base/priority.h"
#include "base/process.h"
#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/guard.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/upload.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/copy_threads.h"
#include "opencl/transfer/mapping.h"
#include "opencl/transfer/pinned_ring.h"
#include "opencl/transfer/staging.h"
#include "opencl/tune/tuner.h"
#include "opencl/tune/tuning.h"

#include <stdlib.h>

anyblas_status ab_adopt_queue(cl_command_queue queue, ab_device **device)
{
    AB_GUARD_CALL();
    ab_device found = {.queue.id = queue};

    AB_TRY(
        ab_cl(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &found.id, NULL),
              "reading the queue's device"));
    AB_TRY(ab_cl(
        clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &found.context, NULL),
        "reading the queue's context"));
    AB_TRY(ab_read_facts(found.id, &found.facts));
    ab_read_profile(found.id, &found.facts, &found.profile);
    found.variants = malloc(sizeof *found.variants);
    *device = found.variants ? malloc(sizeof found) : NULL;
    if (!*device) {
        free(found.variants);
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for a device");
    }
    ab_load_tuning(&found);
    **device = found;
    (*device)->lock = (pthread_mutex_t)PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    clRetainContext(found.context);
    clRetainCommandQueue(queue);
    return ANYBLAS_OK;
}

static anyblas_status open_device(const ab_choice *choice, ab_device **device,
                                  anyblas_device *facts, const char **reason)
{
    AB_GUARD_SETUP();
    cl_device_id id = NULL;
    cl_int error;

    AB_TRY(ab_find_device(choice, &id, reason));
    ab_await_gap();
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, &error);
    AB_TRY(ab_cl(error, "opening the device"));
    cl_command_queue queue = clCreateCommandQueue(context, id, 0, &error);
    anyblas_status status = ab_cl(error, "creating a queue");
    if (status == ANYBLAS_OK) {
        status = ab_adopt_queue(queue, device);
        clReleaseCommandQueue(queue);
    }
    clReleaseContext(context);
    if (status == ANYBLAS_OK)
        *facts = (*device)->facts;
    return status;
}

static void close_device(ab_device *device)
{
    AB_GUARD_SETUP();
    ab_close_ring(device);
    ab_close_uploads(device);
    ab_drop_workspace(device);
    ab_drop_kernels(device);
    ab_close_queue(&device->queue);
    clReleaseContext(device->context);
    pthread_mutex_destroy(&device->lock);
    free(device->variants);
    free(device);
}

/* If memory is short, the workspace kept from earlier calls is freed for the caller's buffer. */
static anyblas_status allocate(ab_device *device, int64_t bytes, void **memory)
{
    AB_GUARD_CALL();
    ab_outcome unused;
    const ab_exec exec = ab_new_exec(device, &(ab_settings){0}, &unused);
    cl_mem buffer = NULL;

    pthread_mutex_lock(&device->lock);
    anyblas_status status = ab_create_memory(&exec, bytes, &buffer);
    if (status == ANYBLAS_ERROR_MEMORY) {
        ab_drop_workspace(device);
        clFinish(device->queue.id);
        status = ab_create_memory(&exec, bytes, &buffer);
    }
    pthread_mutex_unlock(&device->lock);
    *memory = buffer;
    return status;
}

static void release(void *memory)
{
    AB_GUARD_CALL();
    clReleaseMemObject(memory);
}

static anyblas_status pin(ab_device *device, int64_t bytes, void **memory, void **host)
{
    AB_GUARD_CALL();
    cl_mem buffer = NULL;
    const anyblas_status status = ab_pin_memory(device, bytes, &buffer, host);

    *memory = buffer;
    return status;
}

static void unpin(ab_device *device, void *memory, void *host)
{
    AB_GUARD_CALL();
    ab_unpin_memory(device, memory, host);
}

/* Sets *exceptions to the floating-point exceptions that the caller is to see. */
static anyblas_status run_locked(ab_exec exec, const ab_call *call, int *exceptions)
{
    ab_result_check check;

    if (ab_another_thread_is_exiting())
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "%s", ab_why_no_driver());
    exec.check = exec.settings.raises_exceptions ? ab_start_check(&check, call) : NULL;
    exec.device->calls++;
    ab_begin_workspace(&exec);
    const anyblas_status status = ab_run_staged(&exec, call);
    if (ab_has(call, AB_LAPACK) &&
        (call->c.device || (call->a.device && ab_has(call, AB_WRITES_A)) ||
         ((call->b.device || call->d.device) && ab_has(call, AB_SPECTRAL))))
        exec.outcome->started = exec.launches;
    *exceptions = ab_exceptions_of(exec.check, call, status == ANYBLAS_OK);
    return status;
}

/* Exceptions are raised last, since the handler of a trap may not return. */
static anyblas_status run(ab_device *device, const ab_call *call, const ab_settings *settings,
                          ab_outcome *outcome)
{
    anyblas_status status;
    int exceptions = 0;

    {
        AB_GUARD_CALL();
        pthread_mutex_lock(&device->lock);
        status = run_locked(ab_new_exec(device, settings, outcome), call, &exceptions);
        pthread_mutex_unlock(&device->lock);
    }
    if (exceptions)
        ab_raise_exceptions(exceptions);
    return status;
}

static anyblas_status prepare(ab_device *device, const ab_call *call, const ab_settings *settings,
                              bool probes, ab_outcome *outcome)
{
    AB_GUARD_CALL();
    ab_exec exec = ab_new_exec(device, settings, outcome);
    anyblas_status status = ANYBLAS_OK;

    exec.probing = probes;
    pthread_mutex_lock(&device->lock);
    device->calls += !probes;
    if (!ab_why_no_driver()) {
        ab_begin_workspace(&exec);
        status = ab_dry_run(&exec, ab_run_staged, call);
    }
    pthread_mutex_unlock(&device->lock);
    return status;
}

static anyblas_status run_on_host(ab_device *device, const ab_call *call, ab_host_runner runner)
{
    AB_GUARD_CALL();
    pthread_mutex_lock(&device->lock);
    const anyblas_status status = ab_run_mapped(device, call, runner);
    pthread_mutex_unlock(&device->lock);
    return status;
}

static anyblas_status wait(ab_device *device)
{
    AB_GUARD_CALL();
    return ab_cl(clFinish(device->queue.id), "queued work");
}

/* Locking fails if this thread already holds the lock, as it does when a signal handler calls exit
 * in the middle of a call. */
static void finish(void *data)
{
    AB_GUARD_CALL();
    ab_device *device = data;

    if (pthread_mutex_lock(&device->lock))
        return;
    clFinish(device->queue.id);
    pthread_mutex_unlock(&device->lock);
}

static ab_rates rates(const ab_device *device, const ab_settings *settings)
{
    AB_GUARD_CALL();
    return ab_rates_of(&device->profile, settings);
}

static bool flushes_floats(const ab_device *device)
{
    return device->profile.flushes_floats;
}

static anyblas_tier tier(const ab_device *device, anyblas_tier cap)
{
    return ab_tier_of(&device->profile, cap);
}

static anyblas_status tune(ab_device *device, const ab_settings *settings, double seconds,
                           double cpu, FILE *progress, FILE *report)
{
    AB_GUARD_CALL();
    ab_outcome unused = {0};
    ab_exec exec = ab_new_exec(device, settings, &unused);

    pthread_mutex_lock(&device->lock);
    const anyblas_status status = ab_tune_device(&exec, seconds, cpu, progress, report);
    pthread_mutex_unlock(&device->lock);
    return status;
}

const ab_device_backend ab_opencl = {.count = ab_count_devices,
                                     .describe = ab_describe_device,
                                     .open = open_device,
                                     .close = close_device,
                                     .allocate = allocate,
                                     .release = release,
                                     .pin = pin,
                                     .unpin = unpin,
                                     .run = run,
                                     .prepare = prepare,
                                     .run_on_host = run_on_host,
                                     .wait = wait,
                                     .finish = finish,
                                     .rates = rates,
                                     .flushes_floats = flushes_floats,
                                     .tier = tier,
                                     .tune = tune};
