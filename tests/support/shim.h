/* A shim over OpenCL: it makes the devices at hand look like others, injects failures, and counts
 * calls and objects. A program that links this has its functions called in place of the loader's,
 * by AnyBLAS too.
 *
 * What AnyBLAS does to check a new kernel is neither counted nor disturbed, unless a field says so.
 */
#ifndef TESTS_SHIM_H
#define TESTS_SHIM_H

#include <anyblas_opencl.h>
#include <dlfcn.h>
#include <stdatomic.h>

#define EXPORT __attribute__((visibility("default")))
#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

typedef enum {
    FAILS_ONCE,
    STAYS_LOST, /* every later call fails too */
    FAILS_LATE  /* from then on work is accepted and not done, which only a wait reveals */
} failure;

enum { INTEL = 0x8086 }; /* as a vendor's number */

/* A field that is zero leaves the device's real behaviour. */
typedef struct {
    cl_device_type type;
    bool no_fp64;
    bool empty_platform_first;
    cl_uint vendor;
    cl_uint capability;
    bool not_nvidia;
    cl_uint units, megahertz;
    size_t max_group;
    size_t max_kernel_group; /* as each kernel reports it; a larger launch fails */
    cl_ulong max_allocation; /* as the device reports it; a larger buffer fails, pinned or not */
    bool flushes_floats;     /* it says so, and kernels are built to do so */
    cl_ulong local_bytes;
    size_t most_bytes;         /* a larger buffer is refused */
    int64_t granted_bytes;     /* beyond this in all, buffers fail at their first use */
    const char *failing_build; /* a build with this among its options fails */
    const char *only_tile;     /* so does that of a gemm without this */
    const char *counted_build; /* one with this adds to seen.counted_builds */
    size_t failing_group;      /* a launch with this many work-items in a group fails */
    int failing_launches;      /* so do this many of the next ones */
    int failing_call;          /* the value of seen.calls at which `failure` sets in */
    failure failure;
    bool fails_in_checks; /* the calls that check a kernel count towards `failing_call` */
    struct {
        const char *kernel, *text, *replacement;
    } miscompiles;    /* in each source that has `kernel` in it, the first `text` is replaced */
    bool loses_marks; /* a program's PTX comes back without the comments that mark sm_90a's lines */
    bool spills;      /* every kernel takes a page of private memory */
    bool idle;        /* kernels are accepted, and do not run */
    /* To save time, successive contexts share an OpenCL context, programs and the pinned ring. */
    bool reuses_objects;
    const char *name, *driver;
    const char *chain_source;     /* replaces that of NVIDIA's chain kernel */
    void (*during_build)(void);   /* runs in the middle of each build */
    void (*during_listing)(void); /* and this, of each listing of the platforms */
    /* If set, the clock advances only at a launch: by 0.2 s if the work-groups have this size, and
     * otherwise by 0.1 s. */
    size_t slow_group;
    /* If set, the time between two readings of the clock: the first if no kernel was launched
     * between them, and otherwise the second. */
    double cpu_seconds, device_seconds;
    bool fills_processors; /* the process seems to keep them all busy */
} shim_config;

extern shim_config shim;

/* How often the loader has been asked for its platforms. */
extern atomic_int platform_queries;

typedef struct {
    atomic_int calls; /* those in which a failure can be injected */
    atomic_int launches, slow_launches, failed_builds, programs_from_binaries, spills;
    atomic_int check_launches, counted_builds;
    atomic_int objects;                /* that are alive, of every kind */
    _Atomic int64_t bytes, most_bytes; /* of device memory, now and at the most */
    _Atomic int64_t sent, received;    /* bytes */
    _Atomic int64_t direct;            /* those bytes whose host address was in `watched` */
    const char *watched, *end_of_watched;
} observations;

extern observations seen;

/* Whether a call's status and sentence are those of a failed OpenCL call. */
bool names_the_cause(anyblas_status status);

#endif
