/* The planner of matrix-vector products with a general matrix. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A row gets more work-items until each compute unit has this many. */
enum { ITEMS_A_UNIT = 2048 };

/* The bytes that adjacent work-items read together: the fewest that waste none, and as many as are
 * of use along a row and down a column. */
enum { SECTOR = 32, ROW_RUN = 128, COLUMN_RUN = 512 };

/* A work-item's start and end take as long as a block of its row, so it should have this many. */
enum { LEAST_BLOCKS = 3 };

/* A compute unit reads this much in about the time of a launch. */
enum { LAUNCH_BYTES = 300 << 10 };

/* The limit is there because a single group adds up all the splits of a row. */
enum { MOST_SPLITS = 1024 };

/* Shares a group among rows that should have `wanted` work-items each. */
static gemv_argument share_group(int64_t group, int64_t rows, int64_t wanted, int64_t least_height,
                                 bool across)
{
    const int64_t lanes = ab_min(ab_ceil_power(wanted), group);
    const int64_t most = ab_min(ab_max(group / lanes, least_height), ab_min(group, rows));
    const int64_t height =
        most == rows || rows > 8 * most ? most : ab_ceil_div(rows, ab_ceil_div(rows, most));

    return (gemv_argument){
        rows, ab_ceil_div(rows, height), height, across ? lanes : group / height, across, 1, 0};
}

/* Splitting rows costs a launch. A small matrix avoids that with short groups, and so does one of
 * middling size that has groups enough. */
static gemv_argument divide_work(const ab_exec *exec, ab_shape shape, const ab_call *call,
                                 double seconds)
{
    const ab_operand *a = &call->a;
    const int64_t size = ab_types[a->type].size, units = exec->profile->units;
    const int64_t rows = a->rows * call->c.count, bytes = ab_saturate(rows, a->cols * size, 0);
    const int64_t blocks = ab_ceil_div(a->cols, shape.items),
                  launches = bytes / LAUNCH_BYTES / units;
    const bool across = ab_runs_across(a);
    const int64_t run =
        !across ? (launches ? COLUMN_RUN : SECTOR) / size
                : ab_max(ab_min(ab_ceil_power(blocks / LEAST_BLOCKS + 1) / 2, ROW_RUN / size),
                         SECTOR / size);
    const int64_t wanted =
        ab_min(ab_max(ab_ceil_div(ITEMS_A_UNIT * units, rows), across ? run : 1), blocks);
    gemv_argument g =
        share_group(shape.group, rows, wanted, across ? 1 : ab_min(run, a->rows), across);

    if (bytes >= LAUNCH_BYTES * ab_min(g.groups, units) && (g.groups < 2 * units || launches > 4))
        g.splits = ab_min(wanted / g.lanes, MOST_SPLITS);
    g.splits =
        ab_max(g.splits, ab_min(ab_ceil_div(ab_least_groups(exec->profile, seconds), g.groups),
                                blocks / g.lanes));
    g.splits = ab_max(ab_min(g.splits, ab_scratch_limit(exec) / size / rows), 1);
    return g;
}

static anyblas_status launch_pass(ab_exec *exec, const ab_kernel *spec, const ab_call *call,
                                  gemv_argument g, cl_mem partials, double seconds)
{
    const matrix_argument a = ab_matrix_argument(&call->a);
    const vector_argument x = ab_vector_argument(&call->b), y = ab_vector_argument(&call->c);

    return ab_launch(exec, spec, g.groups * g.splits, seconds, AB_FACTOR(spec->type, call->alpha),
                     AB_MEMORY(call->a.device), AB_VALUE(a), AB_MEMORY(call->b.device), AB_VALUE(x),
                     AB_FACTOR(spec->type, call->beta), AB_MEMORY(call->c.device), AB_VALUE(y),
                     AB_MEMORY(partials), AB_VALUE(g));
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call,
                             gemv_argument g, double seconds)
{
    gemv_argument merge =
        share_group(spec->shape.group, g.rows, ab_ceil_div(g.splits, 8), 1, false);
    cl_mem partials = NULL;

    if (g.splits > 1)
        AB_TRY(ab_take_scratch(exec, g.splits * g.rows * ab_types[spec->type].size, &partials));
    AB_TRY(launch_pass(exec, spec, call, g, partials, seconds));
    merge.merging = g.splits;
    return partials ? launch_pass(exec, spec, call, merge, partials, 0) : ANYBLAS_OK;
}

/* The rows of a column-major sample are split, so that merging is checked too. */
static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const bool across = ab_runs_across(&call->a);
    gemv_argument g = share_group(spec->shape.group, call->a.rows * call->c.count, 8, 1, across);

    g.splits = across ? 1 : 2;
    return launch(exec, spec, call, g, 0);
}

/* A matrix, and then a conjugated batch in the other layout. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;

    ab_shape_sample(&call->a, 37, 21 * spec->shape.items + 3, index);
    ab_shape_vector_sample(&call->b, call->a.cols, index);
    ab_shape_vector_sample(&call->c, call->a.rows, index);
    ab_batch_sample(call, 1 + index);
    call->a.conjugated = index;
    return index < 2;
}

anyblas_status ab_plan_gemv(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_sample, draw};
    const ab_operand *a = &call->a;
    const double elements = (double)a->rows * (double)a->cols * (double)call->c.count;
    const double seconds = ab_longest_time(exec->profile, a->type, elements, elements);
    ab_kernel spec = {ab_source_gemv, "gemv", .type = a->type,
                      .shape = ab_shape_for(exec->profile, AB_GEMV_SHAPE, a->type)};

    if (!ab_is_general(a) || a->banded)
        return (ab_is_mirrored(a) ? ab_plan_symv : ab_plan_matvec)(exec, call);
    exec->outcome->kernel = "gemv";
    AB_TRY(ab_prepare(exec, &family, &spec, 1, call));
    return launch(exec, &spec, call, divide_work(exec, spec.shape, call, seconds), seconds);
}
