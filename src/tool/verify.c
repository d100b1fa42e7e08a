/* anyblas verify */
#include "tool/check/suite.h"
#include "tool/tool.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_verdict(const verdict *v, int done, int total)
{
    printf("[%3d/%d] %-18s %-4s ", done, total, v->routine, type_letters(v->type));
    if (v->failure) {
        printf("MISMATCH: %s\n", v->failure);
        return;
    }
    if (v->result == NO_ROOM) {
        puts("skipped: its operands do not fit");
        return;
    }
    printf("ok, %" PRId64 " calls", v->trials);
    for (int i = 0; v->kernels[i]; i++)
        printf("%s%s", i ? ", " : ": ", v->kernels[i]);
    printf("%s\n", v->on_device ? "" : " on the CPU");
}

int verify_command(int argc, char **argv)
{
    static const struct option options[] = {{"full", no_argument, NULL, 'f'},
                                            {"routine", required_argument, NULL, 'r'},
                                            {"type", required_argument, NULL, 't'},
                                            {"backend", required_argument, NULL, 'b'},
                                            {0}};
    suite s = {.hear = print_verdict};
    const char *backend = NULL, *rest = "";
    anyblas_description about;

    for (int option; (option = next_option(argc, argv, options)) != -1;) {
        if (option == 'f')
            s.full = true;
        else if (option == 'r')
            s.routine = optarg;
        else if (option == 'b')
            backend = optarg;
        else if (!(s.type = type_before(optarg, &rest)) || *rest)
            die(EXIT_USAGE, "--type cannot be \"%s\": use s, d, c, z, h, bf16 or i64", optarg);
    }
    refuse_operands(argc, argv);

    s.ctx = open_fixed(backend, &about);
    if (*about.device.name)
        printf("Checking %s, at tier %s, against OpenBLAS and a wide-precision loop.\n",
               about.device.name, tier_name(about.tier));
    else
        printf("Checking the CPU backend against a wide-precision loop: %s.\n", about.reason);
    const int failed = run_suite(&s);
    anyblas_close(s.ctx);
    if (failed < 0)
        die(EXIT_USAGE, "no check has that routine and type; a run without them lists all");
    if (failed)
        die(EXIT_FAILURE, "%d check%s failed", failed, failed == 1 ? "" : "s");
    printf("All checks passed.\n");
    return EXIT_SUCCESS;
}
