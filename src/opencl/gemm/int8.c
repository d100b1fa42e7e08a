/* Cutting a product of planes into blocks, and packing and multiplying each. */
#include "opencl/gemm/int8.h"

#include "opencl/gemm/pack.h"
#include "opencl/runtime/workspace.h"

/* The most scratch, beyond which larger blocks save next to nothing. */
#define MOST_BYTES (INT64_C(8) << 30)

/* Up to this depth, cl/gemm/epilogue_int8.cl reduces a sum exactly. */
enum { MOST_DEPTH = 1 << 16 };

/* A block of A stays packed while those of B pass, so columns are the cheapest extent to cut. */
enum { COLUMN_WEIGHT = 4 };

void ab_list_int8_kernels(const ab_profile *profile, const ab_gemm_variant *v, anyblas_type type,
                          ab_kernel *kernels)
{
    static const char *const planes_a_modulus[] = {"1", "3"};
    ab_kernel *gemm = &kernels[AB_INT8_GEMM];

    *gemm = ab_gemm_kernel(v, ANYBLAS_I8, ANYBLAS_I32, AB_PANELS, AB_PANELS);
    gemm->name = ab_uses_tensor_cores(v->engine) ? "gemm" : "gemm_int8";
    gemm->factors = ANYBLAS_I8;
    gemm->operation = type == ANYBLAS_I8 ? NULL : planes_a_modulus[ab_is_complex(type)];
    kernels[AB_INT8_PACK] = (ab_kernel){ab_source_pack_int8,
                                        "pack_int8",
                                        .type = type,
                                        .shape = ab_shape_for(profile, AB_PLANES_SHAPE, type),
                                        .write_options = ab_write_variant_options,
                                        .variant = v};
}

/* What each extent of a block is a multiple of. */
static int64_t unit_of(const ab_gemm_variant *v, int extent)
{
    return extent == AB_ROWS ? v->tile_rows : extent == AB_COLS ? v->tile_cols : 2 * v->tile_depth;
}

/* The offset in bytes of the planes of A (AB_ROWS), of B (AB_COLS) or of C (AB_DEPTH). */
static int64_t start_of(const ab_int8_product *p, int axis)
{
    const int64_t lines =
        (axis > AB_ROWS) * p->block[AB_ROWS] + (axis > AB_COLS) * p->block[AB_COLS];
    return ab_saturate(lines * p->block[AB_DEPTH], p->planes, 0);
}

static int64_t needed_bytes(const ab_int8_product *p)
{
    return ab_saturate(p->finish_block ? p->block[AB_ROWS] * p->block[AB_COLS] : 0, p->planes,
                       start_of(p, AB_DEPTH));
}

/* Halves a batch, or else the longest extent that can still be halved. */
static bool shrink(ab_int8_product *p)
{
    int64_t longest = 0;
    int cut = 0;

    if (!p->finish_block && p->planes > 1) {
        p->planes = ab_ceil_div(p->planes, 2);
        return true;
    }
    for (int i = AB_ROWS; i <= AB_DEPTH; i++) {
        const int64_t length = p->block[i] * (i == AB_COLS ? COLUMN_WEIGHT : 1);
        if (p->block[i] > unit_of(p->variant, i) && length > longest)
            longest = length, cut = i;
    }
    if (longest)
        p->block[cut] = ab_round_up(p->block[cut] / 2, unit_of(p->variant, cut));
    return longest;
}

int64_t ab_size_int8_blocks(void *plan, int64_t limit)
{
    ab_int8_product *p = plan;
    const ab_call *call = p->call;
    const int64_t extents[] = {call->c.rows, call->c.cols,
                               ab_min(ab_max(call->a.cols, 1), MOST_DEPTH)};

    for (int i = AB_ROWS; i <= AB_DEPTH; i++)
        p->block[i] = ab_round_up(extents[i], unit_of(p->variant, i));
    while (needed_bytes(p) > ab_min(limit, MOST_BYTES) && shrink(p))
        continue;
    return needed_bytes(p);
}

