/* The planner of matrix-vector products. Of a symmetric matrix it takes the stored part. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A compute unit holds about this many work-items of matvec at once. Rows are split among groups
 * until there are WAVES waves of groups, or a group's loop along its rows would have fewer than
 * LEAST_STEPS steps. */
enum { ITEMS_A_UNIT = 1024, WAVES = 4, LEAST_STEPS = 4 };

/* The limit is there because a single group adds up all the splits of a row. */
enum { MOST_SPLITS = 1024 };

/* A compute unit reads this much in about the time of a launch. */
enum { LEAST_SPLIT_BYTES = 300 << 10 };

/* Splitting rows costs a launch. That pays unless the matrix is small, or its groups nearly fill
 * their waves as they are. */
static int64_t splits_for(const ab_exec *exec, ab_shape shape, int64_t groups, int64_t bytes)
{
    const int64_t units = exec->profile->units, wave = ITEMS_A_UNIT / shape.group * units;

    if (bytes < LEAST_SPLIT_BYTES * ab_min(groups, units) ||
        8 * groups >= 7 * ab_round_up(groups, wave))
        return 1;
    return ab_min(WAVES * wave / groups, MOST_SPLITS);
}

static ab_shape matvec_shape(const ab_exec *exec, const ab_call *call, int64_t height,
                             int64_t width, int64_t bytes)
{
    const ab_operand *a = &call->a;
    const bool across = ab_runs_across(a);
    const ab_shape usual =
        ab_shape_for(exec->profile, across ? AB_ACROSS_SHAPE : AB_DOWN_SHAPE, a->type);
    const ab_shape large = ab_shape_for(exec->profile, AB_LARGE_SHAPE, a->type);
    const int64_t groups = ab_ceil_div(height, large.edge) * call->c.count;

    if (!across && width >= large.group && ab_is_general(a) &&
        splits_for(exec, large, groups, bytes) == 1)
        return large;
    return ab_min(across ? width : height, a->below + a->above) < INT64_C(4) * usual.edge
               ? ab_shape_for(exec->profile, AB_NARROW_SHAPE, a->type)
               : usual;
}

anyblas_status ab_plan_window(ab_exec *exec, const ab_call *call, ab_range rows, ab_range cols)
{
    const ab_operand *a = &call->a;
    const int64_t height = rows.end - rows.first,
                  width = ab_min(cols.end - cols.first, a->below + a->above + 2);
    const int64_t sums_bytes = height * call->c.count * ab_types[a->type].size,
                  bytes = ab_saturate(sums_bytes, width, 0);
    const ab_shape shape = matvec_shape(exec, call, height, width, bytes);
    const ab_kernel spec = {ab_source_matvec, "matvec", ab_runs_across(a) ? "ACROSS" : "DOWN",
                            .type = a->type, .shape = shape};
    const int64_t area = (int64_t)shape.group * shape.items,
                  tall = ab_runs_across(a) ? area / shape.edge : shape.edge;
    const int64_t groups = ab_ceil_div(height, tall) * call->c.count;
    const int64_t wanted =
        ab_min(splits_for(exec, shape, groups, bytes), width / (area / tall) / LEAST_STEPS);
    const cl_uint splits = (cl_uint)ab_max(1, ab_min(wanted, ab_scratch_limit(exec) / sums_bytes));
    const bool overwrites_x =
        ab_same_place(&call->b, &call->c) && rows.first < cols.end && cols.first < rows.end;
    const vector_argument x = ab_vector_argument(&call->b), y = ab_vector_argument(&call->c);
    matrix_argument m = ab_matrix_argument(a);
    cl_mem partials = NULL;

    m.rows = rows.end, m.cols = cols.end;
    exec->outcome->kernel = "matvec";
    if (splits > 1 || overwrites_x)
        AB_TRY(ab_take_scratch(exec, splits * sums_bytes, &partials));
    for (cl_uint merging = 0; merging <= (partials != NULL); merging++)
        AB_TRY(ab_launch(exec, &spec, merging ? groups : groups * splits,
                         AB_FACTOR(a->type, call->alpha), AB_MEMORY(a->device), AB_VALUE(m),
                         AB_VALUE(rows.first), AB_VALUE(cols.first), AB_MEMORY(call->b.device),
                         AB_VALUE(x), AB_FACTOR(a->type, call->beta), AB_MEMORY(call->c.device),
                         AB_VALUE(y), AB_MEMORY(partials), AB_VALUE(splits), AB_VALUE(merging)));
    return ANYBLAS_OK;
}

anyblas_status ab_plan_matvec(ab_exec *exec, const ab_call *call)
{
    return ab_plan_window(exec, call, (ab_range){0, call->a.rows}, (ab_range){0, call->a.cols});
}
