/* The planner of the factorizations. A block that is narrow enough is one launch of a leaf kernel,
 * and any other call runs as the steps of its algorithm. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/either.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A panel of at most this many rows takes AB_SQUARE_SHAPE, whose small groups suit a batch. */
enum { SHORT_PANEL = 128 };

enum { WARP = 32, MOST_PARTS = 256 /* groups that can share a member in lu_panel */ };

/* A leaf gives each member to one group, so a batch of fewer members than compute units takes as
 * long as one of that many. */
static double longest_time(const ab_exec *exec, const ab_operand *a, int64_t members)
{
    const double products = (double)a->rows * (double)(a->cols * a->cols) *
                            (double)ab_max(members, exec->profile->units);

    return ab_longest_time(exec->profile, a->type, products, products);
}

/* The leaf kernels know no upper triangle. trti2 gets one in reverse, since the transpose would
 * make a x - 1 the small residual rather than x a - 1. */
static ab_operand leaf_operand(const ab_call *call)
{
    const ab_operand *a = &call->c;

    return call->operation == AB_TRTRI && a->above ? ab_reversed(a) : ab_as_lower(a);
}

/* The list of arguments is ended before those that the kernel does not take. A grid whose groups
 * wait for each other is never cut. */
static anyblas_status launch(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    enum { INFO_ARGUMENT = 2, PIVOTS_ARGUMENT = 5, SCHEDULER_ARGUMENT = 7 };
    const ab_operand block = leaf_operand(call);
    const matrix_argument a = ab_matrix_argument(&block);
    const vector_argument info = ab_vector_argument(&call->info),
                          pivots = ab_vector_argument(&call->pivots);
    ab_argument arguments[] = {AB_MEMORY(block.device),
                               AB_VALUE(a),
                               AB_MEMORY(call->info.device),
                               AB_VALUE(info),
                               AB_VALUE(call->origin),
                               AB_MEMORY(call->pivots.device),
                               AB_VALUE(pivots),
                               AB_MEMORY(exec->queue->scheduler),
                               AB_VALUE(exec->device->serial),
                               {NULL, 0}};

    if (spec->source == ab_source_lu_panel) {
        const int64_t parts = ab_ceil_div(block.rows, spec->shape.group);
        if (parts > 1)
            AB_TRY(ab_take_scheduler(exec));
        exec->device->serial++;
        return ab_launch_list(exec, spec, block.count * parts,
                              parts > 1 ? 0 : longest_time(exec, &block, block.count), arguments);
    }
    arguments[call->pivots.type ? SCHEDULER_ARGUMENT
              : call->info.type ? PIVOTS_ARGUMENT
                                : INFO_ARGUMENT]
        .size = 0;
    return ab_launch_list(exec, spec, block.count, longest_time(exec, &block, block.count),
                          arguments);
}

/* A full leaf, and then a smaller one in the other layout and, where there is one, structure. */
static bool draw(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    ab_operand *c = &call->c;
    const int64_t n = index ? spec->shape.edge / 2 + 1 : spec->shape.edge;

    ab_shape_sample(c, call->pivots.type ? n + spec->shape.group + 3 : n, n, index);
    ab_shape_vector_sample(&call->pivots, n, index), ab_shape_vector_sample(&call->info, 1, false);
    if (call->operation == AB_TRTRI) {
        *c = ab_triangle(c, !index, index);
    } else if (call->operation == AB_POTRF || (call->operation == AB_LAUUM && index)) {
        c->above = 0;
        c->hermitian = ab_is_complex(c->type), c->symmetric = !c->hermitian;
    }
    ab_batch_sample(call, 2);
    return index < 2;
}

static ab_shape_kind leaf_shape(const ab_exec *exec, const ab_call *call)
{
    const ab_shape small = ab_shape_for(exec->profile, AB_SMALL_CHOLESKY_SHAPE, call->c.type);

    if (call->operation != AB_POTRF)
        return call->operation == AB_GETRF && call->c.rows > SHORT_PANEL ? AB_PANEL_SHAPE
                                                                         : AB_SQUARE_SHAPE;
    return call->c.rows > small.edge && ab_has_features(exec->profile, AB_MANY_REGISTERS)
               ? AB_CHOLESKY_SHAPE
               : AB_SMALL_CHOLESKY_SHAPE;
}

static anyblas_status run_steps(ab_exec *exec, const ab_call *call)
{
    return call->algorithm(call, (ab_runner){exec->plan_step, exec});
}

static const ab_family family = {launch, draw};

/* A panel so tall that a watchdog would end its launch is cut again. ab_prepare may shrink the
 * kernel's edge, so the block's width is tested again after it. */
static anyblas_status plan_plain(ab_exec *exec, const ab_call *call)
{
    static const ab_kernel leaves[AB_OPERATION_COUNT] = {
        [AB_GETRF] = {ab_source_getf2, .name = "getf2"},
        [AB_POTRF] = {ab_source_potf2, .name = "potf2"},
        [AB_TRTRI] = {ab_source_trti2, .name = "trti2"},
        [AB_LAUUM] = {ab_source_lauu2, .name = "lauu2"}};
    ab_kernel spec = leaves[call->operation];

    spec.type = call->c.type;
    spec.shape = ab_shape_for(exec->profile, leaf_shape(exec, call), spec.type);
    if (ab_is_leaf(call, spec.shape.edge) &&
        (call->c.cols == 1 || longest_time(exec, &call->c, 1) <= AB_LAUNCH_SECONDS)) {
        AB_TRY(ab_prepare(exec, &family, &spec, 1, call));
        if (ab_is_leaf(call, spec.shape.edge))
            return launch(exec, &spec, call);
    }
    return run_steps(exec, call);
}

/* The groups that share a member wait for each other, so each needs a compute unit; as do the four
 * of a sample. A batch of short panels has smaller groups. */
static anyblas_status plan_lu_panel(ab_exec *exec, const ab_call *call)
{
    const ab_operand *a = &call->c;
    ab_kernel spec = {ab_source_lu_panel, "lu_panel", .type = a->type,
                      .shape = ab_shape_for(exec->profile, AB_LU_SHAPE, a->type)};

    if (a->count > 1 && a->rows <= SHORT_PANEL)
        spec.shape = ab_shrink_shape(spec.shape, a->rows <= WARP ? WARP : SHORT_PANEL);
    const int64_t group = spec.shape.group, parts = ab_ceil_div(a->rows, group);
    if (exec->profile->units < 4 ||
        (parts > 1 && (parts * a->count > MOST_PARTS || !ab_can_exchange(exec, parts * a->count))))
        return ANYBLAS_ERROR_LIMIT;
    AB_TRY(ab_prepare(exec, &family, &spec, 1, call));
    return spec.shape.group == group ? launch(exec, &spec, call) : ANYBLAS_ERROR_LIMIT;
}

static anyblas_status plan(ab_exec *exec, const ab_call *call)
{
    static const ab_either either = {AB_LU_PANEL, "lu_panel", plan_lu_panel, .plain = plan_plain};
    const ab_shape shape = ab_shape_for(exec->profile, AB_LU_SHAPE, call->c.type);

    return call->operation == AB_GETRF && ab_is_leaf(call, shape.edge)
               ? ab_plan_either(exec, &either, call)
               : plan_plain(exec, call);
}

anyblas_status ab_plan_lapack(ab_exec *exec, const ab_call *call)
{
    const anyblas_status status = ab_prepare_and_plan(exec, plan, call);

    exec->outcome->kernel = "lapack";
    return status;
}
