/* Printing TAP. */
#include "tests/support/tap.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static int tests, failures;
static char current[128];

/* A crash must not lose the lines before it. */
static void finish_line(const char *format, va_list values)
{
    vprintf(format, values);
    putchar('\n');
    fflush(stdout);
}

bool ok(bool passed, const char *format, ...)
{
    va_list values;

    failures += !passed;
    printf("%sok %d - %s%s", passed ? "" : "not ", ++tests, current, *current ? ": " : "");
    va_start(values, format);
    finish_line(format, values);
    va_end(values);
    return passed;
}

void skip(const char *what, const char *why)
{
    ok(true, "%s # SKIP %s", what, why);
}

void note(const char *format, ...)
{
    va_list values;

    fputs("# ", stdout);
    va_start(values, format);
    finish_line(format, values);
    va_end(values);
}

void heading(const char *format, ...)
{
    va_list values;

    va_start(values, format);
    vsnprintf(current, sizeof current, format, values);
    va_end(values);
}

int done(void)
{
    printf("1..%d\n", tests);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

void need(anyblas_status status)
{
    if (status == ANYBLAS_OK)
        return;
    printf("Bail out! %s\n", anyblas_last_error());
    exit(EXIT_FAILURE);
}

void refused(anyblas_status status, anyblas_status code, const char *sentence)
{
    if (!ok(status == code && !strcmp(anyblas_last_error(), sentence), "%s", sentence))
        note("got status %d: %s", (int)status, anyblas_last_error());
}
