/* The search behind anyblas_tune. */
#ifndef AB_SEARCH_H
#define AB_SEARCH_H

#include "opencl/device.h"

/* The caller holds the device's lock. Either stream may be NULL. */
anyblas_status ab_tune_device(ab_device *device, double seconds, double cpu, FILE *progress,
                              FILE *report);

#endif
