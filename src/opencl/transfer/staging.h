/* Bringing host operands to the device, and results back. */
#ifndef AB_STAGE_H
#define AB_STAGE_H

#include "opencl/device.h"

anyblas_status ab_run_staged(ab_device *device, const ab_call *call, ab_outcome *outcome);

#endif
