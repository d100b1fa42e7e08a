/* anyblas run */
#include "tool/tool.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127 }; /* as in the shell */

char *preloaded_library(void)
{
    Dl_info found;
    char *own = dladdr(anyblas_version(), &found) ? realpath(found.dli_fname, NULL) : NULL, *path;

    if (!own || asprintf(&path, "%s/libanyblas-preload.so", dirname(own)) < 0)
        die(EXIT_FAILURE, "cannot tell where AnyBLAS is installed");
    free(own);
    return path;
}

static char *find_library(void)
{
    char *path = preloaded_library();

    if (access(path, R_OK))
        die(EXIT_FAILURE, "%s: %s; run needs the shared libraries", path, strerror(errno));
    if (strpbrk(path, " :"))
        die(EXIT_FAILURE, "%s cannot be preloaded: its path has a space or a colon", path);
    return path;
}

/* What is preloaded already stays first, as a sanitizer's runtime must. */
static void preload(const char *library)
{
    const char *others = getenv("LD_PRELOAD");
    char *list;

    if (asprintf(&list, "%s%s%s", others ? others : "", others && *others ? ":" : "", library) <
            0 ||
        setenv("LD_PRELOAD", list, 1))
        die(EXIT_FAILURE, "out of memory");
    free(list);
}

int run_command(int argc, char **argv)
{
    static const struct option options[] = {
        {"backend", required_argument, NULL, 'b'}, {"log", required_argument, NULL, 'l'}, {0}};
    anyblas_context *ctx;

    for (int option; (option = next_option(argc, argv, options)) != -1;)
        setenv(option == 'b' ? "ANYBLAS_BACKEND" : "ANYBLAS_LOG", optarg, 1);
    if (optind == argc)
        die(EXIT_USAGE, "run needs a program; see anyblas --help");

    /* A mistyped setting stops here. A missing device does not: the program warns, and goes on. */
    if (anyblas_open(&ctx, NULL) == ANYBLAS_ERROR_SETTING)
        die(EXIT_USAGE, "%s", anyblas_last_error());
    anyblas_close(ctx);
    char *library = find_library();
    preload(library);
    free(library);
    execvp(argv[optind], argv + optind);
    die(errno == ENOENT ? NOT_FOUND : CANNOT_EXECUTE, "%s: %s", argv[optind], strerror(errno));
}
