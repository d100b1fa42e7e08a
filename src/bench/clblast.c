/* CLBlast as it is shipped, on AnyBLAS's queue and buffers. The declarations follow its C API. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <anyblas_opencl.h>
#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>

/* Each choice but the layout is followed by its alternatives. */
enum { COL_MAJOR = 102, NO_TRANSPOSE = 111, UPPER = 121, NON_UNIT = 131, LEFT = 141 };

#define VIEW cl_mem, size_t, size_t /* memory, offset, and an increment or a leading dimension */
#define TAIL cl_command_queue *, cl_event *

/* Calls the routine with the types listed in `signature`, on the queue. */
#define CALL(signature, ...)                                                                       \
    ((int(*) signature)o->routine)(__VA_ARGS__, &queue, NULL) /* NOLINT(*-parentheses) */

/* CLBlast takes factors by value, so such a call is compiled once for each type T. */
#define CALL_AS(type, ...)                                                                         \
    do {                                                                                           \
        typedef type T;                                                                            \
        return CALL(__VA_ARGS__);                                                                  \
    } while (0)
#define RETURN_TYPED(...)                                                                          \
    do {                                                                                           \
        if (p->type == ANYBLAS_F32)                                                                \
            CALL_AS(float, __VA_ARGS__);                                                           \
        if (p->type == ANYBLAS_F64)                                                                \
            CALL_AS(double, __VA_ARGS__);                                                          \
        if (p->type == ANYBLAS_C32)                                                                \
            CALL_AS(cl_float2, __VA_ARGS__);                                                       \
        CALL_AS(cl_double2, __VA_ARGS__);                                                          \
    } while (0)
#define ALPHA (*(const T *)alpha)
#define BETA (*(const T *)beta)
#define OPERAND(which) memory_of(o, which), (size_t)p->offset, (size_t)p->operands[which].ld
#define MEMBERS(which) OPERAND(which), (size_t)p->operands[which].stride

static const void *alpha, *beta;
static cl_command_queue queue;

/* The routines that `call` knows. */
static bool is_called(const problem *p)
{
    static const operation known[] = {DOT, NRM2, ASUM, AXPY, TRANSPOSE, GEMV, SYMV, TRSV,
                                      GER, GEMM, SYMM, SYRK, SYR2K,     TRMM, TRSM};
    const operation o = p->operation;

    if (p->in_place || p->apart || is_half(p) || p->routine->scheme != FULL ||
        (p->batch > 1 && o != GEMM) || p->grouped || (is_hermitian(p) && (o == SYRK || o == SYR2K)))
        return false;
    for (int i = 0; i < COUNT(known); i++)
        if (o == known[i])
            return true;
    return false;
}

static bool load(operands *o)
{
    const problem *p = o->problem;
    const char *name = standard_name(p);
    cl_mem memory;
    int64_t offset;

    if (p->on_host || anyblas_opencl_queue(o->ctx, &queue) != ANYBLAS_OK)
        return false;
    void *library = dlopen("libclblast.so.1", RTLD_LAZY | RTLD_LOCAL);
    o->routine = find_function(library, "CLBlast%c%s%s", toupper(*name),
                               p->operation == TRANSPOSE ? "omatcopy" : name + 1,
                               p->batch > 1 ? "StridedBatched" : "");
    o->lacking = library && !(o->routine && is_called(p));
    if (!o->routine || o->lacking || !load_storage(o))
        return false;
    alpha = keep_scalar(o, 0, p->alpha), beta = keep_scalar(o, 1, p->beta);
    if (anyblas_opencl_memory(o->storage[C], &memory, &offset) == ANYBLAS_OK)
        return true;
    unload_storage(o); /* the device lacks the type */
    return false;
}

static cl_mem memory_of(const operands *o, int which)
{
    cl_mem memory;
    int64_t offset;

    must(anyblas_opencl_memory(o->storage[which], &memory, &offset));
    return memory;
}

