/* The launches of an emulated product: the guard, the products of residues, and the rebuilding. */
#include "opencl/gemm/emulation.h"

#include "opencl/gemm/moduli.h"
#include "opencl/gemm/ordinary.h"
#include "opencl/runtime/workspace.h"

enum { REBUILD = AB_INT8_KERNELS, SUMS, CLIPPED, SCALE_LINES, JUDGE, KERNELS };

/* So that the guard fills the device, it measures a line in parts of at least this length. */
enum { LEAST_SPLIT_DEPTH = 256, MOST_SPLITS = 16 };

enum { ALIGNMENT = 256 /* bytes */ };

typedef struct {
    ab_int8_product product;
    ab_exec inner; /* above the guard's memory, which is the product's `scales` */
    guard_argument guard;
} emulation;

/* Elimination subtracts products whose partial sums stay far smaller than their terms' 2-norm. An
 * ordinary sum's error follows the partial sums, and emulation's the 2-norm. To be as accurate,
 * doubles take one more modulus. The integers of floats have no room for one. */
static bool is_update(const ab_call *call)
{
    return call->alpha == -1 && call->beta != 0;
}

static int count_moduli(const ab_call *call)
{
    return !ab_is_double(call->c.type) ? FLOAT_MODULI
           : is_update(call)           ? MOST_MODULI
                                       : DOUBLE_MODULI;
}

static bool is_wanted(const ab_exec *exec, const ab_call *call, anyblas_tier tier,
                      const int64_t sizes[3])
{
    return exec->settings.math == ANYBLAS_MATH_EMULATED ||
           ((ab_is_double(call->c.type) || !is_update(call)) &&
            ab_emulation_pays(exec->profile, tier, call->c.type, sizes, !ab_is_general(&call->c)));
}

bool ab_may_emulate(const ab_exec *exec, const ab_call *call)
{
    return exec->settings.math != ANYBLAS_MATH_STRICT && ab_is_arithmetic(call->a.type) &&
           call->c.count == 1 && call->a.cols && !ab_has(call, AB_TRIANGULAR) &&
           is_wanted(exec, call, ab_tier_of(exec->profile, exec->settings.tier),
                     (int64_t[]){call->c.rows, call->c.cols, call->a.cols});
}

/* Returns the offset of an array, and moves *end past it. */
static int64_t place_array(int64_t *end, int64_t count, size_t size)
{
    const int64_t start = ab_round_up(*end, ALIGNMENT);

    *end = start + count * (int64_t)size;
    return start;
}

/* Returns the bytes of the guard's memory. The factors of a syrk have the same lines. */
static int64_t lay_out_guard(const ab_call *call, guard_argument *g)
{
    const ab_operand right = ab_transposed(&call->b);
    const int64_t m = call->c.rows, n = call->c.cols, k = call->a.cols;
    const bool shared = ab_is_general(&call->a) && ab_is_general(&right) && m == n &&
                        ab_same_place(&call->a, &right);
    int64_t end = sizeof(cl_int);

    *g = (guard_argument){.lines = shared ? m : m + n,
                          .reals = k * ab_parts(call->c.type),
                          .parts = ab_parts(call->c.type),
                          .splits = ab_min(ab_ceil_div(k, LEAST_SPLIT_DEPTH), MOST_SPLITS),
                          .first = {0, shared ? 0 : m},
                          .count = {m, n}};
    g->scales = place_array(&end, g->lines, sizeof(cl_int));
    g->figures = place_array(&end, g->lines, sizeof(line_figures));
    g->sums = place_array(&end, g->lines * g->splits, sizeof(line_sums));
    g->clipped = place_array(&end, g->lines * g->splits, sizeof(field));
    return end;
}

static anyblas_status measure(emulation *e, const ab_kernel *spec, int axis)
{
    const ab_call *call = e->product.call;
    const ab_operand factor = axis == AB_ROWS ? call->a : ab_transposed(&call->b);
    const matrix_argument m = ab_matrix_argument(&factor);

    return ab_launch(
        &e->inner, spec, ab_ceil_div(m.rows, spec->shape.edge) * e->guard.splits,
        ab_longest_time(e->inner.profile, factor.type, (double)m.rows * (double)m.cols, 0),
        AB_MEMORY(factor.device), AB_VALUE(m), AB_MEMORY(e->product.scales), AB_VALUE(e->guard),
        AB_VALUE(e->guard.first[axis]));
}

