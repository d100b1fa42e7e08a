/* cuBLAS in its default math mode, on CUDA's first device. The few declarations here follow its
 * manual, so that nothing of CUDA is needed to build. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>

enum {
    TO_DEVICE = 1,
    TO_HOST = 2,
    LEFT = 0,
    LOWER = 0,
    NON_UNIT = 0,
    COMPUTE_32F = 68,
    COMPUTE_64F = 70,
    DEFAULT_ALGORITHM = -1
};

typedef const void *in;
typedef int (*axpy_type)(void *, int, in, in, int, void *, int);
typedef int (*dot_type)(void *, int, in, int, in, int, void *);
typedef int (*nrm2_type)(void *, int, in, int, void *);
typedef int (*geam_type)(void *, int, int, int, int, in, in, int, in, in, int, void *, int);
typedef int (*gemm_type)(void *, int, int, int, int, int, in, in, int, in, int, in, void *, int);
typedef int (*trmm_type)(void *, int, int, int, int, int, int, in, in, int, in, int, void *, int);
typedef int (*trsm_type)(void *, int, int, int, int, int, int, in, in, int, void *, int);
typedef int (*symm_type)(void *, int, int, int, int, in, in, int, in, int, in, void *, int);
typedef int (*syrk_type)(void *, int, int, int, int, in, in, int, in, void *, int);
typedef int (*gemv_type)(void *, int, int, int, in, in, int, in, int, in, void *, int);
typedef int (*symv_type)(void *, int, int, in, in, int, in, int, in, void *, int);
typedef int (*trsv_type)(void *, int, int, int, int, in, int, void *, int);
typedef int (*gemm_ex_type)(void *, int, int, int, int, int, in, in, int, int, in, int, int, in,
                            void *, int, int, int, int);
typedef int (*batch_type)(void *, int, int, int, int, int, in, in, int, int, long long, in, int,
                          int, long long, in, void *, int, int, long long, int, int, int);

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

void *open_cublas(void)
{
    if (!cuda.blas)
        start();
    return cuda.blas;
}

static bool load(operands *o)
{
    const problem *p = o->problem;
    const char *name = standard_name(p);

    if (p->on_host || p->in_place || !open_cublas())
        return false;
    if (p->batch > 1 || is_half(p))
        cuda.routine =
            find_function(cuda.blas, "cublasGemm%sEx", p->batch > 1 ? "StridedBatched" : "");
    else
        cuda.routine = p->operation == TRANSPOSE
                           ? find_function(cuda.blas, "cublas%cgeam", toupper(*name))
                           : find_function(cuda.blas, "cublas%c%s_v2", toupper(*name), name + 1);
    for (int i = A; cuda.routine && i <= C; i++) {
        check(cuda.allocate(&o->memory[i], operand_bytes(p, i)));
        check(cuda.copy(o->memory[i], p->data[i], operand_bytes(p, i), TO_DEVICE));
    }
    return cuda.routine;
}

static int call_gemm(const operands *o)
{
    static const int data_types[] = {[ANYBLAS_F32] = 0, [ANYBLAS_F64] = 1, [ANYBLAS_C32] = 4,
                                     [ANYBLAS_C64] = 5, [ANYBLAS_F16] = 2, [ANYBLAS_BF16] = 14};
    const problem *p = o->problem;
    const int m = (int)p->m, n = (int)p->n, k = (int)p->k, type = data_types[p->type];
    const int ta = p->transposed[A], tb = p->transposed[B], lda = (int)factor_ld(p, A),
              ldb = (int)factor_ld(p, B);
    const int compute = real_type(p->type) == ANYBLAS_F64 ? COMPUTE_64F : COMPUTE_32F;
    void *h = cuda.handle, *a = o->memory[A], *b = o->memory[B], *c = o->memory[C];

    if (p->batch > 1)
        return ((batch_type)cuda.routine)(h, ta, tb, m, n, k, one_for(p), a, type, lda, p->m * k, b,
                                          type, ldb, p->n * k, &zero, c, type, m, p->m * n,
                                          (int)p->batch, compute, DEFAULT_ALGORITHM);
    if (is_half(p))
        return ((gemm_ex_type)cuda.routine)(h, ta, tb, m, n, k, one_for(p), a, type, lda, b, type,
                                            ldb, &zero, c, type, m, compute, DEFAULT_ALGORITHM);
    return ((gemm_type)cuda.routine)(h, ta, tb, m, n, k, one_for(p), a, lda, b, ldb, &zero, c, m);
}

static int call(operands *o)
{
    const problem *p = o->problem;
    const int m = (int)p->m, n = (int)p->n, k = (int)p->k, incx = (int)p->incx;
    const int lda = (int)factor_ld(p, A);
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
    case GEMV:
        return ((gemv_type)cuda.routine)(h, p->transposed[A], lda, m + k - lda, one, a, lda, b, 1,
                                         &zero, c, 1);
    case SYMV:
        return ((symv_type)cuda.routine)(h, LOWER, m, one, a, m, b, 1, &zero, c, 1);
    case TRSV:
        return ((trsv_type)cuda.routine)(h, LOWER, 0, NON_UNIT, m, a, m, c, 1);
    case GEMM:
        return call_gemm(o);
    case SYMM:
        return ((symm_type)cuda.routine)(h, LEFT, LOWER, m, n, one, a, m, b, m, &zero, c, m);
    case SYRK:
        return ((syrk_type)cuda.routine)(h, LOWER, 0, m, k, one, a, m, &zero, c, m);
    case TRSM:
        return ((trsm_type)cuda.routine)(h, LEFT, LOWER, 0, NON_UNIT, m, n, one, a, m, c, m);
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
