/* Coping with devices unlike the one at hand. */
#include "tests/support/backends.h"
#include "tests/support/reopen.h"
#include "tests/support/tap.h"

#include <stdlib.h>
#include <string.h>

static anyblas_context *ctx;
static anyblas_description about;

static void reopen_as(shim_config config, const char *title)
{
    heading("%s", title);
    reopen_shimmed(&ctx, config, "opencl");
}

static void check(const char *routine, anyblas_type type, bool on_device)
{
    checks_need_device = on_device;
    run_suite(&(suite){ctx, false, routine, type, .on_result = report_check});
}

/* c += a a, for host matrices of ones. */
static anyblas_status square_ones(anyblas_type type, int64_t n)
{
    void *a = allocate(n * n, sizeof(double)), *c = allocate(n * n, sizeof(double));
    const anyblas_matrix in = anyblas_col_major(anyblas_host_typed(a, type, n * n), n, n);
    int64_t right = 0;

    for (int64_t i = 0; i < n * n; i++)
        put_element(type, a, i, 1), put_element(type, c, i, 1);
    const anyblas_status status = anyblas_gemm(
        ctx, 1, in, in, 1, anyblas_col_major(anyblas_host_typed(c, type, n * n), n, n));
    for (int64_t i = 0; i < n * n; i++)
        right += get_element(type, c, i) == (status ? 1 : (long double)n + 1);
    ok(right == n * n, "order %lld is %s", (long long)n, status ? "left alone" : "right");
    free(a), free(c);
    return status;
}

static void without_fp64(void)
{
    const double x[] = {1, 2, 3};
    double back[3], dot;
    anyblas_storage floats;

    reopen_as((shim_config){.no_fp64 = true}, "no FP64");
    check("axpy", ANYBLAS_F32, true);
    check("axpy", ANYBLAS_C64, false);
    check("gemm", ANYBLAS_F64, false);
    check("convert", ANYBLAS_F32, true);
    need(anyblas_alloc(ctx, ANYBLAS_F32, 3, &floats));
    need(anyblas_convert(ctx, anyblas_whole(anyblas_host(x, 3)), anyblas_whole(floats)));
    routed("cpu", "the device has no FP64");
    need(
        anyblas_convert(ctx, anyblas_strided(floats, 3, -1), anyblas_whole(anyblas_host(back, 3))));
    need(anyblas_dot(ctx, anyblas_whole(floats), anyblas_whole(floats), anyblas_host(&dot, 1)));
    ok(back[0] == 3 && back[2] == 1 && dot == 14, "doubles reach and leave a float buffer");
    need(anyblas_dot(ctx, anyblas_rows(anyblas_col_major(floats, 3, 1)),
                     anyblas_strided(floats, 1, 1), anyblas_host(back, 3)));
    ok(back[0] == 1 && back[1] == 2 && back[2] == 3, "so do a batch's");
    anyblas_free(&floats);
}

static void small_devices(void)
{
    anyblas_storage a;

    reopen_as((shim_config){.max_group = 64, .local_bytes = 16384}, "small work-groups");
    check("nrm2", ANYBLAS_F32, true);
    check("gemm", ANYBLAS_F32, true);

    reopen_as((shim_config){0}, "a full device");
    need(anyblas_alloc(ctx, ANYBLAS_F32, 600000, &a));
    float *numbers = allocate(600000, sizeof *numbers);
    int right = 0;
    for (int i = 0; i < 600000; i++)
        numbers[i] = (float)i;
    need(anyblas_copy(ctx, anyblas_host(numbers, 600000), a));
    shim.most_bytes = 400000;
    need(anyblas_transpose(ctx, anyblas_row_major(a, 1000, 600), anyblas_row_major(a, 600, 1000)));
    ok(!strcmp(anyblas_last_route().kernel, "geam in blocks"), "transposes block by block");
    shim.most_bytes = 0;
    need(anyblas_copy(ctx, a, anyblas_host(numbers, 600000)));
    for (int i = 0; i < 600; i++)
        for (int j = 0; j < 1000; j++)
            right += numbers[i * 1000 + j] == (float)(j * 600 + i);
    ok(right == 600000, "and rightly");
    anyblas_free(&a), free(numbers);
    shim.most_bytes = 400000;
    ok(anyblas_alloc(ctx, ANYBLAS_F32, 600000, &a) == ANYBLAS_ERROR_MEMORY, "%s",
       anyblas_last_error());
}

