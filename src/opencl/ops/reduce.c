/* The planner of reductions. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

enum { PARTIAL_BYTES = 32 }; /* the largest `partial` of the kernel */

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, int64_t groups,
                             const ab_call *call, cl_mem partials, int64_t merging)
{
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->b);

    return ab_launch(exec, spec, groups, AB_MEMORY(call->a.device), AB_VALUE(x),
                     AB_MEMORY(call->b.device), AB_VALUE(y), AB_MEMORY(partials), AB_VALUE(merging),
                     AB_MEMORY(call->c.device), AB_VALUE(call->c.offset));
}

anyblas_status ab_plan_reduce(ab_exec *exec, const ab_call *call)
{
    static const char *const operations[] = {
        [AB_DOT] = "DOT", [AB_ASUM] = "ASUM", [AB_NRM2] = "NRM2", [AB_IAMAX] = "IAMAX"};
    const ab_shape shape = ab_shape_for(
        exec->profile, call->operation == AB_DOT ? AB_DOT_SHAPE : AB_REDUCE_SHAPE, call->a.type);
    const ab_kernel spec = {ab_source_reduce, "reduce",     operations[call->operation],
                            call->a.type,     call->c.type, .shape = shape};
    const int64_t blocks = ab_ceil_div(call->a.rows, (int64_t)shape.group * shape.items);
    const int64_t groups = ab_min(ab_min(blocks, (int64_t)AB_REDUCE_GROUPS * exec->profile->units),
                                  ab_scratch_limit(exec) / PARTIAL_BYTES);
    cl_mem partials;

    exec->outcome->kernel = "reduce";
    if (groups <= 1)
        return launch(exec, &spec, 1, call, NULL, 0);
    AB_TRY(ab_take_scratch(exec, groups * PARTIAL_BYTES, &partials));
    AB_TRY(launch(exec, &spec, groups, call, partials, 0));
    return launch(exec, &spec, 1, call, partials, groups);
}
