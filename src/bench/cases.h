/* The cases that AnyBLAS is held to. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

typedef struct {
    const char *group, *name, *shape, *peer;
    double target; /* the least ratio of the peer's time to ours, on an H100; or NAN */
} bench_case;

/* Ends with a case that has no group. */
extern const bench_case bench_cases[];

#endif
