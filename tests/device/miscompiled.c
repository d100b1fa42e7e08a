/* A kernel that the driver compiles wrongly gives no wrong result: it fails its check, and gives
 * way to another kernel or to the CPU, with one warning. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/reopen.h"

#include <stdlib.h>
#include <string.h>

/* A solve then has several blocks, with products between them. */
enum { ORDER = 160 };

/* A general matrix reaches geam.cl only if it is small. */
enum { SMALL_ORDER = 12 };

/* The subtle fault has every group do the first one's work. The other is in the last step of all
 * gemm kernels. */
#define GROUP_NUMBER "(uint)get_group_id(0) + (uint)grid.first", "0"
#define EPILOGUE "scale(alpha, scalar_in(sums, e))", "scale(beta, scalar_in(sums, e))"

static anyblas_context *ctx;

static void reopen(shim_config config, anyblas_tier tier)
{
    config.reuses_objects = true;
    reopen_shimmed(&ctx, config, "opencl");
    need(anyblas_set_tier(ctx, tier));
}

/* Whether the latest job ran on a kernel with this in its name, or if it is NULL on the CPU. */
static bool ran(const char *kernel)
{
    return kernel ? !strcmp(job_route.backend, "opencl") && strstr(job_route.kernel, kernel)
                  : !strcmp(job_route.reason, "the driver has no usable kernel");
}

static void each_family(void)
{
    static const struct {
        const char *kernel, *successor;
        kind kind;
        unsigned flags;
    } faults[] = {{"void map(", NULL, AXPY, 0},
                  {"void map(", NULL, SWAP, 0},
                  {"void convert(", NULL, CONVERT, 0},
                  {"void reduce(", NULL, DOT, 0},
                  {"void reduce(", NULL, SUMS, 0},
                  {"void elementwise(", NULL, MUL, 0},
                  {"void geam(", NULL, GEAM, 0},
                  {"void geam_direct(", NULL, GEAM, 0},
                  {"void geam_direct(", NULL, TRANSPOSE, 0},
                  {"void gemv(", NULL, GEMV, ROW_MAJOR},
                  {"void symv(", "matvec", SYMV, 0},
                  {"void rank(", NULL, GER, 0},
                  {"void pack(", NULL, TRMM, 0},
                  /* In these, other kernels would already have written to the result. */
                  {"void matvec(", NULL, TRSV, 0},
                  {"void solve(", NULL, TRSM, UPPER_PART},
                  {"void gemm(", NULL, TRSM, ON_THE_RIGHT},
                  {"void laswp(", NULL, GESV, 0},
                  {"void getf2(", NULL, GESV, ROW_MAJOR},
                  {"void potf2(", NULL, POSV, 0},
                  {"void find_zero(", NULL, GETRI, 0},
                  {"void trti2(", NULL, GETRI, 0},
                  {"void lauu2(", NULL, POTRI, UPPER_PART}};

    for (int i = 0; i < COUNT(faults); i++) {
        const int64_t order = strcmp(faults[i].kernel, "void geam(") ? ORDER : SMALL_ORDER;
        job j = make_job(faults[i].kind, order, faults[i].flags);
        reopen((shim_config){.max_group = 64, .miscompiles = {faults[i].kernel, GROUP_NUMBER}},
               ANYBLAS_TIER_PORTABLE);
        start_capture();
        bool right = job_succeeds(ctx, &j, true) && ran(faults[i].successor);
        const int checks = seen.check_launches;
        right = right && job_succeeds(ctx, &j, true) && seen.check_launches == checks &&
                job_succeeds(ctx, &j, false) && ran(faults[i].successor);
        const char *said = end_capture();
        if (!ok(right && count_warnings(said) == 1 && strstr(said, "it gives a wrong result"),
                "%s with a wrong %s)", kind_names[j.kind], faults[i].kernel + strlen("void ")))
            note("%s: %s", job_route.reason, said);
        free_job(&j);
    }
}

