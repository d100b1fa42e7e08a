/* Listing the engines' variants, and adding tuned ones. */
#include "opencl/gemm/variants.h"

#include <assert.h>

/* Of two variants with the same forecast, the earlier is taken. */
static const ab_gemm_engine *const engines[] = {
    &ab_half_wgmma_engine, &ab_half_mma_engine,    &ab_half_direct_engine, &ab_split_wgmma_engine,
    &ab_split_mma_engine,  &ab_fp64_tma_engine,    &ab_fp64_mma_engine,    &ab_plain_engine,
    &ab_direct_engine,     &ab_interleaved_engine, &ab_batch_engine};

/* A large, a small and two thin ones, for each of two types. */
enum { MOST_TUNED = 8 };

void ab_list_variants(ab_variants *variants, const ab_profile *profile)
{
    *variants = (ab_variants){0};
    for (int i = 0; i < AB_COUNT(engines); i++)
        for (const ab_gemm_variant *v = engines[i]->variants; v->name; v++) {
            if (!ab_has_features(profile, engines[i]->needs | v->needs) ||
                profile->features & v->unless)
                continue;
            assert(variants->count < AB_MOST_VARIANTS - MOST_TUNED);
            variants->list[variants->count] = *v;
            variants->list[variants->count++].engine = engines[i];
        }
    variants->built_in = variants->count;
}

/* On tensor cores, item_rows x item_cols is the part of a warp of 32 work-items. */
static int items_a_tile(const ab_gemm_variant *v)
{
    const int items = (v->tile_rows / v->item_rows) * (v->tile_cols / v->item_cols);
    return (ab_uses_tensor_cores(v->engine) ? 32 * items : items) + v->engine->producer_items;
}

int ab_gemm_group(const ab_gemm_variant *v)
{
    return v->engine->group ? v->engine->group : items_a_tile(v);
}

int ab_tiles_a_group(const ab_gemm_variant *v)
{
    return ab_gemm_group(v) / items_a_tile(v);
}

int64_t ab_count_gemm_tiles(const ab_gemm_variant *v, const ab_operand *c)
{
    return ab_saturate(ab_ceil_div(c->rows * ab_parts(c->type), v->tile_rows) *
                           ab_ceil_div(c->cols, v->tile_cols),
                       c->count, 0);
}

static int padding_of(const ab_gemm_variant *v)
{
    return v->engine->padding_bytes / (int)ab_types[ab_types[v->type].real].size;
}

void ab_write_variant_options(const ab_kernel *spec, char *options, size_t size)
{
    const ab_gemm_variant *v = spec->variant;

    snprintf(options, size,
             " -DTILE_ROWS=%d -DTILE_COLS=%d -DTILE_DEPTH=%d -DITEM_ROWS=%d -DITEM_COLS=%d"
             " -DPADDING=%d -DSTAGES=%d -DSLICES=%d -DFACTORS=%s -DENGINE=%s -DTRIMS=%d",
             v->tile_rows, v->tile_cols, v->tile_depth, v->item_rows, v->item_cols, padding_of(v),
             v->stages, (int)ab_max(v->engine->slices, 1), ab_types[spec->factors].name,
             v->engine->option, spec->trims);
}

/* A tensor-core kernel gets the most registers with which its resident groups still fit a compute
 * unit. */
ab_kernel ab_gemm_kernel(const ab_gemm_variant *v, anyblas_type factors, anyblas_type result,
                         ab_form left, ab_form right)
{
    ab_kernel gemm = {v->engine->source,
                      "gemm",
                      .type = ab_type_of_sums(result),
                      .result = result,
                      .shape = {.group = ab_gemm_group(v)},
                      .write_options = ab_write_variant_options,
                      .variant = v};

    if (v->engine->reads != AB_READS_NONE || v->engine->packs != AB_PACKS_PANELS)
        gemm.factors = factors;
    if (!ab_uses_tensor_cores(v->engine))
        return gemm;
    gemm.forms[0] = left, gemm.forms[1] = right;
    gemm.registers = (int)ab_min(AB_UNIT_REGISTERS / (gemm.shape.group * v->resident) & ~7, 255);
    gemm.for_sm_90a = v->engine->needs & AB_SM_90A;
    return gemm;
}

