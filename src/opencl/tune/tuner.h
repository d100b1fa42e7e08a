/* The device's part of anyblas_tune: find its tiles, measure its rates, and keep both. */
#ifndef AB_OPENCL_TUNE_TUNER_H
#define AB_OPENCL_TUNE_TUNER_H

#include "opencl/runtime/device.h"

/* Either stream may be NULL. */
anyblas_status ab_tune_device(ab_exec *exec, double seconds, double cpu, FILE *progress,
                              FILE *report);

#endif
