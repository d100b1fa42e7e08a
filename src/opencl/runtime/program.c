/* The cache of built kernels, their build options, and the edit of the PTX for sm_90a. */
#include "opencl/runtime/program.h"

#include "base/process.h"
#include "opencl/runtime/guard.h"

#include <stdlib.h>
#include <string.h>

enum { OPTIONS = 512 };

/* A tensor-core kernel with more private memory than this has spilled its accumulators, and is many
 * times slower than the next variant. */
enum { MOST_SPILLED_BYTES = 400 };

struct ab_built {
    ab_kernel key;
    cl_kernel kernel;
    struct ab_built *next;
};

static bool same(const ab_kernel *x, const ab_kernel *y)
{
    return x->source == y->source && x->type == y->type && x->operation == y->operation &&
           x->result == y->result && x->factors == y->factors && x->variant == y->variant &&
           x->shape.group == y->shape.group && x->shape.items == y->shape.items &&
           x->shape.edge == y->shape.edge && x->forms[0] == y->forms[0] &&
           x->forms[1] == y->forms[1];
}

/* -w: some drivers print warnings on the program's stderr. */
static void write_options(const ab_exec *exec, const ab_kernel *spec, char options[OPTIONS])
{
    int length =
        snprintf(options, OPTIONS,
                 "-w%s -DTYPE=%s -DRESULT=%s -DOPERATION=%s -DGROUP=%d -DITEMS=%d -DEDGE=%d"
                 " -DCAPABILITY=%d",
                 exec->profile->exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                 ab_types[spec->type].name, ab_types[spec->result ? spec->result : spec->type].name,
                 spec->operation ? spec->operation : "0", spec->shape.group, spec->shape.items,
                 spec->shape.edge, exec->profile->capability);

    if (spec->registers && !spec->for_sm_90a)
        length += snprintf(options + length, OPTIONS - (size_t)length, " -cl-nv-maxrregcount=%d",
                           spec->registers);
    if (spec->write_options)
        spec->write_options(spec, options + length, OPTIONS - (size_t)length);
}

/* Adds the compiler's first complaint to the sentence. */
static void quote_log(const ab_exec *exec, cl_program program)
{
    size_t size = 0;

    clGetProgramBuildInfo(program, exec->device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log &&
        !clGetProgramBuildInfo(program, exec->device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL)) {
        const char *error = strstr(log, "error"), *line = error ? error : log;
        ab_say("%s: %.*s", anyblas_last_error(), (int)strcspn(line, "\n"), line);
    }
    free(log);
}

/* A copy of `ptx` for the target sm_90a, with a register limit and with the lines that
 * cl/nvidia/hopper.cl marks as comments enabled; or NULL. */
static char *edit_ptx(char *ptx, int registers)
{
    static const char target[] = ".target sm_90", mark[] = "//@";
    const char *after = strstr(ptx, target), *entry = strstr(ptx, ".entry");
    const char *body = after && entry ? strstr(entry, "\n{") : NULL;
    char *edited = NULL;

    for (char *at = ptx; (at = strstr(at, mark));)
        memset(at, ' ', strlen(mark));
    after = body ? after + strlen(target) : NULL;
    if (after && asprintf(&edited, "%.*sa%.*s\n.maxnreg %d%s", (int)(after - ptx), ptx,
                          (int)(body - after), after, registers, body) < 0)
        edited = NULL;
    return edited;
}

