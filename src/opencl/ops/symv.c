/* The planner of symmetric and Hermitian matrix-vector products. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A work-item takes at most this many rows of a block, and fewer if a compute unit would not have
 * this many blocks. */
enum { MOST_ROUNDS = 8, BLOCKS_A_UNIT = 4 };

enum { MULTIPLY, MERGE, KERNELS };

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

/* The rows of a block. */
static int64_t height_for(const ab_exec *exec, ab_shape shape, int64_t n)
{
    const int64_t rounds =
        n * n / 2 / shape.group / shape.items / BLOCKS_A_UNIT / exec->profile->units;
    return shape.group * ab_max(1, ab_min(rounds, MOST_ROUNDS));
}

static int64_t partials_bytes(const ab_exec *exec, const ab_kernel *multiply, int64_t n)
{
    return ab_saturate(ab_ceil_div(n, multiply->shape.items) +
                           ab_ceil_div(n, height_for(exec, multiply->shape, n)),
                       n * ab_types[multiply->type].size, 0);
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *kernels, const ab_call *call)
{
    const anyblas_type type = call->a.type;
    const ab_shape shape = kernels[MULTIPLY].shape;
    const int64_t n = call->a.rows;
    const cl_uint height = (cl_uint)height_for(exec, shape, n);
    const int64_t layers = ab_ceil_div(n, height);
    const int64_t groups[] = {layers * (layers + 1) / 2 * ((int64_t)height / shape.items),
                              ab_ceil_div(n, shape.items)};
    const double elements = (double)n * (double)n;
    const double seconds[] = {ab_longest_time(exec->profile, type, elements, elements),
                              ab_longest_time(exec->profile, type, elements / shape.items, 0)};
    const vector_argument x = ab_vector_argument(&call->b), y = ab_vector_argument(&call->c);
    const matrix_argument a = ab_matrix_argument(&call->a);
    cl_mem partials;

    AB_TRY(ab_take_scratch(exec, partials_bytes(exec, &kernels[MULTIPLY], n), &partials));
    for (int i = MULTIPLY; i <= MERGE; i++)
        AB_TRY(ab_launch(exec, &kernels[i], groups[i], seconds[i], AB_FACTOR(type, call->alpha),
                         AB_MEMORY(call->a.device), AB_VALUE(a), AB_MEMORY(call->b.device),
                         AB_VALUE(x), AB_FACTOR(type, call->beta), AB_MEMORY(call->c.device),
                         AB_VALUE(y), AB_MEMORY(partials), AB_VALUE(height)));
    return ANYBLAS_OK;
}

/* Each triangle. There is no sample if the driver's limits left the kernels with unequal strips. */
static bool draw(const ab_kernel *kernels, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t n = kernels[MULTIPLY].shape.group + 3;

    ab_shape_sample(&call->a, n, n, false);
    ab_shape_vector_sample(&call->b, n, index), ab_shape_vector_sample(&call->c, n, index);
    *(index ? &call->a.above : &call->a.below) = 0;
    *(index ? &call->a.hermitian : &call->a.symmetric) = true;
    return index < 2 && kernels[MULTIPLY].shape.items == kernels[MERGE].shape.items;
}

/* The triangle is read once, unless it is a band, its partial sums do not fit the scratch, or the
 * kernels cannot be used. */
anyblas_status ab_plan_symv(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch, draw};
    const anyblas_type type = call->a.type;
    const int64_t n = call->a.rows;
    const ab_shape shape = ab_shape_for(exec->profile, AB_SYMV_SHAPE, type);
    ab_kernel kernels[KERNELS] = {{ab_source_symv, "symv", "MULTIPLY", type, .shape = shape},
                                  {ab_source_symv, "symv", "MERGE", type, .shape = shape}};
    ab_call down = *call;
    cl_mem partials;

    if (call->a.banded || partials_bytes(exec, kernels, n) > ab_scratch_limit(exec))
        return ab_prepare_and_plan(exec, plan_halves, call);
    kernels[MERGE].shape.group = ab_shape_for(exec->profile, AB_LARGE_SHAPE, type).group;
    const anyblas_status status = ab_prepare(exec, &family, kernels, KERNELS, call);
    if (status && !exec->outcome->no_kernel)
        return status;
    exec->outcome->no_kernel = false;
    if (status || kernels[MULTIPLY].shape.items != kernels[MERGE].shape.items ||
        !ab_try_scratch(exec, partials_bytes(exec, kernels, n), &partials))
        return ab_prepare_and_plan(exec, plan_halves, call);
    if (ab_runs_across(&call->a))
        down.a = ab_mirror_image(&call->a, &call->a);
    exec->outcome->kernel = "symv";
    return launch(exec, kernels, &down);
}
