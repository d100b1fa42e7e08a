/* Taking the calls that Julia makes through libblastrampoline. Julia finds dgemm_64_ with dlsym on
 * that library's handle, where a preloaded name is never seen. So as the library is loaded, its
 * symbols for level 3 and LAPACK are pointed at our stubs, each with the library's own function as
 * provider. That function jumps to whichever BLAS the program has chosen at the time of the call.
 */
#include "base/loader.h"
#include "dropin/preload/binding.h"
#include "dropin/preload/library.h"
#include "dropin/preload/sizes.h"

#include <string.h>

static _Thread_local ElfW(Addr) new_value;

static void set_value(void *symbol, size_t size)
{
    (void)size;
    ((ElfW(Sym) *)symbol)->st_value = new_value;
}

/* If the system forbids the edit, the program goes on without AnyBLAS. */
static void redirect(const ab_library *library, ab_name *name)
{
    const ab_function provider = ab_find_function(library, name->text);
    const ab_function stub = provider ? ab_stub_before(name, provider) : NULL;

    if (!stub)
        return;
    new_value = (ElfW(Addr))stub - library->base;
    ab_edit_library(ab_find_symbol(library, name->text), sizeof(ElfW(Sym)), set_value);
}

__attribute__((noinline)) static void redirect_if_trampoline(const void *inside)
{
    static const char soname[] = "libblastrampoline.so";
    ab_library library;

    if (!ab_read_library_at(inside, &library) ||
        strncmp(library.soname, soname, strlen(soname)) != 0)
        return;
    for (ab_name *name = ab_names; name < ab_names_end; name++)
        if (ab_is_ilp64_name(name))
            redirect(&library, name);
}

/* Until then a sanitizer's runtime may not have started. The libraries that a program is linked to
 * need no edit, since its references to them find the preloaded names. */
static bool is_running;

__attribute__((constructor)) static void start_watching(void)
{
    is_running = true;
}

/* The start-up code of every shared library calls this function if one is defined, for gprof's
 * sake. It is the only notice of a dlopen that needs no wrapper around dlopen itself. A program
 * that is built for gprof keeps its own. */
__attribute__((weak, visibility("default"))) void __gmon_start__(void);

__attribute__((no_sanitize("address", "thread"))) void __gmon_start__(void)
{
    if (is_running)
        redirect_if_trampoline(__builtin_return_address(0));
}
