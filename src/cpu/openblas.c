#include "cpu/openblas.h"

#include "core/error.h"
#include "core/integer.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>

ab_openblas_table ab_openblas;

static char outcome[AB_SENTENCE]; /* OpenBLAS's own description, or why it did not load */
static bool loaded;

static void load(void)
{
#define ENTRY(routine) {#routine, offsetof(ab_openblas_table, routine)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {AB_OPENBLAS_ROUTINES(ENTRY)};
    void *library = dlopen(AB_OPENBLAS_PATH, RTLD_LAZY | RTLD_LOCAL);

    loaded = library;
    for (int i = 0; loaded && i < AB_COUNT(entries); i++) {
        void *routine = dlsym(library, entries[i].name);
        memcpy((char *)&ab_openblas + entries[i].offset, &routine, sizeof routine);
        loaded = routine;
    }
    snprintf(outcome, sizeof outcome, "%s", loaded ? ab_openblas.openblas_get_config() : dlerror());
}

anyblas_status ab_load_openblas(const char **description)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load);
    *description = outcome;
    return loaded ? ANYBLAS_OK
                  : ab_fail(ANYBLAS_ERROR_NO_DEVICE, "OpenBLAS cannot be loaded: %s", outcome);
}
