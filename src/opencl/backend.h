/* What the OpenCL backend offers beyond ab_opencl, for the functions of anyblas_opencl.h. */
#ifndef AB_OPENCL_BACKEND_H
#define AB_OPENCL_BACKEND_H

#include "opencl/runtime/device.h"

/* A device on an existing queue, which it retains. */
anyblas_status ab_adopt_queue(cl_command_queue queue, ab_device **device);

#endif
