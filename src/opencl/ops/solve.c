/* The planner of triangular solves. The triangle is halved down to blocks that one launch solves by
 * substitution, and between two halves a product subtracts the solved one from the other. On
 * NVIDIA's cards, one launch solves the whole triangle for a few columns. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* The rows that one launch solves. A narrow band has no work to spread over groups, so it is solved
 * in long blocks. */
enum { BLOCK = 128, BAND_BLOCK = 1 << 13, NARROW = 64 };

/* The most columns, over a whole batch, for the chain kernel, which reads the triangle once for
 * each. */
enum { MOST_CHAINS = 8 };

/* Enough for one tile of any gemm variant. */
#define LEAST_SCRATCH (INT64_C(128) << 10)

/* How long a group of the chain kernel may wait for the one before it. */
#define CHAIN_STEP_SECONDS 4e-6

static double longest_time(const ab_exec *exec, const ab_call *t, int64_t rows, int64_t cols)
{
    const double unknowns = (double)rows * (double)cols * (double)t->c.count;
    return ab_longest_time(exec->profile, t->c.type, 2 * unknowns,
                           unknowns * (double)ab_min(rows, t->a.below + t->a.above + NARROW));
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
    const int64_t n = 2 * spec->shape.edge + 3;

    call->b.type = 0;
    ab_shape_sample(&call->a, n, n, index);
    ab_shape_sample(&call->c, n, spec->source == ab_source_chain ? 2 : spec->shape.edge + 1, index);
    *(index ? &call->a.below : &call->a.above) = 0;
    return index < 2;
}

static anyblas_status substitute(ab_exec *exec, const ab_call *t, ab_range rows)
{
    static const ab_family family = {launch_whole, draw};
    ab_kernel spec = {ab_source_solve, "solve", .type = t->c.type,
                      .shape = ab_shape_for(exec->profile, AB_TILE_SHAPE, t->c.type)};

    AB_TRY(ab_prepare(exec, &family, &spec, 1, t));
    return launch_block(exec, &spec, t, rows);
}

static anyblas_status subtract(ab_exec *exec, const ab_call *t, ab_range solved, ab_range rest)
{
    const int64_t k = solved.end - solved.first, m = rest.end - rest.first;
    ab_call update = {
        .operation = AB_GEMV, .alpha = -1, .beta = 1, .a = t->a, .b = t->c, .c = t->c};

    if (t->operation == AB_TRSV) {
        const ab_range reached = {ab_max(rest.first, solved.first - t->a.above),
                                  ab_min(rest.end, solved.end + t->a.below)};
        return reached.first < reached.end ? ab_plan_window(exec, &update, reached, solved)
                                           : ANYBLAS_OK;
    }
    update.operation = AB_GEMM;
    update.a = ab_inner_block(&t->a, rest.first, solved.first, m, k);
    update.b = ab_block(&t->c, solved.first, 0, k, t->c.cols);
    update.c = ab_block(&t->c, rest.first, 0, m, t->c.cols);
    return ab_plan_gemm(exec, &update);
}

static anyblas_status solve(ab_exec *exec, const ab_call *t, ab_range rows)
{
    const int64_t block = t->a.below + t->a.above <= NARROW ? BAND_BLOCK : BLOCK;

    if (rows.end - rows.first <= block)
        return substitute(exec, t, rows);
    const int64_t middle = rows.first + ab_round_up((rows.end - rows.first) / 2, block);
    const ab_range top = {rows.first, middle}, bottom = {middle, rows.end};
    const ab_range first = t->a.above ? bottom : top, second = t->a.above ? top : bottom;
    AB_TRY(solve(exec, t, first));
    AB_TRY(subtract(exec, t, first, second));
    return solve(exec, t, second);
}

/* ANYBLAS_ERROR_DEVICE means that the kernel was tried. */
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

static anyblas_status solve_in_chains(ab_exec *exec, const ab_call *t)
{
    static const ab_family family = {launch_chains, draw};
    const ab_kernel spec = {ab_source_chain, "chain", .type = t->c.type,
                            .shape = ab_shape_for(exec->profile, AB_CHAIN_SHAPE, t->c.type)};

    if (ab_tier_of(exec->profile, exec->settings.tier) < ANYBLAS_TIER_MMA ||
        exec->device->chain[t->c.type].retired || t->c.cols * t->c.count > MOST_CHAINS ||
        t->c.rows <= spec.shape.edge)
        return ANYBLAS_ERROR_LIMIT;
    return ab_run_kernel(exec, &family, spec, t);
}

static anyblas_status solve_either_way(ab_exec *exec, const ab_call *t)
{
    ab_failures *failures = &exec->device->chain[t->c.type].failures;
    const int64_t launches = exec->launches;

    exec->unbuildable = false;
    const anyblas_status chained = solve_in_chains(exec, t);
    const bool unbuildable = exec->unbuildable,
               failed = chained == ANYBLAS_ERROR_DEVICE && !exec->outcome->no_kernel;
    if (chained == ANYBLAS_OK && !exec->dry_run)
        *failures = (ab_failures){0};
    if (chained == ANYBLAS_OK || exec->launches > launches) {
        exec->outcome->kernel = "chain";
        return chained;
    }
    exec->outcome->no_kernel = false;
    AB_TRY(solve(exec, t, (ab_range){0, t->c.rows}));
    exec->outcome->kernel = "solve";
    const char *why = failed ? ab_count_failure(exec->device->calls, failures, unbuildable) : NULL;
    if (why) {
        exec->device->chain[t->c.type].retired = true;
        ab_warn_of_retirement(t->c.type, "chain", why, 0, NULL);
    }
    return ANYBLAS_OK;
}

static anyblas_status scale_and_solve(ab_exec *exec, const ab_call *t)
{
    cl_mem scratch;

    /* A memory cap too small for the gemm updates must fail the call before anything is written. */
    if (t->operation == AB_TRSM && t->c.rows > BLOCK)
        AB_TRY(ab_take_scratch(exec, LEAST_SCRATCH, &scratch));
    if (t->alpha != 1 || t->b.conjugated || !ab_same_place(&t->b, &t->c))
        AB_TRY(ab_plan_geam(
            exec, &(ab_call){.operation = AB_GEAM, .alpha = t->alpha, .a = t->b, .c = t->c}));
    return solve_either_way(exec, t);
}

anyblas_status ab_plan_solve(ab_exec *exec, const ab_call *call)
{
    const ab_call t = ab_is_general(&call->a) ? ab_transposed_call(call) : *call;
    return ab_prepare_and_plan(exec, scale_and_solve, &t);
}
