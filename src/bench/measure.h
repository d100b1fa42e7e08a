/* Timing one case beside its peers, and printing its rows. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench/cases.h"

#include <anyblas.h>

typedef struct {
    const char *backend, *group, *name, *shape, *peer;
    bool csv, list;
    int64_t seed, count;        /* of the survey */
    anyblas_context *automatic; /* for all the cases under `auto` */
    anyblas_context *survey;    /* for all the cases of the survey; NULL in other groups */
} request;

/* Exits unless it is a comma list of peers. Returns the peer's name if it has just one, or else
 * NULL. */
const char *check_peers(const char *list);

void print_heading(const request *r, const anyblas_description *about);

typedef struct {
    bool right;   /* whether AnyBLAS's result is, and that of the case's own peer */
    double ratio; /* of that peer's time to ours; NAN if it did not run, or a result is wrong */
} measurement;

measurement measure(const request *r, const bench_case *c);

#endif
