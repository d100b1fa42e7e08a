/* The checks behind `anyblas verify` and the test suite: every routine and type, over sizes on both
 * sides of each tile edge, against a wide-precision loop and against OpenBLAS. */
#ifndef VERIFY_SUITE_H
#define VERIFY_SUITE_H

#include "tool/number.h"
#include "verify/guard.h"

enum { MOST_KERNELS = 32, LONGEST_REPORT = 2048 };

typedef enum { PASSED, FAILED, NO_ROOM } check_result;

typedef struct {
    const char *routine;
    anyblas_type type;
    int64_t trials, on_device;
    const char *kernels[MOST_KERNELS]; /* that the trials reached; NULL after the last */
    check_result result;
    const char *failure; /* NULL unless it failed */
} check_summary;

typedef struct {
    anyblas_context *ctx; /* not `auto`, which would keep small calls from the device */
    bool full;
    const char *routine;                                            /* NULL: all */
    anyblas_type type;                                              /* 0: all */
    void (*on_result)(const check_summary *v, int done, int total); /* on one thread at a time */
    int threads;      /* that prepare and compare; 0 is 1 */
    guard_side guard; /* for the operands of random cases, on the CPU backend alone */
} suite;

bool selects(const suite *s, const char *name, anyblas_type type);

/* Returns how many checks failed, or -1 if the suite selects none. */
int run_suite(const suite *s);

/* Runs random cases of the suite's routine and type, from case `first` on, and stops at a failure.
 * A case follows from its number and the device's compute units and FP64 alone. */
typedef struct {
    int64_t passed;
    int64_t failed_case; /* or -1 */
    char failure[LONGEST_REPORT];
} draw_result;

/* Returns false if the suite selects nothing. `on_result` is not called. */
bool run_cases(const suite *s, int64_t first, int64_t count, draw_result *result);

/* Prints the command that runs one of those cases again. */
void print_repeat(FILE *stream, const suite *s, const anyblas_description *about, int64_t number);

/* Checks rotg and rotmg by what their rotations then do. Writes what is wrong to `report`. */
bool check_rotg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report);
bool check_rotmg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report);

#endif
