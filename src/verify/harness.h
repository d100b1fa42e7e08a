/* Making the calls of trials, from any number of threads. */
#ifndef VERIFY_RIG_H
#define VERIFY_RIG_H

#include "verify/guard.h"
#include "verify/trial.h"

#include <pthread.h>

typedef struct {
    anyblas_context *ctx, *cpu; /* the second is NULL if the first has no device */
    anyblas_device device;
    pthread_mutex_t lock; /* for `ctx`, since each trial has its own settings */
    bool keeps_memory;    /* between trials; otherwise each operand has just what it needs */
    guard_side guard;     /* puts every operand on the host, against an unmapped page */
    anyblas_storage buffers[ANYBLAS_I64 + 1][OPERANDS], pinned[ANYBLAS_I64 + 1][OPERANDS];
} rig;

/* Each operand's image after the call; NULL for one that is absent or lies over c. */
typedef struct {
    const char *who;
    void *images[OPERANDS];
} outcome;

/* A trial on its way. The caller sets the first two, and zeroes the rest. */
typedef struct {
    const routine *routine;
    trial trial;
    specimen specimens[OPERANDS];
    outcome outcomes[2];
    anyblas_route route; /* on the rig's first context */
    char error[256];
} attempt;

anyblas_status open_rig(rig *r, anyblas_context *ctx);
void close_rig(rig *r);

/* The three stages. The second takes the lock, for `count` attempts at once. The last runs the
 * trial on the CPU too, judges both, writes what is wrong to `report`, and frees the memory. */
void prepare_attempt(const rig *r, attempt *a);
void make_attempts(rig *r, attempt *attempts, int count);
bool conclude_attempt(const rig *r, attempt *a, FILE *report);

/* All three. */
bool run_attempt(rig *r, attempt *a, FILE *report);

/* Whether `count` outcomes are right, in their results and in every other byte. */
bool judge_attempt(attempt *a, int count, FILE *report);

#endif
