/* Makes the OpenCL devices at hand look like others. A program that links disguise.c has its
 * functions called in place of the loader's, by AnyBLAS too. */
#ifndef TESTS_DISGUISE_H
#define TESTS_DISGUISE_H

#include <anyblas_opencl.h>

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
    const char *failing_build; /* a build with this among its options fails */
    size_t failing_group;      /* a launch with this many work-items in a group fails */
    bool spills;               /* every kernel takes a page of private memory */
    bool idle;                 /* kernels are accepted, and do not run */
    const char *name, *driver;
    /* If set, time passes in launches alone: 0.2 s for groups of this size, and else half of
     * that. */
    size_t dear_group;
} disguise;

extern disguise worn;

/* How often the loader has been asked for its platforms. */
extern int listings;

/* How many kernels have been launched. */
extern int launches;

/* How many builds the disguise has failed. */
extern int failed_builds;

#endif
