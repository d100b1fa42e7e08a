/* Under `auto` the device gets ready in the background. The shim presents the device at hand as a
 * GPU, makes the CPU seem slow, and holds up each build for as long as a scenario wants. Each
 * scenario has a process of its own. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ORDER = 200, HANG_SECONDS = 240 };

static anyblas_context *ctx;
static atomic_bool is_held, is_building;
static atomic_int builds, own_builds; /* those on the program's thread */

static void build(void)
{
    builds++;
    own_builds += gettid() == getpid();
    is_building = true;
    while (is_held)
        usleep(1000);
    if (builds == 1)
        sleep(2); /* which leaves a scenario the time to act before the next */
    is_building = false;
}

static void open_with(double cpu_seconds)
{
    shim = (shim_config){CL_DEVICE_TYPE_GPU, .max_group = 64, .during_build = build,
                         .cpu_seconds = cpu_seconds};
    need(anyblas_open(&ctx, "auto"));
}

/* Whether the call is right, and ran there. */
static bool runs_on(const char *backend, kind which)
{
    job j = make_job(which, ORDER, 0);
    const bool right = job_succeeds(ctx, &j, false);

    free_job(&j);
    return right && !strcmp(job_route.backend, backend);
}

/* Returns in the middle of the first build. */
static void begin(kind which)
{
    open_with(0.3);
    is_held = true;
    for (int i = 0; i < 2; i++)
        require(runs_on("cpu", which), "the CPU serves the first calls");
    while (!is_building)
        usleep(1000);
}

static void reaches_device(kind which)
{
    for (int i = 0; i < 4 && !runs_on("opencl", which); i++)
        await_warm_up(ctx);
    require(!strcmp(job_route.backend, "opencl"), "the device takes over");
    require(!own_builds, "no call has waited for a build");
}

static void serves_meanwhile(void)
{
    begin(GESV);
    require(runs_on("cpu", GESV) && !strcmp(job_route.reason, "the GPU is getting ready"),
            "a call returns while a kernel is being built");
    is_held = false;
    reaches_device(GESV);
    const int before = builds;
    reaches_device(SYMM);
    require(builds > before, "another routine has other kernels");
}

static void in_panels(void)
{
    open_with(0.3);
    need(anyblas_set_memory(ctx, 450000));
    runs_on("cpu", GESV);
    reaches_device(GESV);
    require(!strcmp(job_route.kernel, "lapack in panels"), "the operands did not fit");
}

static void long_call_waits(void)
{
    open_with(100);
    require(runs_on("cpu", POSV), "the first call shows how slow the CPU is");
    require(runs_on("opencl", POSV) && own_builds, "the second waits for the device");
}

static void forks(void)
{
    int status = -1;

    begin(GESV);
    is_held = false;
    const pid_t child = fork();
    if (!child)
        _exit(!is_building && builds == 1 && runs_on("cpu", GESV) ? EXIT_SUCCESS : EXIT_FAILURE);
    require(waitpid(child, &status, 0) == child && !status,
            "the fork waits for one build, and the child computes");
    reaches_device(GESV);
}

static void check_build_has_ended(void)
{
    require(!is_building && builds == 1, "the build has ended, and no other has begun");
}

static void exits(void)
{
    begin(GESV);
    atexit(check_build_has_ended);
    is_held = false;
    exit(EXIT_SUCCESS);
}

/* The listing is held up as a build would be. There is no device yet whose lock an exit waits for.
 */
static void exits_while_opening(void)
{
    open_with(1);
    shim.during_listing = build;
    is_held = true;
    for (int i = 0; i < 2; i++)
        require(runs_on("cpu", GEMM), "the CPU serves the first calls");
    while (!builds)
        usleep(1000);
    atexit(check_build_has_ended);
    is_held = false;
    exit(EXIT_SUCCESS);
}

static void *exit_here(void *nothing)
{
    (void)nothing;
    exit(EXIT_SUCCESS);
}

static void exits_from_a_thread(void)
{
    pthread_t thread;

    atexit(check_build_has_ended);
    begin(GESV);
    is_held = false;
    pthread_create(&thread, NULL, exit_here, NULL);
    pthread_join(thread, NULL);
}

static void closes(void)
{
    begin(GESV);
    is_held = false;
    anyblas_close(ctx), ctx = NULL;
    check_build_has_ended();
    require(!seen.objects, "all is released");
}

/* Drivers' libraries contain the string PATH, so a change to it could be taken for a driver's. */
static void keeps_variables(void)
{
    setenv("PATH", "/bin", 1);
    begin(GEMM);
    setenv("PATH", "/usr/bin:/bin", 1);
    is_held = false;
    reaches_device(GEMM);
    const char *path = getenv("PATH");
    require(path && !strcmp(path, "/usr/bin:/bin"), "the program's change stays");
}

static void gives_up(void)
{
    int attempts = 0;

    open_with(0.3);
    shim.failing_build = "-DTYPE";
    for (int i = 0; i < 40; i++) {
        const int before = seen.failed_builds;
        require(runs_on("cpu", POSV), "the CPU computes");
        await_warm_up(ctx);
        attempts += seen.failed_builds > before;
    }
    require(attempts >= 2 && attempts <= 4 && !strcmp(job_route.reason, "the device failed"),
            "attempts grow rare");
}

static atomic_int build_policy = -1, listing_policy = -1;

static void note_build_policy(void)
{
    build_policy = sched_getscheduler(0);
}

static void note_listing_policy(void)
{
    while (is_held)
        usleep(1000);
    listing_policy = sched_getscheduler(0);
}

/* The builds fail at once, since on a busy machine an idle thread would take long over them. */
static void builds_with_policy(bool fills_processors, int policy)
{
    open_with(0.3);
    shim.during_build = note_build_policy, shim.during_listing = note_listing_policy;
    shim.failing_build = "-DTYPE", shim.fills_processors = fills_processors;
    is_held = true;
    for (int i = 0; i < 2; i++)
        require(runs_on("cpu", GESV), "the CPU serves the first calls");
    is_held = false;
    await_warm_up(ctx);
    require(listing_policy == sched_getscheduler(0), "the driver starts at the usual priority");
    require(build_policy == policy, "the build has the right priority");
}

static void gives_way(void)
{
    builds_with_policy(true, SCHED_IDLE);
}

static void keeps_priority(void)
{
    builds_with_policy(false, sched_getscheduler(0));
}

static void (*scenario)(void);

static void run_and_close(void)
{
    scenario();
    anyblas_close(ctx);
}

static bool passes(void (*run)(void))
{
    scenario = run;
    return passes_in_child(run_and_close, HANG_SECONDS);
}

int main(void)
{
    if (child_finds_no_device()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    ok(passes(serves_meanwhile), "the CPU serves until the device is ready");
    ok(passes(in_panels), "also for a matrix over the memory cap");
    ok(passes(long_call_waits), "a long call waits instead");
    ok(passes(gives_way), "builds give way to calls that fill the processors");
    ok(passes(keeps_priority), "and to no others");
    ok(passes(forks), "a fork meanwhile");
    ok(passes(exits), "an exit");
    ok(passes(exits_while_opening), "an exit before the device is open");
    ok(passes(exits_from_a_thread), "an exit by another thread");
    ok(passes(closes), "closing the context");
    ok(passes(keeps_variables), "the program changes a variable");
    ok(passes(gives_up), "kernels that do not build");
    return done();
}
