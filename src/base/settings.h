/* The settings, and how they are read from text. */
#ifndef AB_BASE_SETTINGS_H
#define AB_BASE_SETTINGS_H

#include "base/export.h"

#include <anyblas.h>

typedef enum { AB_AUTO, AB_CPU, AB_OPENCL } ab_mode;

typedef struct {
    ab_mode mode;
    char device[128]; /* what follows "opencl:" */
    int64_t rank;     /* among the processes of an MPI or Slurm job on this machine */
} ab_choice;

typedef struct {
    unsigned log;
    anyblas_math math;
    anyblas_tier tier;
    int64_t memory; /* 0: the default */

    /* The drop-in sets these two for each call. */
    int threads; /* the most that may be busy, the caller included; or 0 for no limit */
    bool
        raises_exceptions; /* a device's overflow is to show in the caller's floating-point flags */
} ab_settings;

/* Reads `backend`, or ANYBLAS_BACKEND if that is NULL. */
AB_SHARED anyblas_status ab_read_choice(ab_choice *choice, const char *backend);

/* Reads the other variables. */
AB_SHARED anyblas_status ab_read_settings(ab_settings *settings);

#endif
