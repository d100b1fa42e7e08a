/* A group of products on one variant. They are listed in a table on the device, and each launch
 * takes all those of one layout. */
#include "opencl/gemm/grouped.h"

#include "opencl/runtime/program.h"

#include <stdlib.h>

/* A layout is a sum of these. A row-major C is computed as its transpose, which exchanges the
 * factors' buffers. Only the tensor cores' kernels are built for the way that a factor runs. */
enum { ROW_MAJOR_C = 1, LEFT_ACROSS = 2, RIGHT_ACROSS = 4, LAYOUTS = 8 };

typedef struct {
    grouped_product *entries;
    int64_t count, groups, deepest;
    cl_mem memory;
} table;

/* The operands as the kernel takes them: C column-major, and both factors rows by k. */
typedef struct {
    const ab_operand *operand;
    int64_t row_step, col_step;
} oriented;

static int orient(const ab_gemm_variant *v, const ab_call *product, oriented sides[3])
{
    const ab_operand *a = &product->a, *b = &product->b, *c = &product->c;
    const bool row_major = c->row_step != 1;

    sides[row_major] = (oriented){a, a->row_step, a->col_step};
    sides[!row_major] = (oriented){b, b->col_step, b->row_step};
    sides[2] = (oriented){c, 1, row_major ? c->row_step : c->col_step};
    if (!ab_uses_tensor_cores(v->engine))
        return row_major;
    return row_major | (sides[0].row_step != 1 ? LEFT_ACROSS : 0) |
           (sides[1].row_step != 1 ? RIGHT_ACROSS : 0);
}

/* With nothing to add, the sum is empty, so the factors are not read. */
static void append(table *t, const ab_gemm_variant *v, const ab_call *product, int layout,
                   const oriented sides[3])
{
    const ab_operand c = layout & ROW_MAJOR_C ? ab_transposed(&product->c) : product->c;
    const anyblas_type sums = ab_is_half(c.type) ? ANYBLAS_F32 : c.type;
    const int64_t depth = product->alpha == 0 ? 0 : product->a.cols,
                  tiles = ab_count_gemm_tiles(v, &c);
    grouped_product *e = &t->entries[t->count];

    if (!tiles || (!depth && product->beta == 1))
        return;
    *e = (grouped_product){.rows = (int)c.rows,
                           .cols = (int)c.cols,
                           .depth = (int)depth,
                           .ld = (int)sides[2].col_step,
                           .tiles = (int)tiles,
                           .first_group = (int)t->groups};
    ab_store(sums, e->alpha, depth ? product->alpha : 0), ab_store(sums, e->beta, product->beta);
    for (int i = 0; i < 3; i++)
        e->offsets[i] = sides[i].operand->offset, e->batch_steps[i] = sides[i].operand->batch_step;
    for (int i = 0; i < 2; i++) {
        e->row_steps[i] = (int)sides[i].row_step, e->col_steps[i] = (int)sides[i].col_step;
        e->conjugated[i] = sides[i].operand->conjugated;
    }
    t->count++, t->groups += ab_ceil_div(ab_min(tiles, INT32_MAX), ab_tiles_a_group(v));
    t->deepest = ab_max(t->deepest, depth);
}

/* The driver copies the entries at once, so nothing waits for the queue. */
static anyblas_status upload(const ab_exec *exec, table *t, int together)
{
    cl_int error = CL_SUCCESS;

    if (t->groups * together >= INT32_MAX)
        return ab_fail(ANYBLAS_ERROR_LIMIT, "the products have 2^31 tiles or more");
    if (t->count)
        t->memory = clCreateBuffer(exec->device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                   (size_t)t->count * sizeof *t->entries, t->entries, &error);
    return ab_cl(error, "listing the products");
}

/* The caller releases the tables' memory, after a failure too. */
static anyblas_status make_tables(const ab_exec *exec, const ab_gemm_variant *v,
                                  const ab_call *call, table tables[LAYOUTS])
{
    const ab_call *const end = call->products + call->product_count;
    grouped_product *entries = malloc((size_t)call->product_count * sizeof *entries),
                    *next = entries;
    int64_t counts[LAYOUTS] = {0};
    anyblas_status status = ANYBLAS_OK;
    oriented sides[3];

    if (!entries)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory to list the products");
    for (const ab_call *product = call->products; product < end; product++)
        counts[orient(v, product, sides)]++;
    for (int layout = 0; layout < LAYOUTS; next += counts[layout++])
        tables[layout].entries = next;
    for (const ab_call *product = call->products; product < end; product++) {
        const int layout = orient(v, product, sides);
        append(&tables[layout], v, product, layout, sides);
    }
    for (int layout = 0; layout < LAYOUTS && !status; layout++)
        status = upload(exec, &tables[layout], ab_tiles_a_group(v));
    free(entries);
    return status;
}

