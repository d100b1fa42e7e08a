/* Launching the kernels that solve by substitution. */
#include "opencl/ops/substitute.h"

#include "opencl/runtime/either.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* The chain kernel reads the triangle once for each column of a whole batch. So it takes more than
 * FEW_CHAINS only while the solution has at most so many bytes for each compute unit. */
enum { FEW_CHAINS = 8, MOST_CHAINS = 64, CHAIN_BYTES_A_UNIT = 4096 };

/* How long a group of the chain kernel may wait for the one before it. */
#define CHAIN_STEP_SECONDS 4e-6

/* Up to this many columns for each compute unit, a column has a whole warp. */
enum { FEW_COLUMNS = 16 };

enum { LEAST_ITEMS = 4 }; /* which limits the kernels that are built */

static bool has_full_storage(const ab_operand *a)
{
    return !a->banded && !ab_is_packed(a);
}

static double longest_time(const ab_exec *exec, const ab_call *t, int64_t rows, int64_t cols)
{
    const double unknowns = (double)rows * (double)cols * (double)t->c.count;
    return ab_longest_time(exec->profile, t->c.type, 2 * unknowns,
                           unknowns *
                               (double)ab_min(rows, t->a.below + t->a.above + AB_NARROW_BAND));
}

static anyblas_status launch_block(ab_exec *exec, const ab_kernel *spec, const ab_call *t,
                                   ab_range rows)
{
    const int64_t edge = spec->shape.edge, across = ab_ceil_div(t->c.cols, edge);
    matrix_argument a = ab_matrix_argument(&t->a), x = ab_matrix_argument(&t->c);

    a.rows = a.cols = x.rows = rows.end;
    return ab_launch(exec, spec, across * t->c.count,
                     longest_time(exec, t, rows.end - rows.first, across * edge),
                     AB_MEMORY(t->a.device), AB_VALUE(a), AB_MEMORY(t->c.device), AB_VALUE(x),
                     AB_VALUE(rows.first));
}

static anyblas_status launch_whole(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    return launch_block(exec, spec, t, (ab_range){0, t->c.rows});
}

/* Each triangle, in place. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const ab_shape shape = spec->shape;
    const int64_t n = shape.items ? shape.items * shape.edge - 3 : 2 * shape.edge + 3;
    const int64_t breadth = shape.items ? shape.group / shape.edge : shape.edge;

    call->b.type = 0;
    ab_shape_sample(&call->a, n, n, index);
    ab_shape_sample(&call->c, n, spec->source == ab_source_chain ? 2 : breadth + 1, index);
    *(index ? &call->a.below : &call->a.above) = 0;
    return index < 2;
}

static anyblas_status solve_in_tiles(ab_exec *exec, const ab_call *t, ab_range rows)
{
    static const ab_family family = {launch_whole, draw};
    ab_kernel spec = {ab_source_solve, "solve", .type = t->c.type,
                      .shape = ab_shape_for(exec->profile, AB_TILE_SHAPE, t->c.type)};

    AB_TRY(ab_prepare(exec, &family, &spec, 1, t));
    return launch_block(exec, &spec, t, rows);
}

static anyblas_status solve_all_in_tiles(ab_exec *exec, const ab_call *t)
{
    return solve_in_tiles(exec, t, (ab_range){0, t->c.rows});
}

/* An upper triangle is passed in reverse, and so are the rows and the columns of the solution. */
static matrix_argument as_lower(const ab_call *t, const ab_operand *x)
{
    const ab_operand passed = t->a.above ? ab_reversed(x) : *x;
    return ab_matrix_argument(&passed);
}

static anyblas_status launch_tiny(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    const matrix_argument a = as_lower(t, &t->a), x = as_lower(t, &t->c);

    return ab_launch(exec, spec, ab_ceil_div(x.cols * t->c.count, spec->shape.group),
                     longest_time(exec, t, x.rows, x.cols), AB_MEMORY(t->a.device), AB_VALUE(a),
                     AB_MEMORY(t->c.device), AB_VALUE(x), AB_VALUE(t->c.count));
}

/* Each triangle, in a batch that takes more than one group. */
static bool draw_tiny(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t n = spec->shape.items - index;

    call->b.type = 0;
    ab_shape_sample(&call->a, n, n, index);
    ab_shape_sample(&call->c, n, spec->shape.group / 2 + 1, index);
    ab_batch_sample(call, 2);
    *(index ? &call->a.below : &call->a.above) = 0;
    return index < 2;
}

static anyblas_status solve_tiny(ab_exec *exec, const ab_call *t, ab_shape shape)
{
    static const ab_family family = {launch_tiny, draw_tiny};

    while (shape.items > LEAST_ITEMS && t->c.rows <= shape.items / 2)
        shape.items /= 2;
    ab_kernel spec = {ab_source_solve_tiny, "solve_tiny", .type = t->c.type, .shape = shape};
    AB_TRY(ab_prepare(exec, &family, &spec, 1, t));
    /* A driver's limit on the group may have shrunk the shape. */
    return t->c.rows <= spec.shape.items ? launch_tiny(exec, &spec, t)
                                         : solve_all_in_tiles(exec, t);
}

