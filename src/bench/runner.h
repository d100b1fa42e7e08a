/* A library that the benchmark times: AnyBLAS or a peer. */
#ifndef BENCH_RUNNER_H
#define BENCH_RUNNER_H

#include "bench/problem.h"

/* Any function, until it is cast to its own type. */
typedef void (*function)(void);

/* A runner's own copy of a problem's operands. */
typedef struct {
    const problem *problem;
    anyblas_context *ctx;
    anyblas_storage storage[OPERANDS]; /* for those that work in AnyBLAS's buffers */
    void *memory[OPERANDS];            /* for the others */
    anyblas_matrix matrices[OPERANDS]; /* views of `storage`, made once */
    anyblas_vector vectors[OPERANDS];
    function routine;
    double complex number; /* a reduction's result, in the problem's type */
} operands;

/* A failure in any but `load` ends the program. */
typedef struct {
    const char *name;
    /* Copies the operands in. Returns false if the library is absent, or has no such routine. */
    bool (*load)(operands *o);
    void (*run)(operands *o);
    void (*wait)(operands *o);
    /* Copies c out. NULL if the runner computes nothing. */
    void (*fetch)(operands *o, void *result);
    void (*unload)(operands *o);
} runner;

extern const runner anyblas_runner, opencl_runner, drop_in_runner, cublas_runner, cublasxt_runner,
    clblast_runner, openblas_runner, copy_runner;

/* The parts of anyblas_runner, for the peers that share its queue and its kind of memory. */
bool load_storage(operands *o);
void wait_for_context(operands *o);
void fetch_storage(operands *o, void *result);
void unload_storage(operands *o);

/* Their counterparts for the peers that work in ordinary host memory. */
void load_memory(operands *o);
void fetch_memory(operands *o, void *result);

/* A handle for find_function, or NULL without cuBLAS or a device for it. */
void *open_cublas(void);

/* From a clock that never goes back. */
double seconds_now(void);

/* The function whose name `format` gives, or NULL. */
function find_function(void *library, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The standard name of the problem's routine, such as "dznrm2". It lasts until the next call. */
const char *standard_name(const problem *p);

/* The factors 1 and 0 in the problem's type. */
const void *one_for(const problem *p);
extern const double complex zero;

#endif