static void few_registers(void)
{
    reopen_as((shim_config){.type = CL_DEVICE_TYPE_GPU, .vendor = INTEL, .not_nvidia = true},
              "an Intel GPU");
    check("hemv", ANYBLAS_C32, true);
    check("trsm", ANYBLAS_F32, true);
    check("gemm", ANYBLAS_F32, true);
}

static void failing_kernels(void)
{
    reopen_as((shim_config){.capability = 80, .units = 1, .failing_build = "ENGINE=MMA"},
              "a failed build");
    seen.failed_builds = 0;
    need(square_ones(ANYBLAS_F64, 300));
    ok(seen.failed_builds && !strstr(anyblas_last_route().kernel, "mma"), "falls back to %s",
       anyblas_last_route().kernel);

    reopen_as((shim_config){.spills = true}, "sums that are not in registers");
    need(anyblas_describe(ctx, &about));
    if (about.device.capability == 80 || about.device.capability == 90 ||
        about.device.capability == 100) {
        need(square_ones(ANYBLAS_F64, 300));
        ok(seen.spills && !strstr(anyblas_last_route().kernel, "mma"), "fall back to %s",
           anyblas_last_route().kernel);
    } else {
        skip("fall back", "the device has no FP64 tensor cores");
    }

    reopen_as((shim_config){0}, "a failed launch");
    need(square_ones(ANYBLAS_F32, 20));
    const bool preferred = strstr(anyblas_last_route().kernel, "32x32");
    shim.failing_group = 64;
    need(square_ones(ANYBLAS_F32, 20));
    ok(preferred && !strstr(anyblas_last_route().kernel, "32x32"), "falls back to %s",
       anyblas_last_route().kernel);

    reopen_as((shim_config){.failing_build = "TILE_ROWS"}, "no gemm builds");
    ok(square_ones(ANYBLAS_F32, 20) == ANYBLAS_ERROR_DEVICE &&
           strstr(anyblas_last_error(),
                  "gemm: building the F32 gemm kernel failed with CL_BUILD_PROGRAM_FAILURE"),
       "the error names the cause");
}

/* The members are too large to upload together, so each is a product of its own, with split-k. */
static void deep_batch(void)
{
    enum { N = 8, K = 40000, SIZE = N * K, MEMBERS = 3, RESULTS = N * N };
    float *a = allocate((int64_t)MEMBERS * SIZE, sizeof *a), c[MEMBERS * RESULTS];
    const anyblas_storage host = anyblas_host(a, (int64_t)MEMBERS * SIZE);
    anyblas_storage b;
    int right = 0;

    for (int member = 0; member < MEMBERS; member++)
        for (int i = 0; i < SIZE; i++)
            a[member * SIZE + i] = (float)member + 1;
    need(anyblas_set_memory(ctx, 0));
    need(anyblas_alloc(ctx, ANYBLAS_F32, host.length, &b));
    need(anyblas_copy(ctx, host, b));
    need(anyblas_gemm(
        ctx, 1, anyblas_batch(anyblas_col_major(host, N, K), MEMBERS, SIZE),
        anyblas_batch(anyblas_col_major(b, K, N), MEMBERS, SIZE), 0,
        anyblas_batch(anyblas_col_major(anyblas_host(c, COUNT(c)), N, N), MEMBERS, RESULTS)));
    for (int i = 0; i < COUNT(c); i++)
        right += (int)c[i] == K * (i / RESULTS + 1) * (i / RESULTS + 1);
    ok(right == COUNT(c), "a batch of long sums, from the host and a buffer");
    anyblas_free(&b), free(a);
}

static void many_units(void)
{
    reopen_as((shim_config){.units = 16}, "split-k on many units");
    check("gemm", ANYBLAS_F32, true);
    check("gemm", ANYBLAS_C64, true);
    check("gemm", ANYBLAS_F16, true);
    check("her2k", ANYBLAS_C64, true);
    deep_batch();
}

