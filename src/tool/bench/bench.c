/* anyblas bench */
#include "tool/bench/measure.h"
#include "tool/bench/problem.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <strings.h>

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

    for (int option; (option = next_option(argc, argv, options)) != -1;) {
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
    print_heading(&r, &about);
    if (r.shape)
        right = measure(&r, c->group ? c : &(bench_case){.name = r.name, .shape = r.shape});
    for (; !r.shape && c->group; c++)
        if (is_selected(&r, c))
            right &= measure(&r, c);
    anyblas_close(r.automatic);
    anyblas_close(ctx);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