static anyblas_status launch_warps(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    const matrix_argument a = as_lower(t, &t->a), x = as_lower(t, &t->c);

    if (x.rows > (int64_t)spec->shape.edge * spec->shape.items)
        return ANYBLAS_ERROR_LIMIT;
    return ab_launch(exec, spec,
                     ab_ceil_div(x.cols, spec->shape.group / spec->shape.edge) * t->c.count,
                     longest_time(exec, t, x.rows, x.cols), AB_MEMORY(t->a.device), AB_VALUE(a),
                     AB_MEMORY(t->c.device), AB_VALUE(x));
}

/* Few columns take the least time with a warp each. Many have narrow teams, of the least height
 * that holds them, in groups that are not much wider than a member of the batch. */
static ab_shape warps_shape(const ab_exec *exec, const ab_operand *x)
{
    const ab_shape thin = ab_shape_for(exec->profile, AB_THIN_SOLVE_SHAPE, x->type);
    ab_shape wide = ab_shape_for(exec->profile, AB_WIDE_SOLVE_SHAPE, x->type);

    if (x->cols * x->count <= (int64_t)FEW_COLUMNS * exec->profile->units)
        return thin;
    while (wide.items > LEAST_ITEMS && x->rows <= (int64_t)wide.items / 2 * wide.edge)
        wide.items /= 2;
    if (x->cols <= wide.group / wide.edge / 4)
        wide.group =
            (int)ab_min(wide.group, ab_max(wide.group / 4, (int64_t)wide.items * wide.edge));
    return wide;
}

static anyblas_status solve_in_warps(ab_exec *exec, const ab_call *t)
{
    static const ab_family family = {launch_warps, draw};
    const anyblas_type type = t->c.type;
    const ab_shape shape = warps_shape(exec, &t->c);

    /* A group has a work-item for each row. */
    if (shape.group < shape.items * shape.edge ||
        (type == ANYBLAS_C64 && !ab_has_features(exec->profile, AB_LARGE_LOCAL)))
        return ANYBLAS_ERROR_LIMIT;
    return ab_run_kernel(
        exec, &family,
        (ab_kernel){ab_source_substitute, "substitute", .type = type, .shape = shape}, t);
}

anyblas_status ab_solve_block(ab_exec *exec, const ab_call *call, ab_range rows)
{
    static const ab_either either = {AB_SUBSTITUTE, "substitute", solve_in_warps,
                                     .plain = solve_all_in_tiles};
    const ab_shape tiny = ab_shape_for(exec->profile, AB_TINY_SOLVE_SHAPE, call->c.type);
    const int64_t n = rows.end - rows.first;

    if (!has_full_storage(&call->a))
        return solve_in_tiles(exec, call, rows);
    if (call->c.rows <= tiny.items &&
        call->c.cols * call->c.count > (int64_t)tiny.group * exec->profile->units)
        return solve_tiny(exec, call, tiny);
    return ab_plan_either(exec, &either,
                          &(ab_call){.operation = call->operation,
                                     .a = ab_block(&call->a, rows.first, rows.first, n, n),
                                     .c = ab_block(&call->c, rows.first, 0, n, call->c.cols)});
}

static anyblas_status launch_chains(ab_exec *exec, const ab_kernel *spec, const ab_call *t)
{
    static const cl_uint ones = CL_UINT_MAX;
    const matrix_argument a = ab_matrix_argument(&t->a), x = ab_matrix_argument(&t->c);
    const cl_uint chains = (cl_uint)(x.cols * t->c.count);
    const int64_t steps = ab_ceil_div(x.rows, spec->shape.edge);
    const int64_t bytes = (steps * chains + 1) * spec->shape.edge * ab_types[t->c.type].size;
    cl_mem exchange;

    if (!ab_try_scratch(exec, bytes, &exchange) ||
        clEnqueueFillBuffer(exec->queue->id, exchange, &ones, sizeof ones, 0, (size_t)bytes, 0,
                            NULL, NULL))
        return ANYBLAS_ERROR_LIMIT;
    return ab_launch(exec, spec, steps * chains,
                     longest_time(exec, t, x.rows, x.cols) + (double)steps * CHAIN_STEP_SECONDS,
                     AB_MEMORY(t->a.device), AB_VALUE(a), AB_MEMORY(t->c.device), AB_VALUE(x),
                     AB_MEMORY(exchange), AB_VALUE(chains));
}

anyblas_status ab_solve_in_chains(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_chains, draw};
    const ab_kernel spec = {ab_source_chain, "chain", .type = call->c.type,
                            .shape = ab_shape_for(exec->profile, AB_CHAIN_SHAPE, call->c.type)};
    const int64_t chains = call->c.cols * call->c.count,
                  most = (int64_t)CHAIN_BYTES_A_UNIT * exec->profile->units / call->c.rows /
                         ab_types[call->c.type].size;

    if (chains > ab_max(FEW_CHAINS, ab_min(most, MOST_CHAINS)) ||
        call->c.rows <= (has_full_storage(&call->a) ? AB_SOLVE_BLOCK : spec.shape.edge))
        return ANYBLAS_ERROR_LIMIT;
    exec->outcome->kernel = "chain";
    return ab_run_kernel(exec, &family, spec, call);
}
