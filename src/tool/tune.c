/* anyblas tune: the command line of anyblas_tune. */
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: anyblas tune [OPTION...]\n"
    "\n"
    "Finds the device's best tiles and this machine's rates, and keeps them in the tuning file.\n"
    "\n" BACKEND_HELP "  --seconds N   how long to search; 120 by default\n";

int tune_command(int argc, char **argv)
{
    static const struct option options[] = {
        {"seconds", required_argument, NULL, 's'}, {"backend", required_argument, NULL, 'b'}, {0}};
    const char *backend = NULL;
    double seconds = 120;
    anyblas_description about;

    for (int option; (option = next_option(argc, argv, options, usage)) != -1;) {
        char *end = NULL;
        if (option == 'b')
            backend = optarg;
        else if (!((seconds = strtod(optarg, &end)) > 0 && seconds <= 86400) ||
                 end[strspn(end, " ")])
            die(EXIT_USAGE, "--seconds cannot be \"%s\": use a number above 0, up to 86400",
                optarg);
    }
    refuse_operands(argc, argv);

    anyblas_context *ctx = open_fixed(backend, &about);
    if (*about.device.name)
        printf("Tuning %s, for about %g seconds.\n", about.device.name, seconds);
    check_output();
    must(anyblas_tune(ctx, seconds, isatty(STDERR_FILENO) ? stderr : NULL, stdout));
    anyblas_close(ctx);
    return EXIT_SUCCESS;
}
