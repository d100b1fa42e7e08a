/* The planner of rank updates. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

anyblas_status ab_plan_rank(ab_exec *exec, const ab_call *call)
{
    const ab_call t = ab_runs_across(&call->c) ? ab_transposed_call(call) : *call;
    const ab_kernel spec = {ab_source_rank, "rank", .type = t.c.type,
                            .shape = ab_shape_for(exec->profile, AB_TILE_SHAPE, t.c.type)};
    const ab_operand row = ab_transposed(&t.b);
    const vector_argument x = ab_vector_argument(&t.a), y = ab_vector_argument(&row);
    const matrix_argument a = ab_matrix_argument(&t.c);
    const cl_uint both = t.operation == AB_RANK2;

    exec->outcome->kernel = "rank";
    return ab_launch(
        exec, &spec, ab_ceil_div(a.rows, spec.shape.edge) * ab_ceil_div(a.cols, spec.shape.edge),
        AB_FACTOR(t.c.type, t.alpha), AB_MEMORY(t.a.device), AB_VALUE(x), AB_MEMORY(t.b.device),
        AB_VALUE(y), AB_MEMORY(t.c.device), AB_VALUE(a), AB_VALUE(both));
}
