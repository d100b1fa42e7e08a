/* The planner of the search for a zero on a diagonal. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const vector_argument x = ab_vector_argument(&call->a), result = ab_vector_argument(&call->c);
    const double elements = (double)x.length * (double)call->c.count;

    return ab_launch(
        exec, spec, call->c.count, ab_longest_time(exec->profile, spec->type, elements, 0),
        AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->c.device), AB_VALUE(result));
}

/* A long vector with many zeros, and a short one that has none. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_shape_vector_sample(&s->call.a, index ? 3 : 2 * spec->shape.group + 99, true);
    ab_shape_vector_sample(&s->call.c, 1, false);
    ab_batch_sample(&s->call, 2);
    s->ranges[0] = index ? 1000 : 2;
    return index < 2;
}

anyblas_status ab_plan_find_zero(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch, draw};
    const ab_kernel spec = {ab_source_find_zero, "find_zero", .type = call->a.type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, call->a.type)};

    exec->outcome->kernel = "find_zero";
    return ab_run_kernel(exec, &family, spec, call);
}
