/* anyblas bench: selects the cases to measure. */
#include "bench/measure.h"
#include "bench/problem.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The largest size in a case that stands in for the others where there is no GPU. */
enum { SMALL_SIZE = 512 };

static const char usage[] =
    "usage: anyblas bench [OPTION...]\n"
    "\n"
    "Times routines beside the other libraries that are installed. With no GPU it times one small\n"
    "case, unless a backend or a shape is given.\n"
    "\n" BACKEND_HELP
    "  --group G     core (the default), engine, host, all (those three), sweep or auto\n"
    "  --case C      one case, such as dgemm or sgemm/TN\n"
    "  --shape S     its shape, such as 4096x4096x4096\n"
    "  --peer P      a comma list of cublas, cublasxt, clblast, openblas, drop-in, opencl, copy\n"
    "                and target\n"
    "  --csv         print CSV\n";

static bool is_selected(const request *r, const bench_case *c)
{
    const bool any_group = !r->group || !strcasecmp(r->group, "all");

    return (any_group ? !isnan(c->target) : !strcasecmp(r->group, c->group)) &&
           (!r->name || !strcasecmp(r->name, c->name)) &&
           (!r->shape || !strcasecmp(r->shape, c->shape));
}

static request read_request(int argc, char **argv)
{
    static const struct option options[] = {{"backend", required_argument, NULL, 0},
                                            {"group", required_argument, NULL, 1},
                                            {"case", required_argument, NULL, 2},
                                            {"shape", required_argument, NULL, 3},
                                            {"peer", required_argument, NULL, 4},
                                            {"csv", no_argument, NULL, 5},
                                            {0}};
    request r = {0};
    const char **const fields[] = {&r.backend, &r.group, &r.name, &r.shape, &r.peer};

    for (int option; (option = next_option(argc, argv, options, usage)) != -1;) {
        if (option < COUNT(fields))
            *fields[option] = optarg;
        else
            r.csv = true;
    }
    refuse_operands(argc, argv);
    if (r.shape && !r.name)
        die(EXIT_USAGE, "--shape needs --case");
    if (!r.group && !r.name)
        r.group = "core";
    if (r.peer)
        check_peers(r.peer);
    return r;
}

/* Whether `auto` found no GPU. The only other backend that opens without a device is `cpu`. */
static bool lacks_gpu(const request *r, const anyblas_description *about)
{
    const char *backend = r->backend ? r->backend : getenv("ANYBLAS_BACKEND");

    return !*about->device.name && !(backend && strcasestr(backend, "cpu"));
}

/* The table's shapes are made for a GPU, and would keep a CPU busy for minutes. */
static bool measure_small(const request *r, const bench_case *c)
{
    char shape[32], *end;
    size_t length = 0;

    for (const char *size = c->shape; *size; size = end + (*end == 'x')) {
        const long value = strtol(size, &end, 10);
        length += (size_t)snprintf(shape + length, sizeof shape - length, "%ld%.1s",
                                   value < SMALL_SIZE ? value : SMALL_SIZE, end);
    }
    return measure(r, &(bench_case){.name = c->name, .shape = shape});
}

int bench_command(int argc, char **argv)
{
    request r = read_request(argc, argv);
    const bench_case *c = bench_cases;
    anyblas_description about;
    bool right = true;

    while (c->group && !is_selected(&r, c))
        c++;
    if (r.name)
        parse_problem(r.name, r.shape ? r.shape : c->group ? c->shape : "");
    else if (!c->group)
        die(EXIT_USAGE,
            "--group cannot be \"%s\": use core, engine, host, all (those three), sweep or auto",
            r.group);

    /* This context stays open, so that the driver does not start afresh for every case. */
    anyblas_context *ctx = open_fixed(r.backend, &about);
    must(anyblas_open(&r.automatic, "auto"));
    const bool no_gpu = lacks_gpu(&r, &about);
    if (no_gpu)
        fprintf(stderr, "anyblas: there is no GPU to time (%s), so this is the CPU%s\n",
                about.reason,
                r.shape ? "" : " on one small case; --backend cpu times all at full size");
    print_heading(&r, &about);
    if (r.shape)
        right = measure(&r, c->group ? c : &(bench_case){.name = r.name, .shape = r.shape});
    else if (no_gpu)
        right = measure_small(&r, c);
    else
        for (; c->group; c++)
            if (is_selected(&r, c))
                right &= measure(&r, c);
    anyblas_close(r.automatic);
    anyblas_close(ctx);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
