/* The rules that turn a device's description into its profile. */
#include "opencl/runtime/profile.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

/* Earlier NVIDIA drivers compile a tensor map's strides in other units. */
enum { FIRST_DRIVER_WITH_MAPS = 570 };

/* NVIDIA's driver gives this as every kernel's CL_KERNEL_WORK_GROUP_SIZE, and runs it with the
 * groups that it requires all the same. */
enum { NVIDIA_GROUP_LIMIT = 256 };

/* Some drivers report a clock of 0 or 1 MHz. */
enum { LEAST_MEGAHERTZ = 300 };

enum { INTEL = 0x8086 }; /* as a vendor's number */

/* By default the memory cap is the device's memory over this. */
enum { CAP_DIVISOR = 4 };

/* A guess should err on the fast side: it is corrected only if the device is then used. */
#define NVIDIA_UNIT 3.5e11 /* a compute unit's operations a second in F32 */
#define OTHER_UNIT 1.5e11
#define BUS 2.5e10 /* bytes a second */
#define COPY_THREAD 8e9

/* Measured on Hopper cards, except for AB_PANEL_SHAPE, AB_SQUARE_SHAPE, and those from
 * AB_LASWP_SHAPE on. */
/* clang-format off */
static const ab_shape shapes[][3] = {
    /* element bytes:              up to 4           8               16 */
    [AB_MAP_SHAPE]            = {{256,  4,   0}, {256,  2,   0}, {256,  2,   0}},
    [AB_DOT_SHAPE]            = {{256,  4,   0}, {256,  4,   0}, {256,  2,   0}},
    [AB_REDUCE_SHAPE]         = {{256,  8,   0}, {256,  8,   0}, {256,  4,   0}},
    [AB_TILE_SHAPE]           = {{128,  0,  32}, {128,  0,  32}, { 64,  0,  16}},
    [AB_SMALL_TILE_SHAPE]     = {{ 32,  0,   8}, { 32,  0,   8}, { 32,  0,   8}},
    [AB_DIRECT_SHAPE]         = {{256,  8,   0}, {256,  8,   0}, {256,  4,   0}},
    [AB_HALF_TILE_SHAPE]      = {{128,  0,  64}},
    [AB_PLANES_SHAPE]         = {{128,  0,  32}, {128,  0,  32}, {128,  0,  32}},
    [AB_DOWN_SHAPE]           = {{256, 16,  64}, {256,  8,  64}, {256,  4,  64}},
    [AB_ACROSS_SHAPE]         = {{256,  8, 256}, {256,  8, 256}, {256,  4, 256}},
    [AB_NARROW_SHAPE]         = {{128,  8,  32}, {128,  8,  32}, {128,  4,  32}},
    [AB_FLAT_SHAPE]           = {{128,  8,   8}, {128,  8,   8}, {128,  4,   8}},
    [AB_RANK_SHAPE]           = {{256,  8, 128}, {256,  8, 128}, {128,  4, 128}},
    [AB_SYMV_SHAPE]           = {{128, 32, 128}, {128, 32, 128}, {128,  8, 128}},
    [AB_LARGE_SHAPE]          = {{512, 16,  32}, {512,  8,  32}, {512,  4,  32}},
    [AB_CHAIN_SHAPE]          = {{128,  0,  32}, {128,  0,  32}, {128,  0,  32}},
    [AB_PANEL_SHAPE]          = {{512,  0,  16}, {512,  0,  16}, {512,  0,  16}},
    [AB_SQUARE_SHAPE]         = {{ 32,  0,  32}, { 32,  0,  32}, { 32,  0,  32}},
    [AB_GEMV_SHAPE]           = {{256,  8,   0}, {256,  8,   0}, {256,  8,   0}},
    [AB_TINY_SOLVE_SHAPE]     = {{128, 16,   0}, {128, 16,   0}, {128, 16,   0}},
    [AB_THIN_SOLVE_SHAPE]     = {{256,  4,  32}, {256,  4,  32}, {256,  4,  32}},
    [AB_WIDE_SOLVE_SHAPE]     = {{256, 16,   8}, {256, 16,   8}, {256, 16,   8}},
    [AB_CHOLESKY_SHAPE]       = {{256,  0, 128}, {256,  0, 128}, {256,  0,  64}},
    [AB_SMALL_CHOLESKY_SHAPE] = {{ 64,  0,  32}, { 64,  0,  32}, { 64,  0,  32}},
    [AB_LU_SHAPE]             = {{256,  0,  32}, {256,  0,  32}, {256,  0,  16}},
    [AB_LASWP_SHAPE]          = {{128,  8,   0}, {128,  8,   0}, {128,  4,   0}},
    [AB_GEQRT_SHAPE]          = {{256, 16, 256}, {256, 16, 256}, {128,  8, 128}},
    [AB_QR_SHAPE]             = {{256,  0,  32}, {256,  0,  32}, {256,  0,  16}},
    [AB_LARFG_SHAPE]          = {{512,  8,  16}, {512,  8,  16}, {512,  4,  16}},
    [AB_LABRD_SHAPE]          = {{256,  8,  32}, {256,  8,  32}, {256,  4,  32}},
    [AB_ROW_SHAPE]            = {{ 64,  0,   1}, { 64,  0,   1}, { 64,  0,   1}},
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
           (capability >= 80 && capability <= 100 && capability % 10 == 0 ? AB_LARGE_LOCAL : 0U) |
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

/* A compute unit's operations and bytes in a cycle: a fraction of the peak of NVIDIA's slowest
 * multiprocessors, and for any other GPU of an execution unit of Intel's, which is the smallest. */
static void estimate_slowest(cl_device_id id, const anyblas_device *facts, ab_profile *profile)
{
    cl_uint megahertz = 0;

    clGetDeviceInfo(id, CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof megahertz, &megahertz, NULL);
    const double cycles =
        facts->gpu ? 1e6 * fmax(megahertz, LEAST_MEGAHERTZ) * facts->units : INFINITY;
    profile->slowest.floats = cycles * (facts->capability ? 64 : 4);
    profile->slowest.doubles = cycles * (has_fast_fp64(facts->capability) ? 32
                                         : facts->capability              ? 2
                                                                          : 1);
    profile->slowest.bytes = cycles * (facts->capability ? 4 : 0.25);
}

void ab_read_profile(cl_device_id id, const anyblas_device *facts, ab_profile *profile)
{
    const unsigned features = features_of(id, facts);
    const double floats = facts->units * (facts->capability ? NVIDIA_UNIT : OTHER_UNIT);
    size_t group = 1, items[8] = {1};
    cl_ulong local = 0, allocation = 0;
    cl_device_fp_config rounding = 0;
    cl_device_type type = 0;

    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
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
                            .compiles_at_launch = !facts->gpu,    /* as PoCL does */
                            .unrolls = type & CL_DEVICE_TYPE_GPU, /* which a simulator is too */
                            .flushes_floats = !(rounding & CL_FP_DENORM),
                            .false_group_limit = facts->capability ? NVIDIA_GROUP_LIMIT : 0,
                            .copy_threads = ab_count_copy_threads(),
                            .floats = floats,
                            .doubles = floats / (!facts->capability                 ? 8
                                                 : has_fast_fp64(facts->capability) ? 2
                                                                                    : 32)};
    estimate_slowest(id, facts, profile);
}

