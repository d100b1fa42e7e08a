/* Lending a call's device operands to the host, for when the device has no kernel for it. */
#ifndef AB_OPENCL_TRANSFER_MAPPING_H
#define AB_OPENCL_TRANSFER_MAPPING_H

#include "opencl/runtime/device.h"

/* Calls `run` with every operand in host memory. */
anyblas_status ab_run_mapped(const ab_device *device, const ab_call *call, ab_host_runner run);

#endif
