/* The planner of symmetric and Hermitian matrix-vector products. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A work-item takes at most this many rows of a block, and fewer if a compute unit would not have
 * this many blocks. */
enum { MOST_ROUNDS = 8, BLOCKS_A_UNIT = 4 };

/* The stored triangle, and then its mirror image without the diagonal. */
static anyblas_status plan_halves(ab_exec *exec, const ab_call *call)
{
    ab_call image = *call;

    image.a = ab_mirror_image(&call->a, &call->a);
    image.beta = 1;
    *(image.a.below ? &image.a.above : &image.a.below) = -1;
    AB_TRY(ab_plan_matvec(exec, call));
    return ab_plan_matvec(exec, &image);
}

static anyblas_status launch(ab_exec *exec, const ab_call *call, const char *operation,
                             ab_shape shape, int64_t groups, cl_mem partials, cl_uint height)
{
    const anyblas_type type = call->a.type;
    const ab_kernel symv = {ab_source_symv, "symv", operation, .type = type, .shape = shape};
    const vector_argument x = ab_vector_argument(&call->b), y = ab_vector_argument(&call->c);
    const matrix_argument a = ab_matrix_argument(&call->a);

    return ab_launch(exec, &symv, groups, AB_FACTOR(type, call->alpha), AB_MEMORY(call->a.device),
                     AB_VALUE(a), AB_MEMORY(call->b.device), AB_VALUE(x),
                     AB_FACTOR(type, call->beta), AB_MEMORY(call->c.device), AB_VALUE(y),
                     AB_MEMORY(partials), AB_VALUE(height));
}

/* The triangle is read once, unless it is a band or its partial sums do not fit the scratch. */
anyblas_status ab_plan_symv(ab_exec *exec, const ab_call *call)
{
    const int64_t n = call->a.rows;
    ab_shape shape = ab_shape_for(exec->profile, AB_SYMV_SHAPE, call->a.type);
    const int64_t rounds =
        n * n / 2 / shape.group / shape.items / BLOCKS_A_UNIT / exec->profile->units;
    const int64_t height = shape.group * ab_max(1, ab_min(rounds, MOST_ROUNDS));
    const int64_t strips = ab_ceil_div(n, shape.items), layers = ab_ceil_div(n, height);
    const int64_t bytes = ab_saturate(strips + layers, n * ab_types[call->a.type].size, 0);
    ab_call down = *call;
    cl_mem partials;

    if (call->a.banded || !ab_try_scratch(exec, bytes, &partials))
        return plan_halves(exec, call);
    if (ab_runs_across(&call->a))
        down.a = ab_mirror_image(&call->a, &call->a);
    exec->outcome->kernel = "symv";
    AB_TRY(launch(exec, &down, "MULTIPLY", shape,
                  layers * (layers + 1) / 2 * (height / shape.items), partials, (cl_uint)height));
    shape.group = ab_shape_for(exec->profile, AB_LARGE_SHAPE, call->a.type).group;
    return launch(exec, &down, "MERGE", shape, strips, partials, (cl_uint)height);
}
