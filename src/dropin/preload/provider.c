/* The loader's search for a name, as it would go without this library: first the global scope, then
 * the plugin that the referring library was loaded with, and its dependencies breadth first. */
#include "dropin/preload/provider.h"

#include "base/loader.h"
#include "dropin/preload/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { NONE = -1 };

typedef struct {
    const char *name;
    ab_function stub;       /* that the referring library holds, or NULL */
    const void *inside;     /* or else an address in that library */
    int loaded;             /* libraries, when the reference was bound */
    bool with_dependencies; /* as in ab_find_near */

    const ab_library *libraries;
    int count;

    ab_function found;
    bool may_be_global;  /* another provider is loaded, and would come first if it were global */
    char path[PATH_MAX]; /* of a provider that the referring library does not keep loaded */
} search;

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool provides(const search *s, int i)
{
    const ab_library *library = &s->libraries[i];

    return ab_find_symbol(library, s->name) && !ab_contains(library, ab_names) &&
           !ab_find_symbol(library, "ab_run_module");
}

/* In a conda prefix, libblas.so.3 and liblapack.so.3 are links to one library of another name. */
static bool has_link(const ab_library *library, const char *name)
{
    char link[PATH_MAX];
    struct stat own, linked;

    snprintf(link, sizeof link, "%.*s%s", (int)(file_name(library->path) - library->path),
             library->path, name);
    return !stat(link, &linked) && !stat(library->path, &own) && own.st_dev == linked.st_dev &&
           own.st_ino == linked.st_ino;
}

/* The library that the loader took for a dependency. */
static int find_needed(const search *s, const char *needed)
{
    for (int i = 0; i < s->count; i++)
        if (!strcmp(s->libraries[i].soname, needed) || !strcmp(s->libraries[i].path, needed))
            return i;
    for (int i = 0; i < s->count; i++)
        if (!strcmp(file_name(s->libraries[i].path), needed))
            return i;
    for (int i = 0; i < s->count; i++)
        if (provides(s, i) && has_link(&s->libraries[i], needed))
            return i;
    return NONE;
}

/* dlopen loads a plugin before its dependencies, so the first library to need one brought it. */
static int plugin_of(const search *s, int member)
{
    const ab_library *library = &s->libraries[member];
    const char *needed;

    for (int i = 0; i < member; i++)
        for (int j = 0; (needed = ab_dependency(&s->libraries[i], j)); j++)
            if ((!strcmp(needed, library->soname) ||
                 !strcmp(file_name(needed), file_name(library->path))) &&
                find_needed(s, needed) == member)
                return plugin_of(s, i);
    return member;
}

/* Returns the first provider among `root` and its dependencies, and marks all of those. */
static int search_scope(const search *s, int root, bool *in_scope)
{
    int queue[s->count], length = 0, first = NONE;
    const char *needed;

    memset(in_scope, 0, (size_t)s->count);
    queue[length++] = root, in_scope[root] = true;
    for (int next = 0; next < length; next++) {
        if (first == NONE && provides(s, queue[next]))
            first = queue[next];
        for (int j = 0; (needed = ab_dependency(&s->libraries[queue[next]], j)); j++) {
            const int i = find_needed(s, needed);
            if (i != NONE && !in_scope[i])
                queue[length++] = i, in_scope[i] = true;
        }
    }
    return first;
}

static int library_at(const search *s, const void *address)
{
    for (int i = 0; i < s->count; i++)
        if (ab_contains(&s->libraries[i], address))
            return i;
    return NONE;
}

/* After a tail call the return address is in another library, so the stub's holder counts. */
static int find_holder(const search *s, int caller)
{
    if (!s->stub || (caller != NONE && ab_refers_to(&s->libraries[caller], s->stub)))
        return caller;
    for (int i = s->count - 1; i >= 0; i--)
        if (ab_refers_to(&s->libraries[i], s->stub))
            return i;
    return NONE;
}

/* A stub that no library holds came from dlsym. With no provider in the plugin's scope, the first
 * that is loaded serves; but not AnyBLAS's own OpenBLAS, which has no soname, for a library that
 * was bound to AnyBLAS alone. */
static void search_plugin(const ab_library *libraries, int count, void *data)
{
    search *s = data;
    bool in_scope[count];

    s->libraries = libraries, s->count = count;
    const int caller = library_at(s, s->inside), holder = find_holder(s, caller);
    const int referrer = holder == NONE ? caller : holder;
    int found = search_scope(s, referrer == NONE ? 0 : plugin_of(s, referrer), in_scope);
    for (int i = 0; i < count; i++) {
        if (i == found || !provides(s, i))
            continue;
        if (found == NONE && (holder == NONE || *libraries[i].soname))
            snprintf(s->path, sizeof s->path, "%s", libraries[found = i].path);
        else if (found == NONE || i < found || !in_scope[i])
            s->may_be_global = true;
    }
    s->found = found == NONE ? NULL : ab_find_function(&libraries[found], s->name);
}

/* A provider in the global scope comes first, unless it was loaded after the reference was bound.
 */
static void prefer_global(const ab_library *libraries, int count, void *data)
{
    search *s = data;

    s->libraries = libraries, s->count = count;
    const int global = library_at(s, s->inside);
    if (global != NONE && (!s->loaded || global < s->loaded)) {
        s->found = (ab_function)s->inside;
        snprintf(s->path, sizeof s->path, "%s", libraries[global].path);
    }
}

/* Only the loader knows which libraries were opened with RTLD_GLOBAL. As it would, this keeps
 * loaded a provider that its caller does not depend on. */
ab_function ab_find_provider(const ab_binding *binding, ab_function stub, const void *caller)
{
    search s = {binding->name->text, stub, caller, .loaded = binding->libraries};

    if (binding->name->first_provider)
        return binding->name->first_provider;
    ab_with_libraries(search_plugin, &s);
    if ((!s.may_be_global && !*s.path) || !ab_loader_is_free())
        return s.found;
    s.inside = dlsym(RTLD_NEXT, s.name);
    if (s.inside)
        ab_with_libraries(prefer_global, &s);
    if (*s.path)
        dlopen(s.path, RTLD_LAZY | RTLD_NOLOAD);
    dlerror(); /* a failure is not the program's */
    return s.found;
}

static void search_near(const ab_library *libraries, int count, void *data)
{
    search *s = data;
    bool in_scope[count];

    s->libraries = libraries, s->count = count;
    int i = library_at(s, s->inside);
    if (i != NONE && s->with_dependencies)
        i = search_scope(s, i, in_scope);
    s->found = i == NONE ? NULL : ab_find_function(&libraries[i], s->name);
}

ab_function ab_find_near(ab_function provider, const char *name, bool with_dependencies)
{
    search s = {name, .inside = (const void *)provider, .with_dependencies = with_dependencies};

    ab_with_libraries(search_near, &s);
    return s.found;
}
