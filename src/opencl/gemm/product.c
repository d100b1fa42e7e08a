/* One product on one variant: pack the factors that need it, then multiply; in panels if need be.
 */
#include "opencl/gemm/product.h"

#include "opencl/gemm/pack.h"
#include "opencl/runtime/workspace.h"

static const char *const structured[] = {"STRUCTURED_A", "STRUCTURED_B"};

/* How far from its diagonal a factor may be other than zero. */
static int64_t bandwidth(const ab_operand *a, int64_t stored)
{
    return ab_is_mirrored(a) ? AB_ALL : stored;
}

/* The product of the two panels that were packed last. */
static product_argument current_product(const product *p, int64_t member)
{
    const side *left = &p->sides[LEFT], *right = &p->sides[RIGHT];
    const ab_operand *a = &left->factor, *b = &right->factor, *c = &p->call->c;
    const int64_t i = left->packed_row, j = right->packed_row, k = left->packed_k;

    return (product_argument){.offset = (ab_position(c, i, j) + member * c->batch_step) * p->parts,
                              .ld = c->col_step * p->parts,
                              .rows = ab_min(left->height, c->rows - i) * p->parts,
                              .cols = ab_min(right->height, c->cols - j),
                              .depth = ab_packed_depth(p, ab_min(p->depth, a->cols - k)),
                              .a_from = (i - k - bandwidth(a, a->below)) * p->parts,
                              .a_to = (i - k + bandwidth(a, a->above)) * p->parts,
                              .b_from = (j - k - bandwidth(b, b->below)) * p->parts,
                              .b_to = (j - k + bandwidth(b, b->above)) * p->parts,
                              .c_step = c->batch_step * p->parts,
                              .c_from = j - i - c->above,
                              .c_to = j - i + c->below,
                              .real_diagonal = c->hermitian,
                              .by_cols = !ab_is_general(b),
                              .backwards = !a->above || !b->above,
                              .diagonal_shift = (ab_reads_structure(left) ? i : j) - k};
}

/* The scheduler state holds the tile counter of a persistent kernel, and the fallback flag that
 * packing may raise. */
static bool uses_scheduler(const product *p)
{
    return p->variant->engine->persistent || p->variant->engine->packs == AB_PACKS_SLICES;
}

static anyblas_status launch_gemm(const product *p, product_argument what, int64_t members,
                                  cl_mem c, anyblas_scalar alpha, anyblas_scalar beta)
{
    const ab_gemm_variant *v = p->variant;
    const panel a = ab_current_panel(p, &p->sides[LEFT]), b = ab_current_panel(p, &p->sides[RIGHT]);
    const int64_t depth =
        ab_round_up(ab_ceil_div(what.depth, ab_max(what.split_k_parts, 1)), v->tile_depth);

    what.tiles =
        members * ab_ceil_div(what.rows, v->tile_rows) * ab_ceil_div(what.cols, v->tile_cols);
    what.stream_k_splits = what.split_k_parts ? 1
                                              : ab_stream_k_splits(p->exec->profile, p->call, v,
                                                                   what.tiles, what.depth);
    what.stream_k_tiles = what.stream_k_splits > 1 ? what.tiles % p->exec->profile->units : 0;
    /* With too many tiles to count, the launch is refused. */
    const int64_t groups = v->engine->persistent && what.tiles <= INT32_MAX
                               ? ab_min(what.tiles * what.stream_k_splits, p->exec->profile->units)
                           : what.tiles <= INT32_MAX ? ab_ceil_div(what.tiles, ab_tiles_a_group(v))
                                                     : what.tiles;
    /* A persistent grid cannot be cut, and runs only on cards that drive no display. */
    const double seconds = v->engine->persistent ? 0
                                                 : ab_step_time(p) * (double)what.tiles *
                                                       (double)depth / v->tile_depth;
    return ab_launch(p->exec, &p->kernels[GEMM], groups, seconds, AB_MEMORY(a.memory),
                     AB_VALUE(a.matrix), AB_MEMORY(b.memory), AB_VALUE(b.matrix), AB_MEMORY(c),
                     AB_VALUE(what), AB_FACTOR(p->sums, alpha), AB_FACTOR(p->sums, beta),
                     AB_SCHEDULER(p, uses_scheduler(p)));
}

