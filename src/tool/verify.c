/* anyblas verify: runs the checks, and reports them. */
#include "tool/threads.h"
#include "tool/tool.h"
#include "verify/suite.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: anyblas verify [OPTION...]\n"
    "\n"
    "Checks every routine on the device against OpenBLAS and a wide-precision loop.\n"
    "\n" BACKEND_HELP "  --full        reach every kernel variant, tile edge and size class\n"
    "  --routine R   one routine, such as gemm\n"
    "  --type T      one type: s, d, c, z, h, bf16 or i64\n"
    "  --cases N     run N random cases instead\n"
    "  --seed S      the number of the first of them; 0 by default\n";

static int passed_checks, skipped_checks;

static void print_check(const check_summary *v, int done, int total)
{
    passed_checks += v->result == PASSED, skipped_checks += v->result == NO_ROOM;
    if (isatty(STDOUT_FILENO))
        printf("[%3d/%d] ", done, total);
    printf("%-18s %-4s ", v->routine, type_letters(v->type));
    if (v->failure) {
        printf("MISMATCH: %s\n", v->failure);
    } else if (v->result == NO_ROOM) {
        puts("skipped: its operands do not fit");
    } else {
        printf("ok, %" PRId64 " calls", v->trials);
        for (int i = 0; v->kernels[i]; i++)
            printf("%s%s", i ? ", " : ": ", v->kernels[i]);
        printf("%s\n", v->on_device ? "" : " on the CPU");
    }
    check_output();
}

static _Noreturn void select_nothing(void)
{
    die(EXIT_USAGE, "no check has that routine and type. A routine's name has no type letter, as "
                    "in --routine gemm --type d; a run without them lists all");
}

static void verify_cases(const suite *s, const anyblas_description *about, int64_t seed,
                         int64_t count)
{
    draw_result result;

    if (!run_cases(s, seed, count, &result))
        select_nothing();
    if (result.failed_case < 0) {
        printf("%" PRId64 " random case%s passed.\n", result.passed, result.passed == 1 ? "" : "s");
        return;
    }
    printf("MISMATCH: %s\nTo repeat it: ", result.failure);
    print_repeat(stdout, s, about, result.failed_case);
    die(EXIT_FAILURE, "a case failed, after %" PRId64 " had passed", result.passed);
}

static void verify_suite(const suite *s)
{
    const int failed = run_suite(s);

    if (failed < 0)
        select_nothing();
    if (failed)
        die(EXIT_FAILURE, "%d check%s failed", failed, failed == 1 ? "" : "s");
    if (!passed_checks)
        die(EXIT_FAILURE, "nothing was checked, for lack of memory");
    if (skipped_checks)
        printf("%d passed, and %d did not fit in memory.\n", passed_checks, skipped_checks);
    else
        printf("All checks passed.\n");
}

int verify_command(int argc, char **argv)
{
    static const struct option options[] = {{"full", no_argument, NULL, 'f'},
                                            {"routine", required_argument, NULL, 'r'},
                                            {"type", required_argument, NULL, 't'},
                                            {"cases", required_argument, NULL, 'c'},
                                            {"seed", required_argument, NULL, 's'},
                                            {"backend", required_argument, NULL, 'b'},
                                            {0}};
    suite s = {.on_result = print_check, .threads = usable_threads()};
    const char *backend = NULL, *rest = "";
    int64_t cases = 0, seed = -1;
    anyblas_description about;

    for (int option; (option = next_option(argc, argv, options, usage)) != -1;) {
        if (option == 'f')
            s.full = true;
        else if (option == 'r')
            s.routine = optarg;
        else if (option == 'b')
            backend = optarg;
        else if (option == 'c')
            cases = read_count("--cases", optarg, 1);
        else if (option == 's')
            seed = read_count("--seed", optarg, 0);
        else if (!(s.type = type_before(optarg, &rest)) || *rest)
            die(EXIT_USAGE, "--type cannot be \"%s\": use s, d, c, z, h, bf16 or i64", optarg);
    }
    refuse_operands(argc, argv);
    if (cases ? s.full : seed >= 0)
        die(EXIT_USAGE, cases ? "--cases does not go with --full" : "--seed needs --cases");

    s.ctx = open_fixed(backend, &about);
    if (*about.device.name)
        printf("Checking %s, at tier %s, against OpenBLAS and a wide-precision loop.\n",
               about.device.name, tier_name(about.tier));
    else
        printf("Checking the CPU backend against a wide-precision loop: %s.\n", about.reason);
    check_output();
    if (cases)
        verify_cases(&s, &about, seed < 0 ? 0 : seed, cases);
    else
        verify_suite(&s);
    anyblas_close(s.ctx);
    return EXIT_SUCCESS;
}
