/* A group of products on one variant. They are listed in a table on the device, and each launch
 * takes all those of one layout. */
#include "opencl/gemm/grouped.h"

#include "call/group.h"
#include "opencl/runtime/program.h"
#include "opencl/runtime/upload.h"
#include "opencl/runtime/workspace.h"

#include <string.h>

enum { A, B, C };

/* A layout is a sum of these. A row-major C is computed as its transpose, which exchanges the
 * factors' buffers. Only the tensor cores' kernels are built for the way that a factor runs. */
enum { ROW_MAJOR_C = 1, LEFT_ACROSS = 2, RIGHT_ACROSS = 4, LAYOUTS = 8 };

enum { ENTRY_BYTES = sizeof(grouped_product), SLOT_ENTRIES = AB_UPLOAD_BYTES / ENTRY_BYTES };

/* The entries of the table that have one layout. */
typedef struct {
    int64_t first, count, groups, deepest;
} section;

/* What the entries of a group have in common. */
typedef struct {
    const ab_gemm_variant *variant;
    ab_operand c; /* has the results' type, and the shape of the latest as the kernel takes it */
    int layouts;  /* the mask of the terms that the variant tells apart */
    uint32_t tiles_a_group;
} listing;

static listing start_listing(const ab_gemm_variant *v, const ab_call *call)
{
    return (listing){v, call->c, ab_uses_tensor_cores(v->engine) ? LAYOUTS - 1 : ROW_MAJOR_C,
                     (uint32_t)ab_tiles_a_group(v)};
}

/* The kernel takes both factors as rows by k, so b is transposed. */
static int row_step_of(const ab_product *p, int factor)
{
    return p->places[factor].row_major == (factor == A) ? p->places[factor].ld : 1;
}

static int col_step_of(const ab_product *p, int factor)
{
    return p->places[factor].row_major == (factor == A) ? 1 : p->places[factor].ld;
}

static int layout_of(const listing *l, const ab_product *p)
{
    const bool row_major = p->places[C].row_major, a_across = row_step_of(p, A) != 1,
               b_across = row_step_of(p, B) != 1;

    return l->layouts & (row_major ? ROW_MAJOR_C + b_across * LEFT_ACROSS + a_across * RIGHT_ACROSS
                                   : a_across * LEFT_ACROSS + b_across * RIGHT_ACROSS);
}

/* The checks have rounded `value` already. Copied whole, it would wait for its parts' stores. */
static void store_scalar(anyblas_type type, field to[2], anyblas_scalar value)
{
    const double real = creal(value), imag = cimag(value);

    if (ab_is_double(type))
        memcpy(&to[0], &real, sizeof real), memcpy(&to[1], &imag, sizeof imag);
    else
        memcpy(to, (float[]){(float)real, (float)imag}, 2 * sizeof(float));
}

static void describe_factor(const ab_product *p, int factor, int side, grouped_product *e)
{
    const ab_place *at = &p->places[factor];

    e->offsets[side] = at->offset, e->batch_steps[side] = at->batch_step;
    e->row_steps[side] = row_step_of(p, factor), e->col_steps[side] = col_step_of(p, factor);
    e->conjugated[side] = at->conjugated;
}

/* Writes *e and adds it to the section, unless the product changes nothing. With nothing to add,
 * the sum is empty, so the factors are not read. */
static bool append(listing *l, section *s, const ab_product *p, grouped_product *e)
{
    const ab_place *c = &p->places[C];
    const bool row_major = c->row_major;
    const int depth = p->alpha == 0 ? 0 : p->k;

    l->c.rows = row_major ? p->n : p->m, l->c.cols = row_major ? p->m : p->n, l->c.count = p->count;
    const uint32_t tiles = (uint32_t)ab_min(ab_count_gemm_tiles(l->variant, &l->c), INT32_MAX);
    if (!tiles || (!depth && p->beta == 1))
        return false;
    store_scalar(l->c.type, e->alpha, depth ? p->alpha : 0);
    store_scalar(l->c.type, e->beta, p->beta);
    describe_factor(p, A, row_major, e), describe_factor(p, B, !row_major, e);
    e->offsets[C] = c->offset, e->batch_steps[C] = c->batch_step, e->ld = c->ld;
    e->rows = (int)l->c.rows, e->cols = (int)l->c.cols, e->depth = depth;
    e->tiles = (int)tiles, e->first_group = (int)s->groups;
    s->count++, s->groups += (tiles - 1) / l->tiles_a_group + 1;
    s->deepest = ab_max(s->deepest, depth);
    return true;
}