int64_t ab_memory_cap(const ab_profile *profile, const ab_settings *settings)
{
    return settings->memory ? settings->memory : profile->memory / CAP_DIVISOR;
}

static double tuned_or(int giga, double guess)
{
    return giga ? 1e9 * giga : guess;
}

/* The least order of a square product that emulation speeds up, or 0 if there is none. Hopper's
 * are measured, and the others are estimates from the cards' peak rates. */
static int least_emulated_order(int capability, anyblas_tier tier, anyblas_type type)
{
    /* clang-format off */
    /*                              F32   F64   C32   C64 */
    static const int hopper[]    = {5120, 3584, 2560, 2048},
                     a100[]      = {   0, 4096,    0, 3072},
                     slow_fp64[] = {   0,  512,    0,  384};
    /* clang-format on */
    const int *orders = tier == ANYBLAS_TIER_WGMMA   ? hopper
                        : tier != ANYBLAS_TIER_MMA   ? NULL
                        : !has_fast_fp64(capability) ? slow_fp64
                        : capability == 80           ? a100
                                                     : NULL;

    return orders ? orders[type - ANYBLAS_F32] : 0;
}

/* Emulation saves time in proportion to m n k, and spends about as long on each element of the
 * three matrices. So the harmonic mean of the sizes stands for the order. */
