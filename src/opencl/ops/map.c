/* The planners of element-wise operations on a pair of vectors. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

static anyblas_status launch_map(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const anyblas_type type = spec->type;
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->c);
    const anyblas_scalar given[] = {call->alpha, call->beta, call->gamma, call->delta};
    const size_t size = (size_t)ab_types[type].size;
    const cl_int lead = y.step == 1 ? (cl_int)(y.offset % (AB_CACHE_LINE / (int64_t)size)) : 0;
    ab_element factors[AB_COUNT(given)];

    for (size_t i = 0; i < AB_COUNT(given); i++)
        ab_store(type, (char *)factors + i * size, given[i]);
    return ab_launch(exec, spec,
                     ab_ceil_div(lead + y.length, (int64_t)spec->shape.group * spec->shape.items),
                     ab_longest_time(exec->profile, type, 4 * (double)y.length, 0),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->c.device), AB_VALUE(y),
                     {factors, AB_COUNT(given) * size}, AB_VALUE(lead));
}

static anyblas_status launch_convert(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&call->c);

    return ab_launch(exec, spec, ab_ceil_div(y.length, spec->shape.group),
                     ab_longest_time(exec->profile, ANYBLAS_C64, 2 * (double)y.length, 0),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->c.device),
                     AB_VALUE(y));
}

/* A conversion's numbers are long enough to be rounded. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const ab_operation operation = call->operation;
    const int64_t length = INT64_C(2) * spec->shape.group * spec->shape.items + 3;

    ab_shape_vector_sample(&call->a, length, index),
        ab_shape_vector_sample(&call->c, length, index);
    call->a.conjugated = index && !ab_has(call, AB_WRITES_A);
    call->gamma = operation == AB_ROTATE ? 3 : 0, call->delta = 1;
    if (operation != AB_AXPBY && operation != AB_ROTATE)
        call->alpha = operation == AB_SCALE ? 2 : 1, call->beta = 0;
    if (operation == AB_CONVERT)
        s->ranges[0] = 1 << 14;
    return index < 2;
}

anyblas_status ab_plan_map(ab_exec *exec, const ab_call *call)
{
    static const char *const operations[] = {[AB_COPY] = "COPY",
                                             [AB_SWAP] = "SWAP",
                                             [AB_SCALE] = "SCALE",
                                             [AB_AXPBY] = "AXPBY",
                                             [AB_ROTATE] = "ROTATE"};
    static const ab_family family = {launch_map, draw};

    if (call->c.count > 1 || !call->a.type)
        return ab_plan_elementwise(exec, call);
    const ab_kernel spec = {ab_source_map, "map", operations[call->operation], call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, call->c.type)};

    exec->outcome->kernel = "map";
    return ab_run_kernel(exec, &family, spec, call);
}

anyblas_status ab_plan_convert(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_convert, draw};
    const ab_kernel spec = {ab_source_convert, "convert", .type = call->a.type,
                            .result = call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, call->a.type)};

    exec->outcome->kernel = "convert";
    return ab_run_kernel(exec, &family, spec, call);
}
