/* AnyBLAS, through its public API. */
#include "tool/bench/runner.h"
#include "tool/tool.h"

#include <stdlib.h>

enum { IN_PLACE_SHARE = 8 }; /* a transposition in place has room for this share of its matrix */

bool load_storage(operands *o)
{
    const problem *p = o->problem;

    for (int i = A; i <= C; i++) {
        if (p->on_host) {
            o->memory[i] = allocate(1, operand_bytes(p, i));
            o->storage[i] = anyblas_host_typed(o->memory[i], p->type, p->lengths[i]);
        } else {
            must(anyblas_alloc(o->ctx, p->type, p->lengths[i], &o->storage[i]));
        }
        must(anyblas_copy(o->ctx,
                          anyblas_whole(anyblas_host_const(p->data[i], p->type, p->lengths[i])),
                          anyblas_whole(o->storage[i])));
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
    must(anyblas_copy(o->ctx, anyblas_whole(o->storage[C]),
                      anyblas_whole(anyblas_host_typed(result, p->type, p->lengths[C]))));
}

void unload_storage(operands *o)
{
    for (int i = A; i <= C; i++) {
        anyblas_free(&o->storage[i]);
        free(o->memory[i]);
    }
}

static bool load(operands *o)
{
    if (o->problem->strict)
        must(anyblas_set_math(o->ctx, ANYBLAS_MATH_STRICT));
    if (o->problem->in_place)
        must(anyblas_set_memory(o->ctx,
                                (int64_t)operand_bytes(o->problem, C) / IN_PLACE_SHARE + 4096));
    return load_storage(o);
}

static anyblas_matrix factor(const operands *o, int operand, int64_t rows, int64_t cols)
{
    return (o->problem->transposed[operand] ? anyblas_row_major
                                            : anyblas_col_major)(o->storage[operand], rows, cols);
}

static anyblas_status call(operands *o)
{
    const problem *p = o->problem;
    const anyblas_storage *s = o->storage;
    const anyblas_vector x = anyblas_strided(s[A], p->m, p->incx);
    const anyblas_matrix c = anyblas_col_major(s[C], p->m, p->n);

    switch (p->operation) {
    case AXPY:
        return anyblas_axpy(o->ctx, 1, x, anyblas_whole(s[C]));
    case DOT:
        return anyblas_dot(o->ctx, x, anyblas_whole(s[B]),
                           anyblas_host_typed(&o->number, p->type, 1));
    case NRM2:
        return anyblas_nrm2(o->ctx, x, anyblas_host_typed(&o->number, real_type(p->type), 1));
    case TRANSPOSE:
        return anyblas_transpose(o->ctx, anyblas_col_major(s[p->in_place ? C : A], p->m, p->n),
                                 anyblas_col_major(s[C], p->n, p->m));
    case GEMM:
        return anyblas_gemm(o->ctx, 1, factor(o, A, p->m, p->k), factor(o, B, p->k, p->n), 0, c);
    default:
        return anyblas_trmm(o->ctx, 1, anyblas_lower(factor(o, A, p->m, p->m)), c, c);
    }
}

static void run(operands *o)
{
    must(call(o));
}

const runner anyblas_runner = {"anyblas",        load,          run,
                               wait_for_context, fetch_storage, unload_storage};
