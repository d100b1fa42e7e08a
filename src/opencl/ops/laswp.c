/* The planner of row exchanges. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument a = ab_matrix_argument(&call->c);
    const vector_argument pivots = ab_vector_argument(&call->pivots);
    const cl_uint backwards = call->operation == AB_LASWP_BACKWARDS;
    const int64_t groups = ab_ceil_div(a.cols, spec->shape.items) * call->c.count;
    const double rows = 2 * (double)groups * (double)pivots.length;

    return ab_launch(exec, spec, groups,
                     ab_longest_time(exec->profile, spec->type, 2 * rows * spec->shape.items,
                                     rows * spec->shape.group),
                     AB_MEMORY(call->c.device), AB_VALUE(a), AB_MEMORY(call->pivots.device),
                     AB_VALUE(pivots), AB_VALUE(call->origin), AB_VALUE(backwards));
}

/* More exchanges than a group does at once, in each order. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    const int64_t count = spec->shape.group + 3;

    s->call.operation = index ? AB_LASWP_BACKWARDS : AB_LASWP;
    ab_shape_sample(&s->call.c, count + 9, spec->shape.items + 1, index);
    ab_shape_vector_sample(&s->call.pivots, count, index);
    return index < 2;
}

anyblas_status ab_plan_laswp(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch, draw};
    const ab_kernel spec = {ab_source_laswp, "laswp", .type = call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_LASWP_SHAPE, call->c.type)};

    return ab_run_kernel(exec, &family, spec, call);
}
