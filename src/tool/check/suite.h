/* The checks behind `anyblas verify` and the test suite: every routine and type, over sizes on both
 * sides of each tile edge, against a wide-precision loop and against OpenBLAS. */
#ifndef CHECK_SUITE_H
#define CHECK_SUITE_H

#include "tool/number.h"

enum { MOST_KERNELS = 32 };

typedef enum { PASSED, FAILED, NO_ROOM } check_result;

typedef struct {
    const char *routine;
    anyblas_type type;
    int64_t trials, on_device;
    const char *kernels[MOST_KERNELS]; /* that the trials reached; NULL after the last */
    check_result result;
    const char *failure; /* NULL unless it failed */
} verdict;

typedef struct {
    anyblas_context *ctx; /* not `auto`, which would keep small calls from the device */
    bool full;
    const char *routine; /* NULL: all */
    anyblas_type type;   /* 0: all */
    void (*hear)(const verdict *v, int done, int total);
} suite;

/* Returns how many checks failed, or -1 if the suite selects none. */
int run_suite(const suite *s);

/* Checks rotg and rotmg by what their rotations then do. Writes what is wrong to `report`. */
bool check_rotg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report);
bool check_rotmg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report);

/* The checks of a full run that need gigabytes. */
check_result check_past_2_31(anyblas_context *ctx, FILE *report);
check_result check_long_sum(anyblas_context *ctx, FILE *report);

#endif
