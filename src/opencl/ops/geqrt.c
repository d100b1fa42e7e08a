/* The planner of QR's panels. A short one is one launch, with a group for each member. One compute
 * unit would take longer over a column of a tall one than a launch does, so that is shared among
 * groups, and each of its steps is a launch. NVIDIA's groups can wait for each other, and take
 * one launch for all. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/either.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A compute unit passes over this many elements in about the time of a launch. */
enum { MOST_SHORT_ELEMENTS = 1 << 15 };

/* `parts` groups share a member's rows, and a launch takes `steps` steps. */
static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call,
                             cl_int parts, cl_int steps)
{
    const matrix_argument v = ab_matrix_argument(&call->a), t = ab_matrix_argument(&call->b),
                          a = ab_matrix_argument(&call->c);
    const int64_t members = call->c.count, records = 2 * members * (parts + 1);
    const double elements =
        (double)(a.rows * a.cols * steps) * (double)ab_max(members, exec->profile->units / parts);
    cl_mem exchange;

    AB_TRY(ab_take_scratch(exec, records * (spec->shape.items + 1) * ab_types[spec->type].size,
                           &exchange));
    for (cl_int first = 0; first <= a.cols; first += steps)
        AB_TRY(ab_launch(exec, spec, members * parts,
                         ab_longest_time(exec->profile, spec->type, 2 * elements, 2 * elements),
                         AB_MEMORY(call->c.device), AB_VALUE(a), AB_MEMORY(call->a.device),
                         AB_VALUE(v), AB_MEMORY(call->b.device), AB_VALUE(t), AB_MEMORY(exchange),
                         AB_VALUE(parts), AB_VALUE(first), AB_VALUE(steps)));
    return ANYBLAS_OK;
}

/* A full panel is launched as a short one, and the other as a tall one. */
static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    return call->c.cols == spec->shape.items ? launch(exec, spec, call, 1, spec->shape.items + 1)
                                             : launch(exec, spec, call, 2, 1);
}

/* A full panel, and then a narrower one in the other layout. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t most = spec->shape.items ? spec->shape.items : spec->shape.edge;
    const int64_t n = index ? most / 4 + 1 : most, m = 2 * n + spec->shape.group + 9;

    ab_shape_sample(&call->a, m, n, false), ab_shape_sample(&call->b, n, n, false);
    ab_shape_sample(&call->c, m, n, index);
    ab_batch_sample(call, 2);
    return index < 2;
}

static anyblas_status launch_column(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument v = ab_matrix_argument(&call->a), t = ab_matrix_argument(&call->b),
                          a = ab_matrix_argument(&call->c);
    const double elements = (double)a.rows * (double)ab_max(call->c.count, exec->profile->units);

    return ab_launch(exec, spec, call->c.count,
                     ab_longest_time(exec->profile, spec->type, 5 * elements, 2 * elements),
                     AB_MEMORY(call->c.device), AB_VALUE(a), AB_MEMORY(call->a.device), AB_VALUE(v),
                     AB_MEMORY(call->b.device), AB_VALUE(t));
}

/* More rows than a group has in flight, and then a few that lie apart. */
static bool draw_column(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t m = (index ? 0 : spec->shape.group * spec->shape.items) + 9;

    ab_shape_sample(&call->a, m, 1, index), ab_shape_sample(&call->b, 1, 1, false);
    ab_shape_sample(&call->c, m, 1, index);
    ab_batch_sample(call, 2);
    return index < 2;
}

static anyblas_status plan_column(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_column, draw_column};
    const ab_kernel spec = {ab_source_larfg, "larfg", .type = call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_LARFG_SHAPE, call->c.type)};

    return ab_run_kernel(exec, &family, spec, call);
}

static anyblas_status plan_plain(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_sample, draw};
    const ab_operand *a = &call->c;
    ab_kernel spec = {ab_source_geqrt, "geqrt", .type = a->type,
                      .shape = ab_shape_for(exec->profile, AB_GEQRT_SHAPE, a->type)};

    AB_TRY(ab_prepare(exec, &family, &spec, 1, call));
    if (!ab_is_leaf(call, spec.shape.items))
        return call->algorithm(call, (ab_runner){exec->plan_step, exec});
    if (a->rows * spec.shape.items <= MOST_SHORT_ELEMENTS)
        return launch(exec, &spec, call, 1, (cl_int)a->cols + 1);
    /* Each group reads the sums of all, so more than one for a compute unit would only add work. */
    const int64_t parts = ab_ceil_div(exec->profile->units, a->count);
    return launch(exec, &spec, call, (cl_int)ab_min(parts, ab_ceil_div(a->rows, spec.shape.group)),
                  1);
}

/* A grid whose groups wait for each other is never cut. */
static anyblas_status launch_qr_panel(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument v = ab_matrix_argument(&call->a), t = ab_matrix_argument(&call->b),
                          a = ab_matrix_argument(&call->c);

    AB_TRY(ab_take_scheduler(exec));
    exec->device->serial++;
    return ab_launch(exec, spec, call->c.count * ab_ceil_div(a.rows, spec->shape.group), 0,
                     AB_MEMORY(call->c.device), AB_VALUE(a), AB_MEMORY(call->a.device), AB_VALUE(v),
                     AB_MEMORY(call->b.device), AB_VALUE(t), AB_MEMORY(exec->queue->scheduler),
                     AB_VALUE(exec->device->serial));
}

static anyblas_status plan_qr_panel(ab_exec *exec, const ab_call *call)
{
    enum { SAMPLE_GROUPS = 4 };
    static const ab_family family = {launch_qr_panel, draw};
    const ab_operand *a = &call->c;
    const ab_shape shape = ab_shape_for(exec->profile, AB_QR_SHAPE, a->type);
    ab_kernel spec = {ab_source_qr_panel, "qr_panel", .type = a->type, .shape = shape};

    if (!ab_can_exchange(exec, ab_max(a->count * ab_ceil_div(a->rows, shape.group), SAMPLE_GROUPS)))
        return ANYBLAS_ERROR_LIMIT;
    AB_TRY(ab_prepare(exec, &family, &spec, 1, call));
    return spec.shape.group == shape.group ? launch_qr_panel(exec, &spec, call)
                                           : ANYBLAS_ERROR_LIMIT;
}

anyblas_status ab_plan_geqrt(ab_exec *exec, const ab_call *call)
{
    static const ab_either either = {AB_QR_PANEL, "qr_panel", plan_qr_panel, .plain = plan_plain};
    const ab_operand *a = &call->c;

    if (a->cols == 1 && a->rows <= MOST_SHORT_ELEMENTS)
        return plan_column(exec, call);
    return ab_is_leaf(call, ab_shape_for(exec->profile, AB_QR_SHAPE, a->type).edge)
               ? ab_plan_either(exec, &either, call)
               : plan_plain(exec, call);
}
