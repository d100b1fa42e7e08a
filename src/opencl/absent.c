/* The OpenCL backend of a build configured --without-opencl. No device ever opens, so the functions
 * that need one are never called. */
#include "base/error.h"
#include "call/backend.h"

static anyblas_status absent(void)
{
    return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "this AnyBLAS was built without OpenCL");
}

static int count(void)
{
    return 0;
}

static anyblas_status describe(int index, anyblas_device *facts)
{
    (void)index, (void)facts;
    return absent();
}

static anyblas_status open_device(const ab_choice *choice, ab_device **device,
                                  anyblas_device *facts, const char **reason)
{
    (void)choice, (void)device, (void)facts, (void)reason;
    return absent();
}

const ab_device_backend ab_opencl = {.count = count, .describe = describe, .open = open_device};
