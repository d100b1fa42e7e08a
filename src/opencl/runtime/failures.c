/* Counting a kernel's failures, and reporting its retirement. */
#include "opencl/runtime/failures.h"

#include "base/error.h"

enum { MOST_FAILURES = 3 };

/* A call may launch a kernel many times in one bad moment, so it counts once. */
const char *ab_count_failure(int64_t call, ab_failures *failures, bool unbuildable)
{
    if (unbuildable)
        return "the driver cannot compile it properly";
    failures->count += failures->latest_call != call;
    failures->latest_call = call;
    return failures->count >= MOST_FAILURES ? "it failed in several calls in a row" : NULL;
}

void ab_warn_of_retirement(anyblas_type type, const char *kernel, const char *why, int line,
                           void (*warn_of_entry)(int line, const char *why))
{
    char text[AB_SENTENCE];

    snprintf(text, sizeof text, "the %s kernel \"%s\" is no longer used: %s", ab_types[type].name,
             kernel, why);
    if (line)
        warn_of_entry(line, text);
    else
        fprintf(stderr, "anyblas: warning: %s\n", text);
}
