/* How fast a device is, for the choice between it and the CPU. */
#ifndef AB_OPENCL_RUNTIME_PROFILE_H
#define AB_OPENCL_RUNTIME_PROFILE_H

#include "opencl/runtime/device.h"

/* What was tuned, or else a guess from the device's description. */
ab_rates ab_rates_of(const ab_device *device, const ab_settings *settings);

#endif
