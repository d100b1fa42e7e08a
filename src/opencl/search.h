/* The search behind anyblas_tune. */
#ifndef AB_SEARCH_H
#define AB_SEARCH_H

#include "opencl/device.h"

/* The caller holds the device's lock. `report` may be NULL. */
anyblas_status ab_search_tiles(ab_device *device, double seconds, FILE *report);

#endif
