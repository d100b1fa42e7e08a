/* The planners of matrix-vector products and of rank updates. */
#include "opencl/planner.h"
#include "opencl/program.h"
#include "opencl/workspace.h"

/* Rows are split among groups until each compute unit has this many, or a group would have fewer
 * squares than this. */
enum { GROUPS_A_UNIT = 16, LEAST_SQUARES = 4 };

static anyblas_status launch(ab_device *device, const ab_kernel *kernel, int64_t groups,
                             const ab_call *call, const window_argument *window, cl_mem partials,
                             cl_uint splits, cl_uint merging)
{
    const matrix_argument a = ab_matrix_argument(&call->a);
    const vector_argument x = ab_vector_argument(&call->b), y = ab_vector_argument(&call->c);

    return ab_launch(device, kernel, groups, AB_FACTOR(kernel->type, call->alpha),
                     AB_MEMORY(call->a.device), AB_VALUE(a), AB_VALUE(*window),
                     AB_MEMORY(call->b.device), AB_VALUE(x), AB_FACTOR(kernel->type, call->beta),
                     AB_MEMORY(call->c.device), AB_VALUE(y), AB_MEMORY(partials), AB_VALUE(splits),
                     AB_VALUE(merging));
}

anyblas_status ab_plan_window(ab_device *device, const ab_call *call, ab_range rows, ab_range cols)
{
    const ab_operand *a = &call->a;
    const ab_kernel kernel = {ab_source_matvec, "matvec", .type = a->type,
                              .shape = ab_shape_for(device, AB_SQUARE_SHAPE, a->type)};
    const window_argument window = {rows.first, rows.end, cols.first, cols.end};
    const int64_t height = rows.end - rows.first, edge = kernel.shape.edge;
    const int64_t groups = ab_pieces(height, edge) * call->c.count;
    const int64_t sums_bytes = height * call->c.count * ab_types[a->type].size;
    const int64_t squares = ab_min(cols.end - cols.first, a->below + a->above) / edge;
    const int64_t wanted =
        ab_min((int64_t)GROUPS_A_UNIT * device->facts.units / groups, squares / LEAST_SQUARES);
    const int64_t splits = ab_max(1, ab_min(wanted, ab_scratch_room(device) / sums_bytes));
    const bool overwrites_x =
        ab_same_place(&call->b, &call->c) && rows.first < cols.end && cols.first < rows.end;
    cl_mem partials = NULL;

    device->ran = "matvec";
    if (splits > 1 || overwrites_x)
        AB_TRY(ab_take_scratch(device, splits * sums_bytes, &partials));
    AB_TRY(
        launch(device, &kernel, groups * splits, call, &window, partials, (cl_uint)splits, false));
    return partials
               ? launch(device, &kernel, groups, call, &window, partials, (cl_uint)splits, true)
               : ANYBLAS_OK;
}

anyblas_status ab_plan_matvec(ab_device *device, const ab_call *call)
{
    return ab_plan_window(device, call, (ab_range){0, call->a.rows}, (ab_range){0, call->a.cols});
}

anyblas_status ab_plan_rank(ab_device *device, const ab_call *call)
{
    const ab_call t = ab_runs_across(&call->c) ? ab_transposed_call(call) : *call;
    const ab_kernel kernel = {ab_source_rank, "rank", .type = t.c.type,
                              .shape = ab_shape_for(device, AB_SQUARE_SHAPE, t.c.type)};
    const ab_operand row = ab_transposed(&t.b);
    const vector_argument x = ab_vector_argument(&t.a), y = ab_vector_argument(&row);
    const matrix_argument a = ab_matrix_argument(&t.c);
    const cl_uint both = t.operation == AB_RANK2;

    device->ran = "rank";
    return ab_launch(device, &kernel,
                     ab_pieces(a.rows, kernel.shape.edge) * ab_pieces(a.cols, kernel.shape.edge),
                     AB_FACTOR(t.c.type, t.alpha), AB_MEMORY(t.a.device), AB_VALUE(x),
                     AB_MEMORY(t.b.device), AB_VALUE(y), AB_MEMORY(t.c.device), AB_VALUE(a),
                     AB_VALUE(both));
}
