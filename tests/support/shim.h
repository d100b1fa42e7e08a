/* Makes the OpenCL devices at hand look like others, fail, and tell what they are asked to do. A
 * program that links this has its functions called in place of the loader's, by AnyBLAS too. */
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

/* Zero is the truth, in every field. */
typedef struct {
    cl_device_type type;
    bool no_fp64;
    bool empty_platform_first;
    cl_uint capability;
    cl_uint units;
    size_t max_group;
    cl_ulong local_bytes;
    size_t most_bytes;         /* a larger buffer is refused */
    int64_t granted_bytes;     /* beyond this in all, buffers fail at their first use */
    const char *failing_build; /* a build with this among its options fails */
    const char *only_tile;     /* so does that of a gemm without this */
    size_t failing_group;      /* a launch with this many work-items in a group fails */
    int failing_launches;      /* so do this many of the next ones */
    int failing_call;          /* the value of seen.calls at which `failure` sets in */
    failure failure;
    bool spills;  /* every kernel takes a page of private memory */
    bool idle;    /* kernels are accepted, and do not run */
    bool thrifty; /* contexts in turn share an OpenCL context, its plain programs and a link's ring
                   */
    const char *name, *driver;
    const char *chain_source; /* replaces that of NVIDIA's chain kernel; no kernel gets arguments */
    void (*meanwhile)(void);  /* runs in the middle of each build */
    /* If set, time passes in launches alone: 0.2 s for groups of this size, and else half of
     * that. */
    size_t dear_group;
    /* If set, the time between two readings of the clock without and with a launch. */
    double cpu_seconds, device_seconds;
} disguise;

extern disguise worn;

/* How often the loader has been asked for its platforms. */
extern atomic_int listings;

typedef struct {
    atomic_int calls; /* that can fail */
    atomic_int launches, dear_launches, failed_builds;
    atomic_int objects;                /* that are alive, of every kind */
    _Atomic int64_t bytes, most_bytes; /* of device memory, now and at the most */
    _Atomic int64_t sent, received;    /* bytes */
    _Atomic int64_t direct;            /* those of them that used `watched` */
    const char *watched, *end_of_watched;
} observations;

extern observations seen;

#endif
