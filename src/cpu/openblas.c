/* Loading OpenBLAS so that it and any other BLAS in the process leave each other alone. */
#include "cpu/openblas.h"

#include "base/error.h"
#include "base/integer.h"
#include "base/loader.h"
#include "base/signals.h"
#include "cpu/openblas_check.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ab_openblas_table ab_openblas;

static char outcome[AB_SENTENCE]; /* OpenBLAS's own description, or why it did not load */
static bool loaded, is_programs;  /* the program had loaded it already */
static long threads_at_loading;
static void (*set_gomp_threads)(int); /* NULL unless OpenBLAS runs on GCC's OpenMP runtime */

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
    is_programs = library && !is_shadowed(library);
    if (library)
        return is_programs ? library : open_in_new_namespace();

    /* RTLD_NOW binds our names before another OpenBLAS can be loaded and capture them.
     * RTLD_DEEPBIND also bypasses a malloc that the program has replaced, so it is used only if
     * another OpenBLAS is loaded. The sanitizers' dlopen refuses it. */
    library = dlmopen(LM_ID_BASE, AB_OPENBLAS_PATH,
                      RTLD_NOW | RTLD_LOCAL | (is_shadowed(NULL) ? RTLD_DEEPBIND : 0));
    if (library)
        hide_soname(library);
    return library;
}

/* As OpenBLAS reads them; 0 if none is set. */
static long threads_asked_for(void)
{
    static const char *const names[] = {"OPENBLAS_NUM_THREADS", "GOTO_NUM_THREADS",
                                        "OMP_NUM_THREADS"};
    long threads = 0;

    for (int i = 0; threads <= 0 && i < AB_COUNT(names); i++) {
        const char *value = getenv(names[i]);
        threads = value ? strtol(value, NULL, 10) : 0;
    }
    return threads;
}

/* LLVM's runtime, which has the __kmpc names, needs no help to survive a fork. */
static void find_gomp(void *library)
{
    void *symbol =
        dlsym(library, "__kmpc_fork_call") ? NULL : dlsym(library, "omp_set_num_threads");

    memcpy(&set_gomp_threads, &symbol, sizeof set_gomp_threads);
}

static void load(void)
{
#define ENTRY(routine) {#routine, offsetof(ab_openblas_table, routine)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {AB_OPENBLAS_ROUTINES(ENTRY)};
    sigset_t before;

    ab_block_signals(&before); /* OpenBLAS starts its threads as it loads */
    void *library = open_library();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    threads_at_loading = threads_asked_for();
    const char *fault = library ? ab_check_openblas(library) : NULL;
    if (fault) {
        snprintf(outcome, sizeof outcome, "%s %s", AB_OPENBLAS_PATH, fault);
        return;
    }
    loaded = library;
    for (int i = 0; loaded && i < AB_COUNT(entries); i++) {
        void *routine = dlsym(library, entries[i].name);
        memcpy((char *)&ab_openblas + entries[i].offset, &routine, sizeof routine);
        loaded = routine;
    }
    snprintf(outcome, sizeof outcome, "%s", loaded ? ab_openblas.openblas_get_config() : dlerror());
    if (loaded && ab_openblas.openblas_get_parallel() == AB_OPENMP_BUILD)
        find_gomp(library);
}

void ab_preload_openblas(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load);
}

static void ignore_thread_count(int count)
{
    (void)count;
}

/* In the child of a fork, libgomp would wait for ever for the parent's threads. OpenBLAS's own
 * setter is avoided, since it takes a lock that one of those may have held. */
static void stay_on_one_thread(void)
{
    set_gomp_threads(1);
    ab_openblas.openblas_set_num_threads = ignore_thread_count;
}

/* A program may set the variables after this library was loaded, and before its first call. */
static void begin_use(void)
{
    ab_preload_openblas();
    const long threads = threads_asked_for();
    sigset_t before;

    if (set_gomp_threads)
        pthread_atfork(NULL, NULL, stay_on_one_thread);
    if (!loaded || is_programs || threads <= 0 || threads == threads_at_loading)
        return;
    ab_block_signals(&before); /* after a fork, this starts its threads again */
    ab_openblas.openblas_set_num_threads((int)ab_min(threads, sysconf(_SC_NPROCESSORS_ONLN)));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

anyblas_status ab_load_openblas(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, begin_use);
    return loaded ? ANYBLAS_OK
                  : ab_fail(ANYBLAS_ERROR_NO_DEVICE, "OpenBLAS cannot be loaded: %s", outcome);
}

const char *ab_describe_openblas(void)
{
    return outcome;
}