/* A factor's second pass follows its first at once, while some of it is still in the cache. */
static anyblas_status run_guard(emulation *e)
{
    const ab_kernel *kernels = e->product.kernels;
    const float most_norm = ab_most_norm(e->product.moduli);

    for (int axis = AB_ROWS; axis <= (e->guard.first[AB_COLS] ? AB_COLS : AB_ROWS); axis++) {
        AB_TRY(measure(e, &kernels[SUMS], axis));
        AB_TRY(measure(e, &kernels[CLIPPED], axis));
    }
    AB_TRY(ab_launch(&e->inner, &kernels[SCALE_LINES],
                     ab_ceil_div(e->guard.lines, kernels[SCALE_LINES].shape.group), 0,
                     AB_MEMORY(e->product.scales), AB_VALUE(e->guard), AB_VALUE(most_norm)));
    return ab_launch(&e->inner, &kernels[JUDGE], 1, 0, AB_MEMORY(e->product.scales),
                     AB_VALUE(e->guard));
}

static anyblas_status rebuild(const ab_int8_product *p, const product_argument *planes, int64_t row,
                              int64_t col)
{
    const ab_call *call = p->call;
    const ab_kernel *spec = &p->kernels[REBUILD];
    const crt_argument crt = ab_crt_argument(p->moduli);
    const int64_t scales[] = {p->first_scales[AB_ROWS] + row, p->first_scales[AB_COLS] + col};
    const double bytes = (double)(planes->rows * planes->cols * p->planes);
    matrix_argument to = ab_matrix_argument(&call->c);

    to.offset = ab_position(&call->c, row, col);
    return ab_launch(
        p->exec, spec,
        ab_ceil_div(planes->rows, (int64_t)spec->shape.group * spec->shape.items) * planes->cols,
        ab_longest_time(p->exec->profile, ANYBLAS_I8, 2 * bytes, 8 * bytes), AB_MEMORY(p->memory),
        AB_VALUE(*planes), AB_MEMORY(call->c.device), AB_VALUE(to),
        AB_FACTOR(call->c.type, call->alpha), AB_FACTOR(call->c.type, call->beta), AB_VALUE(crt),
        AB_MEMORY(p->scales), AB_VALUE(scales[AB_ROWS]), AB_VALUE(scales[AB_COLS]));
}

/* Sizes the blocks, and takes the guard's memory and theirs. A block of A is packed once if it has
 * the whole depth, so the cuts between columns then cost nothing. */
static anyblas_status take_memory(emulation *e, ab_exec *exec, const ab_call *call,
                                  const ab_gemm_variant *v)
{
    ab_int8_product *p = &e->product;
    const int64_t bytes = lay_out_guard(call, &e->guard), k = call->a.cols,
                  first = e->guard.scales / (int64_t)sizeof(cl_int);

    *p = (ab_int8_product){&e->inner,
                           call,
                           v,
                           .moduli = count_moduli(call),
                           .planes = (int64_t)count_moduli(call) *
                                     (ab_is_complex(call->c.type) ? COMPLEX_PLANES : 1),
                           .finish_block = rebuild,
                           .first_scales = {first, first + e->guard.first[AB_COLS]}};
    if (ab_size_int8_blocks(p, 0) + bytes > ab_scratch_limit(exec))
        return ANYBLAS_ERROR_LIMIT;
    AB_TRY(ab_hold_scratch(exec, bytes, &p->scales, &e->inner));
    e->inner.verdict = p->scales;
    AB_TRY(ab_fit_scratch(&e->inner, ab_size_int8_blocks, p, &p->memory));
    const int64_t sizes[] = {
        ab_min(p->block[AB_ROWS], call->c.rows),
        ab_min(p->block[AB_DEPTH] < k ? p->block[AB_COLS] : INT64_MAX, call->c.cols),
        ab_min(p->block[AB_DEPTH], k)};
    return is_wanted(exec, call, v->engine->tier, sizes) ? ANYBLAS_OK : ANYBLAS_ERROR_LIMIT;
}

/* No ordinary product follows, so a sample whose alpha is 0 can check that the guard refuses: it is
 * run with an alpha of 1, and must leave c as it was. */
