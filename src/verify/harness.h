/* The harness that runs trials and checks their results, from any number of threads. */
#ifndef VERIFY_HARNESS_H
#define VERIFY_HARNESS_H

#include "verify/guard.h"
#include "verify/trial.h"

#include <pthread.h>

typedef struct {
    anyblas_context *ctx, *cpu; /* the second is NULL if the first has no device */
    anyblas_device device;
    pthread_mutex_t lock; /* for `ctx`, since each trial has its own settings */
    bool keeps_memory;    /* between trials; otherwise each operand has just what it needs */
    guard_side guard;     /* puts every operand on the host, against an unmapped page */
    anyblas_storage buffers[ANYBLAS_I32 + 1][OPERANDS], pinned[ANYBLAS_I32 + 1][OPERANDS];
} harness;

/* Each operand's image after the call; NULL for one that is absent or aliases c. */
typedef struct {
    const char *who;
    void *images[OPERANDS];
} outcome;

/* One run of a trial. The caller sets the first two fields, and zeroes the rest. */
typedef struct {
    const routine *routine;
    trial trial;
    test_operand operands[OPERANDS];
    outcome outcomes[2];
    anyblas_route route; /* on the harness's first context */
    char error[256];
} trial_run;

anyblas_status open_harness(harness *r, anyblas_context *ctx);
void close_harness(harness *r);

/* The compute units that large trials are sized for. With no device, they are a small one's. */
static inline int64_t units_to_fill(const harness *r)
{
    return r->device.units ? r->device.units : 4;
}

/* A run has three steps. prepare_run makes its operands. execute_runs makes the calls of `count`
 * runs under the harness's lock. finish_run makes the call on the CPU too, checks both results,
 * writes what is wrong to `report`, and frees the memory. */
void prepare_run(const harness *r, trial_run *a);
void execute_runs(harness *r, trial_run *runs, int count);
bool finish_run(const harness *r, trial_run *a, FILE *report);

/* All three steps, for one run. */
bool run_trial(harness *r, trial_run *a, FILE *report);

/* Whether `count` outcomes are right, in their results and in every other byte. */
bool check_outcomes(trial_run *a, int count, FILE *report);

#endif