/* A tensor-core variant has the local memory of its compute capability, which is more than the
 * driver reports. */
bool ab_gemm_fits(const ab_profile *profile, const ab_gemm_variant *v)
{
    const int64_t parts = ab_parts(v->type);
    const int64_t local = ab_types[v->type].size * v->stages * v->tile_depth / parts *
                          (v->tile_rows / parts + v->tile_cols + INT64_C(2) * padding_of(v)) *
                          ab_tiles_a_group(v);

    return ab_gemm_group(v) <= profile->max_group &&
           (ab_uses_tensor_cores(v->engine) || local <= profile->local_bytes);
}

static bool is_power_within(int size, int least, int most)
{
    return size >= least && size <= most && !(size & (size - 1));
}

/* Returns the rule that its sizes break, or NULL: what cl/gemm/gemm.cl and its loaders need, and
 * sizes beyond which building takes minutes. */
static const char *broken_rule(const ab_gemm_variant *v)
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
    const bool packed = v->engine->reads == AB_READS_NONE;
    if (v->tile_depth * side % (packed ? group * chunk : group) || step > 64 * group ||
        (!packed && group < ab_max(ab_max(v->tile_rows, v->tile_cols), v->tile_depth)))
        return "the work-items cannot share the loads of that tile evenly";
    return NULL;
}

/* A tuned variant is a built-in one of its role with other sizes, and as many resident work-items
 * on a compute unit. */
const char *ab_add_tuned(ab_variants *all, const ab_profile *profile, const ab_tuned *entry,
                         int line)
{
    static const char *const names[] = {[AB_LARGE] = "gemm tuned large",
                                        [AB_SMALL] = "gemm tuned small",
                                        [AB_THIN] = "gemm tuned thin"};
    const ab_gemm_engine *engine = entry->role == AB_LARGE ? &ab_plain_engine : &ab_direct_engine;
    const ab_gemm_variant *like = engine->variants;
    int place = all->built_in;

    while (like->type != entry->type || like->role != entry->role)
        like++;
    ab_gemm_variant v = *like;
    v.engine = engine;
    const int64_t resident_items = (int64_t)v.resident * ab_gemm_group(&v);
    v.name = names[entry->role], v.needs = v.unless = 0, v.line = line;
    v.tile_rows = entry->tile_rows, v.tile_cols = entry->tile_cols,
    v.tile_depth = entry->tile_depth;
    v.item_rows = entry->item_rows, v.item_cols = entry->item_cols;
    v.speed = like->speed * entry->percent / 100;
    if (broken_rule(&v))
        return broken_rule(&v);
    if (!ab_gemm_fits(profile, &v))
        return "the tile needs more work-items or local memory than the device has";
    if (entry->percent < 1 || entry->percent > AB_MOST_PERCENT)
        return "the speed must be from 1% to 10000%";
    v.resident = (int)ab_max(1, ab_min(resident_items / ab_gemm_group(&v), 8));
    while (place < all->count &&
           (all->list[place].type != v.type || all->list[place].role != v.role))
        place++;
    all->last.key = (ab_choice_key){0};
    all->list[place++] = v;
    if (v.role == AB_THIN) { /* and the same for a wide C */
        v.tile_rows = entry->tile_cols, v.tile_cols = entry->tile_rows;
        v.item_rows = entry->item_cols, v.item_cols = entry->item_rows;
        all->list[place++] = v;
    }
    all->count = (int)ab_max(all->count, place);
    return NULL;
}

void ab_exclude_replaced(const ab_variants *variants, ab_variant_set *excluded)
{
    for (int t = variants->built_in; t < variants->count; t++)
        for (int i = 0; !excluded->has[t] && i < variants->built_in; i++)
            excluded->has[i] |= variants->list[i].type == variants->list[t].type &&
                                variants->list[i].role == variants->list[t].role;
}

void ab_isolate_variant(ab_variants *variants, int index)
{
    for (int i = 0; i < variants->count; i++)
        variants->retired.has[i] = i != index;
    variants->last.key = (ab_choice_key){0};
}
