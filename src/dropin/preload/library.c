/* The dynamic section, the symbol hash tables and the relocations of ELF. */
#include "dropin/preload/library.h"

#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

enum { HIDDEN_VERSION = 0x8000 /* in `versions`: an old one, which a plain name does not reach */ };

static void *at(ElfW(Addr) address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

static ElfW(Xword) value_of(const ab_library *library, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = library->dynamic; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The loader has added the base already, unless the dynamic section is read-only. */
static void *table_of(const ab_library *library, ElfW(Sxword) tag)
{
    const ElfW(Addr) address = value_of(library, tag);
    return at(address && address < library->base ? library->base + address : address);
}

static ab_library read_library(const struct dl_phdr_info *info)
{
    ab_library l = {info->dlpi_name, "", info->dlpi_addr, info->dlpi_phdr,
                    .segment_count = info->dlpi_phnum};

    for (int i = 0; i < l.segment_count; i++)
        if (l.segments[i].p_type == PT_DYNAMIC)
            l.dynamic = at(l.base + l.segments[i].p_vaddr);
    l.symbols = table_of(&l, DT_SYMTAB), l.strings = table_of(&l, DT_STRTAB);
    l.gnu_hash = table_of(&l, DT_GNU_HASH), l.hash = table_of(&l, DT_HASH);
    l.versions = table_of(&l, DT_VERSYM);
    if (l.strings)
        l.soname = l.strings + value_of(&l, DT_SONAME);
    return l;
}

typedef struct {
    ab_library *libraries; /* NULL to count them */
    int count;
    void (*use)(const ab_library *libraries, int count, void *data);
    void *data;
} listing;

static int add_library(struct dl_phdr_info *info, size_t size, void *data)
{
    listing *list = data;

    (void)size;
    if (list->libraries)
        list->libraries[list->count] = read_library(info);
    list->count++;
    return 0;
}

int ab_count_libraries(void)
{
    listing list = {0};

    dl_iterate_phdr(add_library, &list);
    return list.count;
}

/* This runs inside dl_iterate_phdr, whose lock is recursive and keeps the list from changing. */
static int list_and_use(struct dl_phdr_info *first, size_t size, void *data)
{
    listing *list = data;

    (void)first, (void)size;
    list->libraries = calloc((size_t)ab_count_libraries() + 1, sizeof *list->libraries);
    if (list->libraries) {
        dl_iterate_phdr(add_library, list);
        list->use(list->libraries, list->count, list->data);
    }
    free(list->libraries);
    return 1;
}

void ab_with_libraries(void (*use)(const ab_library *libraries, int count, void *data), void *data)
{
    dl_iterate_phdr(list_and_use, &(listing){.use = use, .data = data});
}

bool ab_contains(const ab_library *library, const void *address)
{
    for (int i = 0; i < library->segment_count; i++) {
        const ElfW(Phdr) *segment = &library->segments[i];
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)address - library->base - segment->p_vaddr < segment->p_memsz)
            return true;
    }
    return false;
}

typedef struct {
    const void *address;
    ab_library *library;
} address_query;

static int read_if_contains(struct dl_phdr_info *info, size_t size, void *data)
{
    const address_query *query = data;
    const ab_library mapped = {
        .base = info->dlpi_addr, .segments = info->dlpi_phdr, .segment_count = info->dlpi_phnum};

    (void)size;
    if (!ab_contains(&mapped, query->address))
        return 0;
    *query->library = read_library(info);
    return 1;
}

bool ab_read_library_at(const void *address, ab_library *library)
{
    return dl_iterate_phdr(read_if_contains, &(address_query){address, library});
}

static bool defines(const ab_library *library, uint32_t index, const char *name)
{
    const ElfW(Sym) *symbol = &library->symbols[index];

    return symbol->st_shndx != SHN_UNDEF && ELF64_ST_BIND(symbol->st_info) != STB_LOCAL &&
           !(library->versions && library->versions[index] & HIDDEN_VERSION) &&
           !strcmp(library->strings + symbol->st_name, name);
}

/* The table has four words of header, a Bloom filter, the buckets, and then a word for each symbol
 * from `first` on, which is odd at the end of a bucket's chain. */
static ElfW(Sym) * find_by_gnu_hash(const ab_library *library, const char *name)
{
    const uint32_t *table = library->gnu_hash, bucket_count = table[0], first = table[1];
    const uint32_t *buckets = table + 4 + table[2] * (sizeof(ElfW(Addr)) / sizeof *table);
    uint32_t hash = 5381;

    for (const char *letter = name; *letter; letter++)
        hash = 33 * hash + (unsigned char)*letter;
    for (uint32_t i = bucket_count ? buckets[hash % bucket_count] : 0; i; i++) {
        if (defines(library, i, name))
            return &library->symbols[i];
        if (buckets[bucket_count + i - first] & 1)
            break;
    }
    return NULL;
}

/* The second word of the older kind of hash table is the number of symbols. */
ElfW(Sym) * ab_find_symbol(const ab_library *library, const char *name)
{
    if (library->gnu_hash)
        return find_by_gnu_hash(library, name);
    for (uint32_t i = 0; library->hash && i < library->hash[1]; i++)
        if (defines(library, i, name))
            return &library->symbols[i];
    return NULL;
}

ab_function ab_find_function(const ab_library *library, const char *name)
{
    const ElfW(Sym) *symbol = ab_find_symbol(library, name);

    if (!symbol)
        return NULL;
    void *address = at(library->base + symbol->st_value);
    return ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC
               ? ((ab_function(*)(unsigned long))address)(getauxval(AT_HWCAP))
               : (ab_function)address;
}

/* Relocations with no symbol, which are most, need not be looked at. The loader may be filling in
 * another slot meanwhile. */
__attribute__((no_sanitize("address", "thread"))) static bool
has_slot(const ab_library *library, ElfW(Sxword) table, ElfW(Sxword) size, ab_function function)
{
    const ElfW(Rela) *relocations = table_of(library, table);
    const size_t count = relocations ? value_of(library, size) / sizeof *relocations : 0;

    for (size_t i = 0; i < count; i++) {
        const size_t symbol = ELF64_R_SYM(relocations[i].r_info);
        const ElfW(Addr) slot = library->base + relocations[i].r_offset;
        if (symbol && slot % sizeof function == 0 && *(const ab_function *)at(slot) == function)
            return true;
    }
    return false;
}

bool ab_refers_to(const ab_library *library, ab_function function)
{
    return has_slot(library, DT_JMPREL, DT_PLTRELSZ, function) ||
           has_slot(library, DT_RELA, DT_RELASZ, function);
}

const char *ab_dependency(const ab_library *library, int i)
{
    for (const ElfW(Dyn) *entry = library->dynamic; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED && !i--)
            return library->strings + entry->d_un.d_val;
    return NULL;
}