static int launches_for(int64_t count)
{
    enum { N = 160, SIZE = N * N };
    anyblas_storage memory;

    need(anyblas_alloc(ctx, ANYBLAS_F32, 2 * count * SIZE, &memory));
    need(anyblas_zero(ctx, anyblas_whole(memory)));
    const anyblas_matrix a = anyblas_batch(anyblas_col_major(memory, N, N), count, SIZE);
    const anyblas_matrix c = anyblas_batch(
        anyblas_col_major(anyblas_slice(memory, count * SIZE, count * SIZE), N, N), count, SIZE);
    const anyblas_vector x = anyblas_batch(anyblas_strided(memory, N, 1), count, SIZE);
    seen.launches = 0;
    need(anyblas_gemm(ctx, 1, a, a, 0, c));
    need(anyblas_gemv(ctx, 1, a, x, 0, anyblas_column(c, 0)));
    need(anyblas_trsm(ctx, 1, anyblas_unit_diagonal(anyblas_lower(a)), c, c));
    need(anyblas_trmm(ctx, 1, anyblas_lower(a), c, c));
    need(anyblas_syrk(ctx, 1, a, 0, anyblas_symmetric(anyblas_lower(c))));
    need(anyblas_axpy(ctx, 2, x, anyblas_row(c, 1)));
    need(anyblas_scal(ctx, 2, anyblas_row(c, 1)));
    need(anyblas_nrm2(ctx, x, c.storage));
    anyblas_free(&memory);
    return seen.launches;
}

static void batches(void)
{
    reopen_as((shim_config){0}, "batches");
    const int few = launches_for(2), many = launches_for(50);
    ok(few > 0 && many <= few, "%d launches for 2 members, and %d for 50", few, many);
}

/* How many builds with this among their options a product tries. The shim makes every gemm build
 * fail, so that all the variants which it may use are tried, and none takes time to compile. */
static int tries(const char *option, anyblas_type type)
{
    /* Floats are long enough to be split, and doubles too short to be emulated. */
    const int64_t n = type == ANYBLAS_F64 ? 448 : 640;
    anyblas_storage memory;

    need(anyblas_alloc(ctx, type, 2 * n * n, &memory));
    const anyblas_matrix a = anyblas_col_major(memory, n, n);
    shim.counted_build = option, shim.failing_build = "TILE_ROWS";
    seen.counted_builds = 0;
    anyblas_gemm(ctx, 1, a, a, 0, anyblas_col_major(anyblas_slice(memory, n * n, n * n), n, n));
    anyblas_free(&memory);
    return seen.counted_builds;
}

/* Tensor cores are tried where they are a gain, and the settings allow. */
static void tiers(void)
{
    static const struct {
        cl_uint capability;
        anyblas_tier cap, tier;
        anyblas_math math;
        bool halves, floats, doubles;
    } cards[] = {{75, 0, ANYBLAS_TIER_PORTABLE, 0, false, false, false},
                 {80, ANYBLAS_TIER_WGMMA, ANYBLAS_TIER_MMA, 0, true, true, true},
                 {80, 0, ANYBLAS_TIER_MMA, ANYBLAS_MATH_STRICT, false, false, true},
                 {89, 0, ANYBLAS_TIER_MMA, 0, true, false, false},
                 {90, ANYBLAS_TIER_MMA, ANYBLAS_TIER_MMA, 0, true, true, true},
                 {90, ANYBLAS_TIER_PORTABLE, ANYBLAS_TIER_PORTABLE, 0, false, false, false},
                 {100, 0, ANYBLAS_TIER_MMA, 0, true, false, true},
                 {120, 0, ANYBLAS_TIER_MMA, 0, true, false, false}};

    for (int i = 0; i < COUNT(cards); i++) {
        reopen_as((shim_config){.capability = cards[i].capability, .units = 1}, "tiers");
        need(anyblas_set_tier(ctx, cards[i].cap));
        need(anyblas_set_math(ctx, cards[i].math));
        need(anyblas_describe(ctx, &about));
        ok(about.tier == cards[i].tier && !!tries("ENGINE=MMA", ANYBLAS_F16) == cards[i].halves &&
               !!tries("ENGINE=MMA", ANYBLAS_F32) == cards[i].floats &&
               !!tries("ENGINE=MMA", ANYBLAS_F64) == cards[i].doubles,
           "capability %u, capped at %s%s", cards[i].capability, tier_name(cards[i].cap),
           cards[i].math ? ", strict" : "");
    }
}

