/* Launching the pack kernels. */
#include "opencl/gemm/pack.h"

enum { ONE_PANEL = 62 /* as a shift */ };

ab_kernel ab_pack_kernel(const product *p, const side *s)
{
    const anyblas_type type = s->factor.type;
    const ab_packing packs = p->variant->engine->packs;
    const bool in_slices = packs == AB_PACKS_SLICES;

    if (!s->packed)
        return (ab_kernel){0};
    return (ab_kernel){
        in_slices ? ab_source_pack_slices : ab_source_pack,
        "pack",
        packs == AB_PACKS_MATRIX ? "MATRIX" : "PANELS",
        .type = type,
        .write_options = in_slices ? ab_write_variant_options : NULL,
        .variant = in_slices ? p->variant : NULL,
        .shape =
            ab_shape_for(p->exec->profile,
                         in_slices && ab_is_half(type) ? AB_HALF_TILE_SHAPE : AB_TILE_SHAPE, type)};
}

/* How far outside a triangle gemm reads its zeros. */
static int64_t margin_of(const product *p, const side *s)
{
    return p->variant->engine->reads_zeros ? s->factor.rows : s->tile + p->variant->tile_depth;
}

anyblas_status ab_pack(product *p, side *s, int64_t member, int64_t row, int64_t k)
{
    const ab_kernel *spec = &p->kernels[s == &p->sides[LEFT] ? PACK_LEFT : PACK_RIGHT];
    const bool in_slices = p->variant->engine->packs == AB_PACKS_SLICES,
               as_matrix = p->variant->engine->packs == AB_PACKS_MATRIX;
    matrix_argument from = ab_matrix_argument(&s->factor);

    if (s->packed_row == row && s->packed_k == k &&
        (s->packed_member == member || !from.batch_step))
        return ANYBLAS_OK;
    s->packed_row = row, s->packed_k = k, s->packed_member = member;
    if (!s->packed)
        return ANYBLAS_OK;
    from.offset += member * from.batch_step;
    from.rows = ab_min(from.rows, row + s->height);
    from.cols = ab_min(from.cols, k + p->depth);
    const int64_t rows = ab_round_up((from.rows - row) * s->parts, s->tile);
    const pack_argument to = {.first_row = row,
                              .first_k = k,
                              .offset = s->offset,
                              .rows = rows,
                              .depth = ab_packed_depth(p, from.cols - k),
                              .batch_step = ab_packed_step(p, s),
                              .panel_shift =
                                  as_matrix ? ONE_PANEL : __builtin_ctz((unsigned)s->tile),
                              .pitch = as_matrix ? rows : s->tile,
                              .margin = margin_of(p, s),
                              .doubled = s->parts > 1};
    const int64_t edge = spec->shape.edge;
    const int64_t groups = ab_packed_members(s, ab_min(p->members, s->factor.count - member)) *
                           ab_ceil_div(rows / s->parts, edge) *
                           ab_ceil_div(to.depth / p->parts, edge);
    return ab_launch(
        p->exec, spec, groups,
        ab_longest_time(p->exec->profile, p->sums, (double)(groups * 4 * edge * edge), 0),
        AB_MEMORY(s->factor.device), AB_VALUE(from), AB_MEMORY(p->memory), AB_VALUE(to),
        AB_SCHEDULER(p, in_slices));
}

ab_form ab_form_of(const product *p, const side *s)
{
    if (s->packed)
        return p->variant->engine->packs == AB_PACKS_MATRIX ? AB_DOWN : AB_PANELS;
    return s->factor.row_step == 1 || ab_reads_structure(s) ? AB_DOWN : AB_ACROSS;
}

panel ab_current_panel(const product *p, const side *s)
{
    const ab_operand *a = &s->factor;
    const int64_t rows = ab_min(s->height, a->rows - s->packed_row),
                  cols = ab_min(p->depth, a->cols - s->packed_k);
    matrix_argument m = ab_matrix_argument(a);

    if (s->packed && p->variant->engine->packs != AB_PACKS_MATRIX)
        return (panel){p->memory, {s->offset, .batch_step = ab_packed_step(p, s)}};
    if (s->packed)
        return (panel){p->memory,
                       {s->offset / p->parts, rows, cols, 1, ab_round_up(rows, s->tile),
                        .batch_step = ab_packed_step(p, s) / p->parts}};
    m.offset = ab_position(a, s->packed_row, s->packed_k) + s->packed_member * a->batch_step;
    m.rows = rows, m.cols = cols;
    return (panel){a->device, m};
}
