/* Measuring the survey's cases, and summing up their ratios. */
#include "bench/survey.h"

#include "tool/number.h"

#include <stdlib.h>

enum { WORST_CASES = 10, BAR_WIDTH = 50 };

/* A ratio under the first is slow, and one from the second is on a par with the peer. */
#define SLOW 0.7
#define PAR 0.9

typedef struct {
    double ratio;
    const bench_case *of;
} result;

static int ascending(const void *x, const void *y)
{
    const double a = ((const result *)x)->ratio, b = ((const result *)y)->ratio;
    return (a > b) - (a < b);
}

static int count_under(const result *sorted, int count, double bound)
{
    int under = 0;

    while (under < count && sorted[under].ratio < bound)
        under++;
    return under;
}

static void print_distribution(FILE *stream, const result *sorted, int count)
{
    static const double edges[] = {0, 0.5, SLOW, PAR, 1, 1.1, 1.5, 2, 4, INFINITY};

    for (int i = 1; i < COUNT(edges); i++) {
        const int in_bin =
            count_under(sorted, count, edges[i]) - count_under(sorted, count, edges[i - 1]);
        fprintf(stream, "  %.1f to %.1f %5d%s", edges[i - 1], edges[i], in_bin, in_bin ? " " : "");
        for (int mark = 0; mark * count < in_bin * BAR_WIDTH; mark++)
            fputc('#', stream);
        fputc('\n', stream);
    }
}

static void print_summary(FILE *stream, const result *sorted, int count)
{
    const int on_par = count - count_under(sorted, count, PAR);

    print_distribution(stream, sorted, count);
    fprintf(stream, "Median: %.3f\n",
            (sorted[(count - 1) / 2].ratio + sorted[count / 2].ratio) / 2);
    fprintf(stream, "At %.1f or more: %d (%.1f%%)\n", PAR, on_par, 100.0 * on_par / count);
    fprintf(stream, "Under %.1f: %d\nThe worst:\n", SLOW, count_under(sorted, count, SLOW));
    for (int i = 0; i < count && i < WORST_CASES; i++)
        fprintf(stream, "  %.3f  --case %s --shape %s\n", sorted[i].ratio, sorted[i].of->name,
                sorted[i].of->shape);
}

bool measure_survey(const request *r, const bench_case *cases)
{
    FILE *stream = r->csv ? stderr : stdout;
    result *results = allocate(r->count, sizeof *results);
    int count = 0, wrong = 0;

    for (const bench_case *c = cases; c->group; c++) {
        const measurement m = measure(r, c);
        wrong += !m.right;
        if (!isnan(m.ratio))
            results[count++] = (result){m.ratio, c};
    }
    fprintf(stream,
            "\nSeed %lld: %d ratios against %s, %d wrong results, %d cases without that peer\n",
            (long long)r->seed, count, r->peer, wrong, (int)r->count - count - wrong);
    qsort(results, (size_t)count, sizeof *results, ascending);
    if (count)
        print_summary(stream, results, count);
    else if (!wrong)
        fprintf(stderr, "anyblas: %s ran no case; --peer names another library\n", r->peer);
    free(results);
    return count && !wrong;
}