bool ab_emulation_pays(const ab_profile *profile, anyblas_tier tier, anyblas_type type,
                       const int64_t sizes[3], bool triangular)
{
    const double least = least_emulated_order(profile->capability, tier, type);
    const double m = (double)sizes[0], n = (double)sizes[1], k = (double)sizes[2];

    return least > 0 && 3 * m * n * k >= least * (m * n + (triangular ? 2 : 1) * (m + n) * k);
}

/* An emulated dgemm is taken to be this many times as slow as an sgemm. */
enum { EMULATION_DIVISOR = 4 };

ab_rates ab_rates_of(const ab_profile *profile, const ab_settings *settings)
{
    const double threads =
        settings->threads ? fmin(settings->threads, profile->copy_threads) : profile->copy_threads;
    const double floats = tuned_or(profile->tuned.floats, profile->floats);
    const int order = settings->math == ANYBLAS_MATH_STRICT
                          ? 0
                          : least_emulated_order(profile->capability,
                                                 ab_tier_of(profile, settings->tier), ANYBLAS_F64);

    return (ab_rates){tuned_or(profile->tuned.cpu, 0),
                      fmin(tuned_or(profile->tuned.bus, BUS), threads * COPY_THREAD),
                      floats,
                      tuned_or(profile->tuned.doubles, profile->doubles),
                      (double)ab_memory_cap(profile, settings),
                      order ? floats / EMULATION_DIVISOR : 0,
                      order};
}

/* What was tuned is the speed of the best kernel on a large product. */
static double at_most_half_of(int giga, double rate)
{
    return giga && isfinite(rate) ? fmin(rate, 0.5e9 * giga) : rate;
}

double ab_longest_time(const ab_profile *profile, anyblas_type type, double elements,
                       double products)
{
    const double rate = ab_is_double(type)
                            ? at_most_half_of(profile->tuned.doubles, profile->slowest.doubles)
                            : at_most_half_of(profile->tuned.floats, profile->slowest.floats);

    return elements * (double)ab_types[type].size / profile->slowest.bytes +
           products * (ab_is_complex(type) ? 8 : 2) / rate;
}

/* Whole waves, unless one alone takes too long. */
int64_t ab_groups_a_launch(const ab_profile *profile, int64_t groups, double seconds)
{
    if (seconds <= AB_LAUNCH_SECONDS)
        return groups;
    const int64_t most = (int64_t)((double)groups * AB_LAUNCH_SECONDS / seconds);
    return ab_max(most - most % profile->units, profile->units);
}

int64_t ab_least_groups(const ab_profile *profile, double seconds)
{
    return seconds <= AB_LAUNCH_SECONDS
               ? 1
               : (int64_t)fmin(ceil(seconds / AB_LAUNCH_SECONDS) * profile->units, INT32_MAX);
}

ab_shape ab_shrink_shape(ab_shape shape, int64_t most_items)
{
    while (shape.group > most_items)
        shape.group /= 2;
    shape.edge = (int)ab_min(shape.edge, shape.group);
    shape.items = (int)ab_min(shape.items, shape.group);
    return shape;
}

ab_shape ab_shape_for(const ab_profile *profile, ab_shape_kind kind, anyblas_type type)
{
    /* The shapes for the widest elements hold the fewest in registers. */
    const bool would_spill =
        ab_has_features(profile, AB_FEW_REGISTERS)
            ? kind == AB_TILE_SHAPE || kind == AB_SYMV_SHAPE || kind == AB_GEQRT_SHAPE
            : kind == AB_SYMV_SHAPE && ab_is_complex(type);
    ab_shape shape = shapes[kind][would_spill ? 2 : ab_types[type].size / 8];

    if (kind == AB_SMALL_CHOLESKY_SHAPE && ab_has_features(profile, AB_FEW_REGISTERS))
        shape.edge /= 2;
    return ab_shrink_shape(shape, profile->max_group);
}
