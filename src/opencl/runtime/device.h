/* An open OpenCL device, and what the files of this backend share. */
#ifndef AB_OPENCL_RUNTIME_DEVICE_H
#define AB_OPENCL_RUNTIME_DEVICE_H

#include "base/error.h"
#include "call/backend.h"
#include "opencl/gemm/variants.h"
#include "opencl/transfer/exceptions.h"

#include <anyblas_opencl.h>
#include <pthread.h>

enum { AB_MOST_STAGES = 64 };

/* What `anyblas tune` measured, in GFLOP/s and GB/s; or zeros. */
typedef struct {
    _Atomic int cpu, link, floats, doubles;
} ab_tuned_rates;

struct ab_device {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    anyblas_device facts;
    int64_t max_group, local_bytes, max_allocation;
    bool exact_division, has_maps;
    ab_variants variants;
    ab_tuned_rates rates;
    int copiers; /* the threads that may copy host memory */

    /* A call holds the lock while it queues its work, and the queue runs in order, so calls can
     * reuse one workspace and one set of kernel objects. */
    pthread_mutex_t lock;
    struct ab_built *kernels;
    struct {
        ab_failures failures;
        bool retired;
    } chain[ANYBLAS_C64 + 1];               /* solve.c's kernel, in each type */
    cl_mem stages[AB_MOST_STAGES], scratch; /* see workspace.h */
    int stage_count;
    int64_t stage_bytes /* each */, scratch_bytes;
    struct ab_link *link;
    cl_mem desk;    /* a desk_argument, once a kernel has needed it */
    int64_t calls;  /* so far */
    cl_long serial; /* of the latest product */

    /* Of the call that holds the lock. */
    ab_settings settings;
    int64_t staged;         /* bytes of the cap that its host operands have */
    ab_result_check *check; /* of its results on the host, or NULL */
    const char *ran;
    bool unbuildable; /* a build has failed for a fault of the kernel's; planners clear it */
    bool set_up;      /* as in ab_outcome */
};

static inline anyblas_tier ab_tier_of(const ab_device *device)
{
    return ab_tier_for(device->facts.capability, device->settings.tier);
}

/* ANYBLAS_OK, or a failure that says what was being done and names the OpenCL error. */
anyblas_status ab_cl(cl_int error, const char *doing);

/* The devices of every platform, numbered in the loader's order. */
int ab_count_devices(void);
anyblas_status ab_describe_device(int index, anyblas_device *facts);
anyblas_status ab_find_device(const ab_choice *choice, cl_device_id *id, const char **reason);
anyblas_status ab_read_facts(cl_device_id id, anyblas_device *facts);

/* A device on an existing queue, which it retains. */
anyblas_status ab_adopt_queue(cl_command_queue queue, ab_device **device);

#endif