static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *kernels, const ab_call *call)
{
    ab_call sample = *call;
    emulation e;

    sample.alpha += call->alpha == 0;
    exec->settings.math = ANYBLAS_MATH_EMULATED;
    AB_TRY(take_memory(&e, exec, &sample, kernels[AB_INT8_GEMM].variant));
    e.product.kernels = kernels;
    AB_TRY(run_guard(&e));
    return ab_run_int8_blocks(&e.product);
}

/* The first sample is an update. The second is a a^H, whose diagonal has the largest sums that the
 * scales allow. The sums of the third are too short for the guard. */
static bool draw(const ab_kernel *kernels, int index, ab_sample *s)
{
    ab_shape_int8_sample(kernels[AB_INT8_GEMM].variant, &s->call, index);
    if (index == 0)
        s->call.alpha = -1, s->call.beta = 2;
    if (index == 1) {
        s->call.b = ab_transposed(&s->call.a);
        s->call.b.conjugated = ab_is_complex(s->call.b.type), s->same_factors = true;
        ab_shape_sample(&s->call.c, s->call.a.rows, s->call.a.rows, false);
    }
    if (index == 2)
        s->call.a.cols = s->call.b.rows = 1, s->call.alpha = 0, s->call.beta = 1;
    return index <= 2;
}

static void list_kernels(const ab_profile *profile, const ab_gemm_variant *v, anyblas_type type,
                         ab_kernel kernels[KERNELS])
{
    const ab_shape tile = ab_shape_for(profile, AB_TILE_SHAPE, type),
                   map = ab_shape_for(profile, AB_MAP_SHAPE, type);
    const anyblas_type real = ab_types[type].real;

    ab_list_int8_kernels(profile, v, type, kernels);
    kernels[REBUILD] = (ab_kernel){ab_source_rebuild, "rebuild", .type = type, .shape = map};
    for (int i = 0; i <= REBUILD; i++)
        kernels[i].condition = GUARD_PASSED;
    kernels[SUMS] = (ab_kernel){ab_source_measure, "measure", "SUMS", type, .shape = tile};
    kernels[CLIPPED] = (ab_kernel){ab_source_measure, "measure", "CLIPPED", type, .shape = tile};
    kernels[SCALE_LINES] =
        (ab_kernel){ab_source_scale_lines, "scale_lines", .type = real, .shape = map};
    kernels[JUDGE] = (ab_kernel){ab_source_judge, "judge", .type = real, .shape = map};
}

/* Only the log asks, since the answer takes a wait. */
static anyblas_status count_verdict(const ab_exec *exec)
{
    cl_int verdict;

    AB_TRY(ab_cl(clEnqueueReadBuffer(exec->queue->id, exec->verdict, CL_TRUE, 0, sizeof verdict,
                                     &verdict, 0, NULL, NULL),
                 "reading the guard's verdict"));
    exec->outcome->verdicts.passed += verdict == GUARD_PASSED;
    exec->outcome->verdicts.refused += verdict == GUARD_REFUSED;
    return ANYBLAS_OK;
}

/* The ordinary product goes first, since its kernels may yet fail to build, and c must then be as
 * it was. It may replace the scratch that the two share. */
static anyblas_status run_both(emulation *e)
{
    ab_int8_product *p = &e->product;

    AB_TRY(ab_plan_ordinary(&e->inner, p->call));
    e->inner.outcome->kernel = p->variant->name;
    AB_TRY(ab_fit_scratch(&e->inner, ab_size_int8_blocks, p, &p->memory));
    AB_TRY(ab_run_int8_blocks(p));
    return e->inner.settings.log & ANYBLAS_LOG_CALLS && !e->inner.dry_run ? count_verdict(&e->inner)
                                                                          : ANYBLAS_OK;
}

anyblas_status ab_emulate(ab_exec *exec, const ab_call *call, const ab_gemm_variant *v)
{
    static const ab_family family = {launch_sample, draw};
    ab_kernel kernels[KERNELS];
    emulation e;

    if (!is_wanted(exec, call, v->engine->tier,
                   (int64_t[]){call->c.rows, call->c.cols, call->a.cols}))
        return ANYBLAS_ERROR_LIMIT;
    AB_TRY(take_memory(&e, exec, call, v));
    list_kernels(exec->profile, v, call->c.type, kernels);
    AB_TRY(ab_prepare(exec, &family, kernels, KERNELS, call));
    e.product.kernels = kernels;
    AB_TRY(run_guard(&e));
    e.inner.launches = exec->launches;
    const anyblas_status status = run_both(&e);
    exec->launches = e.inner.launches;
    return status;
}
