/* The settings, and how they are read from text. */
#ifndef AB_SETTINGS_H
#define AB_SETTINGS_H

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
    int64_t memory; /* 0: the default */
} ab_settings;

/* Reads `backend`, or ANYBLAS_BACKEND if that is NULL. */
anyblas_status ab_read_choice(ab_choice *choice, const char *backend);

/* Reads the other variables. */
anyblas_status ab_read_settings(ab_settings *settings);

#endif
