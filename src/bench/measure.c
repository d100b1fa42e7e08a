/* Measuring one case: loads each library, times them, and prints a row for each peer. */
#include "bench/measure.h"

#include "bench/rounds.h"
#include "tool/tool.h"

#include <string.h>
#include <strings.h>

/* AnyBLAS is first. */
static const runner *const runners[] = {&anyblas_runner,  &cublas_runner,  &cublasxt_runner,
                                        &openblas_runner, &drop_in_runner, &opencl_runner,
#if WITH_OPENCL
                                        &clblast_runner,  &copy_runner
#endif
};
_Static_assert(COUNT(runners) <= MOST_TIMINGS, "every runner can be timed");

/* A number that is not there leaves its field empty. */
static void print_number(const request *r, double value, int width, int digits, bool scientific)
{
    putchar(r->csv ? ',' : ' ');
    width = r->csv ? 0 : width;
    if (isnan(value))
        printf("%*s", width, "");
    else
        printf(scientific ? "%*.*e" : "%*.*f", width, digits, value);
}

void print_heading(const request *r, const anyblas_description *about)
{
    if (r->csv)
        puts("case,shape,peer,us,peer_us,ratio,target,error,peer_error,device");
    else
        printf("On %s (%s)\n%-19s %-17s %-8s %10s %10s %6s %6s %8s %10s\n", processor_of(about),
               about->backend, "case", "shape", "peer", "us", "peer_us", "ratio", "target", "error",
               "peer_error");
    check_output();
}

static void print_row(const request *r, const bench_case *c, timing *ours, timing *peer,
                      const char *processor)
{
    const char *name = peer ? peer->runner->name : "";
    const double us = microseconds(ours), peer_us = peer ? microseconds(peer) : NAN;

    printf(r->csv ? "%s,%s,%s" : "%-19s %-17s %-8s", c->name, c->shape, name);
    print_number(r, us, 10, us < 1 ? 3 : 1, false);
    print_number(r, peer_us, 10, peer_us < 1 ? 3 : 1, false);
    print_number(r, peer_us / us, 6, 3, false);
    print_number(r, c->peer && !strcmp(c->peer, name) ? c->target : NAN, 6, 2, false);
    print_number(r, ours->error, 8, 1, true);
    print_number(r, peer ? peer->error : NAN, 10, 1, true);
    if (r->csv) {
        /* The driver's text must stay one field, and not start a spreadsheet's formula. */
        fputs(",\"", stdout);
        for (processor += strspn(processor, "=+-@ "); *processor; processor++)
            putchar(*processor == '"' ? '\'' : *processor);
        putchar('"');
    }
    putchar('\n');
    check_output();
}

/* The words of a comma list that are `word`; or with NULL, all its words. */
static int count_in(const char *list, const char *word)
{
    int count = 0;

    for (size_t length; *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        count += !word || (length == strlen(word) && !strncasecmp(list, word, length));
    }
    return count;
}

void check_peers(const char *list)
{
    int known = count_in(list, "target");

    for (int i = 1; i < COUNT(runners); i++)
        known += count_in(list, runners[i]->name);
    if (!known || known != count_in(list, NULL))
        die(EXIT_USAGE,
            "--peer cannot be \"%s\": use a comma list of cublas, cublasxt, clblast, openblas, "
            "drop-in, opencl, copy and target",
            list);
}

static bool is_wanted(const request *r, const bench_case *c, const runner *peer)
{
    return !r->peer || count_in(r->peer, peer->name) ||
           (count_in(r->peer, "target") && (!c->peer || !strcmp(c->peer, peer->name)));
}

/* Each case has a context of its own, so that none inherits another's settings or workspace. */
bool measure(const request *r, const bench_case *c)
{
    problem p = parse_problem(c->name, c->shape);
    anyblas_description about;
    anyblas_context *ctx = open_fixed(r->backend, &about);
    timing timings[COUNT(runners)];
    int count = 0;

    fill_problem(&p);
    for (int i = 0; i < COUNT(runners); i++) {
        timings[count] =
            (timing){runners[i], .operands = {.problem = &p,
                                              .ctx = i == 0 && p.automatic ? r->automatic : ctx}};
        if ((i == 0 || is_wanted(r, c, runners[i])) && runners[i]->load(&timings[count].operands))
            warm_up(&timings[count++]);
    }
    time_rounds(timings, count);
    for (int i = count > 1; i < count; i++)
        print_row(r, c, &timings[0], i ? &timings[i] : NULL, processor_of(&about));

    const bool right = timings[0].error <= tolerance_of(&p);
    if (!right)
        fprintf(stderr, "anyblas: %s %s is wrong: its error is %g, and rounding explains %g\n",
                c->name, c->shape, timings[0].error, tolerance_of(&p));
    for (int i = 0; i < count; i++)
        timings[i].runner->unload(&timings[i].operands);
    anyblas_close(ctx);
    free_problem(&p);
    return right;
}
