/* cuBLAS in its default math mode, on CUDA's first device. The few declarations here follow its
 * manual, so that nothing of CUDA is needed to build. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>

enum { TO_DEVICE = 1, TO_HOST = 2, COMPUTE_32F = 68, COMPUTE_64F = 70, DEFAULT_ALGORITHM = -1 };

typedef const void *in;

static struct {
    void *blas, *handle;
    int (*allocate)(void **, size_t);
    int (*release)(void *);
    int (*copy)(void *, in, size_t, int);
    int (*synchronize)(void);
    void *members[OPERANDS];     /* the arrays of addresses for a batch of trsm, or a group */
    void *lists[MOST_ARGUMENTS]; /* a group's other arrays */
    bool accepted;               /* whether it has run the loaded problem */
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

typedef struct {
    const char *name; /* after "cublas" and the type; NULL if it is the BLAS's */
    const char *arguments;
} entry_point;

static bool uses_gemm_ex(const problem *p)
{
    return p->operation == GEMM && !p->grouped && (p->batch > 1 || is_half(p));
}

static entry_point batch_entry(const problem *p)
{
    switch (p->operation) {
    case GEMV:
        return (entry_point){"gemvStridedBatched", "transa m n alpha as bs beta cs batch"};
    case GEMM:
        return (entry_point){"GemmStridedBatchedEx",
                             "transa transb m n k alpha ats bts beta cts batch"};
    case TRSM:
        return (entry_point){"trsmBatched", "side uplo transa diag m n alpha a c batch"};
    default:
        return (entry_point){0};
    }
}

/* With no arguments if there is none. */
static entry_point entry_for(const problem *p)
{
    const entry_point none = {0}, standard = {NULL, p->routine->arguments};

    if (p->in_place || (p->apart && p->operation != TRMM) || (is_half(p) && p->operation != GEMM))
        return none;
    if (p->grouped)
        return p->type <= ANYBLAS_F64 ? (entry_point){"gemmGroupedBatched",
                                                      "transa transb m n k alpha a b beta c batch"}
                                      : none;
    if (p->batch > 1)
        return batch_entry(p);
    switch (p->operation) {
    case ZERO:
    case CONVERT:
    case AXPBY:
    case SUM:
    case FILL:
    case MUL:
    case DIV:
        return none;
    case DOT:
        return p->result_type == p->type ? standard : none;
    case COPY:
        return takes(p->routine, "ld") ? (entry_point){"geam", "N N m n alpha a beta c c"}
                                       : standard;
    case TRANSPOSE:
        return (entry_point){"geam", "transa N n m alpha a beta c c"};
    case GEMM:
        return is_half(p) ? (entry_point){"GemmEx", "transa transb m n k alpha at bt beta ct"}
                          : standard;
    case GEMMT: /* syrkx is a triangle of a b^T, or of a^T b */
        return p->op[A] + p->op[B] == TRANSPOSED
                   ? (entry_point){"syrkx", "uplo transa n k alpha a b beta c"}
                   : none;
    case TRMM:
        return (entry_point){NULL, "side uplo transa diag m n alpha a b c"};
    default:
        return standard;
    }
}

bool cublas_has(const problem *p)
{
    return entry_for(p).arguments;
}

static function find_entry(const problem *p, const char *name)
{
    const char *standard = standard_name(p);
    const int first = toupper((unsigned char)*standard);

    if (uses_gemm_ex(p))
        return find_function(cuda.blas, "cublas%s", name);
    if (name)
        return find_function(cuda.blas, "cublas%c%s", first, name);
    return find_function(cuda.blas, "cublas%c%s%s", first, standard + 1,
                         p->operation == GEAM || p->operation == DGMM ? "" : "_v2");
}

/* Replaces an operand among the arguments by an array of its members' addresses. */
static void list_members(operands *o, int which)
{
    const problem *p = o->problem;
    const size_t bytes = (size_t)p->batch * sizeof(char *);
    char **members = allocate(p->batch, sizeof *members), *first = first_element(o, which);

    for (int64_t i = 0; i < p->batch; i++)
        members[i] = first + (size_t)(i * p->operands[which].stride) * anyblas_type_size(p->type);
    check(cuda.allocate(&cuda.members[which], bytes));
    check(cuda.copy(cuda.members[which], members, bytes, TO_DEVICE));
    free(members);
    for (int i = 0; i < o->argument_count; i++)
        if (o->arguments[i] == (intptr_t)first)
            o->arguments[i] = (intptr_t)cuda.members[which];
}

