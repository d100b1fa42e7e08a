/* Fault injection in each tier's own kernels, for every type. Each OpenCL call of a product or a
 * solve on buffers fails in turn, from its first allocation to the wait, in each of the shim's
 * three ways. failures.c covers the other routines, and host operands. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"

#include <stdlib.h>
#include <string.h>

/* On a device of so few compute units, the tensor cores are the fastest at the least k for which
 * floats are split. A solve of SOLVE_ORDER has several blocks for the chain kernel, and is too
 * small for the plain solve to call gemm. */
enum { UNITS = 4, TENSOR_ORDER = 512, PLAIN_ORDER = 32, SOLVE_ORDER = 96 };

/* The FP64 kernels of the tier wgmma need its tensor maps. */
enum { FIRST_DRIVER_WITH_TMA = 570 };

/* Square matrices, in one array. The result C is of the call that fails, and NEXT_C of the next. */
enum { A, B, C, NEXT_C, MATRICES };

typedef struct {
    anyblas_tier tier;
    anyblas_type type;
    bool solves;
    int64_t n;
    char *given, *wanted,
        *got; /* the array before both calls, as it should be after, and as it is */
    anyblas_storage buffer;
    char kernel[64]; /* that runs when nothing fails */
} problem;

/* It holds the buffer and makes the transfers. Each run has a fresh context on the same queue. */
static anyblas_context *owner;
static anyblas_description about;

static anyblas_storage on_host(const problem *p, char *array)
{
    return anyblas_host_typed(array, p->type, MATRICES * p->n * p->n);
}

static anyblas_matrix matrix(const problem *p, anyblas_storage all, int64_t which)
{
    return anyblas_col_major(anyblas_slice(all, which * p->n * p->n, p->n * p->n), p->n, p->n);
}

static anyblas_matrix triangle(const problem *p, anyblas_storage all)
{
    return anyblas_unit_diagonal(anyblas_packed(anyblas_lower(matrix(p, all, A))));
}

static anyblas_status compute(anyblas_context *ctx, const problem *p, anyblas_storage all,
                              int result)
{
    const anyblas_matrix c = matrix(p, all, result);

    if (p->solves)
        return anyblas_trsv(ctx, triangle(p, all), anyblas_column(c, 0), anyblas_column(c, 0));
    return anyblas_gemm(ctx, 1, matrix(p, all, A), matrix(p, all, B), 2, c);
}

/* Small integers, so that every kernel gives the CPU's values. */
static void make_operands(problem *p)
{
    const int64_t length = MATRICES * p->n * p->n, reals = length * (is_complex(p->type) ? 2 : 1);
    const size_t size = anyblas_type_size(p->type);
    uint64_t random = p->type;
    anyblas_context *cpu;

    p->given = allocate(length, size), p->wanted = allocate(length, size);
    p->got = allocate(length, size);
    for (int64_t i = 0; i < reals; i++)
        put_element(real_type(p->type), p->given, i,
                    (int)(next_random(&random) % 3) + (i < reals / MATRICES * C ? -1 : 1));
    const anyblas_storage given = on_host(p, p->given), wanted = on_host(p, p->wanted);
    need(anyblas_open(&cpu, "cpu"));
    need(anyblas_copy(cpu, given, wanted));
    for (int result = C; result <= NEXT_C; result++) {
        const anyblas_vector x = anyblas_column(matrix(p, given, result), 0);
        need(p->solves ? anyblas_trmv(cpu, triangle(p, given), x, x)
                       : compute(cpu, p, wanted, result));
    }
    anyblas_close(cpu);
    need(anyblas_alloc(owner, p->type, length, &p->buffer));
    need(anyblas_copy(owner, given, p->buffer));
}

static void reset_results(const problem *p)
{
    for (int result = C; result <= NEXT_C; result++)
        need(anyblas_copy(owner, matrix(p, on_host(p, p->given), result).storage,
                          matrix(p, p->buffer, result).storage));
    need(anyblas_wait(owner));
}

/* Values are compared, since OpenBLAS's complex kernels may give a zero either sign. */
static bool is_right(const problem *p, int result)
{
    const anyblas_storage got = matrix(p, on_host(p, p->got), result).storage;
    int64_t right = 0;

    need(anyblas_copy(owner, matrix(p, p->buffer, result).storage, got));
    for (int64_t i = result * got.length; i < (result + 1) * got.length; i++)
        right += get_element(p->type, p->got, i) == get_element(p->type, p->wanted, i);
    return right == got.length;
}

/* What a call with an injected failure did, and the next call on the same context. */
typedef struct {
    bool reached; /* there were enough OpenCL calls for the failure to happen */
    bool succeeded, named_the_cause;
    int failed_builds, warnings, leaks;
    char next_kernel[64];
} outcome;

static outcome run_with_failure(const problem *p, int call, failure how)
{
    anyblas_context *ctx;
    anyblas_storage all;
    cl_command_queue queue;
    cl_mem memory;
    int64_t offset;
    outcome o = {0};

    reset_results(p);
    const int objects = seen.objects;
    need(anyblas_opencl_queue(owner, &queue));
    need(anyblas_opencl_memory(p->buffer, &memory, &offset));
    need(anyblas_opencl_open(&ctx, queue));
    need(anyblas_set_tier(ctx, p->tier));
    need(anyblas_opencl_wrap(ctx, memory, p->type, &all));

    start_capture();
    seen.calls = seen.failed_builds = 0;
    shim.failing_call = call, shim.failure = how;
    anyblas_status status = compute(ctx, p, all, C);
    status = status ? status : anyblas_wait(ctx);
    shim.failing_call = 0;
    o.reached = seen.calls >= call, o.failed_builds = seen.failed_builds;
    o.succeeded = !status, o.named_the_cause = names_the_cause(status);

    need(compute(ctx, p, all, NEXT_C));
    snprintf(o.next_kernel, sizeof o.next_kernel, "%s", anyblas_last_route().kernel);
    need(anyblas_wait(ctx));
    o.warnings = count_warnings(end_capture());
    anyblas_free(&all), anyblas_close(ctx);
    o.leaks = seen.objects - objects;
    return o;
}

