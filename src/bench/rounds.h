/* Timing libraries against each other, in rounds. */
#ifndef BENCH_ROUNDS_H
#define BENCH_ROUNDS_H

#include "bench/runner.h"

enum { MOST_ENTRANTS = 8, MOST_ROUNDS = 401 };

/* The caller sets the first two, and zeroes the rest. */
typedef struct {
    const runner *runner;
    operands operands;
    double error;    /* of its first result; NAN if it has none to check */
    double estimate; /* of a call's seconds */
    int calls, rounds;
    double seconds[MOST_ROUNDS];
} entrant;

/* For an entrant whose operands are loaded. */
void warm_up(entrant *e);

/* For warm entrants of one problem. */
void time_rounds(entrant *entrants, int count);

/* The median over its rounds. */
double microseconds(entrant *e);

#endif
