/* What a planner can do with a call's state: nest scratch, carry pivots and a status, and have dry
 * runs. It is linked to the library's objects, and acts as a planner itself. */
#include "opencl/ops/planner.h"
#include "opencl/runtime/dry_run.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/staging.h"
#include "tests/support/tap.h"

#include <string.h>

enum { N = 96, SIZE = N * N, BYTES = SIZE * sizeof(float), CAP = 1 << 20 };

static ab_device *device;
static ab_outcome outcome;

static ab_exec begin(void)
{
    ab_exec exec = ab_new_exec(device, &(ab_settings){.memory = CAP}, &outcome);

    ab_begin_workspace(&exec);
    return exec;
}

static ab_operand square_in(cl_mem memory)
{
    return ab_general(&(ab_operand){ANYBLAS_F32, .device = memory}, 0, N, N, 1, N);
}

static void fill(const ab_exec *exec, cl_mem memory, float value)
{
    need(ab_cl(
        clEnqueueFillBuffer(exec->queue->id, memory, &value, sizeof value, 0, BYTES, 0, NULL, NULL),
        "filling"));
}

static bool holds(const ab_exec *exec, cl_mem memory, float value)
{
    static float all[SIZE];
    int right = 0;

    need(ab_cl(clEnqueueReadBuffer(exec->queue->id, memory, CL_TRUE, 0, BYTES, all, 0, NULL, NULL),
               "reading"));
    for (int i = 0; i < SIZE; i++)
        right += all[i] == value;
    return right == SIZE;
}

/* c = a b, where both are read as symmetric, so that the product must pack one into scratch. */
static void multiply(ab_exec *exec, cl_mem a, cl_mem b, cl_mem c)
{
    ab_call call = {
        .operation = AB_GEMM, .alpha = 1, .a = square_in(a), .b = square_in(b), .c = square_in(c)};

    call.a.symmetric = call.b.symmetric = true, call.a.above = call.b.above = 0;
    need(ab_plan(exec, &call));
}

static int64_t allocated_scratch(void)
{
    int64_t bytes = 0;

    for (int i = 0; i < AB_SCRATCH_LEVELS; i++)
        bytes += device->queue.scratch[i].bytes;
    return bytes;
}

static void nested_scratch(void)
{
    ab_exec exec = begin(), middle, inner, deepest;
    cl_mem twos, product;

    heading("scratch");
    need(ab_take_scratch(&exec, CAP, &twos)); /* as an earlier call may leave it */
    need(ab_hold_scratch(&exec, BYTES, &twos, &middle));
    need(ab_hold_scratch(&middle, BYTES, &product, &inner));
    fill(&exec, twos, 2);
    multiply(&inner, twos, twos, product);
    ok(holds(&exec, twos, 2) && holds(&exec, product, 4 * N),
       "keeps its contents under a planner that takes its own");
    ok(ab_scratch_limit(&inner) <= CAP - 2 * BYTES && ab_scratch_limit(&exec) == CAP,
       "counts against the inner planners alone");
    need(ab_take_scratch(&inner, ab_scratch_limit(&inner), &product));
    ok(allocated_scratch() <= CAP, "stays under the cap");

    anyblas_status status = ANYBLAS_OK;
    for (int i = 0; i < AB_SCRATCH_LEVELS && !status; i++, inner = deepest)
        status = ab_hold_scratch(&inner, 4, &product, &deepest);
    refused(status, ANYBLAS_ERROR_LIMIT, "scratch is nested more than 4 deep");
}

static ab_operand vector_in(anyblas_type type, void *host, int64_t n)
{
    return ab_general(&(ab_operand){type, .host = host}, 0, n, 1, 1, n);
}

/* No kernel writes them here, so they must come back as they went. Staging has the last operand
 * first, and aligns each to 256 bytes. */
static void pivots_and_status(void)
{
    ab_exec exec = begin();
    float x[] = {1, 2};
    int64_t pivots[] = {2, 0, 1}, info = 7, staged[64];
    const ab_call call = {.operation = AB_SCALE,
                          .alpha = 3,
                          .a = vector_in(ANYBLAS_F32, x, 2),
                          .c = vector_in(ANYBLAS_F32, x, 2),
                          .pivots = vector_in(ANYBLAS_I64, pivots, 3),
                          .info = vector_in(ANYBLAS_I64, &info, 1),
                          .origin = 1 /* a later step reads `info` */};

    heading("pivots and a status");
    need(ab_run_staged(&exec, &call));
    need(ab_cl(clEnqueueReadBuffer(exec.queue->id, device->staging[0], CL_TRUE, 0, sizeof staged,
                                   staged, 0, NULL, NULL),
               "reading"));
    ok(staged[0] == 7 && !memcmp(staged + 32, pivots, sizeof pivots), "reach the device");
    ok(x[0] == 3 && x[1] == 6 && info == 7 && pivots[0] == 2, "beside the other operands");
}

static int plans;

static anyblas_status count_plan(ab_exec *exec, const ab_call *call)
{
    (void)exec, (void)call;
    plans++;
    return ANYBLAS_OK;
}

/* A 16-bit factor may be packed unless it starts on a line of the cache, which holds 64 of them. */
static void dry_runs(void)
{
    static const int64_t offsets[] = {0, 32, 16, 8, 1};
    const ab_exec exec = begin();
    ab_call call = {.operation = AB_GEMM, .a = vector_in(ANYBLAS_F16, NULL, N)};

    heading("dry runs");
    for (int line = 0; line < 2; line++) {
        for (int i = 0; i < COUNT(offsets); i++) {
            call.a.offset = INT64_C(64) * line + offsets[i];
            need(ab_dry_run(&exec, count_plan, &call));
        }
        ok(plans == COUNT(offsets), line ? "and no more" : "one for each alignment");
    }
}

int main(void)
{
    anyblas_device facts;
    const char *reason;

    if (!anyblas_device_count()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    need(ab_opencl.open(&(ab_choice){.mode = AB_OPENCL}, &device, &facts, &reason));
    nested_scratch();
    pivots_and_status();
    dry_runs();
    ab_opencl.close(device);
    return done();
}
