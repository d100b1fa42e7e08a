/* The `anyblas` command: finds the subcommand, and runs it. */
#include "tool/number.h"
#include "tool/tool.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: anyblas COMMAND [OPTION...]\n"
    "\n"
    "  info      list the OpenCL devices, the one that `auto` takes, and the OpenBLAS in use\n"
    "  verify    check every routine on the device against the CPU\n"
    "  bench     time routines beside other libraries\n"
    "  tune      find the device's best tiles and this machine's rates, and keep them\n"
    "  run       run a program with its BLAS calls on AnyBLAS\n"
    "\n"
    "`anyblas COMMAND --help` gives a command's options, and `anyblas --version` the version.\n"
    "The exit status is 0 on success, 1 on a failure and 2 on a wrong command line.\n";

static int dispatch(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } commands[] = {{"info", info_command},
                    {"verify", verify_command},
                    {"bench", bench_command},
                    {"tune", tune_command},
                    {"run", run_command}};

    help_if_asked(argv[0], usage);
    if (!strcmp(argv[0], "--version")) {
        printf("anyblas %s\n", anyblas_version());
        return EXIT_SUCCESS;
    }
    for (int i = 0; i < COUNT(commands); i++)
        if (!strcmp(argv[0], commands[i].name))
            return commands[i].run(argc, argv);
    die(EXIT_USAGE, "there is no command \"%s\"; see anyblas --help", argv[0]);
}

/* A driver's file could get the number of a closed standard stream, and with it our output. So such
 * numbers go to a file that refuses writes, and that the program under `run` does not inherit. */
static void reserve_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY | O_CLOEXEC);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    reserve_closed_streams();
    setvbuf(stdout, NULL, _IOLBF, 0);
    const int status = dispatch(argc - 1, argv + 1);
    check_output();
    return status;
}
