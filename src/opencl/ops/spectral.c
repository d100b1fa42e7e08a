/* The planners of the eigensolver's and the SVD's own steps. */
#include "call/tridiagonal.h"
#include "opencl/ops/planner.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/workspace.h"

/* A high estimate of the products for each term of the search for a root, with several for a
 * division. */
enum { ROOT_PRODUCTS = 400 };

static anyblas_status run(ab_exec *exec, const ab_family *family, const unsigned char *source,
                          const char *name, ab_shape_kind kind, const ab_call *call)
{
    const ab_kernel spec = {source, name, .type = call->c.type,
                            .shape = ab_shape_for(exec->profile, kind, call->c.type)};

    return ab_run_kernel(exec, family, spec, call);
}

static anyblas_status launch_latrd(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument x = ab_matrix_argument(&call->a);
    const vector_argument dots = ab_vector_argument(&call->b), next = ab_vector_argument(&call->c);
    const double elements = (double)(x.rows * x.cols);

    return ab_launch(exec, spec, ab_ceil_div(x.rows, spec->shape.group),
                     ab_longest_time(exec->profile, spec->type, elements, 4 * elements),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->b.device),
                     AB_VALUE(dots), AB_MEMORY(call->c.device), AB_VALUE(next));
}

/* The numbers are small, since a result is a product of five. */
static bool draw_latrd(const ab_kernel *spec, int index, ab_sample *s)
{
    const int64_t rows = spec->shape.group + 3, cols = index ? 2 : 12;

    ab_shape_sample(&s->call.a, rows, cols, false);
    ab_shape_vector_sample(&s->call.b, cols + 1, index);
    ab_shape_vector_sample(&s->call.c, rows, index);
    s->ranges[0] = s->ranges[1] = 3;
    return index < 2;
}

anyblas_status ab_plan_latrd(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_latrd, draw_latrd};

    return run(exec, &family, ab_source_latrd, "latrd", AB_ROW_SHAPE, call);
}

static anyblas_status launch_labrd(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument x = ab_matrix_argument(&call->a);
    const vector_argument dots = ab_vector_argument(&call->b), next = ab_vector_argument(&call->c),
                          p_row = ab_vector_argument(&call->d);
    const double elements = (double)(x.rows * x.cols);

    return ab_launch(exec, spec, ab_ceil_div(x.rows, spec->shape.edge),
                     ab_longest_time(exec->profile, spec->type, elements, 2 * elements),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->b.device),
                     AB_VALUE(dots), AB_MEMORY(call->c.device), AB_VALUE(next),
                     AB_MEMORY(call->d.device), AB_VALUE(p_row));
}

/* More columns than a group reads at once, and then a panel's first reflector. */
static bool draw_labrd(const ab_kernel *spec, int index, ab_sample *s)
{
    const int64_t rows = spec->shape.edge + 3, cols = index ? 1 : ab_breadth(spec->shape) + 3;

    ab_shape_sample(&s->call.a, rows, cols, index);
    ab_shape_vector_sample(&s->call.b, cols, !index),
        ab_shape_vector_sample(&s->call.d, cols, !index);
    ab_shape_vector_sample(&s->call.c, rows, index);
    return index < 2;
}

anyblas_status ab_plan_labrd(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_labrd, draw_labrd};

    return run(exec, &family, ab_source_labrd, "labrd", AB_LABRD_SHAPE, call);
}

static anyblas_status launch_laed(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const matrix_argument q = ab_matrix_argument(&call->a), u = ab_matrix_argument(&call->c);
    const vector_argument e = ab_vector_argument(&call->b), values = ab_vector_argument(&call->d),
                          info = ab_vector_argument(&call->info);
    const double elements = (double)u.rows * (double)ab_min(2 * call->origin, u.rows);
    cl_mem state;

    AB_TRY(ab_take_scratch(exec, ab_merge_bytes(u.rows, spec->type), &state));
    for (cl_int stage = 0; stage < ab_merge_stages; stage++)
        AB_TRY(ab_launch(
            exec, spec, ab_ceil_div(u.rows, spec->shape.group),
            ab_longest_time(exec->profile, spec->type, elements, ROOT_PRODUCTS * elements),
            AB_MEMORY(call->a.device), AB_VALUE(q), AB_MEMORY(call->b.device), AB_VALUE(e),
            AB_MEMORY(call->c.device), AB_VALUE(u), AB_MEMORY(call->d.device), AB_VALUE(values),
            AB_MEMORY(call->info.device), AB_VALUE(info), AB_MEMORY(state), AB_VALUE(call->origin),
            AB_VALUE(stage)));
    return ANYBLAS_OK;
}

/* The first level, and a later one whose last block is short. Small integers have zeros and ties,
 * which deflate. The sizes are fixed, since a root that rounding could take past a value that has
 * deflated would change places with it, and these have none. */
static bool draw_laed(const ab_kernel *spec, int index, ab_sample *s)
{
    enum { ORDER = 77 };
    ab_call *call = &s->call;

    (void)spec;
    call->origin = index ? 8 : 1;
    ab_shape_sample(&call->a, ORDER, ORDER, false), ab_shape_sample(&call->c, ORDER, ORDER, true);
    ab_shape_vector_sample(&call->b, ORDER - 1, index),
        ab_shape_vector_sample(&call->d, ORDER, index);
    ab_shape_vector_sample(&call->info, 1, false);
    return index < 2;
}

anyblas_status ab_plan_laed(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_laed, draw_laed};

    return run(exec, &family, ab_source_laed, "laed", AB_ROW_SHAPE, call);
}

static anyblas_status launch_singular(ab_exec *exec, const ab_kernel *spec, const ab_call *call)
{
    const vector_argument x = ab_vector_argument(&call->a), factors = ab_vector_argument(&call->b),
                          values = ab_vector_argument(&call->c), e = ab_vector_argument(&call->d);
    const cl_int inverts = call->beta == 1;
    const double products = ROOT_PRODUCTS * (double)x.length * (double)e.length;

    return ab_launch(exec, spec, ab_ceil_div(x.length, spec->shape.group),
                     ab_longest_time(exec->profile, spec->type, 0, products),
                     AB_MEMORY(call->a.device), AB_VALUE(x), AB_MEMORY(call->b.device),
                     AB_VALUE(factors), AB_MEMORY(call->c.device), AB_VALUE(values),
                     AB_MEMORY(call->d.device), AB_VALUE(e), AB_FACTOR(spec->type, call->gamma),
                     AB_FACTOR(spec->type, call->alpha), AB_VALUE(inverts));
}

/* Without dividing, and then with it. The bound on their error is so loose that only the first
 * eigenvalue matters. */
static bool draw_singular(const ab_kernel *spec, int index, ab_sample *s)
{
    ab_call *call = &s->call;
    const int64_t n = spec->shape.group + 9;

    call->b.type = spec->type, call->alpha = 0.1, call->beta = index, call->gamma = 16;
    for (ab_operand *x = call->operands; x <= &call->d; x++)
        ab_shape_vector_sample(x, x == &call->d ? 2 * n - 1 : n, index);
    return index < 2;
}

anyblas_status ab_plan_singular(ab_exec *exec, const ab_call *call)
{
    static const ab_family family = {launch_singular, draw_singular};

    return run(exec, &family, ab_source_singular, "singular", AB_ROW_SHAPE, call);
}
