/* The planners of element-wise operations on matrices, and of transposition in place. */
#include "call/inplace.h"
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

anyblas_status ab_plan_geam(ab_exec *exec, const ab_call *call)
{
    static const char copy[] = "COPY", scale[] = "SCALE", sum[] = "SUM", times[] = "TIMES";
    ab_call t;

    if (ab_flatten(call, &t))
        return ab_plan_map(exec, &t);
    t = *call;
    if (t.operation == AB_DGMM)
        t.b.cols = t.c.cols, t.b.col_step = 0;
    if (ab_runs_across(&t.c))
        t = ab_transposed_call(&t);

    const anyblas_type type = t.c.type;
    const char *operation = t.operation == AB_DGMM ? times
                            : t.b.type             ? sum
                            : t.alpha == 1         ? copy
                                                   : scale;
    const ab_kernel spec = {ab_source_geam, "geam", operation, type,
                            .shape = ab_shape_for(exec->profile, AB_TILE_SHAPE, type)};
    const matrix_argument a = ab_matrix_argument(&t.a), b = ab_matrix_argument(&t.b);
    const matrix_argument c = ab_matrix_argument(&t.c);
    const int64_t edge = spec.shape.edge;
    const int64_t down = ab_ceil_div(ab_min(c.rows, c.below + c.above + 2 * edge), edge);
    const int64_t across = ab_ceil_div(ab_min(c.cols, c.rows + c.above), edge);

    exec->outcome->kernel = "geam";
    return ab_launch(exec, &spec, ab_saturate(ab_saturate(down, across, 0), t.c.count, 0),
                     AB_VALUE(down), AB_VALUE(across), AB_FACTOR(type, t.alpha),
                     AB_MEMORY(t.a.device), AB_VALUE(a), AB_FACTOR(type, t.beta),
                     AB_MEMORY(t.b.device), AB_VALUE(b), AB_MEMORY(t.c.device), AB_VALUE(c));
}

static anyblas_status copy_block(void *exec, const ab_call *call)
{
    return ab_plan_geam(exec, call);
}

static anyblas_status permute(void *self, const ab_operand *tiles, int64_t down,
                              const ab_operand *spare)
{
    ab_exec *exec = self;
    const ab_kernel spec = {ab_source_permute, "permute", .type = tiles->type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, tiles->type)};
    const cl_uint rows = (cl_uint)down, cols = (cl_uint)(tiles->cols / down);
    const int64_t slices = ab_ceil_div(tiles->rows, (int64_t)spec.shape.group * spec.shape.items);

    (void)spare; /* the kernel holds the displaced elements in registers */
    return ab_launch(exec, &spec, slices * tiles->cols, AB_MEMORY(tiles->device),
                     AB_VALUE(tiles->offset), AB_VALUE(tiles->rows), AB_VALUE(rows),
                     AB_VALUE(cols));
}

typedef struct {
    const ab_call *call;
    int64_t length;
} transpose_plan;

static int64_t transpose_need(void *data, int64_t limit)
{
    transpose_plan *plan = data;
    const int64_t size = ab_types[plan->call->c.type].size;

    plan->length = ab_transpose_scratch(plan->call, limit / size);
    return plan->length * size;
}

anyblas_status ab_plan_transpose(ab_exec *exec, const ab_call *call)
{
    transpose_plan plan = {call, 0};
    cl_mem memory;
    ab_exec inner;

    AB_TRY(ab_fit_scratch(exec, transpose_need, &plan, &memory));
    AB_TRY(ab_hold_scratch(exec, plan.length * ab_types[call->c.type].size, &memory, &inner));
    ab_operand scratch = ab_general(&call->c, 0, plan.length, 1, 1, 1);
    scratch.device = memory;
    AB_TRY(ab_transpose_in_place(call, &scratch, &(ab_transpose_ops){&inner, copy_block, permute}));
    exec->outcome->kernel =
        plan.length < call->c.rows * call->c.cols ? "geam in blocks" : "geam through a copy";
    return ANYBLAS_OK;
}
