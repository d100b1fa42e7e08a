#include "opencl/gemm/variants.h"

#include "opencl/runtime/device.h"

#include <limits.h>
#include <string.h>

/* clang-format off */
#define ANY 0, INT_MAX
#define NVIDIA 1, INT_MAX /* 255 registers a work-item */
#define AMPERE 80, INT_MAX
#define HOPPER 90, 90
#define FP64 80, 100
#define F16 ANYBLAS_F16
#define F32 ANYBLAS_F32
#define F64 ANYBLAS_F64
#define C64 ANYBLAS_C64
#define PLAIN AB_PLAIN
#define DIRECT AB_DIRECT
#define MMA AB_MMA
#define STREAM AB_STREAM
#define FIXED .role = AB_FIXED
#define LARGE .role = AB_LARGE
#define SMALL .role = AB_SMALL
#define THIN .role = AB_THIN

/* Measured on an H100. */
static const ab_gemm_variant built_in[] = {
    /* name, type, engine, capabilities, tile, item, stages, resident, speed, role */
    {"gemm wgmma 256x128",        F16, STREAM, HOPPER, 256, 128, 64,  256, 16,  4, 1, 720, FIXED},
    {"gemm wgmma 128x128",        F16, STREAM, HOPPER, 128, 128, 64,  128, 16,  6, 1, 660, FIXED},
    {"gemm mma 128x128",          F16, MMA,    AMPERE, 128, 128, 32,   64, 64,  4, 2, 370, FIXED},
    {"gemm split wgmma 128x128",  F32, STREAM, HOPPER, 128, 128, 32,  128, 16,  4, 1, 135, FIXED},
    {"gemm split mma 128x128",    F32, MMA,    80, 90, 128, 128, 32,   64, 32,  3, 1,  72, FIXED},
    {"gemm plain 128x128",        F32, PLAIN,  NVIDIA, 128, 128,  8,    8, 16,  2, 2,  50, LARGE},
    {"gemm plain 128x64",         F32, PLAIN,  ANY,    128,  64,  8,    8,  8,  2, 3,  46, LARGE},
    {"gemm plain 64x64",          F32, PLAIN,  ANY,     64,  64, 16,    8,  4,  2, 3,  40, FIXED},
    {"gemm plain 32x32",          F32, PLAIN,  ANY,     32,  32,  8,    4,  4,  2, 8,  28, FIXED},
    {"gemm direct 64x64",         F32, DIRECT, ANY,     64,  64, 16,    8,  4,  2, 3,  37, SMALL},
    {"gemm direct 32x32",         F32, DIRECT, ANY,     32,  32, 32,    4,  4,  2, 6,  25, SMALL},
    {"gemm direct 128x16",        F32, DIRECT, ANY,    128,  16, 16,    4,  4,  2, 5,  22, THIN},
    {"gemm direct 16x128",        F32, DIRECT, ANY,     16, 128, 16,    4,  4,  2, 5,  22, THIN},
    {"gemm streamed mma 128x128", F64, STREAM, HOPPER, 128, 128, 32,   64, 32,  3, 1,  62, FIXED},
    {"gemm streamed mma 128x64",  F64, STREAM, HOPPER, 128,  64, 32,   32, 32,  4, 1,  58, FIXED},
    {"gemm streamed mma 128x16",  F64, STREAM, HOPPER, 128,  16, 32,   16, 16,  5, 1,  35, FIXED},
    {"gemm streamed mma 16x128",  F64, STREAM, HOPPER,  16, 128, 32,   16, 16,  5, 1,  35, FIXED},
    {"gemm mma 64x64",            F64, MMA,    FP64,    64,  64, 16,   32, 32,  3, 3,  46, FIXED},
    {"gemm mma 32x32",            F64, MMA,    FP64,    32,  32, 16,   16, 16,  4, 6,  31, FIXED},
    {"gemm streamed mma 64x64",   C64, STREAM, HOPPER, 128,  64, 64,   64, 16,  3, 1,  62, FIXED},
    {"gemm streamed mma 64x32",   C64, STREAM, HOPPER, 128,  32, 64,   32, 16,  4, 1,  58, FIXED},
    {"gemm mma 32x32",            C64, MMA,    FP64,    64,  32, 32,   32, 16,  3, 3,  48, FIXED},
    {"gemm mma 16x16",            C64, MMA,    FP64,    32,  16, 32,   16,  8,  4, 6,  33, FIXED},
    {"gemm plain 128x64",         F64, PLAIN,  NVIDIA, 128,  64,  8,    8,  8,  2, 2,  23, LARGE},
    {"gemm plain 64x64",          F64, PLAIN,  ANY,     64,  64,  8,    8,  4,  2, 3,  18, LARGE},
    {"gemm plain 32x32",          F64, PLAIN,  ANY,     32,  32,  8,    4,  4,  2, 8,  13, FIXED},
    {"gemm direct 32x32",         F64, DIRECT, ANY,     32,  32, 16,    4,  2,  2, 4,  10, SMALL},
    {"gemm direct 128x16",        F64, DIRECT, ANY,    128,  16,  8,    4,  4,  2, 4,  14, THIN},
    {"gemm direct 16x128",        F64, DIRECT, ANY,     16, 128,  8,    4,  4,  2, 4,  14, THIN},
};
/* clang-format on */