/* c = a a, for buffers of ones in F16. Returns the kernel's name. n is exact in F16. */
static const char *square_half_buffers(int64_t n)
{
    void *back = allocate(n * n, sizeof(uint16_t));
    anyblas_storage a, c;
    int64_t right = 0;

    need(anyblas_alloc(ctx, ANYBLAS_F16, n * n, &a));
    need(anyblas_alloc(ctx, ANYBLAS_F16, n * n, &c));
    need(anyblas_fill(ctx, 1, anyblas_whole(a)));
    need(anyblas_gemm(ctx, 1, anyblas_col_major(a, n, n), anyblas_col_major(a, n, n), 0,
                      anyblas_col_major(c, n, n)));
    const char *kernel = anyblas_last_route().kernel;
    need(anyblas_copy(ctx, c, anyblas_host_typed(back, ANYBLAS_F16, n * n)));
    for (int64_t i = 0; i < n * n; i++)
        right += get_element(ANYBLAS_F16, back, i) == (long double)n;
    ok(right == n * n, "order %lld is right in buffers", (long long)n);
    anyblas_free(&a), anyblas_free(&c), free(back);
    return kernel;
}

/* Only a large 16-bit product repays the packing that the kernel with two stages needs. */
static void two_stages(void)
{
    reopen_as((shim_config){.capability = 86, .failing_build = "-DSTAGES=4"},
              "a driver that holds to its 48 KiB");
    check("gemm", ANYBLAS_F16, true);
    need(anyblas_set_memory(ctx, 0));
    need(anyblas_set_math(ctx, ANYBLAS_MATH_DEFAULT));
    need(square_ones(ANYBLAS_F16, 1400));
    ok(strstr(anyblas_last_route().kernel, "mma"), "stays on the tensor cores, with %s",
       anyblas_last_route().kernel);
    const char *kernel = square_half_buffers(4096);
    ok(!strcmp(kernel, "gemm mma 128x128, 2 stages"), "runs %s", kernel);
    need(square_ones(ANYBLAS_F64, 1400));
    ok(strstr(anyblas_last_route().kernel, "int8 mma 128x128, 2 stages"), "runs %s",
       anyblas_last_route().kernel);
}

/* The kernels for other NVIDIA cards and drivers run on a Hopper too. A device without tensor cores
 * falls back to plain kernels. */
static void other_nvidia(void)
{
    reopen_as((shim_config){0}, "");
    need(anyblas_describe(ctx, &about));
    const bool tensor = about.device.capability >= 80, hopper = about.device.capability == 90;
    reopen_as((shim_config){.capability = 80, .failing_build = tensor ? NULL : "ENGINE=MMA"},
              "compute capability 8.0");
    check("gemm", ANYBLAS_F64, true);
    if (tensor)
        check("gemm", ANYBLAS_C64, true);
    else
        skip("its own kernels", "the device has no tensor cores");
    need(anyblas_set_memory(ctx, 0));
    need(square_ones(ANYBLAS_F64, tensor ? 1400 : 128));
    ok(!strstr(anyblas_last_route().kernel, "mma") != tensor, "runs %s",
       anyblas_last_route().kernel);
    if (tensor)
        two_stages();

    reopen_as((shim_config){.capability = 90, .units = 1, .driver = "550.54"},
              "a driver without tensor maps");
    if (hopper)
        check("gemm", ANYBLAS_F16, true);
    else
        skip("its own kernels", "the device is not a Hopper");
    ok(tries("ENGINE=MMA", ANYBLAS_F64) == 4 && !tries("ENGINE=TMA", ANYBLAS_F64),
       "doubles try the four variants that need none");
}

int main(void)
{
    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    without_fp64();
    small_devices();
    few_registers();
    failing_kernels();
    many_units();
    batches();
    tiers();
    other_nvidia();
    anyblas_close(ctx);
    return done();
}