/* Of the block that starts at this k. */
static int64_t depth_at(const ab_int8_product *p, int64_t k)
{
    return ab_round_up(ab_max(ab_min(p->block[AB_DEPTH], p->call->a.cols - k), 1),
                       unit_of(p->variant, AB_DEPTH));
}

/* Packs the block of A (AB_ROWS) or of B (AB_COLS) that starts at this line and k. */
static anyblas_status pack(const ab_int8_product *p, int axis, int64_t line, int64_t k)
{
    const ab_kernel *spec = &p->kernels[AB_INT8_PACK];
    const ab_operand factor = axis == AB_ROWS ? p->call->a : ab_transposed(&p->call->b);
    const matrix_argument from = ab_matrix_argument(&factor);
    const int64_t tile = unit_of(p->variant, axis), edge = spec->shape.edge;
    const planes_argument to = {.first_row = line,
                                .first_k = k,
                                .offset = start_of(p, axis),
                                .plane_step = p->block[axis] * p->block[AB_DEPTH],
                                .rows = ab_min(p->block[axis], ab_round_up(from.rows - line, tile)),
                                .depth = depth_at(p, k),
                                .panel_rows = tile,
                                .permuted = axis == AB_ROWS,
                                .scales = p->first_scales[axis] + line,
                                .moduli = p->moduli};
    const int64_t groups =
        p->call->c.count * ab_ceil_div(to.rows, edge) * ab_ceil_div(to.depth, edge);
    const double written = (double)(to.rows * to.depth * p->planes);

    return ab_launch(p->exec, spec, groups,
                     ab_longest_time(p->exec->profile, ANYBLAS_I8, 2 * written, 4 * written),
                     AB_MEMORY(factor.device), AB_VALUE(from), AB_MEMORY(p->memory), AB_VALUE(to),
                     AB_MEMORY(p->scales));
}

/* The block of C at (row, col), or under emulation its planes. */
static product_argument block_at(const ab_int8_product *p, int64_t row, int64_t col)
{
    const ab_operand *c = &p->call->c;
    const bool in_planes = p->finish_block;
    product_argument what = {.offset = in_planes ? start_of(p, AB_DEPTH) : ab_position(c, row, col),
                             .ld = in_planes ? p->block[AB_ROWS] : c->col_step,
                             .c_step =
                                 in_planes ? p->block[AB_ROWS] * p->block[AB_COLS] : c->batch_step,
                             .rows = ab_min(p->block[AB_ROWS], c->rows - row),
                             .cols = ab_min(p->block[AB_COLS], c->cols - col),
                             .stream_k_splits = 1,
                             .a_from = -AB_ALL,
                             .a_to = AB_ALL,
                             .b_from = -AB_ALL,
                             .b_to = AB_ALL,
                             .c_from = col - row - c->above,
                             .c_to = col - row + c->below};

    what.tiles = (in_planes ? p->planes : c->count) *
                 ab_ceil_div(what.rows, p->variant->tile_rows) *
                 ab_ceil_div(what.cols, p->variant->tile_cols);
    return what;
}

/* The kernels count the factors in 16-bit words. */
static anyblas_status multiply(const ab_int8_product *p, product_argument what, int64_t k)
{
    const ab_gemm_variant *v = p->variant;
    const bool persistent = v->engine->persistent;
    const bool in_planes = p->finish_block;
    const anyblas_scalar alpha = in_planes ? 1 : p->call->alpha;
    const anyblas_scalar first_beta = in_planes ? 0 : p->call->beta, beta = k ? 1 : first_beta;
    cl_mem result = in_planes ? p->memory : p->call->c.device;
    matrix_argument factors[2];

    for (int axis = AB_ROWS; axis <= AB_COLS; axis++)
        factors[axis] = (matrix_argument){start_of(p, axis) / 2,
                                          .batch_step = p->block[axis] * p->block[AB_DEPTH] / 2};
    what.depth = depth_at(p, k) / 2;
    const double products =
        (double)what.tiles * v->tile_rows * v->tile_cols * (double)depth_at(p, k);
    return ab_launch(p->exec, &p->kernels[AB_INT8_GEMM],
                     persistent ? ab_min(what.tiles, p->exec->profile->units) : what.tiles,
                     persistent ? 0 : ab_longest_time(p->exec->profile, ANYBLAS_I8, 0, products),
                     AB_MEMORY(p->memory), AB_VALUE(factors[AB_ROWS]), AB_MEMORY(p->memory),
                     AB_VALUE(factors[AB_COLS]), AB_MEMORY(result), AB_VALUE(what),
                     AB_FACTOR(ANYBLAS_I32, alpha), AB_FACTOR(ANYBLAS_I32, beta),
                     AB_SCHEDULER(p, ab_uses_tensor_cores(v->engine)));
}

