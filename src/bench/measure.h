/* Timing one case beside its peers, and printing its rows. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench/cases.h"

#include <anyblas.h>

typedef struct {
    const char *backend, *group, *name, *shape, *peer;
    bool csv;
    anyblas_context *automatic; /* for all the cases under `auto` */
} request;

/* Exits unless it is a comma list of peers. */
void check_peers(const char *list);

void print_heading(const request *r, const anyblas_description *about);

/* Returns whether AnyBLAS's result is right. */
bool measure(const request *r, const bench_case *c);

#endif