/* Builds a program again from its PTX, which is what NVIDIA's driver gives as its binary. */
static cl_int retarget(const ab_exec *exec, int registers, cl_program *program)
{
    size_t size = 0;
    cl_int error = clGetProgramInfo(*program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    char *binary = calloc(size + 1, 1), *ptx = NULL;

    if (!error)
        error = binary
                    ? clGetProgramInfo(*program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL)
                    : CL_OUT_OF_HOST_MEMORY;
    if (!error)
        ptx = edit_ptx(binary, registers);
    free(binary);
    if (!ptx)
        return error ? error : CL_INVALID_BINARY;
    size = strlen(ptx);
    cl_program fresh = clCreateProgramWithBinary(exec->device->context, 1, &exec->device->id, &size,
                                                 (const unsigned char **)&ptx, NULL, &error);
    free(ptx);
    if (error)
        return error;
    clReleaseProgram(*program);
    *program = fresh;
    return clBuildProgram(fresh, 1, &exec->device->id, "", NULL, NULL);
}

static anyblas_status refuse_spills(ab_exec *exec, cl_kernel built)
{
    cl_ulong bytes = 0;

    clGetKernelWorkGroupInfo(built, exec->device->id, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes,
                             &bytes, NULL);
    if (bytes <= MOST_SPILLED_BYTES)
        return ANYBLAS_OK;
    clReleaseKernel(built);
    exec->unbuildable = true;
    return ab_fail(ANYBLAS_ERROR_DEVICE,
                   "the driver's compiler could not keep gemm's sums in registers");
}

static anyblas_status build(ab_exec *exec, const ab_kernel *spec, cl_kernel *built)
{
    const char *source = (const char *)spec->source;
    char options[OPTIONS], doing[64];
    cl_int error;

    snprintf(doing, sizeof doing, "building the %s %s kernel", ab_types[spec->type].name,
             spec->name);
    cl_program program = clCreateProgramWithSource(exec->device->context, 1, &source, NULL, &error);
    AB_TRY(ab_cl(error, doing));
    write_options(exec, spec, options);
    error = clBuildProgram(program, 1, &exec->device->id, options, NULL, NULL);
    if (error == CL_SUCCESS && spec->for_sm_90a)
        error = retarget(exec, spec->registers, &program);
    if (error == CL_SUCCESS)
        *built = clCreateKernel(program, spec->name, &error);
    const anyblas_status status = ab_cl(error, doing);
    exec->unbuildable = error == CL_BUILD_PROGRAM_FAILURE || error == CL_INVALID_BUILD_OPTIONS ||
                        error == CL_INVALID_BINARY;
    if (error == CL_BUILD_PROGRAM_FAILURE)
        quote_log(exec, program);
    clReleaseProgram(program);
    return status == ANYBLAS_OK && spec->registers ? refuse_spills(exec, *built) : status;
}

/* Grids have one dimension, which on NVIDIA's cards is the only long one. */
static anyblas_status enqueue(ab_exec *exec, const struct ab_built *built, int64_t groups,
                              const ab_argument *arguments)
{
    const size_t local = (size_t)built->key.shape.group, global = local * (size_t)groups;
    cl_int error = CL_SUCCESS;
    char doing[64];

    for (cl_uint i = 0; arguments[i].size && !error; i++)
        error = clSetKernelArg(built->kernel, i, arguments[i].size, arguments[i].value);
    if (!error)
        error = clEnqueueNDRangeKernel(exec->queue->id, built->kernel, 1, NULL, &global, &local, 0,
                                       NULL, NULL);
    if (!error)
        return ANYBLAS_OK;
    snprintf(doing, sizeof doing, "launching the %s kernel", built->key.name);
    return ab_cl(error, doing);
}

/* A driver may put off some of its work until the first launch, so that is guarded too. */
static anyblas_status build_and_enqueue(ab_exec *exec, const ab_kernel *spec, int64_t groups,
                                        const ab_argument *arguments)
{
    AB_GUARD_SETUP();
    cl_kernel built = NULL;

    exec->outcome->set_up = true;
    AB_TRY(build(exec, spec, &built));
    struct ab_built *entry = malloc(sizeof *entry);
    if (!entry) {
        clReleaseKernel(built);
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for a kernel");
    }
    *entry = (struct ab_built){*spec, built, exec->device->kernels};
    exec->device->kernels = entry;
    return enqueue(exec, entry, groups, arguments);
}

anyblas_status ab_launch_list(ab_exec *exec, const ab_kernel *spec, int64_t groups,
                              const ab_argument *arguments)
{
    const struct ab_built *entry = exec->device->kernels;

    if (groups > INT32_MAX)
        return ab_fail(ANYBLAS_ERROR_LIMIT, "%" PRId64 " work-groups are too many", groups);
    while (entry && !same(&entry->key, spec))
        entry = entry->next;
    if (ab_phase_of_process() == AB_EXITING && (!entry || exec->profile->compiles_at_launch))
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "the %s kernel cannot be compiled: %s", spec->name,
                       ab_why_no_driver());
    return entry ? enqueue(exec, entry, groups, arguments)
                 : build_and_enqueue(exec, spec, groups, arguments);
}

void ab_drop_kernels(ab_device *device)
{
    while (device->kernels) {
        struct ab_built *entry = device->kernels;
        device->kernels = entry->next;
        clReleaseKernel(entry->kernel);
        free(entry);
    }
}
