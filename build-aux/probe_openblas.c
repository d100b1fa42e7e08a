/* For configure: prints how the OpenBLAS in a file is threaded, or fails and prints why AnyBLAS
 * cannot use it. */
#include "../src/cpu/openblas_check.h"

#include <stdio.h>
#include <unistd.h>

static const char *threading(void *library)
{
    void *symbol = dlsym(library, "openblas_get_parallel");
    int (*get_parallel)(void);

    memcpy(&get_parallel, &symbol, sizeof get_parallel);
    if (!get_parallel || !get_parallel())
        return "serial";
    return get_parallel() == 1 ? "threaded, with pthreads" : "threaded, with OpenMP";
}

int main(int argc, char **argv)
{
    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    const char *fault = library ? ab_check_openblas(library) : dlerror();

    printf("%s%s\n", library ? "" : "cannot be loaded: ", fault ? fault : threading(library));
    fflush(stdout);
    _exit(fault != NULL); /* before a sanitizer in CFLAGS can report the library's leaks */
}
