/* For the tests that draw the trials of src/verify at sizes of their own. */
#ifndef TESTS_TRIALS_H
#define TESTS_TRIALS_H

#include "verify/trial.h"

#include <string.h>

static inline const routine *routine_named(const char *name)
{
    int i = 0;

    while (strcmp(routine_at(i)->name, name) != 0)
        i++;
    return routine_at(i);
}

/* A solve draws its side, so a size that was meant for its columns may go to its triangle. */
static inline bool solves_with_order(const trial *t, int64_t order)
{
    return t->solves && t->forms[t->flag].rows == order;
}

#endif
