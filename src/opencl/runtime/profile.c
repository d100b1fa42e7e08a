#include "opencl/runtime/profile.h"

#include "opencl/runtime/workspace.h"

#include <math.h>

/* A guess should err on the fast side: it is put right only if the device is then used. */
#define NVIDIA_UNIT 3.5e11 /* a compute unit's operations in F32 */
#define OTHER_UNIT 1.5e11
#define BUS 2.5e10
#define COPIER 8e9

/* How many times slower F64 is than F32. */
static double fp64_handicap(const anyblas_device *facts)
{
    if (!facts->capability)
        return 8;
    return facts->capability % 10 == 0 && facts->capability >= 60 && facts->capability <= 100 ? 2
                                                                                              : 32;
}

static double tuned_or(int giga, double guess)
{
    return giga ? 1e9 * giga : guess;
}

ab_rates ab_rates_of(const ab_device *device, const ab_settings *settings)
{
    const double floats =
        device->facts.units * (device->facts.capability ? NVIDIA_UNIT : OTHER_UNIT);
    const double copiers =
        settings->threads ? fmin(settings->threads, device->copiers) : device->copiers;

    return (ab_rates){tuned_or(device->rates.cpu, 0),
                      fmin(tuned_or(device->rates.link, BUS), copiers * COPIER),
                      tuned_or(device->rates.floats, floats),
                      tuned_or(device->rates.doubles, floats / fp64_handicap(&device->facts)),
                      (double)ab_memory_cap(device, settings)};
}
