/* The routines that take workspace, on a device: what they ask of it, and their results when it
 * has no room, fails, or compiles a kernel wrongly. Their results are not exact, so these are
 * trials of src/verify rather than jobs. */
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

#include <string.h>

/* More columns than a panel has. */
enum { ROWS = 60, COLS = 35 };

/* So many of a routine's OpenCL calls fail in turn, in each way. */
enum { FAILURES = 6 };

enum { SMALL_CAP = 4000, LARGER_CAP = 30000 };

static harness present;
static const routine *genuine;

typedef enum { ON_HOST, IN_BUFFERS, INFO_IN_BUFFER } placement;

/* Of the routine's own call, without the harness's copies around it. */
static struct {
    int failing_call;
    failure how;
} planned;
static struct {
    int calls, launches;
    int64_t received;
} counted;
static anyblas_route route;

static void reopen_as(shim_config config)
{
    anyblas_context *ctx;

    close_harness(&present), anyblas_close(present.ctx);
    shim = config, shim.reuses_objects = true;
    need(anyblas_open(&ctx, "opencl"));
    need(anyblas_set_tier(ctx, ANYBLAS_TIER_PORTABLE));
    need(open_harness(&present, ctx));
}

static anyblas_status call_and_count(anyblas_context *ctx, const trial *t, const views *v)
{
    if (ctx != present.ctx)
        return genuine->call(ctx, t, v);
    seen.received = 0;
    seen.calls = seen.launches = 0;
    shim.failing_call = planned.failing_call, shim.failure = planned.how;
    const anyblas_status status = genuine->call(ctx, t, v);
    shim.failing_call = 0;
    counted.calls = seen.calls, counted.launches = seen.launches, counted.received = seen.received;
    return status;
}

/* A sound trial of one member, with all its results. */
static bool passes(const routine *r, placement where, int64_t cap)
{
    routine counter = *(genuine = r);
    trial_run a = {&counter, .trial = fresh_trial(ANYBLAS_F32, 0)};
    trial *t = &a.trial;

    counter.call = call_and_count;
    t->m = ROWS, t->n = COLS, t->k = 3, t->large = t->has_all_results = true;
    r->draw(t);
    t->memory = cap, t->singular = false;
    for (int i = A; i < OPERANDS; i++)
        t->forms[i].on_device = where == IN_BUFFERS || (where == INFO_IN_BUFFER && i == INFO);
    const bool passed = run_trial(&present, &a, stderr);
    route = a.route;
    return passed;
}

static bool ran_on_device(void)
{
    return !strcmp(route.backend, "opencl");
}

static bool ran_on_cpu(const char *reason)
{
    return !strcmp(route.backend, "cpu") && !strcmp(route.reason, reason);
}

/* The host's operands fit under the larger cap, but not with their workspace. */
static void over_the_cap(const routine *r)
{
    static const char reason[] = "no room on the device";
    const int64_t cap = strcmp(r->name, "syev") ? LARGER_CAP : LARGER_CAP / 2;

    ok(passes(r, ON_HOST, SMALL_CAP) && ran_on_cpu(reason) && passes(r, ON_HOST, cap) &&
           ran_on_cpu(reason) && passes(r, IN_BUFFERS, SMALL_CAP) && ran_on_cpu(reason) &&
           !counted.launches,
       "%s over the cap runs on the CPU, and says why", r->name);
}

/* These take no workspace, but are too small to be cut into panels. */
static void small_systems_over_the_cap(void)
{
    static const char *const names[] = {"gesv", "posv", "getri", "trtrs"};

    reopen_as((shim_config){0});
    for (int i = 0; i < COUNT(names); i++)
        ok(passes(routine_named(names[i]), INFO_IN_BUFFER, SMALL_CAP) &&
               ran_on_cpu("no room on the device"),
           "%s over the cap runs on the CPU, although its info is in a buffer", names[i]);
}

/* The failures are spread evenly, from the first call to the last. */
static void failures(const routine *r)
{
    int right = 0, taken_over = 0;

    reopen_as((shim_config){0});
    ok(passes(r, ON_HOST, 0) && ran_on_device(), "%s of host operands runs on the device", r->name);
    const int calls = counted.calls;
    for (planned.how = FAILS_ONCE; planned.how <= FAILS_LATE; planned.how++)
        for (int i = 0; i < FAILURES; i++) {
            reopen_as((shim_config){0});
            planned.failing_call = 1 + i * (calls - 1) / (FAILURES - 1);
            right += passes(r, ON_HOST, 0);
            taken_over += !ran_on_device();
        }
    planned.failing_call = 0;
    ok(right == 3 * FAILURES && taken_over >= 2 * FAILURES,
       "and is right after each of %d failures, of which the CPU takes over %d", 3 * FAILURES,
       taken_over);
}

/* Every group does the first one's work, or the host's and the kernel's shared code differs. */
static void miscompiled(void)
{
    static const char group_number[] = "(uint)get_group_id(0) + (uint)grid.first";
    static const struct {
        const char *routine, *kernel, *text, *replacement;
    } faults[] = {{"geqrf", "void geqrt(", group_number, "0"},
                  {"syev", "void larfg(", group_number, "0"},
                  {"syev", "void latrd(", group_number, "0"},
                  {"syev", "void laed(", "m.offset[k] = sign * t", "m.offset[k] = t"},
                  {"gesvd", "void labrd(", group_number, "0"},
                  {"gesvd", "void singular(", group_number, "0"}};

    for (int i = 0; i < COUNT(faults); i++) {
        reopen_as((shim_config){
            .miscompiles = {faults[i].kernel, faults[i].text, faults[i].replacement}});
        start_capture();
        const bool right = passes(routine_named(faults[i].routine), IN_BUFFERS, 0);
        ok(count_warnings(end_capture()) == 1 && right &&
               ran_on_cpu("the driver has no usable kernel"),
           "%s with a wrong %s)", faults[i].routine, faults[i].kernel + strlen("void "));
    }
}

int main(void)
{
    anyblas_context *ctx = open_backend("opencl");

    if (!ctx)
        return done();
    anyblas_close(ctx);
    for (const routine *r = orthogonal_routines; r->name; r++) {
        reopen_as((shim_config){0});
        ok(passes(r, IN_BUFFERS, 0) && ran_on_device() && counted.launches && !counted.received,
           "%s in buffers reads nothing back", r->name);
        over_the_cap(r);
        failures(r);
    }
    small_systems_over_the_cap();
    miscompiled();
    close_harness(&present), anyblas_close(present.ctx);
    return done();
}
