/* An open OpenCL device, and the state of one call on it. */
#ifndef AB_OPENCL_RUNTIME_DEVICE_H
#define AB_OPENCL_RUNTIME_DEVICE_H

#include "base/error.h"
#include "opencl/runtime/failures.h"
#include "opencl/runtime/profile.h"

#include <pthread.h>

enum { AB_MOST_STAGING_BUFFERS = 64, AB_SCRATCH_LEVELS = 4, AB_DRY_RUNS = 256 };
enum { AB_UPLOAD_SLOTS = 4 };

/* NVIDIA's kernels, other than gemm's in floating point, that have a plain alternative. */
typedef enum {
    AB_INT8_WGMMA,
    AB_INT8_MMA,
    AB_INT8_SMALL_MMA,
    AB_CHAIN,
    AB_SUBSTITUTE,
    AB_LU_PANEL,
    AB_QR_PANEL,
    AB_FAST_KERNELS
} ab_fast_kernel;

/* A queue runs in order, so all the work on it can reuse one set of scratch. */
typedef struct {
    cl_command_queue id;
    struct {
        cl_mem memory;
        int64_t bytes;
    } scratch[AB_SCRATCH_LEVELS];
    cl_mem scheduler; /* a scheduler_state, once a kernel has needed it */
} ab_queue;

/* The state of upload.c. */
typedef struct {
    cl_mem memory; /* NULL until it is needed */
    void *host;
    cl_event copied[AB_UPLOAD_SLOTS]; /* each slot's latest copy, or NULL */
    int next;
} ab_uploads;

/* What lasts from one call to the next. The pointers are to the state of higher layers. */
struct ab_device {
    cl_device_id id;
    cl_context context;
    anyblas_device facts;
    ab_profile profile;

    /* A call holds the lock while it queues its work, so calls can share the rest. */
    pthread_mutex_t lock;
    ab_queue queue;
    cl_mem staging[AB_MOST_STAGING_BUFFERS];
    int staging_count;
    int64_t staging_bytes; /* of each */
    ab_uploads uploads;
    struct ab_built *kernels;
    uint64_t dry_runs[AB_DRY_RUNS]; /* hashes of calls that have had one */
    struct ab_variants *variants;
    struct ab_pinned_ring *ring;
    struct {
        ab_failures failures;
        bool retired;
    } fast[AB_FAST_KERNELS][ANYBLAS_I32 + 1]; /* in each type */
    int64_t calls;                            /* so far */
    cl_long serial; /* of the latest product or panel, by which kernels tell new state from old */
};

/* The state of a call that holds the device's lock. A planner that wants other settings or its
 * scratch kept passes a changed copy to the planners that it calls. */
typedef struct {
    ab_device *device;
    const ab_profile *profile;
    ab_queue *queue;
    ab_settings settings;
    ab_outcome *outcome;
    struct ab_result_check *check; /* of its results on the host, or NULL */
    /* ab_plan, for the steps of an algorithm. Its first argument is an ab_exec. */
    anyblas_status (*plan_step)(void *exec, const ab_call *step);
    /* Holds the verdict of the emulation's guard, for kernels that have a condition; or NULL. */
    cl_mem verdict;
    int64_t staged;   /* bytes of the cap reserved for staging buffers */
    int64_t held;     /* bytes of the cap reserved for other planners' scratch */
    int level;        /* of this planner's scratch in the queue's stack */
    int64_t launches; /* queued with this state, so far */
    bool dry_run;     /* kernels are prepared, and not launched */
    bool probing;  /* with `dry_run`: nor are they built, and the outcome says if one is missing */
    bool prepared; /* the planner that called this one has had its dry run */
    bool unbuildable; /* the latest build failed for a defect of the kernel; planners clear it */
} ab_exec;

/* The state at the start of a call. */
static inline ab_exec ab_new_exec(ab_device *device, const ab_settings *settings,
                                  ab_outcome *outcome)
{
    return (ab_exec){device, &device->profile, &device->queue, *settings, .outcome = outcome};
}

/* ANYBLAS_OK, or a failure that says what was being done and names the OpenCL error. */
anyblas_status ab_cl(cl_int error, const char *doing);

/* The devices of every platform, numbered in the loader's order. */
int ab_count_devices(void);
anyblas_status ab_describe_device(int index, anyblas_device *facts);
anyblas_status ab_find_device(const ab_choice *choice, cl_device_id *id, const char **reason);
anyblas_status ab_read_facts(cl_device_id id, anyblas_device *facts);

#endif