/* Each split-k partial product goes to scratch as a member of a batch, and the merge kernel adds
 * them. */
static anyblas_status multiply_split_k(const product *p, const product_argument *what,
                                       int64_t members, anyblas_scalar beta)
{
    const ab_kernel *merge = &p->kernels[MERGE];
    const int64_t step = ab_split_step(p);
    const int64_t steps = what->depth / p->variant->tile_depth;
    const cl_uint count = (cl_uint)ab_ceil_div(steps, ab_ceil_div(steps, p->splits));
    product_argument each = *what;

    each.real_diagonal = false; /* alpha is still to come */
    each.offset = p->splits_offset * p->parts, each.ld = each.rows, each.c_step = step * p->parts;
    each.split_k_parts = count;
    AB_TRY(launch_gemm(p, each, count * members, p->memory, 1, 0));
    return ab_launch(p->exec, merge,
                     members * ab_ceil_div(what->rows / p->parts * what->cols, merge->shape.edge),
                     0, AB_MEMORY(p->memory), AB_VALUE(p->splits_offset), AB_VALUE(step),
                     AB_VALUE(count), AB_MEMORY(p->call->c.device), AB_VALUE(*what),
                     AB_FACTOR(p->sums, p->call->alpha), AB_FACTOR(p->sums, beta));
}

static anyblas_status multiply(product *p, int64_t member)
{
    const ab_call *call = p->call;
    const product_argument what = current_product(p, member);
    const anyblas_scalar beta = p->sides[LEFT].packed_k ? 1 : call->beta;
    const int64_t launches = p->exec->launches,
                  members = ab_min(p->members, call->c.count - member);

    const anyblas_status status =
        p->splits > 1 ? multiply_split_k(p, &what, members, beta)
                      : launch_gemm(p, what, members, call->c.device, call->alpha, beta);
    /* A grid may fail after some of its launches. */
    p->started |= !status || (p->splits == 1 && p->exec->launches > launches);
    return status;
}

static anyblas_status run_members(product *p, int64_t member)
{
    side *outer = &p->sides[p->outer], *inner = &p->sides[!p->outer];

    for (int64_t k = 0; k == 0 || k < outer->factor.cols; k += p->depth)
        for (int64_t u = 0; u < outer->factor.rows; u += outer->height)
            for (int64_t v = 0; v < inner->factor.rows; v += inner->height) {
                AB_TRY(ab_pack(p, outer, member, u, k));
                AB_TRY(ab_pack(p, inner, member, v, k));
                AB_TRY(multiply(p, member));
            }
    return ANYBLAS_OK;
}

static anyblas_status run_panels(product *p)
{
    if (uses_scheduler(p))
        AB_TRY(ab_take_scheduler(p->exec));
    p->exec->device->serial++;
    for (int64_t member = 0; member < p->call->c.count; member += p->members)
        AB_TRY(run_members(p, member));
    return ANYBLAS_OK;
}

static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *kernels, const ab_call *call)
{
    product p = ab_describe_product(
        exec, call, (ab_gemm_choice){kernels[GEMM].variant, kernels[MERGE].source ? 2 : 1});

    p.kernels = kernels;
    p.sides[LEFT].packed = kernels[PACK_LEFT].source;
    p.sides[RIGHT].packed = kernels[PACK_RIGHT].source;
    AB_TRY(ab_fit_scratch(exec, ab_size_panels, &p, &p.memory));
    return run_panels(&p);
}

/* Symmetric, or if complex Hermitian; and then a triangle with a unit diagonal. */
static void give_structure(ab_operand *a, bool is_triangle)
{
    *a = ab_triangle(a, !is_triangle, is_triangle);
    *(ab_is_complex(a->type) ? &a->hermitian : &a->symmetric) = !is_triangle;
}

/* A whole tile and its edges. The first sample goes round the kernel's ring of stages. The second
 * has each factor in the other layout, if the kernels can read both. A kernel that splits floats
 * gets a third: in the second A has enough digits to fill all its slices, and in the third B. */
