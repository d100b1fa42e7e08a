/* TAP output. */
#ifndef TESTS_TAP_H
#define TESTS_TAP_H

#include "verify/suite.h"

#define PRINTF(text, first) __attribute__((format(printf, text, first)))

/* Reports one test, under the current heading. Returns `passed`. */
bool ok(bool passed, const char *format, ...) PRINTF(2, 3);
void skip(const char *what, const char *why);
void note(const char *format, ...) PRINTF(1, 2);
void heading(const char *format, ...) PRINTF(1, 2);

/* Prints the plan, and returns the exit status. */
int done(void);

/* Stops the whole test if a step that it relies on fails. */
void need(anyblas_status status);

/* Tests that a call gave `code` and exactly this sentence. */
void refused(anyblas_status status, anyblas_status code, const char *sentence);

#endif
