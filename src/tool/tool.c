/* What the subcommands share: messages, options, and opening a context. */
#include "tool/tool.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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

/* Other threads may be inside the libraries, so their exit handlers must not run. */
void check_output(void)
{
    if (fflush(stdout) || ferror(stdout)) {
        fputs("anyblas: standard output could not be written\n", stderr);
        _Exit(EXIT_FAILURE);
    }
}

void blame_option(const char *setting, const char *option)
{
    const char *error = anyblas_last_error(), *named = strstr(error, setting);
    const char *users_text = strchrnul(error, '"');

    if (named && named < users_text)
        die(EXIT_USAGE, "--%s: %s", option, named);
}

void help_if_asked(const char *word, const char *usage)
{
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0)
        return;
    fputs(usage, stdout);
    check_output();
    exit(EXIT_SUCCESS);
}

int next_option(int argc, char **argv, const struct option *options, const char *usage)
{
    const char *word = optind < argc ? argv[optind] : "";

    help_if_asked(word, usage);
    const int option = getopt_long(argc, argv, "+:", options, NULL);
    if (option == '?')
        die(EXIT_USAGE, "%s has no option %s; see anyblas %s --help", argv[0], word, argv[0]);
    if (option == ':')
        die(EXIT_USAGE, "%s needs a value", word);
    return option;
}

int64_t read_count(const char *option, const char *text, int64_t least)
{
    char *end;
    const long long value = strtoll(text, &end, 10);

    if (end == text || end[strspn(end, " ")] || value < least || value > INT64_C(1) << 60)
        die(EXIT_USAGE, "%s cannot be \"%s\": use a whole number from %" PRId64 " to 2^60", option,
            text, least);
    return value;
}

void refuse_operands(int argc, char **argv)
{
    if (optind < argc)
        die(EXIT_USAGE, "%s does not take \"%s\"; see anyblas %s --help", argv[0], argv[optind],
            argv[0]);
}

anyblas_context *open_fixed(const char *backend, anyblas_description *about)
{
    anyblas_context *ctx;
    float x = 1;

    const anyblas_status status = anyblas_open(&ctx, backend);
    if (status == ANYBLAS_ERROR_SETTING)
        blame_option("the backend", "backend");
    must(status);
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
