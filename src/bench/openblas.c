/* OpenBLAS and the drop-in on host memory, through their Fortran names, whose arguments are all
 * addresses. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef const void *in;
typedef void (*axpy_type)(in, in, in, in, void *, in);
typedef void (*complex_dot_type)(int, in, int, in, int, void *);
typedef void (*omatcopy_type)(in, in, in, in, in, in, in, void *, in);
typedef void (*gemm_type)(in, in, in, in, in, in, in, in, in, in, in, void *, in);
typedef void (*trmm_type)(in, in, in, in, in, in, in, in, in, void *, in);
typedef void (*symm_type)(in, in, in, in, in, in, in, in, in, in, void *, in);
typedef void (*syrk_type)(in, in, in, in, in, in, in, in, void *, in); /* and symv */
typedef void (*gemv_type)(in, in, in, in, in, in, in, in, in, void *, in);
typedef void (*trsv_type)(in, in, in, in, in, in, void *, in);

static bool load_from(operands *o, const char *path)
{
    const problem *p = o->problem;
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    function routine;

    if (p->batch > 1 || is_half(p))
        return false;
    if (p->operation == TRANSPOSE)
        routine = p->in_place ? NULL : find_function(library, "%somatcopy_", type_letters(p->type));
    else if (p->operation == DOT && is_complex(p->type))
        routine = find_function(library, "cblas_%s_sub", standard_name(p));
    else
        routine = find_function(library, "%s_", standard_name(p));
    if (routine)
        load_memory(o);
    o->routine = routine;
    return routine;
}

static bool load_openblas(operands *o)
{
    return load_from(o, AB_OPENBLAS_PATH);
}

static bool load_drop_in(operands *o)
{
    char *path = preloaded_library();
    const bool loaded = o->problem->automatic && load_from(o, path);

    free(path);
    return loaded;
}

static void reduce(operands *o)
{
    const problem *p = o->problem;
    const int n = (int)p->m, incx = (int)p->incx, incy = 1;
    const void *x = o->memory[A], *y = o->memory[B];
    const bool single = real_type(p->type) == ANYBLAS_F32;
    double result;

    if (p->operation == DOT && is_complex(p->type)) {
        ((complex_dot_type)o->routine)(n, x, incx, y, incy, &o->number);
        return;
    }
    if (p->operation == DOT)
        result = single ? ((float (*)(in, in, in, in, in))o->routine)(&n, x, &incx, y, &incy)
                        : ((double (*)(in, in, in, in, in))o->routine)(&n, x, &incx, y, &incy);
    else
        result = single ? ((float (*)(in, in, in))o->routine)(&n, x, &incx)
                        : ((double (*)(in, in, in))o->routine)(&n, x, &incx);
    put_element(real_type(p->type), &o->number, 0, result);
}

static void run(operands *o)
{
    const problem *p = o->problem;
    const int m = (int)p->m, n = (int)p->n, k = (int)p->k, incx = (int)p->incx, incy = 1;
    const int lda = (int)factor_ld(p, A), ldb = (int)factor_ld(p, B);
    void *a = o->memory[A], *b = o->memory[B], *c = o->memory[C];
    const void *one = one_for(p);

    switch (p->operation) {
    case AXPY:
        ((axpy_type)o->routine)(&m, one, a, &incx, c, &incy);
        break;
    case TRANSPOSE:
        ((omatcopy_type)o->routine)("C", "T", &m, &n, one, a, &m, c, &n);
        break;
    case GEMM:
        ((gemm_type)o->routine)(p->transposed[A] ? "T" : "N", p->transposed[B] ? "T" : "N", &m, &n,
                                &k, one, a, &lda, b, &ldb, &zero, c, &m);
        break;
    case GEMV:
        ((gemv_type)o->routine)(p->transposed[A] ? "T" : "N", &lda, p->transposed[A] ? &m : &k, one,
                                a, &lda, b, &incy, &zero, c, &incy);
        break;
    case SYMV:
        ((syrk_type)o->routine)("L", &m, one, a, &m, b, &incy, &zero, c, &incy);
        break;
    case TRSV:
        ((trsv_type)o->routine)("L", "N", "N", &m, a, &m, c, &incy);
        break;
    case SYMM:
        ((symm_type)o->routine)("L", "L", &m, &n, one, a, &m, b, &m, &zero, c, &m);
        break;
    case SYRK:
        ((syrk_type)o->routine)("L", "N", &m, &k, one, a, &m, &zero, c, &m);
        break;
    case TRSM:
    case TRMM:
        ((trmm_type)o->routine)("L", "L", "N", "N", &m, &n, one, a, &m, c, &m);
        break;
    default:
        reduce(o);
    }
}

const runner openblas_runner = {"openblas",       load_openblas, run,
                                wait_for_context, fetch_memory,  unload_storage};
const runner drop_in_runner = {"drop-in",        load_drop_in, run,
                               wait_for_context, fetch_memory, unload_storage};
