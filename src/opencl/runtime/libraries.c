/* Walking the loaded libraries. Unlike dladdr, dl_iterate_phdr does not wait for a dlopen that is
 * running constructors. */
#include "opencl/runtime/libraries.h"

#include "base/integer.h"

#include <link.h>
#include <stdatomic.h>
#include <string.h>

/* A driver's own libraries come first. Later ones are its compiled kernels, which do not matter. */
enum { MOST_LIBRARIES = 256 };

/* The program headers of each, and then NULL. */
static const void *_Atomic noted[MOST_LIBRARIES];

typedef struct {
    int count, first_to_note;
} library_count;

typedef struct {
    uintptr_t address;
    const char *name; /* to look for instead, or NULL */
} query;

static void note(const void *headers)
{
    for (int i = 0; i < MOST_LIBRARIES; i++) {
        const void *held = NULL;
        if (atomic_compare_exchange_strong(&noted[i], &held, headers) || held == headers)
            return;
    }
}

static int count_library(struct dl_phdr_info *library, size_t size, void *data)
{
    library_count *c = data;

    (void)size;
    if (c->count++ >= c->first_to_note)
        note(library->dlpi_phdr);
    return 0;
}

int ab_count_libraries(void)
{
    library_count c = {0, INT32_MAX};

    dl_iterate_phdr(count_library, &c);
    return c.count;
}

void ab_note_driver_libraries(int count)
{
    dl_iterate_phdr(count_library, &(library_count){0, count});
}

/* Those that are known to set handlers or variables count by name too, since the program or the
 * background task may have loaded them. */
static bool is_of_driver(const struct dl_phdr_info *library)
{
    static const char *const names[] = {"/libpocl",     "/libLLVM",         "/libhwloc",
                                        "/libintelocl", "/libopencl-clang", "/libcommon_clang",
                                        "/libamd_comgr"};

    for (int i = 0; i < MOST_LIBRARIES; i++)
        if (noted[i] == library->dlpi_phdr)
            return true;
    for (int i = 0; i < AB_COUNT(names); i++)
        if (strstr(library->dlpi_name, names[i]))
            return true;
    return false;
}

/* Whether the bytes hold `name` as a string for setenv, or at the start of one for putenv. */
static bool holds_name(const char *start, const char *end, const char *name)
{
    const size_t length = strlen(name);

    for (const char *at = start; at < end; at++) {
        at = memmem(at, (size_t)(end - 1 - at), name, length);
        if (!at)
            break;
        if (!at[length] || at[length] == '=')
            return true;
    }
    return false;
}

static int search_library(struct dl_phdr_info *library, size_t size, void *data)
{
    const query *q = data;

    (void)size;
    if (!is_of_driver(library))
        return false;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        const uintptr_t address = library->dlpi_addr + segment->p_vaddr;
        const char *start = (const char *)address; /* NOLINT(performance-no-int-to-ptr) */
        if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_R | PF_W)) != PF_R)
            continue;
        if (q->name ? holds_name(start, start + segment->p_filesz, q->name)
                    : q->address - address < segment->p_memsz)
            return true;
    }
    return false;
}

bool ab_driver_has_address(uintptr_t address)
{
    return dl_iterate_phdr(search_library, &(query){.address = address});
}

bool ab_driver_has_name(const char *name)
{
    return dl_iterate_phdr(search_library, &(query){.name = name});
}