static bool draw(const ab_kernel *kernels, int index, ab_sample *s)
{
    const ab_gemm_variant *v = kernels[GEMM].variant;
    const bool splits_floats = v->engine->slices > 1;
    const int64_t parts = ab_parts(s->call.c.type);
    const int64_t k = (int64_t)(index ? 1 : v->stages + 1) * v->tile_depth / parts + 3;
    const int64_t m = kernels[GEMM].operation == structured[LEFT] ? k : v->tile_rows / parts + 5,
                  n = kernels[GEMM].operation == structured[RIGHT] ? k : v->tile_cols + 3;
    bool along_k[2];

    for (int i = LEFT; i <= RIGHT; i++)
        along_k[i] = kernels[GEMM].forms[i] && !kernels[PACK_LEFT + i].source
                         ? kernels[GEMM].forms[i] == AB_ACROSS
                         : index;
    s->call.operation = AB_GEMM;
    ab_shape_sample(&s->call.a, m, k, along_k[LEFT]);
    ab_shape_sample(&s->call.b, k, n, !along_k[RIGHT]);
    ab_shape_sample(&s->call.c, m, n, false);
    if (kernels[GEMM].operation)
        give_structure(kernels[GEMM].operation == structured[LEFT] ? &s->call.a : &s->call.b,
                       index);
    if (v->engine->group)
        ab_batch_sample(&s->call, ab_tiles_a_group(v));
    if (index && splits_floats)
        s->ranges[index == 1] = 1, s->ranges[index != 1] = 1 << 18, s->call.alpha = 1;
    return index < 2 + splits_floats;
}

/* Whether rounding `size` up to whole tiles adds over an eighth to it. */
static bool is_padded(int64_t size, int64_t tile)
{
    return 8 * ab_round_up(size, tile) > 9 * size;
}

/* Whether TMA would spend much of the time on lines outside the factors. A short k matters only to
 * a thin product, since any other is then busy writing C. */
static bool needs_trimming(const product *p)
{
    const ab_gemm_variant *v = p->variant;
    const int64_t m = p->call->c.rows * p->parts, n = p->call->c.cols;

    return v->engine->reads == AB_READS_TMA_ALIGNED &&
           (is_padded(m, v->tile_rows) || is_padded(n, v->tile_cols) ||
            (is_padded(p->call->a.cols * p->parts, v->tile_depth) &&
             (m <= v->tile_rows || n <= v->tile_cols)));
}

anyblas_status ab_run_product(ab_exec *exec, const ab_call *call, ab_gemm_choice choice,
                              bool *started)
{
    static const ab_family family = {launch_sample, draw};
    product p = ab_describe_product(exec, call, choice);

    AB_TRY(ab_fit_scratch(exec, ab_size_panels, &p, &p.memory));
    ab_kernel kernels[KERNELS] = {
        ab_gemm_kernel(p.variant, call->a.type, p.splits > 1 ? p.sums : call->c.type,
                       ab_form_of(&p, &p.sides[LEFT]), ab_form_of(&p, &p.sides[RIGHT])),
        ab_pack_kernel(&p, &p.sides[LEFT]), ab_pack_kernel(&p, &p.sides[RIGHT])};
    for (int i = LEFT; i <= RIGHT; i++)
        if (ab_reads_structure(&p.sides[i]))
            kernels[GEMM].operation = structured[i];
    kernels[GEMM].trims = needs_trimming(&p);
    if (p.splits > 1)
        kernels[MERGE] =
            (ab_kernel){ab_source_merge, "merge", .type = p.sums, .result = call->c.type,
                        .shape = ab_shape_for(exec->profile, AB_TILE_SHAPE, p.sums)};
    for (int i = 0; i < KERNELS && exec->verdict; i++)
        kernels[i].condition = GUARD_REFUSED;
    AB_TRY(ab_prepare(exec, &family, kernels, KERNELS, call));
    p.kernels = kernels;
    const anyblas_status status = run_panels(&p);
    *started = p.started;
    return status;
}
