/* The checks of a full run that need gigabytes. */
#ifndef VERIFY_HUGE_H
#define VERIFY_HUGE_H

#include "verify/suite.h"

typedef struct huge_state huge_state;

typedef struct {
    const char *name;
    anyblas_type type;
    void (*run)(huge_state *g);
} huge_check;

/* Ends with one that has no name. */
extern const huge_check huge_checks[];

/* Sets *route to that of the call under test. Writes what is wrong to `report`. */
check_result run_huge(const huge_check *check, anyblas_context *ctx, anyblas_route *route,
                      FILE *report);

#endif
