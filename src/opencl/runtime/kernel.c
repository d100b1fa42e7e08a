/* Building a kernel: its options, and the edit of the PTX for sm_90a. */
#include "opencl/runtime/kernel.h"

#include "base/priority.h"

#include <stdlib.h>
#include <string.h>

enum { OPTIONS = 512 };

/* A tensor-core kernel with more private memory than this has spilled its accumulators, and is many
 * times slower than the next variant. */
enum { MOST_SPILLED_BYTES = 400 };

/* -w: some drivers print warnings on the program's stderr. */
static void write_options(const ab_exec *exec, const ab_kernel *spec, char options[OPTIONS])
{
    int length =
        snprintf(options, OPTIONS,
                 "-w%s -DTYPE=%s -DRESULT=%s -DOPERATION=%s -DGROUP=%d -DITEMS=%d -DEDGE=%d"
                 " -DMANY=%d -DCAPABILITY=%d -DA_FORM=%d -DB_FORM=%d",
                 exec->profile->exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                 ab_types[spec->type].name, ab_types[spec->result ? spec->result : spec->type].name,
                 spec->operation ? spec->operation : "0", spec->shape.group, spec->shape.items,
                 spec->shape.edge, spec->many, exec->profile->capability, (int)spec->forms[0],
                 (int)spec->forms[1]);

    if (spec->condition)
        length += snprintf(options + length, OPTIONS - (size_t)length, " -DCONDITION=%d",
                           (int)spec->condition);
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
 * cl/nvidia/hopper.cl marks as comments enabled. NULL if it lacks the target, the entry or the
 * marks. */
static char *edit_ptx(char *ptx, int registers)
{
    static const char target[] = ".target sm_90", mark[] = "//@";
    const char *after = strstr(ptx, target), *entry = strstr(ptx, ".entry");
    const char *body = after && entry && strstr(ptx, mark) ? strstr(entry, "\n{") : NULL;
    char *edited = NULL;

    for (char *at = ptx; (at = strstr(at, mark));)
        memset(at, ' ', strlen(mark));
    after = body ? after + strlen(target) : NULL;
    if (after && asprintf(&edited, "%.*sa%.*s\n.maxnreg %d%s", (int)(after - ptx), ptx,
                          (int)(body - after), after, registers, body) < 0)
        edited = NULL;
    return edited;
}

typedef struct {
    cl_program program;
    cl_device_id device;
    const char *options;
    cl_int error;
} build;

static void run_build(void *data)
{
    build *b = data;
    b->error = clBuildProgram(b->program, 1, &b->device, b->options, NULL, NULL);
}

static cl_int build_program(const ab_exec *exec, cl_program program, const char *options)
{
    build b = {program, exec->device->id, options, CL_SUCCESS};

    ab_run_at_low_priority(run_build, &b);
    return b.error;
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
    return build_program(exec, fresh, "");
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

static int64_t group_limit(const ab_exec *exec, cl_kernel built)
{
    size_t items = 0;

    clGetKernelWorkGroupInfo(built, exec->device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof items,
                             &items, NULL);
    return (int64_t)items == exec->profile->false_group_limit || !items ? exec->profile->max_group
                                                                        : (int64_t)items;
}

/* Unrolling keeps arrays in a GPU's registers. A CPU's driver would take twice as long over it. */
static cl_program create_program(const ab_exec *exec, const ab_kernel *spec, cl_int *error)
{
    char *source = strdup((const char *)spec->source);

    *error = CL_OUT_OF_HOST_MEMORY;
    if (!source)
        return NULL;
    for (char *at = source; !exec->profile->unrolls && (at = strstr(at, "#pragma unroll"));)
        at[0] = at[1] = '/';
    cl_program program =
        clCreateProgramWithSource(exec->device->context, 1, (const char **)&source, NULL, error);
    free(source);
    return program;
}

anyblas_status ab_build_kernel(ab_exec *exec, const ab_kernel *spec, cl_kernel *built,
                               int64_t *most_items)
{
    char options[OPTIONS], doing[64];
    cl_int error;

    snprintf(doing, sizeof doing, "building the %s %s kernel", ab_types[spec->type].name,
             spec->name);
    cl_program program = create_program(exec, spec, &error);
    AB_TRY(ab_cl(error, doing));
    write_options(exec, spec, options);
    error = build_program(exec, program, options);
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
    AB_TRY(status);
    *most_items = group_limit(exec, *built);
    return spec->registers ? refuse_spills(exec, *built) : ANYBLAS_OK;
}