static void release_tables(const table tables[LAYOUTS])
{
    for (int layout = 0; layout < LAYOUTS; layout++)
        if (tables[layout].memory)
            clReleaseMemObject(tables[layout].memory);
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *gemm, const ab_call *call, int layout,
                             const table *t)
{
    const ab_gemm_variant *v = gemm->variant;
    const ab_operand *left = layout & ROW_MAJOR_C ? &call->b : &call->a,
                     *right = layout & ROW_MAJOR_C ? &call->a : &call->b;
    const double products = (double)t->groups * ab_tiles_a_group(v) * v->tile_rows * v->tile_cols *
                            (double)ab_round_up(t->deepest * ab_parts(gemm->type), v->tile_depth);
    const cl_uint count = (cl_uint)t->count;

    return ab_launch(exec, gemm, t->groups,
                     ab_longest_time(exec->profile, ab_types[gemm->type].real, 0, products),
                     AB_MEMORY(left->device), AB_MEMORY(right->device), AB_MEMORY(call->c.device),
                     AB_MEMORY(t->memory), AB_VALUE(count));
}

/* The columns of a sample's C are dealt out to three products. */
static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *gemm, const ab_call *call)
{
    const int64_t edges[] = {0, 1, call->c.cols - 2, call->c.cols};
    ab_call products[3], group = *call;
    table tables[LAYOUTS] = {0};

    for (int i = 0; i < AB_COUNT(products); i++) {
        products[i] = *call;
        products[i].b = ab_block(&call->b, 0, edges[i], call->b.rows, edges[i + 1] - edges[i]);
        products[i].c = ab_block(&call->c, 0, edges[i], call->c.rows, edges[i + 1] - edges[i]);
    }
    group.products = products, group.product_count = AB_COUNT(products);
    anyblas_status status = make_tables(exec, gemm->variant, &group, tables);
    for (int layout = 0; layout < LAYOUTS && !status; layout++)
        if (tables[layout].count)
            status = launch(exec, gemm, call, layout, &tables[layout]);
    release_tables(tables);
    return status;
}

static bool draw(const ab_kernel *gemm, int index, ab_sample *s)
{
    const ab_gemm_variant *v = gemm->variant;
    const int64_t parts = ab_parts(gemm->type), m = v->tile_rows / parts + 3, n = v->tile_cols + 4,
                  k = (int64_t)(v->stages + 1) * v->tile_depth / parts + 3;

    s->call.operation = AB_GEMM;
    ab_shape_sample(&s->call.a, m, k, gemm->forms[0] ? gemm->forms[0] == AB_ACROSS : index);
    ab_shape_sample(&s->call.b, k, n, gemm->forms[1] ? gemm->forms[1] == AB_DOWN : index);
    ab_shape_sample(&s->call.c, m, n, false);
    return index < 2;
}

/* Every kernel is ready before the first one writes. */
static anyblas_status run_tables(ab_exec *exec, const ab_call *call, const ab_gemm_variant *v,
                                 const table tables[LAYOUTS])
{
    static const ab_family family = {launch_sample, draw};
    ab_kernel kernels[LAYOUTS];

    for (int layout = 0; layout < LAYOUTS; layout++) {
        kernels[layout] = ab_gemm_kernel(v, call->a.type, call->c.type,
                                         layout & LEFT_ACROSS ? AB_ACROSS : AB_DOWN,
                                         layout & RIGHT_ACROSS ? AB_ACROSS : AB_DOWN);
        kernels[layout].many = true;
        if (tables[layout].count)
            AB_TRY(ab_prepare(exec, &family, &kernels[layout], 1, call));
    }
    for (int layout = 0; layout < LAYOUTS; layout++)
        if (tables[layout].count)
            AB_TRY(launch(exec, &kernels[layout], call, layout, &tables[layout]));
    return ANYBLAS_OK;
}

anyblas_status ab_run_grouped(ab_exec *exec, const ab_call *call, ab_gemm_choice choice,
                              bool *started)
{
    const int64_t launches = exec->launches;
    table tables[LAYOUTS] = {0};
    anyblas_status status = make_tables(exec, choice.variant, call, tables);

    if (!status)
        status = run_tables(exec, call, choice.variant, tables);
    release_tables(tables);
    *started = exec->launches > launches;
    return status;
}
