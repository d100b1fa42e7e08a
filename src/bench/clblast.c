/* CLBlast as it is shipped, on AnyBLAS's queue and buffers. The declarations follow its C API. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <anyblas_opencl.h>
#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>

enum { COL_MAJOR = 102, PLAIN = 111, TRANSPOSED = 112, LOWER = 122, NON_UNIT = 131, LEFT = 141 };

#define VIEW cl_mem, size_t, size_t /* memory, offset, and an increment or a leading dimension */
#define TAIL cl_command_queue *, cl_event *

/* Calls the routine with the types listed in `signature`, on the queue. */
#define CALL(signature, ...)                                                                       \
    ((int(*) signature)routine)(__VA_ARGS__, &queue, NULL) /* NOLINT(*-parentheses) */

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
#define ONE (*(const T *)one_for(p))
#define ZERO ((T){0})

static function routine;
static cl_command_queue queue;

static bool load(operands *o)
{
    const problem *p = o->problem;
    const char *name = standard_name(p);
    cl_mem memory;
    int64_t offset;

    if (p->on_host || p->in_place || is_half(p) ||
        anyblas_opencl_queue(o->ctx, &queue) != ANYBLAS_OK)
        return false;
    routine = find_function(dlopen("libclblast.so.1", RTLD_LAZY | RTLD_LOCAL), "CLBlast%c%s%s",
                            toupper(*name), p->operation == TRANSPOSE ? "omatcopy" : name + 1,
                            p->batch > 1 ? "StridedBatched" : "");
    if (!routine || !load_storage(o))
        return false;
    if (anyblas_opencl_memory(o->storage[C], &memory, &offset) == ANYBLAS_OK)
        return true;
    unload_storage(o); /* the device lacks the type */
    return false;
}

static cl_mem memory_of(const operands *o, int operand)
{
    cl_mem memory;
    int64_t offset;

    must(anyblas_opencl_memory(o->storage[operand], &memory, &offset));
    return memory;
}

static int call(const operands *o)
{
    const problem *p = o->problem;
    const size_t m = (size_t)p->m, n = (size_t)p->n, k = (size_t)p->k, incx = (size_t)p->incx;
    const size_t lda = (size_t)factor_ld(p, A), ldb = (size_t)factor_ld(p, B);
    const int ta = PLAIN + p->transposed[A], tb = PLAIN + p->transposed[B];
    cl_mem a = memory_of(o, A), b = memory_of(o, B), c = memory_of(o, C);

    switch (p->operation) {
    case DOT:
        return CALL((size_t, cl_mem, size_t, VIEW, VIEW, TAIL), m, c, 0, a, 0, incx, b, 0, 1);
    case NRM2:
        return CALL((size_t, cl_mem, size_t, VIEW, TAIL), m, c, 0, a, 0, incx);
    case AXPY:
        RETURN_TYPED((size_t, T, VIEW, VIEW, TAIL), m, ONE, a, 0, incx, c, 0, 1);
    case TRANSPOSE:
        RETURN_TYPED((int, int, size_t, size_t, T, VIEW, VIEW, TAIL), COL_MAJOR, TRANSPOSED, m, n,
                     ONE, a, 0, m, c, 0, n);
    case GEMV:
        RETURN_TYPED((int, int, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, ta, lda,
                     m + k - lda, ONE, a, 0, lda, b, 0, 1, ZERO, c, 0, 1);
    case SYMV:
        RETURN_TYPED((int, int, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, LOWER, m, ONE, a,
                     0, m, b, 0, 1, ZERO, c, 0, 1);
    case TRSV:
        return CALL((int, int, int, int, size_t, VIEW, VIEW, TAIL), COL_MAJOR, LOWER, PLAIN,
                    NON_UNIT, m, a, 0, m, c, 0, 1);
    case GEMM:
        if (p->batch > 1)
            RETURN_TYPED((int, int, int, size_t, size_t, size_t, T, VIEW, size_t, VIEW, size_t, T,
                          VIEW, size_t, size_t, TAIL),
                         COL_MAJOR, ta, tb, m, n, k, ONE, a, 0, lda, m * k, b, 0, ldb, k * n, ZERO,
                         c, 0, m, m * n, (size_t)p->batch);
        RETURN_TYPED((int, int, int, size_t, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL),
                     COL_MAJOR, ta, tb, m, n, k, ONE, a, 0, lda, b, 0, ldb, ZERO, c, 0, m);
    case SYMM:
        RETURN_TYPED((int, int, int, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL), COL_MAJOR, LEFT,
                     LOWER, m, n, ONE, a, 0, m, b, 0, m, ZERO, c, 0, m);
    case SYRK:
        RETURN_TYPED((int, int, int, size_t, size_t, T, VIEW, T, VIEW, TAIL), COL_MAJOR, LOWER,
                     PLAIN, m, k, ONE, a, 0, m, ZERO, c, 0, m);
    default:
        RETURN_TYPED((int, int, int, int, int, size_t, size_t, T, VIEW, VIEW, TAIL), COL_MAJOR,
                     LEFT, LOWER, PLAIN, NON_UNIT, m, n, ONE, a, 0, m, c, 0, m);
    }
}

static void run(operands *o)
{
    const int status = call(o);

    if (status)
        die(EXIT_FAILURE, "CLBlast failed with status %d", status);
    if (is_reduction(o->problem))
        fetch_storage(o, &o->number);
}

const runner clblast_runner = {"clblast",        load,          run,
                               wait_for_context, fetch_storage, unload_storage};