/* Goes through the products once for each layout that they have, which is usually one. */
__attribute__((flatten)) static anyblas_status send_table(const ab_exec *exec, listing *l,
                                                          const ab_call *call, cl_mem table,
                                                          section sections[LAYOUTS])
{
    const ab_product *const end = call->products + call->product_count;
    int64_t sent = 0, listed = 0;
    void *slot;

    AB_TRY(ab_begin_upload(exec, &slot));
    for (unsigned found = 1U << layout_of(l, call->products), done = 0; found != done;) {
        const int layout = __builtin_ctz(found & ~done);
        section s = {.first = sent + listed};
        for (const ab_product *p = call->products; p < end; p++) {
            const int own = layout_of(l, p);
            found |= 1U << own;
            if (own != layout)
                continue;
            if (listed == SLOT_ENTRIES) {
                AB_TRY(ab_end_upload(exec, table, sent * ENTRY_BYTES, listed * ENTRY_BYTES));
                AB_TRY(ab_begin_upload(exec, &slot));
                sent += listed, listed = 0;
            }
            listed += append(l, &s, p, (grouped_product *)slot + listed);
        }
        if (s.groups * l->tiles_a_group >= INT32_MAX)
            return ab_fail(ANYBLAS_ERROR_LIMIT, "the products have 2^31 tiles or more");
        sections[layout] = s, done |= 1U << layout;
    }
    return listed ? ab_end_upload(exec, table, sent * ENTRY_BYTES, listed * ENTRY_BYTES)
                  : ANYBLAS_OK;
}

static anyblas_status launch(ab_exec *exec, const ab_kernel *gemm, const ab_call *call, int layout,
                             cl_mem table, const section *s)
{
    const ab_gemm_variant *v = gemm->variant;
    const ab_operand *left = layout & ROW_MAJOR_C ? &call->b : &call->a,
                     *right = layout & ROW_MAJOR_C ? &call->a : &call->b;
    const double products = (double)s->groups * ab_tiles_a_group(v) * v->tile_rows * v->tile_cols *
                            (double)ab_round_up(s->deepest * ab_parts(gemm->type), v->tile_depth);
    const cl_uint first = (cl_uint)s->first, count = (cl_uint)s->count;

    return ab_launch(exec, gemm, s->groups,
                     ab_longest_time(exec->profile, ab_types[gemm->type].real, 0, products),
                     AB_MEMORY(left->device), AB_MEMORY(right->device), AB_MEMORY(call->c.device),
                     AB_MEMORY(table), AB_VALUE(first), AB_VALUE(count));
}

/* The columns of a sample's C are dealt out to three products, after an entry that is not theirs.
 * The table avoids the pinned slots, which may be waiting for the caller's queue. */
static anyblas_status launch_sample(ab_exec *exec, const ab_kernel *gemm, const ab_call *call)
{
    const int64_t edges[] = {0, 1, call->c.cols - 2, call->c.cols};
    grouped_product entries[AB_COUNT(edges)] = {0};
    listing l = start_listing(gemm->variant, call);
    section s = {.first = 1};
    cl_int error;

    for (int i = 1; i < AB_COUNT(edges); i++) {
        ab_call part = *call;
        part.b = ab_block(&call->b, 0, edges[i - 1], call->b.rows, edges[i] - edges[i - 1]);
        part.c = ab_block(&call->c, 0, edges[i - 1], call->c.rows, edges[i] - edges[i - 1]);
        const ab_product p = ab_product_of(&part);
        append(&l, &s, &p, &entries[i]);
    }
    cl_mem table = clCreateBuffer(exec->device->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                  sizeof entries, entries, &error);
    AB_TRY(ab_cl(error, "listing the products"));
    const anyblas_status status = launch(exec, gemm, call, 0, table, &s);
    clReleaseMemObject(table);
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
anyblas_status ab_run_grouped(ab_exec *exec, const ab_call *call, ab_gemm_choice choice,
                              bool *started)
{
    static const ab_family family = {launch_sample, draw};
    const int64_t launches = exec->launches;
    listing l = start_listing(choice.variant, call);
    section sections[LAYOUTS] = {0};
    ab_kernel kernels[LAYOUTS];
    anyblas_status status = ANYBLAS_OK;
    cl_mem table;

    AB_TRY(ab_take_scratch(exec, call->product_count * ENTRY_BYTES, &table));
    AB_TRY(send_table(exec, &l, call, table, sections));
    for (int layout = 0; layout < LAYOUTS; layout++) {
        if (!sections[layout].count)
            continue;
        kernels[layout] = ab_gemm_kernel(choice.variant, call->a.type, call->c.type,
                                         layout & LEFT_ACROSS ? AB_ACROSS : AB_DOWN,
                                         layout & RIGHT_ACROSS ? AB_ACROSS : AB_DOWN);
        kernels[layout].many = true;
        AB_TRY(ab_prepare(exec, &family, &kernels[layout], 1, call));
    }
    for (int layout = 0; layout < LAYOUTS && !status; layout++)
        if (sections[layout].count)
            status = launch(exec, &kernels[layout], call, layout, table, &sections[layout]);
    *started = exec->outcome->started = exec->launches > launches;
    return status;
}