/* The triangle is on the host and too large for the cap, so the solve is pipelined. */
static void result_in_a_buffer(void)
{
    enum { N = 400, SIZE = N * N };
    float *a = allocate(SIZE, sizeof *a), *x = allocate(SIZE, sizeof *x);
    anyblas_storage buffer;
    int right = 0;

    reopen((shim_config){.max_group = 64, .miscompiles = {"void gemm(", GROUP_NUMBER}},
           ANYBLAS_TIER_PORTABLE);
    need(anyblas_set_memory(ctx, 500000));
    for (int i = 0; i < SIZE; i++)
        a[i] = 1, x[i] = (float)(i % N + 1);
    need(anyblas_alloc(ctx, ANYBLAS_F32, SIZE, &buffer));
    need(anyblas_copy(ctx, anyblas_host(x, SIZE), buffer));
    const anyblas_matrix c = anyblas_col_major(buffer, N, N);
    start_capture();
    need(anyblas_trsm(ctx, 2, anyblas_lower(anyblas_col_major(anyblas_host(a, SIZE), N, N)), c, c));
    const int warnings = count_warnings(end_capture());
    need(anyblas_copy(ctx, buffer, anyblas_host(x, SIZE)));
    for (int i = 0; i < SIZE; i++)
        right += x[i] == 2;
    ok(right == SIZE && warnings == 1, "a pipelined solve into a buffer");
    anyblas_free(&buffer), free(a), free(x);
}

/* So many columns of so few rows have a kernel of their own. */
static void tiny_solve(void)
{
    enum { N = 4, COLS = 300, SIZE = N * COLS };
    float a[N * N], x[SIZE];
    int right = 0;

    reopen((shim_config){.units = 1,
                         .max_group = 64,
                         .miscompiles = {"void solve_tiny(", GROUP_NUMBER}},
           ANYBLAS_TIER_PORTABLE);
    for (int i = 0; i < SIZE; i++)
        a[i % (N * N)] = 1, x[i] = (float)(i % N + 1);
    const anyblas_matrix c = anyblas_col_major(anyblas_host(x, SIZE), N, COLS);
    start_capture();
    need(anyblas_trsm(ctx, 2, anyblas_lower(anyblas_col_major(anyblas_host(a, COUNT(a)), N, N)), c,
                      c));
    const int warnings = count_warnings(end_capture());
    for (int i = 0; i < SIZE; i++)
        right += x[i] == 2;
    ok(right == SIZE && warnings == 1, "trsm with a wrong solve_tiny()");
}

/* Whether a product gives way from a kernel named `usual` to one that is not, with one warning. */
static bool gives_way(shim_config config, anyblas_tier tier, int64_t order, const char *usual)
{
    job j = make_job(GEMM, order, 0);

    reopen((shim_config){.units = config.units}, tier);
    start_capture();
    bool right = job_succeeds(ctx, &j, true) && ran(usual);
    reopen(config, tier);
    right = right && job_succeeds(ctx, &j, true) && ran("gemm") && !ran(usual) &&
            job_succeeds(ctx, &j, false);
    free_job(&j);
    return count_warnings(end_capture()) == 1 && right;
}

static void variants(const anyblas_description *about)
{
    ok(gives_way(
           (shim_config){.units = 8, .miscompiles = {"void gemm(", "w->at += w->stride;", ""}},
           ANYBLAS_TIER_PORTABLE, 64, "direct"),
       "a gemm variant gives way to the next");
    if (about->device.capability != 90) {
        skip("the tensor cores' kernels", "the device is not a Hopper");
        return;
    }
    ok(gives_way((shim_config){.units = 4, .miscompiles = {"wgmma.mma_async", EPILOGUE}},
                 ANYBLAS_TIER_WGMMA, 512, "wgmma"),
       "so does one on the tensor cores");
    ok(gives_way((shim_config){.units = 4, .loses_marks = true}, ANYBLAS_TIER_WGMMA, 512, "wgmma"),
       "and one whose PTX has no marks to edit");
}

/* The caller's queue waits for an event that the caller sets only after the call. */
static void never_waits(void)
{
    cl_command_queue queue;
    cl_context context;
    anyblas_storage x;

    reopen((shim_config){0}, ANYBLAS_TIER_PORTABLE);
    need(anyblas_opencl_queue(ctx, &queue));
    need(anyblas_alloc(ctx, ANYBLAS_F32, 9, &x));
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_event later = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &later, NULL);
    const int checks = seen.check_launches;
    need(anyblas_scal(ctx, 2, anyblas_whole(x)));
    ok(seen.check_launches > checks, "a check does not wait for the caller's queue");
    clSetUserEventStatus(later, CL_COMPLETE), clReleaseEvent(later);
    anyblas_free(&x);
}

int main(void)
{
    anyblas_description about;

    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    need(anyblas_describe(ctx, &about));
    each_family();
    tiny_solve();
    result_in_a_buffer();
    variants(&about);
    never_waits();
    anyblas_close(ctx);
    return done();
}
