/* AnyBLAS, through its public API. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <stdlib.h>

enum { IN_PLACE_DIVISOR = 8 }; /* an in-place transposition's cap is its matrix over this */

bool load_storage(operands *o)
{
    const problem *p = o->problem;

    if (p->on_host && !p->pinned)
        load_memory(o);
    for (int i = A; i <= C; i++) {
        if (o->memory[i]) {
            o->storage[i] = anyblas_host_typed(o->memory[i], p->type, p->lengths[i]);
            continue;
        }
        must((p->pinned ? anyblas_alloc_pinned : anyblas_alloc)(o->ctx, p->type, p->lengths[i],
                                                                &o->storage[i]));
        must(anyblas_copy(o->ctx, anyblas_host_const(p->data[i], p->type, p->lengths[i]),
                          o->storage[i]));
    }
    return true;
}

void wait_for_context(operands *o)
{
    must(anyblas_wait(o->ctx));
}

void fetch_storage(operands *o, void *result)
{
    const problem *p = o->problem;
    must(anyblas_copy(o->ctx, o->storage[C], anyblas_host_typed(result, p->type, p->lengths[C])));
}

void unload_storage(operands *o)
{
    for (int i = A; i <= C; i++) {
        anyblas_free(&o->storage[i]);
        if (!o->problem->shared[i])
            free(o->memory[i]);
    }
}

static anyblas_matrix matrix(const operands *o, int operand, int64_t rows, int64_t cols)
{
    const problem *p = o->problem;
    const anyblas_matrix a = (operand != C && p->transposed[operand]
                                  ? anyblas_row_major
                                  : anyblas_col_major)(o->storage[operand], rows, cols);
    return p->batch > 1 ? anyblas_batch(a, p->batch, rows * cols) : a;
}

static void make_views(operands *o)
{
    const problem *p = o->problem;
    anyblas_matrix *m = o->matrices;

    m[A] = matrix(o, A, p->m, p->k), m[B] = matrix(o, B, p->k, p->n),
    m[C] = matrix(o, C, p->m, p->n);
    o->vectors[A] = anyblas_strided(o->storage[A], p->m, p->incx);
    o->vectors[B] = anyblas_whole(o->storage[B]), o->vectors[C] = anyblas_whole(o->storage[C]);
    if (p->operation == TRANSPOSE)
        m[A] = matrix(o, p->in_place ? C : A, p->m, p->n), m[C] = matrix(o, C, p->n, p->m);
    else if (p->operation == SYMV || p->operation == SYMM)
        m[A] = anyblas_symmetric(anyblas_lower(m[A]));
    else if (p->operation == SYRK)
        m[C] = anyblas_symmetric(anyblas_lower(m[C]));
    else if (has_triangle(p))
        m[A] = anyblas_lower(m[A]);
}

static bool load(operands *o)
{
    if (o->problem->strict)
        must(anyblas_set_math(o->ctx, ANYBLAS_MATH_STRICT));
    if (o->problem->portable)
        must(anyblas_set_tier(o->ctx, ANYBLAS_TIER_PORTABLE));
    if (o->problem->in_place)
        must(anyblas_set_memory(o->ctx,
                                (int64_t)operand_bytes(o->problem, C) / IN_PLACE_DIVISOR + 4096));
    load_storage(o);
    make_views(o);
    return true;
}

/* The peer of an `auto` case that sends every call to the device. */
static bool load_beside_auto(operands *o)
{
    anyblas_description about;

    must(anyblas_describe(o->ctx, &about));
    return o->problem->automatic && *about.device.name && load(o);
}

static anyblas_status call(operands *o)
{
    const problem *p = o->problem;
    const anyblas_matrix *m = o->matrices;
    const anyblas_vector *v = o->vectors;

    switch (p->operation) {
    case AXPY:
        return anyblas_axpy(o->ctx, 1, v[A], v[C]);
    case DOT:
        return anyblas_dot(o->ctx, v[A], v[B], anyblas_host_typed(&o->number, p->type, 1));
    case NRM2:
        return anyblas_nrm2(o->ctx, v[A], anyblas_host_typed(&o->number, real_type(p->type), 1));
    case TRANSPOSE:
        return anyblas_transpose(o->ctx, m[A], m[C]);
    case GEMV:
        return anyblas_gemv(o->ctx, 1, m[A], v[B], 0, v[C]);
    case SYMV:
        return anyblas_symv(o->ctx, 1, m[A], v[B], 0, v[C]);
    case TRSV:
        return anyblas_trsv(o->ctx, m[A], v[C], v[C]);
    case GEMM:
        return anyblas_gemm(o->ctx, 1, m[A], m[B], 0, m[C]);
    case SYMM:
        return anyblas_symm(o->ctx, 1, m[A], m[B], 0, m[C]);
    case SYRK:
        return anyblas_syrk(o->ctx, 1, m[A], 0, m[C]);
    default:
        return (p->operation == TRMM ? anyblas_trmm : anyblas_trsm)(o->ctx, 1, m[A], m[C], m[C]);
    }
}

static void run(operands *o)
{
    must(call(o));
}

const runner anyblas_runner = {"anyblas",        load,          run,
                               wait_for_context, fetch_storage, unload_storage};
const runner opencl_runner = {"opencl",         load_beside_auto, run,
                              wait_for_context, fetch_storage,    unload_storage};
