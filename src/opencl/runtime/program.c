/* The cache of built kernels, what is known of each, and their launches. */
#include "opencl/runtime/program.h"

#include "base/background.h"
#include "base/process.h"
#include "opencl/runtime/guard.h"

#include <stdlib.h>
#include <string.h>

typedef enum { UNCHECKED, CORRECT, MISCOMPILED, TOO_LARGE } verdict;

struct ab_built {
    ab_kernel key;
    ab_shape shape; /* that it was built with */
    cl_kernel kernel;
    verdict verdict;
    struct ab_built *next;
};

static bool same(const ab_kernel *x, const ab_kernel *y)
{
    return x->source == y->source && x->type == y->type && x->operation == y->operation &&
           x->result == y->result && x->factors == y->factors && x->variant == y->variant &&
           x->shape.group == y->shape.group && x->shape.items == y->shape.items &&
           x->shape.edge == y->shape.edge && x->forms[0] == y->forms[0] &&
           x->forms[1] == y->forms[1] && x->many == y->many && x->trims == y->trims &&
           x->condition == y->condition;
}

/* Moves the entry to the front, so that a search takes no longer for the kernels not in use. */
static struct ab_built *find(ab_device *device, const ab_kernel *spec)
{
    struct ab_built **link = &device->kernels;

    while (*link && !same(&(*link)->key, spec))
        link = &(*link)->next;
    struct ab_built *entry = *link;
    if (entry)
        *link = entry->next, entry->next = device->kernels, device->kernels = entry;
    return entry;
}

/* A driver says how large a kernel's groups may be only once it is built. gemm's groups are fixed
 * by its tile, and have no edge. */
static anyblas_status build_to_fit(ab_exec *exec, ab_kernel spec, struct ab_built *entry)
{
    for (int64_t most_items;; spec.shape = ab_shrink_shape(spec.shape, most_items)) {
        AB_TRY(ab_build_kernel(exec, &spec, &entry->kernel, &most_items));
        entry->shape = spec.shape;
        if (spec.shape.group <= most_items)
            return ANYBLAS_OK;
        if (!spec.shape.edge && !spec.shape.items) {
            entry->verdict = TOO_LARGE;
            return ANYBLAS_OK;
        }
        clReleaseKernel(entry->kernel);
    }
}

static anyblas_status add(ab_exec *exec, ab_kernel *spec)
{
    struct ab_built entry = {*spec, .next = exec->device->kernels};

    AB_TRY(build_to_fit(exec, *spec, &entry));
    spec->built = malloc(sizeof entry);
    if (!spec->built) {
        clReleaseKernel(entry.kernel);
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for a kernel");
    }
    *spec->built = entry, spec->shape = entry.shape;
    exec->device->kernels = spec->built;
    return ANYBLAS_OK;
}

static anyblas_status refuse_if_unusable(ab_exec *exec, const ab_kernel *spec)
{
    if (!spec->built || spec->built->verdict == UNCHECKED || spec->built->verdict == CORRECT)
        return ANYBLAS_OK;
    exec->outcome->no_kernel = true;
    return ab_fail(
        ANYBLAS_ERROR_DEVICE, "the %s %s kernel %s", ab_types[spec->type].name, spec->name,
        spec->built->verdict == TOO_LARGE ? "needs larger work-groups than the driver allows"
                                          : "gives a wrong result on this driver");
}

/* One fault of a compiler tends to spoil all the variants of a kernel, so they share a warning. */
static void reject(ab_device *device, struct ab_built *entry)
{
    const struct ab_built *other = device->kernels;

    while (other && (other->verdict != MISCOMPILED || other->key.type != entry->key.type ||
                     strcmp(other->key.name, entry->key.name) != 0))
        other = other->next;
    entry->verdict = MISCOMPILED;
    if (!other)
        ab_warn_of_retirement(entry->key.type, entry->key.name,
                              "as this driver compiles it, it gives a wrong result", 0, NULL);
}

/* A driver may put off some of its compiling until the first launch, so the guard covers the check
 * too. A wrong result counts against the first of the kernels that had not yet been checked. */
