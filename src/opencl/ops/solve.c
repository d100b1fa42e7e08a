/* The planner of triangular solves. The triangle is halved down to blocks that one launch solves by
 * substitution, and between two halves a product subtracts the solved one from the other. On
 * NVIDIA's cards, one launch solves the whole triangle for a few columns. */
#include "opencl/ops/planner.h"
#include "opencl/ops/substitute.h"
#include "opencl/runtime/either.h"
#include "opencl/runtime/workspace.h"

/* A narrow band has no work to spread over groups, so it is solved in long blocks. */
enum { BAND_BLOCK = 1 << 13 };

/* Enough for one tile of any gemm variant. */
#define LEAST_SCRATCH (INT64_C(128) << 10)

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
    const int64_t block = t->a.below + t->a.above <= AB_NARROW_BAND ? BAND_BLOCK : AB_SOLVE_BLOCK;

    if (rows.end - rows.first <= block)
        return ab_solve_block(exec, t, rows);
    const int64_t middle = rows.first + ab_round_up((rows.end - rows.first) / 2, block);
    const ab_range top = {rows.first, middle}, bottom = {middle, rows.end};
    const ab_range first = t->a.above ? bottom : top, second = t->a.above ? top : bottom;
    AB_TRY(solve(exec, t, first));
    AB_TRY(subtract(exec, t, first, second));
    return solve(exec, t, second);
}

static anyblas_status solve_in_blocks(ab_exec *exec, const ab_call *t)
{
    const anyblas_status status = solve(exec, t, (ab_range){0, t->c.rows});

    exec->outcome->kernel = "solve";
    return status;
}

static anyblas_status scale_and_solve(ab_exec *exec, const ab_call *t)
{
    static const ab_either either = {AB_CHAIN, "chain", ab_solve_in_chains,
                                     .plain = solve_in_blocks};
    cl_mem scratch;

    /* A memory cap too small for the gemm updates must fail the call before anything is written. */
    if (t->operation == AB_TRSM && t->c.rows > AB_SOLVE_BLOCK)
        AB_TRY(ab_take_scratch(exec, LEAST_SCRATCH, &scratch));
    if (t->alpha != 1 || t->b.conjugated || !ab_same_place(&t->b, &t->c))
        AB_TRY(ab_plan_geam(
            exec, &(ab_call){.operation = AB_GEAM, .alpha = t->alpha, .a = t->b, .c = t->c}));
    return ab_plan_either(exec, &either, t);
}

anyblas_status ab_plan_solve(ab_exec *exec, const ab_call *call)
{
    const ab_call t = ab_is_general(&call->a) ? ab_transposed_call(call) : *call;
    return ab_prepare_and_plan(exec, scale_and_solve, &t);
}
