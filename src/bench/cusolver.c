/* cuSOLVER's factorizations. One matrix goes through its 64-bit interface with the default
 * algorithm, which its manual calls the fastest for getrf. Its only batch is potrf's. */
#include "bench/runner.h"
#include "tool/tool.h"

#include <ctype.h>
#include <stdlib.h>

static void *library, *handle, *parameters;
static void *host_workspace;

static void check(int status)
{
    if (status)
        die(EXIT_FAILURE, "cuSOLVER failed with status %d", status);
}

static void start(void)
{
    check(((int (*)(void **))find_function(library, "cusolverDnCreate"))(&handle));
    check(((int (*)(void **))find_function(library, "cusolverDnCreateParams"))(&parameters));
}

static void pass(operands *o, intptr_t word)
{
    o->arguments[o->argument_count++] = word;
}

static int call(const operands *o, function entry)
{
    return ((int (*)(void *, WORDS_14))entry)(handle, ARGUMENTS_14(o->arguments));
}

/* Starts the arguments afresh, with those that a routine and its query have in common. */
static void bind_matrix(operands *o)
{
    const problem *p = o->problem;

    o->argument_count = 0;
    pass(o, (intptr_t)parameters);
    bind_arguments(o, p->operation == GETRF ? "m n" : "uplo n", CUBLAS);
    pass(o, cuda_type(p->type));
    bind_arguments(o, "c", CUBLAS);
}

/* Asks for the sizes of the two workspaces, allocates them, and binds the call. */
static void bind_single(operands *o)
{
    const problem *p = o->problem;
    size_t device_bytes = 0, host_bytes = 0;

    bind_matrix(o);
    pass(o, cuda_type(p->type));
    pass(o, (intptr_t)&device_bytes), pass(o, (intptr_t)&host_bytes);
    check(call(o, find_function(library, "cusolverDnX%s_bufferSize", p->routine->name)));
    host_workspace = allocate(1, host_bytes);

    bind_matrix(o);
    if (p->operation == GETRF)
        bind_arguments(o, "pivots", CUBLAS);
    pass(o, cuda_type(p->type));
    pass(o, (intptr_t)allocate_cuda(o, device_bytes)), pass(o, (intptr_t)device_bytes);
    pass(o, (intptr_t)host_workspace), pass(o, (intptr_t)host_bytes);
    bind_arguments(o, "info", CUBLAS);
}

static bool load(operands *o)
{
    const problem *p = o->problem;

    if (!is_factorization(p) || p->on_host || !(library = open_cusolver()))
        return false;
    o->routine = p->batch > 1 ? find_function(library, "cusolverDn%c%sBatched",
                                              toupper(*type_letters(p->type)), p->routine->name)
                              : find_function(library, "cusolverDnX%s", p->routine->name);
    o->lacking = !o->routine || (p->batch > 1 && p->operation != POTRF);
    if (o->lacking)
        return false;
    if (!handle)
        start();
    load_cuda(o);
    if (p->batch > 1) {
        bind_arguments(o, "uplo n c info batch", CUBLAS);
        list_members(o, C);
    } else {
        bind_single(o);
    }
    return true;
}

static void run(operands *o)
{
    if (!o->lacking)
        check_cuda_call(o, "cuSOLVER", call(o, o->routine));
}

static void fetch(operands *o, int output, void *result)
{
    fetch_cuda(o, output, result);
    convert_integers(o->problem, output, result, sizeof(int64_t));
}

static void unload(operands *o)
{
    unload_cuda(o);
    free(host_workspace), host_workspace = NULL;
}

const runner cusolver_runner = {"cusolver", load, run, wait_for_cuda, fetch, unload, restore_cuda};