static anyblas_status build_and_check(ab_exec *exec, const ab_family *family, ab_kernel *kernels,
                                      int count, const ab_call *call)
{
    AB_GUARD_SETUP();
    bool right = false;

    exec->outcome->set_up = true;
    for (ab_kernel *k = kernels; k < kernels + count; k++) {
        if (k->source && !k->built && !(k->built = find(exec->device, k)))
            AB_TRY(add(exec, k));
        if (k->built)
            k->shape = k->built->shape;
        AB_TRY(refuse_if_unusable(exec, k));
    }
    AB_TRY(ab_run_samples(exec, family, kernels, call, &right));
    for (ab_kernel *k = kernels; k < kernels + count; k++) {
        if (!k->built || k->built->verdict != UNCHECKED)
            continue;
        if (right)
            k->built->verdict = CORRECT;
        else
            reject(exec->device, k->built);
        AB_TRY(refuse_if_unusable(exec, k));
    }
    return ANYBLAS_OK;
}

anyblas_status ab_prepare(ab_exec *exec, const ab_family *family, ab_kernel *kernels, int count,
                          const ab_call *call)
{
    bool ready = true;

    for (ab_kernel *k = kernels; k < kernels + count; k++) {
        k->built = k->source ? find(exec->device, k) : NULL;
        AB_TRY(refuse_if_unusable(exec, k));
        if (k->built)
            k->shape = k->built->shape;
        ready &= !k->source || (k->built && k->built->verdict == CORRECT);
    }
    if (exec->probing) {
        exec->outcome->not_ready |= !ready;
        return ANYBLAS_OK;
    }
    if (!ready && ab_task_must_stop())
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "building the %s kernel was put off",
                       kernels->name);
    if ((!ready || exec->profile->compiles_at_launch) && ab_phase_of_process() == AB_EXITING)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "the %s kernel cannot be compiled: %s",
                       kernels->name, ab_why_no_driver());
    return ready ? ANYBLAS_OK : build_and_check(exec, family, kernels, count, call);
}

anyblas_status ab_run_kernel(ab_exec *exec, const ab_family *family, ab_kernel kernel,
                             const ab_call *call)
{
    AB_TRY(ab_prepare(exec, family, &kernel, 1, call));
    return family->launch(exec, &kernel, call);
}

/* Grids have one dimension, which on NVIDIA's cards is the only long one. */
static cl_int enqueue(const ab_exec *exec, const ab_kernel *spec, grid_argument grid,
                      int64_t groups)
{
    const size_t local = (size_t)spec->shape.group, global = local * (size_t)groups;
    const cl_int error = clSetKernelArg(spec->built->kernel, 0, sizeof grid, &grid);

    return error ? error
                 : clEnqueueNDRangeKernel(exec->queue->id, spec->built->kernel, 1,
                                          NULL, &global, &local, 0, NULL, NULL);
}

/* The parts of a grid are flushed one by one, since a watchdog may time all that a driver submits
 * at once. */
anyblas_status ab_launch_list(ab_exec *exec, const ab_kernel *spec, int64_t groups, double seconds,
                              const ab_argument *arguments)
{
    const int64_t part = ab_groups_a_launch(exec->profile, groups, seconds);
    cl_int error = CL_SUCCESS;
    char doing[64];

    if (groups > INT32_MAX)
        return ab_fail(ANYBLAS_ERROR_LIMIT, "%" PRId64 " work-groups are too many", groups);
    if (exec->dry_run)
        return ANYBLAS_OK;
    if (spec->condition)
        error = clSetKernelArg(spec->built->kernel, 1, sizeof(cl_mem), &exec->verdict);
    for (cl_uint i = 0, first = spec->condition ? 2 : 1; arguments[i].size && !error; i++)
        error =
            clSetKernelArg(spec->built->kernel, first + i, arguments[i].size, arguments[i].value);
    for (int64_t first = 0; first < groups && !error; first += part) {
        error = enqueue(exec, spec, (grid_argument){(int)first, (int)groups},
                        ab_min(part, groups - first));
        exec->launches += !error;
        if (!error && part < groups)
            error = clFlush(exec->queue->id);
    }
    if (!error)
        return ANYBLAS_OK;
    snprintf(doing, sizeof doing, "launching the %s kernel", spec->name);
    return ab_cl(error, doing);
}

void ab_drop_kernels(ab_device *device)
{
    memset(device->dry_runs, 0, sizeof device->dry_runs);
    while (device->kernels) {
        struct ab_built *entry = device->kernels;
        device->kernels = entry->next;
        clReleaseKernel(entry->kernel);
        free(entry);
    }
}
