/* The planners of element-wise operations on vectors. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

anyblas_status ab_plan_map(ab_exec *exec, const ab_call *call)
{
    static const char *const operations[] = {[AB_COPY] = "COPY",
                                             [AB_SWAP] = "SWAP",
                                             [AB_SCALE] = "SCALE",
                                             [AB_AXPBY] = "AXPBY",
                                             [AB_ROTATE] = "ROTATE"};
    const anyblas_type type = call->c.type;
    const ab_kernel spec = {ab_source_map, "map", operations[call->operation], type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, type)};
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->c);

    exec->outcome->kernel = "map";
    return ab_launch(exec, &spec,
                     ab_ceil_div(y.length, (int64_t)spec.shape.group * spec.shape.items),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->c.device), AB_VALUE(y),
                     AB_FACTOR(type, call->alpha), AB_FACTOR(type, call->beta),
                     AB_FACTOR(type, call->gamma), AB_FACTOR(type, call->delta));
}

anyblas_status ab_plan_convert(ab_exec *exec, const ab_call *call)
{
    const ab_kernel spec = {ab_source_convert, "convert", .type = call->a.type,
                            .result = call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, call->a.type)};
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->c);

    exec->outcome->kernel = "convert";
    return ab_launch(exec, &spec, ab_ceil_div(y.length, spec.shape.group),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->c.device),
                     AB_VALUE(y));
}