/* *packed is the row at which the planes of A start, or -1. A block of a whole depth is reused. */
static anyblas_status run_block(const ab_int8_product *p, int64_t row, int64_t col, int64_t *packed)
{
    const product_argument what = block_at(p, row, col);
    const int64_t depth = p->call->a.cols;

    if (what.c_from >= what.rows || what.c_to <= -what.cols)
        return ANYBLAS_OK;
    for (int64_t k = 0; k == 0 || k < depth; k += p->block[AB_DEPTH]) {
        if (*packed != row || depth > p->block[AB_DEPTH])
            AB_TRY(pack(p, AB_ROWS, row, k));
        AB_TRY(pack(p, AB_COLS, col, k));
        AB_TRY(multiply(p, what, k));
    }
    *packed = row;
    return p->finish_block ? p->finish_block(p, &what, row, col) : ANYBLAS_OK;
}

anyblas_status ab_run_int8_blocks(const ab_int8_product *p)
{
    int64_t packed = -1;

    if (ab_uses_tensor_cores(p->variant->engine))
        AB_TRY(ab_take_scheduler(p->exec));
    for (int64_t row = 0; row < p->call->c.rows; row += p->block[AB_ROWS])
        for (int64_t col = 0; col < p->call->c.cols; col += p->block[AB_COLS])
            AB_TRY(run_block(p, row, col, &packed));
    return ANYBLAS_OK;
}

void ab_shape_int8_sample(const ab_gemm_variant *v, ab_call *call, bool along_k)
{
    const int64_t m = v->tile_rows + 5, n = v->tile_cols + 3,
                  k = (v->stages + 1) * unit_of(v, AB_DEPTH) + 3;

    call->operation = AB_GEMM;
    ab_shape_sample(&call->a, m, k, along_k);
    ab_shape_sample(&call->b, k, n, !along_k);
    ab_shape_sample(&call->c, m, n, false);
}

static anyblas_status launch_integers(ab_exec *exec, const ab_kernel *kernels, const ab_call *call)
{
    ab_call some = *call;
    ab_int8_product p = {exec, &some, kernels[AB_INT8_GEMM].variant, kernels,
                         .planes = call->c.count};

    AB_TRY(ab_fit_scratch(exec, ab_size_int8_blocks, &p, &p.memory));
    for (int64_t first = 0; first < call->c.count; first += p.planes) {
        some = ab_members_call(call, (ab_range){first, ab_min(first + p.planes, call->c.count)});
        AB_TRY(ab_run_int8_blocks(&p));
    }
    return ANYBLAS_OK;
}

static bool draw_integers(const ab_kernel *kernels, int index, ab_sample *s)
{
    ab_shape_int8_sample(kernels[AB_INT8_GEMM].variant, &s->call, index);
    s->ranges[0] = s->ranges[1] = INT8_MAX;
    return index < 2;
}

anyblas_status ab_multiply_integers(ab_exec *exec, const ab_call *call, const ab_gemm_variant *v)
{
    static const ab_family family = {launch_integers, draw_integers};
    ab_kernel kernels[AB_INT8_KERNELS];

    ab_list_int8_kernels(exec->profile, v, ANYBLAS_I8, kernels);
    exec->outcome->kernel = v->name;
    AB_TRY(ab_prepare(exec, &family, kernels, AB_INT8_KERNELS, call));
    return launch_integers(exec, kernels, call);
}
