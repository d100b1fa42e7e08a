/* cuBLAS in its default math mode, on CUDA's first device. The few declarations here follow its
 * manual, so that nothing of CUDA is needed to build. */
#include "tool/bench/runner.h"
#include "tool/tool.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>

enum { TO_DEVICE = 1, TO_HOST = 2, LEFT = 0, LOWER = 0, NON_UNIT = 0 };

typedef const void *in;
typedef int (*axpy_type)(void *, int, in, in, int, void *, int);
typedef int (*dot_type)(void *, int, in, int, in, int, void *);
typedef int (*nrm2_type)(void *, int, in, int, void *);
typedef int (*geam_type)(void *, int, int, int, int, in, in, int, in, in, int, void *, int);
typedef int (*gemm_type)(void *, int, int, int, int, int, in, in, int, in, int, in, void *, int);
typedef int (*trmm_type)(void *, int, int, int, int, int, int, in, in, int, in, int, void *, int);

static struct {
    void *blas, *handle;
    int (*allocate)(void **, size_t);
    int (*release)(void *);
    int (*copy)(void *, in, size_t, int);
    int (*synchronize)(void);
    function routine;
} cuda;

static void check(int status)
{
    if (status)
        die(EXIT_FAILURE, "cuBLAS failed with status %d", status);
}

static void start(void)
{
    static const char *const versions[][2] = {{"libcublas.so.13", "libcudart.so.13"},
                                              {"libcublas.so.12", "libcudart.so.12"},
                                              {"libcublas.so.11", "libcudart.so.11.0"}};
    void *runtime = NULL;
    int devices = 0;

    for (int i = 0; i < COUNT(versions) && !cuda.blas; i++) {
        runtime = dlopen(versions[i][1], RTLD_LAZY | RTLD_LOCAL);
        if (runtime && !((int (*)(int *))find_function(runtime, "cudaGetDeviceCount"))(&devices))
            cuda.blas = dlopen(versions[i][0], RTLD_LAZY | RTLD_LOCAL);
    }
    if (!cuda.blas)
        return;
    cuda.allocate = (int (*)(void **, size_t))find_function(runtime, "cudaMalloc");
    cuda.release = (int (*)(void *))find_function(runtime, "cudaFree");
    cuda.copy = (int (*)(void *, in, size_t, int))find_function(runtime, "cudaMemcpy");
    cuda.synchronize = (int (*)(void))find_function(runtime, "cudaDeviceSynchronize");
    check(((int (*)(void **))find_function(cuda.blas, "cublasCreate_v2"))(&cuda.handle));
}

static bool load(operands *o)
{
    const problem *p = o->problem;
    const char *name = standard_name(p);

    if (p->on_host || p->in_place)
        return false;
    if (!cuda.blas)
        start();
    cuda.routine = p->operation == TRANSPOSE
                       ? find_function(cuda.blas, "cublas%cgeam", toupper(*name))
                       : find_function(cuda.blas, "cublas%c%s_v2", toupper(*name), name + 1);
    for (int i = A; cuda.routine && i <= C; i++) {
        check(cuda.allocate(&o->memory[i], operand_bytes(p, i)));
        check(cuda.copy(o->memory[i], p->data[i], operand_bytes(p, i), TO_DEVICE));
    }
    return cuda.routine;
}

static int call(operands *o)
{
    const problem *p = o->problem;
    const int m = (int)p->m, n = (int)p->n, incx = (int)p->incx;
    void *h = cuda.handle, *a = o->memory[A], *b = o->memory[B], *c = o->memory[C];
    const void *one = one_for(p);

    switch (p->operation) {
    case AXPY:
        return ((axpy_type)cuda.routine)(h, m, one, a, incx, c, 1);
    case DOT:
        return ((dot_type)cuda.routine)(h, m, a, incx, b, 1, &o->number);
    case NRM2:
        return ((nrm2_type)cuda.routine)(h, m, a, incx, &o->number);
    case TRANSPOSE:
        return ((geam_type)cuda.routine)(h, 1, 0, n, m, one, a, m, &zero, c, n, c, n);
    case GEMM:
        return ((gemm_type)cuda.routine)(h, p->transposed[A], p->transposed[B], m, n, (int)p->k,
                                         one, a, (int)factor_ld(p, A), b, (int)factor_ld(p, B),
                                         &zero, c, m);
    default:
        return ((trmm_type)cuda.routine)(h, LEFT, LOWER, 0, NON_UNIT, m, n, one, a, m, c, m, c, m);
    }
}

static void run(operands *o)
{
    check(call(o));
}

static void wait(operands *o)
{
    (void)o;
    check(cuda.synchronize());
}

static void fetch(operands *o, void *result)
{
    check(cuda.copy(result, o->memory[C], operand_bytes(o->problem, C), TO_HOST));
}

static void unload(operands *o)
{
    for (int i = A; i <= C; i++)
        check(cuda.release(o->memory[i]));
}

const runner cublas_runner = {"cublas", load, run, wait, fetch, unload};
