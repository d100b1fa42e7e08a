/* CLBlast as it is shipped, on AnyBLAS's queue and buffers. The declarations follow its C API. */
#include "tool/bench/runner.h"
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

    if (p->on_host || p->in_place || anyblas_opencl_queue(o->ctx, &queue) != ANYBLAS_OK)
        return false;
    routine = find_function(dlopen("libclblast.so.1", RTLD_LAZY | RTLD_LOCAL), "CLBlast%c%s",
                            toupper(*name), p->operation == TRANSPOSE ? "omatcopy" : name + 1);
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
    const size_t m = (size_t)p->m, n = (size_t)p->n, incx = (size_t)p->incx;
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
    case GEMM:
        RETURN_TYPED((int, int, int, size_t, size_t, size_t, T, VIEW, VIEW, T, VIEW, TAIL),
                     COL_MAJOR, PLAIN + p->transposed[A], PLAIN + p->transposed[B], m, n,
                     (size_t)p->k, ONE, a, 0, (size_t)factor_ld(p, A), b, 0,
                     (size_t)factor_ld(p, B), ZERO, c, 0, m);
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
