#include "tool/number.h"
#include "tool/tool.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: anyblas COMMAND [OPTION...]\n"
    "\n"
    "  info      the OpenCL devices, the one that `auto` takes, and the OpenBLAS in use\n"
    "  verify    check every routine on the device against the CPU\n"
    "              --full            reach every kernel variant, tile edge and size class\n"
    "              --routine R       one routine, such as gemm\n"
    "              --type T          one type: s, d, c, z, h, bf16 or i64\n"
    "              --cases N         run N random cases instead\n"
    "              --seed S          the number of the first of them; 0 by default\n"
    "  bench     time routines beside other libraries; the group `core` by default\n"
    "              --group G         core, engine, host, all (those three), sweep or auto\n"
    "              --case C          one case, such as dgemm or sgemm/TN\n"
    "              --shape S         its shape, such as 4096x4096x4096\n"
    "              --peer P          a list of cublas, cublasxt, clblast, openblas, drop-in,\n"
    "                                opencl, copy and target\n"
    "              --csv             print CSV\n"
    "  tune      find the device's best tiles and this machine's rates, and keep them\n"
    "              --seconds N       how long to search; 120 by default\n"
    "  run       run a program with its BLAS calls on AnyBLAS: run [OPTION...] PROGRAM ARG...\n"
    "              --log L           as ANYBLAS_LOG: calls, summary\n"
    "\n"
    "verify, bench, tune and run take --backend B, which overrides ANYBLAS_BACKEND.\n"
    "The exit status is 0 on success, 1 on a failure and 2 on a wrong command line.\n";

_Noreturn void die(int status, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    fputs("anyblas: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(status);
}

void must(anyblas_status status)
{
    if (status != ANYBLAS_OK)
        die(EXIT_FAILURE, "%s", anyblas_last_error());
}

static _Noreturn void help(void)
{
    fputs(usage, stdout);
    exit(EXIT_SUCCESS);
}

int next_option(int argc, char **argv, const struct option *options)
{
    const char *word = optind < argc ? argv[optind] : "";

    if (!strcmp(word, "--help") || !strcmp(word, "-h"))
        help();
    const int option = getopt_long(argc, argv, "+:", options, NULL);
    if (option == '?')
        die(EXIT_USAGE, "%s has no option %s; see anyblas --help", argv[0], word);
    if (option == ':')
        die(EXIT_USAGE, "%s needs a value", word);
    return option;
}

void refuse_operands(int argc, char **argv)
{
    if (optind < argc)
        die(EXIT_USAGE, "%s does not take \"%s\"; see anyblas --help", argv[0], argv[optind]);
}

anyblas_context *open_fixed(const char *backend, anyblas_description *about)
{
    anyblas_context *ctx;
    float x = 1;

    must(anyblas_open(&ctx, backend));
    must(anyblas_describe(ctx, about));
    must(anyblas_scal(ctx, 2, anyblas_whole(anyblas_host(&x, 1))));
    if (strcmp(anyblas_last_route().backend, about->backend) != 0) {
        anyblas_close(ctx);
        must(anyblas_open(&ctx, "opencl"));
        must(anyblas_describe(ctx, about));
    }
    return ctx;
}

const char *processor_of(const anyblas_description *about)
{
    return *about->device.name ? about->device.name : about->openblas;
}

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

    if (!strcmp(argv[0], "--help") || !strcmp(argv[0], "-h"))
        help();
    if (!strcmp(argv[0], "--version")) {
        printf("anyblas %s\n", anyblas_version());
        return EXIT_SUCCESS;
    }
    for (int i = 0; i < COUNT(commands); i++)
        if (!strcmp(argv[0], commands[i].name))
            return commands[i].run(argc, argv);
    die(EXIT_USAGE, "there is no command \"%s\"; see anyblas --help", argv[0]);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    const int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) || ferror(stdout))
        die(EXIT_FAILURE, "the output could not be written");
    return status;
}