void ab_list_variants(ab_variants *variants)
{
    *variants = (ab_variants){.count = AB_COUNT(built_in)};
    memcpy(variants->list, built_in, sizeof built_in);
}

_Static_assert(AB_COUNT(built_in) + 2 * (AB_THIN + 1) <= AB_MOST_VARIANTS, "room for every entry");

bool ab_gemm_fits(const ab_device *device, const ab_gemm_variant *v)
{
    const int64_t local = ab_types[v->type].size * v->stages * v->tile_depth *
                          (v->tile_rows + v->tile_cols + 2 * ab_gemm_padding(v));

    return ab_gemm_group(v) <= device->max_group &&
           (v->engine >= AB_MMA || local <= device->local_bytes);
}

static bool is_power_within(int size, int least, int most)
{
    return size >= least && size <= most && !(size & (size - 1));
}

/* What cl/gemm.cl and its feeds need, and sizes beyond which building takes minutes. */
static const char *fault_of(const ab_gemm_variant *v)
{
    const int chunk = 16 / (int)ab_types[v->type].size,
              side = (int)ab_min(v->tile_rows, v->tile_cols);

    if (!is_power_within(v->tile_rows, 8, 256) || !is_power_within(v->tile_cols, 8, 256) ||
        !is_power_within(v->tile_depth, 2, 64))
        return "a tile's sides must be powers of two from 8 to 256, and its depth one from 2 to 64";
    if (!is_power_within(v->item_rows, chunk, v->tile_rows) ||
        !is_power_within(v->item_cols, chunk, v->tile_cols) || v->item_rows * v->item_cols > 128)
        return "an item's sides must be powers of two within the tile, of 16 bytes or more, with "
               "at most 128 elements in all";
    const int group = ab_gemm_group(v), step = v->tile_depth * (v->tile_rows + v->tile_cols);
    if (v->tile_depth * side % (v->engine == AB_PLAIN ? group * chunk : group) ||
        step > 64 * group ||
        (v->engine == AB_DIRECT &&
         group < ab_max(ab_max(v->tile_rows, v->tile_cols), v->tile_depth)))
        return "the work-items cannot share the loads of that tile evenly";
    return NULL;
}

/* A tuned variant is a built-in one of its role with other sizes, and as many work-items a unit. */
const char *ab_add_tuned(ab_device *device, const ab_tuned *entry, int line)
{
    static const char *const names[] = {[AB_LARGE] = "gemm tuned large",
                                        [AB_SMALL] = "gemm tuned small",
                                        [AB_THIN] = "gemm tuned thin"};
    ab_variants *all = &device->variants;
    const ab_gemm_variant *like = built_in;
    int place = AB_COUNT(built_in);

    while (like->type != entry->type || like->role != entry->role)
        like++;
    ab_gemm_variant v = {names[entry->role],
                         entry->type,
                         like->engine,
                         ANY,
                         entry->tile_rows,
                         entry->tile_cols,
                         entry->tile_depth,
                         entry->item_rows,
                         entry->item_cols,
                         like->stages,
                         0,
                         like->speed * entry->percent / 100,
                         entry->role,
                         line};
    if (fault_of(&v))
        return fault_of(&v);
    if (!ab_gemm_fits(device, &v))
        return "the tile needs more work-items or local memory than the device has";
    if (entry->percent < 1 || entry->percent > AB_MOST_PERCENT)
        return "the speed must be from 1% to 10000%";
    v.resident = (int)ab_max(
        1, ab_min((int64_t)like->resident * ab_gemm_group(like) / ab_gemm_group(&v), 8));
    while (place < all->count &&
           (all->list[place].type != v.type || all->list[place].role != v.role))
        place++;
    all->list[place++] = v;
    if (v.role == AB_THIN) { /* and the same for a wide C */
        v.tile_rows = entry->tile_cols, v.tile_cols = entry->tile_rows;
        v.item_rows = entry->item_cols, v.item_cols = entry->item_rows;
        all->list[place++] = v;
    }
    all->count = (int)ab_max(all->count, place);
    return NULL;
}

uint64_t ab_replaced_variants(const ab_variants *variants, uint64_t excluded)
{
    uint64_t replaced = 0;

    for (int t = AB_COUNT(built_in); t < variants->count; t++)
        for (int i = 0; !(excluded >> t & 1) && i < AB_COUNT(built_in); i++)
            if (built_in[i].type == variants->list[t].type &&
                built_in[i].role == variants->list[t].role)
                replaced |= UINT64_C(1) << i;
    return replaced;
}

int ab_gemm_group(const ab_gemm_variant *v)
{
    const int items = (v->tile_rows / v->item_rows) * (v->tile_cols / v->item_cols);
    return v->engine <= AB_DIRECT ? items : 32 * items + (v->engine == AB_STREAM ? 128 : 0);
}

int ab_gemm_padding(const ab_gemm_variant *v)
{
    return v->engine != AB_DIRECT ? 0 : v->type == ANYBLAS_F64 ? 2 : 4;
}

int ab_gemm_registers(const ab_gemm_variant *v)
{
    const int share = 65536 / (ab_gemm_group(v) * v->resident) / 8 * 8;
    return (int)ab_min(share, 255);
}
