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
    if (o->problem->portable)
        must(anyblas_set_tier(o->ctx, ANYBLAS_TIER_PORTABLE));
    if (o->problem->in_place)
        must(anyblas_set_memory(o->ctx,
                                (int64_t)operand_bytes(o->problem, C) / IN_PLACE_SHARE + 4096));
    return load_storage(o);
}

static anyblas_matrix matrix(const operands *o, int operand, int64_t rows, int64_t cols)
{
    const problem *p = o->problem;
    const anyblas_matrix a = (operand != C && p->transposed[operand]
                                  ? anyblas_row_major
                                  : anyblas_col_major)(o->storage[operand], rows, cols);
    return p->batch > 1 ? anyblas_batch(a, p->batch, rows * cols) : a;
}

static anyblas_status call_product(operands *o)
{
    const problem *p = o->problem;
    const anyblas_matrix a = matrix(o, A, p->m, p->k), b = matrix(o, B, p->k, p->n),
                         c = matrix(o, C, p->m, p->n);
    const anyblas_vector x = anyblas_whole(b.storage), y = anyblas_whole(c.storage);

    switch (p->operation) {
    case GEMV:
        return anyblas_gemv(o->ctx, 1, a, x, 0, y);
    case SYMV:
        return anyblas_symv(o->ctx, 1, anyblas_symmetric(anyblas_lower(a)), x, 0, y);
    case TRSV:
        return anyblas_trsv(o->ctx, anyblas_lower(a), y, y);
    case GEMM:
        return anyblas_gemm(o->ctx, 1, a, b, 0, c);
    case SYMM:
        return anyblas_symm(o->ctx, 1, anyblas_symmetric(anyblas_lower(a)), b, 0, c);
    case SYRK:
        return anyblas_syrk(o->ctx, 1, a, 0, anyblas_symmetric(anyblas_lower(c)));
    default:
        return (p->operation == TRMM ? anyblas_trmm : anyblas_trsm)(o->ctx, 1, anyblas_lower(a), c,
                                                                    c);
    }
}

static anyblas_status call(operands *o)
{
    const problem *p = o->problem;
    const anyblas_storage *s = o->storage;
    const anyblas_vector x = anyblas_strided(s[A], p->m, p->incx);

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
    default:
        return call_product(o);
    }
}

static void run(operands *o)
{
    must(call(o));
}

const runner anyblas_runner = {"anyblas",        load,          run,
                               wait_for_context, fetch_storage, unload_storage};