/* Replaces each integer and factor of a gemm by an array with one for each product, and adds the
 * array of the products' counts, which are 1. */
static void list_group(operands *o)
{
    enum {
        M = 2,
        N,
        K,
        ALPHA,
        A_MEMBERS,
        B_MEMBERS = 8,
        BETA = 10,
        C_MEMBERS,
        GROUPS = 13,
        COUNTS
    };
    const problem *p = o->problem;

    o->arguments[COUNTS] = 1;
    for (int i = 0; i <= COUNTS; i++) {
        if (i == A_MEMBERS || i == B_MEMBERS || i == C_MEMBERS || i == GROUPS)
            continue;
        int *list = cuda.lists[i] = allocate(p->batch, sizeof(double));
        for (int64_t member = 0; member < p->batch; member++) {
            const product_sizes s = sizes_of(p, member);
            if (i == ALPHA || i == BETA)
                put_element(p->type, list, member, i == ALPHA ? p->alpha : p->beta);
            else
                list[member] = (int)(i == M ? s.m : i == N ? s.n : i == K ? s.k : o->arguments[i]);
        }
        o->arguments[i] = (intptr_t)list;
    }
    list_members(o, A), list_members(o, B), list_members(o, C);
}

static bool load(operands *o)
{
    const problem *p = o->problem;
    const entry_point entry = entry_for(p);

    if (p->on_host || !open_cublas())
        return false;
    o->lacking = !entry.arguments || !(o->routine = find_entry(p, entry.name));
    if (o->lacking)
        return false;
    for (int i = A; i <= C; i++) {
        check(cuda.allocate(&o->memory[i], operand_bytes(p, i)));
        check(cuda.copy(o->memory[i], p->data[i], operand_bytes(p, i), TO_DEVICE));
    }
    cuda.accepted = false;
    bind_arguments(o, entry.arguments, CUBLAS);
    if (is_reduction(p))
        bind_arguments(o, "result", CUBLAS);
    if (uses_gemm_ex(p)) {
        o->arguments[o->argument_count++] =
            real_type(p->type) == ANYBLAS_F64 ? COMPUTE_64F : COMPUTE_32F;
        o->arguments[o->argument_count++] = DEFAULT_ALGORITHM;
    }
    if (p->operation == TRSM && p->batch > 1)
        list_members(o, A), list_members(o, C);
    if (p->grouped)
        list_group(o);
    return true;
}

/* cuBLAS has limits on shapes that its manual does not give. So a refusal of the first call costs
 * only this case, and not the rest of a survey. */
static void run(operands *o)
{
    if (o->lacking)
        return;

    const int status =
        ((int (*)(void *, WORDS_22))o->routine)(cuda.handle, ARGUMENTS_22(o->arguments));
    o->lacking = status && !cuda.accepted;
    if (o->lacking)
        fprintf(stderr, "anyblas: cuBLAS refused a call with status %d\n", status);
    else
        check(status);
    cuda.accepted = true;
    if (gives_index(o->problem))
        put_element(ANYBLAS_I64, &o->number, 0, o->index - 1);
}

static void wait(operands *o)
{
    (void)o;
    check(cuda.synchronize());
}

static void fetch(operands *o, int output, void *result)
{
    check(cuda.copy(result, o->memory[output], operand_bytes(o->problem, output), TO_HOST));
}

static void unload(operands *o)
{
    for (int i = A; i <= C; i++) {
        check(cuda.release(o->memory[i]));
        check(cuda.release(cuda.members[i]));
        cuda.members[i] = NULL;
    }
    for (int i = 0; i < COUNT(cuda.lists); i++)
        free(cuda.lists[i]), cuda.lists[i] = NULL;
}

const runner cublas_runner = {"cublas", load, run, wait, fetch, unload};
