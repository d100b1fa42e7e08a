/* The planner of transposition in place. */
#include "call/inplace.h"
#include "opencl/ops/planner.h"
#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

static anyblas_status copy_block(void *exec, const ab_call *call)
{
    return ab_plan_geam(exec, call);
}

/* Reordering tiles is a copy onto the same memory. A tile is a column, and a row of the grid is a
 * member, which lies together in a and is spread out in c. */
static ab_call permutation(const ab_operand *tiles, int64_t down)
{
    const int64_t size = tiles->rows, across = tiles->cols / down;
    const ab_operand from = ab_general(tiles, tiles->offset, size, across, 1, size);
    ab_call call = ab_copy_call(&from, &from);

    call.a.count = call.c.count = down;
    call.a.batch_step = size * across, call.c.batch_step = size, call.c.col_step = size * down;
    return call;
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const ab_operand *c = &call->c;
    const cl_uint down = (cl_uint)c->count, across = (cl_uint)c->cols;
    const int64_t slices = ab_ceil_div(c->rows, (int64_t)spec->shape.group * spec->shape.items);

    return ab_launch(
        exec, spec, slices * down * across,
        ab_longest_time(exec->profile, c->type, 2 * (double)c->rows * down * across, 0),
        AB_MEMORY(c->device), AB_VALUE(c->offset), AB_VALUE(c->rows), AB_VALUE(down),
        AB_VALUE(across));
}

static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    enum { DOWN = 2, ACROSS = 3 };
    const int64_t size = (int64_t)spec->shape.group * spec->shape.items + 3;
    const ab_operand tiles = ab_general(&s->call.c, 0, size, (int64_t)DOWN * ACROSS, 1, size);

    s->call = permutation(&tiles, DOWN), s->in_place = true;
    return !index;
}

static anyblas_status permute(void *self, const ab_operand *tiles, int64_t down,
                              const ab_operand *spare)
{
    static const ab_family family = {launch, draw};
    ab_exec *exec = self;
    const ab_kernel spec = {ab_source_permute, "permute", .type = tiles->type,
                            .shape = ab_shape_for(exec->profile, AB_MAP_SHAPE, tiles->type)};
    const ab_call call = permutation(tiles, down);

    (void)spare; /* the kernel holds the displaced elements in registers */
    return ab_run_kernel(exec, &family, spec, &call);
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

static anyblas_status transpose(ab_exec *exec, const ab_call *call)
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

anyblas_status ab_plan_transpose(ab_exec *exec, const ab_call *call)
{
    return ab_prepare_and_plan(exec, transpose, call);
}
