/* How gemm's planner cuts a long 16-bit sum for the tensor cores, and the results of such sums. It
 * is linked to the library's objects. */
#include "opencl/gemm/panels.h"
#include "opencl/gemm/product.h"
#include "opencl/runtime/workspace.h"
#include "tests/support/tap.h"

#include <math.h>
#include <stdlib.h>

static const ab_gemm_engine *const engines[] = {&ab_half_wgmma_engine, &ab_half_mma_engine,
                                                &ab_half_direct_engine};

/* Whether one launch has this k, on each engine. */
static bool has_depth(anyblas_type result, int64_t k, int64_t splits, int64_t wanted)
{
    enum { N = 96, SCRATCH = 1 << 30 };
    const ab_profile profile = {
        .units = 1, .features = AB_TENSOR_MAPS, .slowest = {INFINITY, INFINITY, INFINITY}};
    ab_exec exec = {.profile = &profile};
    char places[3];
    const ab_call call = {
        .operation = AB_GEMM,
        .a = ab_general(&(ab_operand){ANYBLAS_F16, .device = &places[0]}, 0, N, k, 1, N),
        .b = ab_general(&(ab_operand){ANYBLAS_F16, .device = &places[1]}, 0, k, N, 1, k),
        .c = ab_general(&(ab_operand){result, .device = &places[2]}, 0, N, N, 1, N)};
    bool right = true;

    for (int i = 0; i < AB_COUNT(engines); i++) {
        ab_gemm_variant v = engines[i]->variants[0];
        v.engine = engines[i];
        product p = ab_describe_product(&exec, &call, (ab_gemm_choice){&v, splits});
        ab_size_panels(&p, SCRATCH);
        right &= p.depth == wanted;
    }
    return right;
}

static void depths(void)
{
    heading("long 16-bit sums");
    ok(has_depth(ANYBLAS_F32, 16384, 1, 16384), "are whole up to the limit");
    ok(has_depth(ANYBLAS_F32, 49872, 1, 12480), "are cut into equal panels beyond it");
    ok(has_depth(ANYBLAS_F32, 49872, 4, 49872), "unless split-k has cut them");
    ok(has_depth(ANYBLAS_F16, 49872, 1, 49872), "or C is too narrow for a partial sum");
    ok(has_depth(ANYBLAS_F32, 49872, 2, 24960), "are cut further if split-k's parts are too long");
}

/* K makes three panels, or two of two parts each, and the last ends within a step. All the sizes
 * suit TMA. */
enum { ROWS = 40, COLS = 24, K = 2 * 16384 + 1000, MEMBERS = 2, ALPHA = 2, BETA = -3 };

/* An operand's memory, with a copy of the small integers that it starts with. */
typedef struct {
    ab_operand device;
    signed char *values;
} filled;

static filled fill(const ab_device *device, anyblas_type type, int64_t rows, int64_t cols,
                   bool across)
{
    static uint64_t random = 1;
    const int64_t count = rows * cols * MEMBERS, size = ab_types[type].size;
    filled f = {ab_general(&(ab_operand){.type = type}, 0, rows, cols, across ? cols : 1,
                           across ? 1 : rows),
                allocate(count, 1)};
    char *elements = allocate(count, (size_t)size);
    cl_int error;

    for (int64_t i = 0; i < count; i++) {
        f.values[i] = (signed char)((int)(next_random(&random) % 5) - 2);
        ab_store(type, elements + i * size, f.values[i]);
    }
    f.device.count = MEMBERS, f.device.batch_step = rows * cols;
    f.device.device = clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, (size_t)(count * size),
                                     elements, &error);
    need(ab_cl(error, "creating an operand"));
    free(elements);
    return f;
}

static int value_at(const filled *f, int64_t member, int64_t i, int64_t j)
{
    return f->values[member * f->device.batch_step + ab_position(&f->device, i, j)];
}

static void release(const filled *f)
{
    clReleaseMemObject(f->device.device);
    free(f->values);
}

static bool is_exact(ab_device *device, ab_gemm_choice choice, bool across)
{
    const filled a = fill(device, ANYBLAS_F16, ROWS, K, across),
                 b = fill(device, ANYBLAS_F16, K, COLS, across),
                 c = fill(device, ANYBLAS_F32, ROWS, COLS, false);
    const ab_call call = {.operation = AB_GEMM,
                          .alpha = ALPHA,
                          .beta = BETA,
                          .a = a.device,
                          .b = b.device,
                          .c = c.device};
    ab_outcome outcome = {0};
    ab_exec exec = ab_new_exec(device, &(ab_settings){0}, &outcome);
    float got[MEMBERS * ROWS * COLS];
    bool started = false, right = true;

    ab_begin_workspace(&exec);
    need(ab_run_product(&exec, &call, choice, &started));
    need(ab_cl(clEnqueueReadBuffer(exec.queue->id, c.device.device, CL_TRUE, 0, sizeof got, got, 0,
                                   NULL, NULL),
               "reading the result"));
    for (int e = 0; e < AB_COUNT(got); e++) {
        const int member = e / (ROWS * COLS), i = e % ROWS, j = e / ROWS % COLS;
        int sum = 0;
        for (int k = 0; k < K; k++)
            sum += value_at(&a, member, i, k) * value_at(&b, member, k, j);
        right &= got[e] == (float)(ALPHA * sum + BETA * c.values[e]);
    }
    release(&a), release(&b), release(&c);
    return right;
}

/* The model would split so small a product finely, and so leave nothing to cut. The engine's first
 * variant is therefore run directly, if the device has it. */
static void results(ab_device *device, const ab_gemm_engine *engine)
{
    const ab_gemm_variant *v = device->variants->list, *end = v + device->variants->built_in;

    while (v < end && v->engine != engine)
        v++;
    if (v == end)
        return;
    heading("%s", v->name);
    for (int splits = 1; splits <= 2; splits++)
        for (int across = 0; across <= 1; across++)
            ok(is_exact(device, (ab_gemm_choice){v, splits}, across),
               "a batch of long sums is exact, by %s%s", across ? "rows" : "columns",
               splits > 1 ? ", with split-k" : "");
}

int main(void)
{
    ab_device *device;
    anyblas_device facts;
    const char *reason;

    depths();
    if (!anyblas_device_count()) {
        skip("their results", "there is no OpenCL device");
        return done();
    }
    need(ab_opencl.open(&(ab_choice){.mode = AB_OPENCL}, &device, &facts, &reason));
    for (int i = 0; i < AB_COUNT(engines); i++)
        results(device, engines[i]);
    results(device, &ab_direct_engine); /* which every device has, and which rounds its sums */
    ab_opencl.close(device);
    return done();
}
