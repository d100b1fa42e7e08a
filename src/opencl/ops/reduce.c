/* The planner of reductions. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

enum { PARTIAL_BYTES = 32 }; /* the largest `partial` of the kernel */

static anyblas_status launch_pass(ab_exec *exec, const ab_kernel *spec, int64_t groups,
                                  double seconds, const ab_call *call, cl_mem partials,
                                  int64_t merging)
{
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->b);

    return ab_launch(exec, spec, groups, seconds, AB_MEMORY(call->a.device), AB_VALUE(x),
                     AB_MEMORY(call->b.device), AB_VALUE(y), AB_MEMORY(partials), AB_VALUE(merging),
                     AB_MEMORY(call->c.device), AB_VALUE(call->c.offset));
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const double n = (double)call->a.rows;
    const double seconds = ab_longest_time(exec->profile, spec->type, 2 * n, n);
    const int64_t blocks =
        ab_ceil_div(call->a.rows, (int64_t)spec->shape.group * spec->shape.items);
    const int64_t wanted = ab_max((int64_t)AB_REDUCE_GROUPS * exec->profile->units,
                                  ab_least_groups(exec->profile, seconds));
    const int64_t groups = ab_min(ab_min(blocks, wanted), ab_scratch_limit(exec) / PARTIAL_BYTES);
    cl_mem partials;

    if (groups <= 1)
        return launch_pass(exec, spec, 1, seconds, call, NULL, 0);
    AB_TRY(ab_take_scratch(exec, groups * PARTIAL_BYTES, &partials));
    AB_TRY(launch_pass(exec, spec, groups, seconds, call, partials, 0));
    return launch_pass(exec, spec, 1, 0, call, partials, groups);
}

/* One group, and then several. iamax's numbers have few ties. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    const int64_t length = (int64_t)(1 + 2 * index) * spec->shape.group * spec->shape.items - 3;

    ab_shape_vector_sample(&s->call.a, ab_max(length, 1), index);
    ab_shape_vector_sample(&s->call.b, s->call.a.rows, false);
    ab_shape_vector_sample(&s->call.c, 1, false);
    s->call.a.conjugated = index;
    if (s->call.operation == AB_IAMAX)
        s->ranges[0] = 1 << 14;
    return index < 2;
}

anyblas_status ab_plan_reduce(ab_exec *exec, const ab_call *call)
{
    static const char *const operations[] = {
        [AB_DOT] = "DOT", [AB_ASUM] = "ASUM", [AB_NRM2] = "NRM2", [AB_IAMAX] = "IAMAX"};
    static const ab_family family = {launch, draw};
    const ab_shape shape = ab_shape_for(
        exec->profile, call->operation == AB_DOT ? AB_DOT_SHAPE : AB_REDUCE_SHAPE, call->a.type);
    const ab_kernel spec = {ab_source_reduce, "reduce",     operations[call->operation],
                            call->a.type,     call->c.type, .shape = shape};

    exec->outcome->kernel = "reduce";
    return ab_run_kernel(exec, &family, spec, call);
}
