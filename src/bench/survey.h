/* The survey: cases drawn at random, so that no kernel can be tuned to them. */
#ifndef BENCH_SURVEY_H
#define BENCH_SURVEY_H

#include "bench/measure.h"

/* `count` cases against `peer`, and then one with no group. They depend only on the seed, and more
 * of them start with the same ones. The caller frees the array, which holds their text too. */
bench_case *draw_survey(uint64_t seed, int64_t count, const char *peer);

/* Measures them, and prints the distribution of their ratios and the worst. Returns whether every
 * result is right, and some have a ratio. */
bool measure_survey(const request *r, const bench_case *cases);

#endif
