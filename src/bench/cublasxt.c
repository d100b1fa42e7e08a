/* cuBLASXt's gemm on host memory, at the best of its settings for each problem. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <ctype.h>
#include <stdlib.h>

static const int block_sizes[] = {2048, 4096, 8192};

enum { SETTINGS = 2 * COUNT(block_sizes) /* with pinning off and on */, TRIES = 3 };

static void *handle;

static void check(int status)
{
    if (status)
        die(EXIT_FAILURE, "cuBLASXt failed with status %d", status);
}

static function named(const char *name)
{
    return find_function(open_cublas(), "cublasXt%s", name);
}

static void start(int setting)
{
    check(((int (*)(void **))named("Create"))(&handle));
    check(((int (*)(void *, int, int *))named("DeviceSelect"))(handle, 1, &(int){0}));
    check(((int (*)(void *, int))named("SetBlockDim"))(handle, block_sizes[setting / 2]));
    check(((int (*)(void *, int))named("SetPinningMemMode"))(handle, setting % 2));
}

static void stop(void)
{
    check(((int (*)(void *))named("Destroy"))(handle));
}

static void run(operands *o)
{
    check(((int (*)(void *, WORDS_14))o->routine)(handle, ARGUMENTS_14(o->arguments)));
}

static double time_setting(operands *o, int setting)
{
    double least = INFINITY;

    start(setting);
    for (int i = 0; i < TRIES; i++) {
        const double before = seconds_now();
        run(o);
        least = fmin(least, seconds_now() - before);
    }
    stop();
    return least;
}

static bool load(operands *o)
{
    const problem *p = o->problem;
    double least = INFINITY;
    int best = 0;

    if (!p->on_host || p->automatic || p->pinned || p->operation != GEMM || p->batch > 1 ||
        p->grouped || is_half(p) ||
        !(o->routine = find_function(open_cublas(), "cublasXt%cgemm", toupper(*standard_name(p)))))
        return false;
    load_memory(o);
    bind_arguments(o, p->routine->arguments, CUBLAS);
    for (int setting = 0; setting < SETTINGS; setting++) {
        const double seconds = time_setting(o, setting);
        if (seconds < least)
            best = setting, least = seconds;
    }
    restore_memory(o); /* the trials have changed it */
    start(best);
    return true;
}

static void unload(operands *o)
{
    stop();
    unload_storage(o);
}

const runner cublasxt_runner = {"cublasxt",   load,   run, wait_for_context,
                                fetch_memory, unload, NULL};
