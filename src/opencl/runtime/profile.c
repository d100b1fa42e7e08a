/* The rules that turn a device's description into its profile. */
#include "opencl/runtime/profile.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

/* Earlier NVIDIA drivers compile a tensor map's strides in other units. */
enum { FIRST_DRIVER_WITH_MAPS = 570 };

enum { INTEL = 0x8086 }; /* as a vendor's number */

/* By default the memory cap is the device's memory over this. */
enum { CAP_DIVISOR = 4 };

/* A guess should err on the fast side: it is corrected only if the device is then used. */
#define NVIDIA_UNIT 3.5e11 /* a compute unit's operations a second in F32 */
#define OTHER_UNIT 1.5e11
#define BUS 2.5e10 /* bytes a second */
#define COPY_THREAD 8e9

/* Measured on an H100. */
/* clang-format off */
static const ab_shape shapes[][3] = {
    /* element bytes:     up to 4           8               16 */
    [AB_MAP_SHAPE]    = {{256,  4,   0}, {256,  2,   0}, {256,  2,   0}},
    [AB_DOT_SHAPE]    = {{256,  4,   0}, {256,  4,   0}, {256,  2,   0}},
    [AB_REDUCE_SHAPE] = {{256,  8,   0}, {256,  8,   0}, {256,  4,   0}},
    [AB_TILE_SHAPE] = {{128,  0,  32}, {128,  0,  32}, { 64,  0,  16}},
    [AB_DOWN_SHAPE]   = {{256, 16,  64}, {256,  8,  64}, {256,  4,  64}},
    [AB_ACROSS_SHAPE] = {{256,  8, 256}, {256,  8, 256}, {256,  4, 256}},
    [AB_NARROW_SHAPE] = {{128,  8,  32}, {128,  8,  32}, {128,  4,  32}},
    [AB_SYMV_SHAPE]   = {{128, 32, 128}, {128, 32, 128}, {128,  8, 128}},
    [AB_LARGE_SHAPE]  = {{512, 16,  32}, {512,  8,  32}, {512,  4,  32}},
    [AB_CHAIN_SHAPE]  = {{128,  0,  32}, {128,  0,  32}, {128,  0,  32}},
};
/* clang-format on */

/* NVIDIA's data-centre cards, from 6.0 to 10.0, have F64 at half the rate of F32. */
static bool has_fast_fp64(int capability)
{
    return capability % 10 == 0 && capability >= 60 && capability <= 100;
}

static unsigned features_of(cl_device_id id, const anyblas_device *facts)
{
    const int capability = facts->capability;
    cl_uint vendor = 0;

    clGetDeviceInfo(id, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL);
    return (capability ? AB_MANY_REGISTERS : 0U) |
           (facts->gpu && vendor == INTEL ? AB_FEW_REGISTERS : 0U) |
           (capability >= 80 ? AB_HALF_MMA : 0U) |
           (capability == 80 || capability == 90 ? AB_FAST_SPLIT : 0U) |
           (capability >= 80 && has_fast_fp64(capability) ? AB_FP64_MMA : 0U) |
           (capability == 90 ? AB_SM_90A : 0U) |
           (strtol(facts->driver, NULL, 10) >= FIRST_DRIVER_WITH_MAPS ? AB_TENSOR_MAPS : 0U);
}

int ab_count_copy_threads(void)
{
    cpu_set_t allowed;

    /* It fails only on a machine with more processors than the set holds. */
    if (sched_getaffinity(0, sizeof allowed, &allowed))
        return AB_MOST_COPY_THREADS;
    return (int)ab_min(CPU_COUNT(&allowed), AB_MOST_COPY_THREADS);
}

void ab_read_profile(cl_device_id id, const anyblas_device *facts, ab_profile *profile)
{
    const unsigned features = features_of(id, facts);
    const double floats = facts->units * (facts->capability ? NVIDIA_UNIT : OTHER_UNIT);
    size_t group = 1, items[8] = {1};
    cl_ulong local = 0, allocation = 0;
    cl_device_fp_config rounding = 0;

    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof group, &group, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items, NULL);
    clGetDeviceInfo(id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof allocation, &allocation, NULL);
    clGetDeviceInfo(id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof rounding, &rounding, NULL);
    *profile = (ab_profile){facts->capability,
                            facts->units,
                            features,
                            .tier = features & AB_SM_90A     ? ANYBLAS_TIER_WGMMA
                                    : features & AB_HALF_MMA ? ANYBLAS_TIER_MMA
                                                             : ANYBLAS_TIER_PORTABLE,
                            .memory = facts->memory,
                            .max_allocation = (int64_t)allocation,
                            .max_group = ab_min((int64_t)group, (int64_t)items[0]),
                            .local_bytes = (int64_t)local,
                            .exact_division = rounding & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
                            .compiles_at_launch = !facts->gpu, /* as PoCL does */
                            .copy_threads = ab_count_copy_threads(),
                            .floats = floats,
                            .doubles = floats / (!facts->capability                 ? 8
                                                 : has_fast_fp64(facts->capability) ? 2
                                                                                    : 32)};
}

int64_t ab_memory_cap(const ab_profile *profile, const ab_settings *settings)
{
    return settings->memory ? settings->memory : profile->memory / CAP_DIVISOR;
}

static double tuned_or(int giga, double guess)
{
    return giga ? 1e9 * giga : guess;
}

ab_rates ab_rates_of(const ab_profile *profile, const ab_settings *settings)
{
    const double threads =
        settings->threads ? fmin(settings->threads, profile->copy_threads) : profile->copy_threads;

    return (ab_rates){tuned_or(profile->tuned.cpu, 0),
                      fmin(tuned_or(profile->tuned.bus, BUS), threads * COPY_THREAD),
                      tuned_or(profile->tuned.floats, profile->floats),
                      tuned_or(profile->tuned.doubles, profile->doubles),
                      (double)ab_memory_cap(profile, settings)};
}

ab_shape ab_shape_for(const ab_profile *profile, ab_shape_kind kind, anyblas_type type)
{
    /* The shapes for the widest elements hold the fewest in registers. */
    const bool would_spill = ab_has_features(profile, AB_FEW_REGISTERS) &&
                             (kind == AB_TILE_SHAPE || kind == AB_SYMV_SHAPE);
    ab_shape shape = shapes[kind][would_spill ? 2 : ab_types[type].size / 8];

    while (shape.group > profile->max_group)
        shape.group /= 2;
    shape.edge = (int)ab_min(shape.edge, shape.group);
    shape.items = (int)ab_min(shape.items, shape.group);
    return shape;
}
