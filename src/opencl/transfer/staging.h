/* Bringing host operands to the device, and results back. */
#ifndef AB_OPENCL_TRANSFER_STAGING_H
#define AB_OPENCL_TRANSFER_STAGING_H

#include "opencl/runtime/device.h"

anyblas_status ab_run_staged(ab_exec *exec, const ab_call *call);

#endif
