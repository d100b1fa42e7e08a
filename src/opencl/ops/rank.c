/* The planner of rank updates. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const ab_operand row = ab_transposed(&call->b);
    const vector_argument x = ab_vector_argument(&call->a), y = ab_vector_argument(&row);
    const matrix_argument a = ab_matrix_argument(&call->c);
    const cl_uint both = call->operation == AB_RANK2;
    const double elements = (double)a.rows * (double)a.cols;

    return ab_launch(exec, spec,
                     ab_ceil_div(a.rows, spec->shape.edge) *
                         ab_ceil_div(a.cols, ab_breadth(spec->shape)),
                     ab_longest_time(exec->profile, spec->type, 2 * elements, 2 * elements),
                     AB_FACTOR(spec->type, call->alpha), AB_MEMORY(call->a.device), AB_VALUE(x),
                     AB_MEMORY(call->b.device), AB_VALUE(y), AB_MEMORY(call->c.device), AB_VALUE(a),
                     AB_VALUE(both));
}

/* A general rank-1 update, and a rank-2 update of a triangle. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t n = ab_max(spec->shape.edge, ab_breadth(spec->shape)) + 3;

    call->operation = index ? AB_RANK2 : AB_RANK1, call->beta = 1;
    ab_shape_vector_sample(&call->a, n, index), ab_shape_sample(&call->b, 1, n, true);
    ab_shape_sample(&call->c, n, n, false);
    if (index)
        call->c.above = 0, call->c.symmetric = true;
    return index < 2;
}

anyblas_status ab_plan_rank(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch, draw};
    const ab_call t = ab_runs_across(&call->c) ? ab_transposed_call(call) : *call;
    const ab_shape usual = ab_shape_for(exec->profile, AB_RANK_SHAPE, t.c.type);
    const ab_shape_kind kind = t.c.rows >= INT64_C(4) * usual.edge ? AB_RANK_SHAPE
                               : t.c.rows > AB_FLAT                ? AB_NARROW_SHAPE
                                                                   : AB_FLAT_SHAPE;
    const ab_kernel spec = {ab_source_rank, "rank", .type = t.c.type,
                            .shape = ab_shape_for(exec->profile, kind, t.c.type)};

    exec->outcome->kernel = "rank";
    return ab_run_kernel(exec, &family, spec, &t);
}
