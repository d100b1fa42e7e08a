/* A job is one call of any kernel family on small integers, so that every backend gives the same
 * numbers. */
#ifndef TESTS_JOB_H
#define TESTS_JOB_H

#include "tests/support/tap.h"

typedef enum {
    AXPY,
    SWAP,
    CONVERT,
    MUL,
    DOT,
    SUMS,
    GEAM,
    TRANSPOSE,
    GEMV,
    SYMV,
    GER,
    TRSV,
    GEMM,
    BATCH,
    SYMM,
    GEMMT,
    SYRK,
    SYR2K,
    TRMM,
    TRSM,
    GESV,
    GETRI,
    POSV,
    POTRI,
    KINDS
} kind;

extern const char *const kind_names[KINDS];

/* Flags. Without ZERO_BETA beta is 2, and a triangle works in place. */
enum { ROW_MAJOR = 1, UPPER_PART = 2, ON_THE_RIGHT = 4, ZERO_BETA = 8 };

/* Three square matrices of floats with gaps, one after another in one array. */
typedef struct {
    kind kind;
    unsigned flags;
    int64_t n, length;
    float *given, *wanted; /* the array before the call and after it */
} job;

job make_job(kind which, int64_t n, unsigned flags);
void free_job(job *j);

/* Makes the job's numbers small and inexact, so that the order of a sum shows. `wanted` is then
 * stale. */
void make_inexact(job *j, uint64_t *random);

/* Makes the call on `memory`, which holds the array. */
anyblas_status run_job(anyblas_context *ctx, const job *j, anyblas_storage memory);

/* Fills the host storage `memory` with the array as it is given, and makes the call. */
anyblas_status reset_and_run(anyblas_context *ctx, const job *j, anyblas_storage memory);

/* Makes the call on a copy of the array as it is given, in a buffer or on the host, and says
 * whether that then holds the result. */
bool job_succeeds(anyblas_context *ctx, const job *j, bool in_buffer);
extern anyblas_route job_route; /* of that call */

bool same_bits(const void *x, const void *y, size_t bytes);
bool holds_result(const job *j, const float *array);
bool is_untouched(const job *j, const float *array);

#endif
