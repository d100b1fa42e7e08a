/* The planner of element-wise operations on matrices. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

static const char copy[] = "COPY", scale[] = "SCALE", sum[] = "SUM", times[] = "TIMES",
                  fill[] = "FILL";

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    const anyblas_type type = spec->type;
    const matrix_argument a = ab_matrix_argument(&t->a), b = ab_matrix_argument(&t->b);
    const matrix_argument c = ab_matrix_argument(&t->c);
    const int64_t edge = spec->shape.edge;
    const int64_t down = ab_ceil_div(ab_min(c.rows, c.below + c.above + 2 * edge), edge);
    const int64_t across = ab_ceil_div(ab_min(c.cols, c.rows + c.above), edge);
    const int64_t groups = ab_saturate(ab_saturate(down, across, 0), t->c.count, 0);

    return ab_launch(
        exec, spec, groups,
        ab_longest_time(exec->profile, type, (double)groups * (double)(3 * edge * edge), 0),
        AB_VALUE(down), AB_VALUE(across), AB_FACTOR(type, t->alpha), AB_MEMORY(t->a.device),
        AB_VALUE(a), AB_FACTOR(type, t->beta), AB_MEMORY(t->b.device), AB_VALUE(b),
        AB_MEMORY(t->c.device), AB_VALUE(c));
}

/* A transposition, and then a symmetric matrix into a triangle. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t n = 2 * spec->shape.edge + 3;

    call->a.type = spec->operation == fill ? 0 : spec->type;
    ab_shape_sample(&call->a, n, n, !index), ab_shape_sample(&call->b, n, n, index);
    ab_shape_sample(&call->c, n, n, false);
    if (spec->operation == copy)
        call->alpha = 1;
    if (index)
        call->a.below = 0, call->a.symmetric = true, call->c.above = 0;
    return index < 2;
}

/* A tile has all the rows or columns of a thin matrix, and otherwise about a row for each
 * work-item. */
static anyblas_status launch_direct(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    const anyblas_type type = spec->type;
    const matrix_argument a = ab_matrix_argument(&t->a), b = ab_matrix_argument(&t->b);
    const matrix_argument c = ab_matrix_argument(&t->c);
    const int64_t area = (int64_t)spec->shape.group * spec->shape.items;
    const int64_t tallest = ab_max(area / c.cols, spec->shape.group),
                  even = ab_ceil_div(c.rows, ab_ceil_div(c.rows, tallest));
    const cl_uint height = (cl_uint)(even == c.rows ? even : ab_min(ab_round_up(even, 8), area)),
                  width = (cl_uint)(area / height);
    const int64_t down = ab_ceil_div(c.rows, height), across = ab_ceil_div(c.cols, width);
    const int64_t groups = ab_saturate(ab_saturate(down, across, 0), t->c.count, 0);

    return ab_launch(exec, spec, groups,
                     ab_longest_time(exec->profile, type, (double)groups * (double)(3 * area), 0),
                     AB_VALUE(down), AB_VALUE(across), AB_FACTOR(type, t->alpha),
                     AB_MEMORY(t->a.device), AB_VALUE(a), AB_FACTOR(type, t->beta),
                     AB_MEMORY(t->b.device), AB_VALUE(b), AB_MEMORY(t->c.device), AB_VALUE(c),
                     AB_VALUE(height), AB_VALUE(width));
}

/* A tall matrix and a flat one, each of more than a tile, with one operand transposed. */
static bool draw_direct(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t length = (int64_t)spec->shape.group * spec->shape.items / 2 + 1;
    const int64_t m = index ? 3 : length, n = index ? length : 3;

    call->a.type = spec->operation == fill ? 0 : spec->type;
    ab_shape_sample(&call->a, m, n, !index), ab_shape_sample(&call->b, m, n, index);
    ab_shape_sample(&call->c, m, n, false);
    if (spec->operation == copy)
        call->alpha = 1;
    return index < 2;
}

/* Square tiles serve structures, transpositions that can fill them, and batches of small matrices.
 */
static bool needs_tiles(const ab_call *call, ab_shape tile, ab_shape direct)
{
    const bool fills_tiles = ab_min(call->c.rows, call->c.cols) >= tile.edge;

    for (const ab_operand *x = call->operands; x <= &call->c; x++)
        if (x->type &&
            (!ab_is_general(x) || (fills_tiles && x->col_step && x->row_step > x->col_step)))
            return true;
    return call->c.rows * call->c.cols < direct.group;
}

anyblas_status ab_plan_geam(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch, draw}, direct_family = {launch_direct, draw_direct};
    ab_call t;

    if (ab_flatten(call, &t))
        return ab_plan_map(exec, &t);
    t = *call;
    if (t.operation == AB_DGMM)
        t.b.cols = t.c.cols, t.b.col_step = 0;
    if (!t.a.type && !t.b.type && t.operation != AB_FILL) /* an absent input counts as zeros */
        t.operation = AB_FILL, t.alpha = 0;
    if (ab_runs_across(&t.c))
        t = ab_transposed_call(&t);

    const anyblas_type type = t.c.type;
    const char *operation = t.operation == AB_DGMM   ? times
                            : t.operation == AB_FILL ? fill
                            : t.b.type               ? sum
                            : t.alpha == 1           ? copy
                                                     : scale;
    const ab_shape usual = ab_shape_for(exec->profile, AB_TILE_SHAPE, type),
                   small = ab_shape_for(exec->profile, AB_SMALL_TILE_SHAPE, type),
                   direct = ab_shape_for(exec->profile, AB_DIRECT_SHAPE, type);
    const int64_t side = ab_min(t.c.rows, t.c.cols);

    exec->outcome->kernel = "geam";
    if (!needs_tiles(&t, usual, direct))
        return ab_run_kernel(
            exec, &direct_family,
            (ab_kernel){ab_source_geam_direct, "geam_direct", operation, type, .shape = direct},
            &t);
    return ab_run_kernel(exec, &family,
                         (ab_kernel){ab_source_geam, "geam", operation, type,
                                     .shape = side <= small.edge ? small : usual},
                         &t);
}