static int call(const operands *o)
{
    const problem *p = o->problem;
    const size_t m = (size_t)p->m, n = (size_t)p->n, k = (size_t)p->k;
    const int ta = NO_TRANSPOSE + (int)p->op[A], tb = NO_TRANSPOSE + (int)p->op[B];
    const int side = LEFT + p->right, uplo = UPPER + !p->upper, diag = NON_UNIT + p->unit;

    switch (p->operation) {
    case DOT:
        return CALL((size_t, cl_mem, size_t, VIEW, VIEW, TAIL), n, memory_of(o, C), 0, OPERAND(A),
                    OPERAND(B));
    case NRM2:
    case ASUM:
        return CALL((size_t, cl_mem, size_t, VIEW, TAIL), n, memory_of(o, C), 0, OPERAND(A));
    case AXPY:
        RETURN_TYPED((size_t, T, VIEW, VIEW, TAIL), n, ALPHA, OPERAND(A), OPERAND(C));
    case TRANSPOSE:
        RETURN_TYPED((int, int, size_t, size_t, T, VIEW, VIEW, TAIL), COL_MAJOR, ta, m, n, ALPHA,
                     OPERAND(A), OPERAND(C));
    case GEMV:
        RETURN_TYPED((int, int, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, ta, m, n,
                     ALPHA, OPERAND(A), OPERAND(B), BETA, OPERAND(C));
    case SYMV:
        RETURN_TYPED((int, int, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, uplo, n, ALPHA,
                     OPERAND(A), OPERAND(B), BETA, OPERAND(C));
    case TRSV:
        return CALL((int, int, int, int, size_t, VIEW, VIEW, TAIL), COL_MAJOR, uplo, ta, diag, n,
                    OPERAND(A), OPERAND(C));
    case GER:
        RETURN_TYPED((int, size_t, size_t, T, VIEW, VIEW, VIEW, TAIL), COL_MAJOR, m, n, ALPHA,
                     OPERAND(A), OPERAND(B), OPERAND(C));
    case GEMM:
        if (p->batch > 1)
            RETURN_TYPED((int, int, int, size_t, size_t, size_t, T, VIEW, size_t, VIEW, size_t, T,
                          VIEW, size_t, size_t, TAIL),
                         COL_MAJOR, ta, tb, m, n, k, ALPHA, MEMBERS(A), MEMBERS(B), BETA,
                         MEMBERS(C), (size_t)p->batch);
        RETURN_TYPED((int, int, int, size_t, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL),
                     COL_MAJOR, ta, tb, m, n, k, ALPHA, OPERAND(A), OPERAND(B), BETA, OPERAND(C));
    case SYMM:
        RETURN_TYPED((int, int, int, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, side,
                     uplo, m, n, ALPHA, OPERAND(A), OPERAND(B), BETA, OPERAND(C));
    case SYRK:
        RETURN_TYPED((int, int, int, size_t, size_t, T, VIEW, T, VIEW, TAIL), COL_MAJOR, uplo, ta,
                     n, k, ALPHA, OPERAND(A), BETA, OPERAND(C));
    case SYR2K:
        RETURN_TYPED((int, int, int, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, uplo,
                     ta, n, k, ALPHA, OPERAND(A), OPERAND(B), BETA, OPERAND(C));
    default:
        RETURN_TYPED((int, int, int, int, int, size_t, size_t, T, VIEW, VIEW, TAIL), COL_MAJOR,
                     side, uplo, ta, diag, m, n, ALPHA, OPERAND(A), OPERAND(C));
    }
}

static void run(operands *o)
{
    const int status = call(o);

    if (status)
        die(EXIT_FAILURE, "CLBlast failed with status %d", status);
    if (is_reduction(o->problem))
        fetch_storage(o, C, &o->number);
}

const runner clblast_runner = {"clblast",     load,           run, wait_for_context,
                               fetch_storage, unload_storage, NULL};
