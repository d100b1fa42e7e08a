/* Finding CUDA's libraries, and keeping operands on its first device. The few declarations here
 * follow its manual, so that nothing of CUDA is needed to build. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { TO_DEVICE = 1, TO_HOST = 2, WITHIN_DEVICE = 3 };

static struct {
    void *blas;
    const char *solver; /* the name of the cuSOLVER of the same release */
    int (*allocate)(void **, size_t);
    int (*release)(void *);
    int (*copy)(void *, const void *, size_t, int);
    int (*synchronize)(void);
} cuda;

static void check(int status)
{
    if (status)
        die(EXIT_FAILURE, "CUDA failed with status %d", status);
}

static void start(void)
{
    static const struct {
        const char *runtime, *blas, *solver;
    } releases[] = {{"libcudart.so.13", "libcublas.so.13", "libcusolver.so.12"},
                    {"libcudart.so.12", "libcublas.so.12", "libcusolver.so.11"},
                    {"libcudart.so.11.0", "libcublas.so.11", "libcusolver.so.11"}};
    void *runtime = NULL;
    int devices = 0;

    for (int i = 0; i < COUNT(releases) && !cuda.blas; i++) {
        runtime = dlopen(releases[i].runtime, RTLD_LAZY | RTLD_LOCAL);
        if (runtime && !((int (*)(int *))find_function(runtime, "cudaGetDeviceCount"))(&devices))
            cuda.blas = dlopen(releases[i].blas, RTLD_LAZY | RTLD_LOCAL);
        cuda.solver = releases[i].solver;
    }
    if (!cuda.blas)
        return;
    cuda.allocate = (int (*)(void **, size_t))find_function(runtime, "cudaMalloc");
    cuda.release = (int (*)(void *))find_function(runtime, "cudaFree");
    cuda.copy = (int (*)(void *, const void *, size_t, int))find_function(runtime, "cudaMemcpy");
    cuda.synchronize = (int (*)(void))find_function(runtime, "cudaDeviceSynchronize");
}

void *open_cublas(void)
{
    if (!cuda.blas)
        start();
    return cuda.blas;
}

void *open_cusolver(void)
{
    return open_cublas() ? dlopen(cuda.solver, RTLD_LAZY | RTLD_LOCAL) : NULL;
}

int cuda_type(anyblas_type type)
{
    static const int types[] = {[ANYBLAS_F32] = 0, [ANYBLAS_F64] = 1, [ANYBLAS_C32] = 4,
                                [ANYBLAS_C64] = 5, [ANYBLAS_F16] = 2, [ANYBLAS_BF16] = 14};
    return types[type];
}

void *allocate_cuda(operands *o, size_t bytes)
{
    void **memory = &o->allocations[o->allocation_count++];

    check(cuda.allocate(memory, bytes));
    return *memory;
}

static void *upload(operands *o, const void *data, size_t bytes)
{
    void *memory = allocate_cuda(o, bytes);

    check(cuda.copy(memory, data, bytes, TO_DEVICE));
    return memory;
}

void load_cuda(operands *o)
{
    const problem *p = o->problem;

    for (int i = A; i <= C; i++)
        o->memory[i] = upload(o, p->data[i], operand_bytes(p, i));
    if (is_factorization(p))
        o->fresh_memory = upload(o, p->data[C], operand_bytes(p, C));
}

void list_members(operands *o, int which)
{
    const problem *p = o->problem;
    char **members = allocate(p->batch, sizeof *members), *first = first_element(o, which);

    for (int64_t i = 0; i < p->batch; i++)
        members[i] = first + (size_t)(i * p->operands[which].stride) * anyblas_type_size(p->type);
    const void *list = upload(o, members, (size_t)p->batch * sizeof *members);
    free(members);
    for (int i = 0; i < o->argument_count; i++)
        if (o->arguments[i] == (intptr_t)first)
            o->arguments[i] = (intptr_t)list;
}

/* The libraries have limits on shapes that their manuals do not give. So a refusal of the first
 * call costs only this case, and not the rest of a survey. */
void check_cuda_call(operands *o, const char *library, int status)
{
    if (status && o->accepted)
        die(EXIT_FAILURE, "%s failed with status %d", library, status);
    if (status)
        fprintf(stderr, "anyblas: %s refused a call with status %d\n", library, status);
    o->lacking = status, o->accepted = !status;
}

void wait_for_cuda(operands *o)
{
    (void)o;
    check(cuda.synchronize());
}

void fetch_cuda(operands *o, int output, void *result)
{
    check(cuda.copy(result, o->memory[output], operand_bytes(o->problem, output), TO_HOST));
}

void restore_cuda(operands *o)
{
    check(cuda.copy(o->memory[C], o->fresh_memory, operand_bytes(o->problem, C), WITHIN_DEVICE));
}

void unload_cuda(operands *o)
{
    while (o->allocation_count)
        check(cuda.release(o->allocations[--o->allocation_count]));
}