/* A kernel is retired, with one warning, only if its build failed and its fallback then worked. */
static const char *what_is_wrong(const problem *p, const outcome *o)
{
    const bool retires = o->succeeded && o->failed_builds;

    if (o->succeeded && !is_right(p, C))
        return "the call succeeded with a wrong result";
    if (!o->succeeded && !(o->reached && o->named_the_cause))
        return "the error is not the injected one";
    if (!is_right(p, NEXT_C))
        return "the next call's result is wrong";
    if (o->warnings != retires)
        return "the number of warnings is wrong";
    if (!strcmp(o->next_kernel, p->kernel) == retires)
        return retires ? "the kernel was not retired" : "the kernel was retired";
    return o->leaks ? "the count of OpenCL objects changed" : NULL;
}

/* Whether a kernel of this name is the tier's own for the problem. Those of the tier wgmma are
 * `retargeted`: built again from edited PTX. */
static bool is_of_tier(const problem *p, bool retargeted)
{
    const char *name = p->kernel;
    const bool hopper = p->tier == ANYBLAS_TIER_WGMMA;
    const anyblas_type real = real_type(p->type);

    if (retargeted != hopper)
        return false;
    if (p->solves)
        return !strcmp(name, p->tier == ANYBLAS_TIER_PORTABLE ? "solve" : "chain");
    if (p->tier == ANYBLAS_TIER_PORTABLE)
        return strstr(name, "plain") || strstr(name, "direct");
    return strstr(name, "mma") && !!strstr(name, "wgmma") == (hopper && real != ANYBLAS_F64) &&
           !!strstr(name, "split") == (real == ANYBLAS_F32);
}

static void sweep(problem *p, const char *title)
{
    const char *wrong = NULL;
    int failures = 0, retirements = 0;

    seen.programs_from_binaries = 0;
    const outcome usual = run_with_failure(p, 0, FAILS_ONCE);
    memcpy(p->kernel, usual.next_kernel, sizeof p->kernel);
    ok(usual.succeeded && !what_is_wrong(p, &usual) && is_of_tier(p, seen.programs_from_binaries),
       "%s reaches the tier's own kernel: %s", title, p->kernel);

    for (failure how = FAILS_ONCE; !wrong && how <= FAILS_LATE; how++)
        for (int call = 1, more = true; !wrong && more; call++) {
            const outcome o = run_with_failure(p, call, how);
            more = o.reached, failures += o.reached, retirements += o.warnings;
            if ((wrong = what_is_wrong(p, &o)))
                note("failure %d of call %d: %s (%s)", (int)how, call, wrong, anyblas_last_error());
        }
    /* The shortest call creates a program, builds it, creates a kernel, sets its arguments,
     * launches it and waits. Only the plain solve has no fallback, and so is never retired. */
    ok(!wrong && failures >= 3 * 6 && (retirements > 0) == (strcmp(p->kernel, "solve") != 0),
       "%s survives %d failures", title, failures);
}

/* Why the device has no kernel of its own for the problem at that tier, or NULL. */
static const char *why_absent(const problem *p)
{
    const int capability = about.device.capability;
    const anyblas_type real = real_type(p->type);

    if (real == ANYBLAS_F64 && !about.device.fp64)
        return "the device has no FP64";
    if (p->solves || p->tier == ANYBLAS_TIER_PORTABLE || real > ANYBLAS_F64)
        return NULL;
    if (capability != 80 && capability != 90 && (capability != 100 || real == ANYBLAS_F32))
        return "the device's tensor cores are not used for this type";
    if (real == ANYBLAS_F64 && p->tier == ANYBLAS_TIER_WGMMA &&
        strtol(about.device.driver, NULL, 10) < FIRST_DRIVER_WITH_TMA)
        return "the driver is too old for TMA";
    return NULL;
}

static void check(problem p)
{
    char title[32];

    snprintf(title, sizeof title, "%s%s", type_letters(p.type), p.solves ? "trsv" : "gemm");
    if (why_absent(&p)) {
        skip(title, why_absent(&p));
        return;
    }
    make_operands(&p);
    sweep(&p, title);
    anyblas_free(&p.buffer), free(p.given), free(p.wanted), free(p.got);
}

int main(void)
{
    shim = (shim_config){.units = UNITS, .fails_in_checks = true, .reuses_objects = true};
    owner = open_backend("opencl");
    if (!owner)
        return done();
    need(anyblas_describe(owner, &about));
    for (anyblas_tier tier = ANYBLAS_TIER_PORTABLE; tier <= ANYBLAS_TIER_WGMMA; tier++) {
        const int64_t order = tier == ANYBLAS_TIER_PORTABLE ? PLAIN_ORDER : TENSOR_ORDER;
        heading("%s", tier_name(tier));
        if (tier > about.tier) {
            skip("all", "the device does not have this tier");
            continue;
        }
        for (anyblas_type type = ANYBLAS_F32; type < ANYBLAS_I64; type++) {
            check((problem){tier, type, .n = order});
            /* The tier wgmma has no solve of its own. */
            if (type <= ANYBLAS_C64 && tier <= ANYBLAS_TIER_MMA)
                check((problem){tier, type, .solves = true, .n = SOLVE_ORDER});
        }
    }
    anyblas_close(owner);
    return done();
}
