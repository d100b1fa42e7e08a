/* Loading OpenBLAS so that it and any other BLAS in the process leave each other alone. */
#include "cpu/openblas.h"

#include "base/error.h"
#include "base/integer.h"
#include "base/loader.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stddef.h>
#include <string.h>

ab_openblas_table ab_openblas;

static char outcome[AB_SENTENCE]; /* OpenBLAS's own description, or why it did not load */
static bool loaded;

/* OpenBLAS reaches thousands of its inner functions and variables by name, so those of another
 * OpenBLAS that comes earlier in the search would take their place. `own` may be NULL. */
static bool is_shadowed(void *own)
{
    static const char *const names[] = {"blas_memory_alloc", "gotoblas", "openblas_get_config"};

    for (int i = 0; i < AB_COUNT(names); i++) {
        const void *first = dlsym(RTLD_DEFAULT, names[i]);
        if (first && (!own || first != dlsym(own, names[i])))
            return true;
    }
    return false;
}

static void clear_soname(void *entry, size_t size)
{
    (void)size;
    ((ElfW(Dyn) *)entry)->d_un.d_val = 0; /* the empty string */
}

/* The loader gives a plugin that needs libopenblas.so.0 any loaded library of that soname. Without
 * one, it searches as if ours were not there, and shares ours only if it finds the same file. */
static void hide_soname(void *library)
{
    struct link_map *map;

    if (dlinfo(library, RTLD_DI_LINKMAP, &map))
        return;
    for (ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_SONAME)
            ab_edit_library(entry, sizeof *entry, clear_soname);
}

/* A namespace has a C library of its own, whose fork handlers never run. OpenBLAS's handler stops
 * its threads, which the next call starts again. */
static void *open_in_new_namespace(void)
{
    void *library = dlmopen(LM_ID_NEWLM, AB_OPENBLAS_PATH, RTLD_NOW);
    void *symbol = library ? dlsym(library, "blas_thread_shutdown_") : NULL;
    void (*stop_threads)(void);

    memcpy(&stop_threads, &symbol, sizeof stop_threads);
    if (stop_threads)
        pthread_atfork(stop_threads, NULL, NULL);
    return library;
}

static void *open_library(void)
{
    void *library = dlopen(AB_OPENBLAS_PATH, RTLD_LAZY | RTLD_NOLOAD);

    /* The program has loaded this very file, so its threads and thread limit are shared. */
    if (library)
        return is_shadowed(library) ? open_in_new_namespace() : library;

    /* RTLD_NOW binds our names before another OpenBLAS can be loaded and capture them.
     * RTLD_DEEPBIND also bypasses a malloc that the program has replaced, so it is used only if
     * another OpenBLAS is loaded. The sanitizers' dlopen refuses it. */
    library = dlmopen(LM_ID_BASE, AB_OPENBLAS_PATH,
                      RTLD_NOW | RTLD_LOCAL | (is_shadowed(NULL) ? RTLD_DEEPBIND : 0));
    if (library)
        hide_soname(library);
    return library;
}

static void load(void)
{
#define ENTRY(routine) {#routine, offsetof(ab_openblas_table, routine)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {AB_OPENBLAS_ROUTINES(ENTRY)};
    void *library = open_library();

    loaded = library;
    for (int i = 0; loaded && i < AB_COUNT(entries); i++) {
        void *routine = dlsym(library, entries[i].name);
        memcpy((char *)&ab_openblas + entries[i].offset, &routine, sizeof routine);
        loaded = routine;
    }
    snprintf(outcome, sizeof outcome, "%s", loaded ? ab_openblas.openblas_get_config() : dlerror());
}

anyblas_status ab_load_openblas(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load);
    return loaded ? ANYBLAS_OK
                  : ab_fail(ANYBLAS_ERROR_NO_DEVICE, "OpenBLAS cannot be loaded: %s", outcome);
}

const char *ab_describe_openblas(void)
{
    return outcome;
}
