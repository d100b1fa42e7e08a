/* The trials of anyblas_lapack.h. A is the matrix or its factors, and B the right-hand sides. Their
 * results are not unique, so they are judged by residuals and have no `expect`. */
#ifndef VERIFY_FACTORIZATIONS_H
#define VERIFY_FACTORIZATIONS_H

#include "verify/trial.h"

/* A trial's `steps`: its method, which is neither LU nor CHOLESKY for a triangle, and what it does
 * by that method. */
enum { LU = 1, CHOLESKY = 2, FACTORS = 4, SOLVES = 8, INVERTS = 16, TRANSPOSES = 32 };

/* Moves a drawn trial's operands to the host, under a cap that its matrix exceeds. */
void cap_on_host(trial *t);

/* Turns random operands into valid inputs, and plants the defects of a `singular` trial. */
void fill_inputs(trial *t, test_operand s[OPERANDS]);

/* The info that member k must get. */
int64_t planted_info(const trial *t, int64_t k);

/* Whether the results in `after` are right for the inputs in `before`. */
bool check_results(const trial *t, const test_operand before[OPERANDS],
                   const test_operand after[OPERANDS], const char *who, FILE *report);

#endif
