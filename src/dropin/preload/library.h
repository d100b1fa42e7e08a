/* Reading the dynamic tables of loaded libraries. Unlike dlsym, this needs no lock that dlopen
 * holds while constructors run. */
#ifndef AB_DROPIN_PRELOAD_LIBRARY_H
#define AB_DROPIN_PRELOAD_LIBRARY_H

#include "dropin/preload/stubs.h"

#include <link.h>

typedef struct {
    const char *path, *soname; /* "" if it has none */
    ElfW(Addr) base;
    const ElfW(Phdr) * segments;
    int segment_count;
    const ElfW(Dyn) * dynamic; /* or NULL, and then so are the rest */
    ElfW(Sym) * symbols;
    const char *strings;
    const uint32_t *gnu_hash, *hash;
    const ElfW(Half) * versions;
} ab_library;

/* Calls `use` on all that are loaded, in the order of their loading. None is unloaded meanwhile.
 * Without the memory to list them, it does nothing. */
void ab_with_libraries(void (*use)(const ab_library *libraries, int count, void *data), void *data);

int ab_count_libraries(void);

bool ab_contains(const ab_library *library, const void *address);

/* Reads the one that contains `address`, if there is one. The caller keeps it loaded. */
bool ab_read_library_at(const void *address, ab_library *library);

/* The function that it exports under this name, or NULL. */
ElfW(Sym) * ab_find_symbol(const ab_library *library, const char *name);
ab_function ab_find_function(const ab_library *library, const char *name);

/* Whether the loader has stored `function` for one of its references. */
bool ab_refers_to(const ab_library *library, ab_function function);

/* The name of dependency i, or NULL after the last. */
const char *ab_dependency(const ab_library *library, int i);

#endif
