/* Two plugins can each bring a BLAS of their own, so a call must tell which library made it; and
 * after a tail call the return address does not. So the exported names are indirect functions
 * (IFUNC): the loader asks for an address at each reference that it binds, and gets a new stub.
 *
 * They become so only once this library is running. The loader relocates the libraries that a
 * program starts with before this one, when it could not yet call the resolvers. Those libraries
 * all have the same provider, and share each name's own stub. */
#include "dropin/preload/binding.h"

#include "base/loader.h"
#include "base/log.h"
#include "base/settings.h"
#include "dropin/preload/convention.h"
#include "dropin/preload/library.h"
#include "dropin/preload/provider.h"
#include "dropin/preload/sizes.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/utsname.h>

enum { STUBS_IN_BLOCK = AB_BLOCK_BYTES / AB_STUB_BYTES };

/* Stubs are never freed, since dlsym may have returned one. Each takes 96 bytes. */
typedef struct {
    char code[AB_BLOCK_BYTES];
    ab_binding bindings[STUBS_IN_BLOCK];
    atomic_int taken;
} stub_block;

static void read_names(void)
{
    for (ab_name *name = ab_names; name < ab_names_end; name++) {
        const char *cblas = strstr(name->text, "cblas_"), *scipy = strstr(name->text, "scipy_");
        const char letter =
            (cblas ? cblas + strlen("cblas_") : name->text + (scipy ? strlen("scipy_") : 0))[0];
        name->cblas = cblas;
        name->is_complex = letter == 'c' || letter == 'z';
        ab_locate_sizes(name);
        name->first_provider = (ab_function)dlsym(RTLD_NEXT, name->text);
    }
    dlerror(); /* a failure is not the program's */
}

/* Another library's constructor may make a call before ours has run. */
static void need_names(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, read_names);
}

static void make_indirect(void *symbols, size_t size)
{
    for (ElfW(Sym) *s = symbols; s < (ElfW(Sym) *)((char *)symbols + size); s++)
        if (s->st_shndx != SHN_UNDEF && s->st_info == ELF64_ST_INFO(STB_GLOBAL, STT_FUNC)) {
            s->st_info = ELF64_ST_INFO(STB_GLOBAL, STT_GNU_IFUNC);
            s->st_value += AB_RESOLVER_OFFSET;
        }
}

/* The names are the only functions that this library exports, but for a weak one. If the system
 * forbids the edit, every reference gets the shared stub, and the provider of the first caller. */
static void edit_own_symbols(const ab_library *libraries, int count, void *nothing)
{
    const ab_library *own = libraries;

    (void)nothing;
    while (own < libraries + count - 1 && !ab_contains(own, ab_names))
        own++;
    ElfW(Sym) *last = own->symbols;
    for (const ab_name *name = ab_names; name < ab_names_end; name++) {
        ElfW(Sym) *symbol = ab_find_symbol(own, name->text);
        last = symbol > last ? symbol : last;
    }
    ab_edit_library(own->symbols, (size_t)(last + 1 - own->symbols) * sizeof *last, make_indirect);
}

__attribute__((constructor)) static void start_intercepting(void)
{
    need_names();
    ab_with_libraries(edit_own_symbols, NULL);
}

static stub_block *new_block(void)
{
    stub_block *block =
        mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (block == MAP_FAILED)
        return NULL;
    for (size_t i = 0; i < STUBS_IN_BLOCK; i++)
        memcpy(block->code + i * AB_STUB_BYTES, ab_stub_template, AB_STUB_BYTES);
    __builtin___clear_cache(block->code, block->code + AB_BLOCK_BYTES);
    if (!mprotect(block->code, AB_BLOCK_BYTES, PROT_READ | PROT_EXEC))
        return block;
    munmap(block, sizeof *block);
    return NULL;
}

/* This takes no lock, since lazy binding can happen in a signal handler, or after a fork. */
static ab_binding *new_binding(void)
{
    static stub_block *_Atomic current;

    for (stub_block *block = current;; current = block) {
        const int i = block ? block->taken++ : STUBS_IN_BLOCK;
        if (i < STUBS_IN_BLOCK)
            return &block->bindings[i];
        block = new_block();
        if (!block)
            return NULL;
    }
}

/* The stub that was made for one reference alone, or NULL for a name's shared binding. */
static ab_function stub_of(const ab_binding *binding)
{
    return binding == &binding->name->binding
               ? NULL
               : (ab_function)((const char *)binding - AB_BLOCK_BYTES);
}

/* What the settings ask for a name, whatever its provider. */
typedef struct {
    ab_offers offers;
    bool logs;
    const char *reason;
} policy;

/* `anyblas run` has looked, in a process of its own. A child on another machine looks again. */
static bool has_no_gpu(void)
{
    const char *machine = getenv("ANYBLAS_NO_GPU_ON");
    struct utsname own;

    return machine && !uname(&own) && !strcmp(machine, own.nodename);
}

/* A wrong setting is the module's to report. */
static policy policy_for(const ab_name *name)
{
    ab_choice choice;
    ab_settings settings;

    if (ab_read_choice(&choice, NULL) || ab_read_settings(&settings))
        return (policy){.offers = AB_OFFERS_ALL};
    const bool logs = settings.log & AB_LOG_EACH_CALL && name->family != AB_LIKE_ROTG;
    if (choice.mode != AB_AUTO)
        return (policy){AB_OFFERS_ALL, .logs = logs};
    if (has_no_gpu())
        return (policy){AB_OFFERS_NONE, logs, "no GPU"};
    return (policy){ab_name_may_pay(name) ? AB_OFFERS_LARGE : AB_OFFERS_NONE, .logs = logs};
}

static bool only_forwards(const policy *p)
{
    return p->offers == AB_OFFERS_NONE && !p->logs;
}

/* A stub that has yet to be bound, or NULL if there is no memory for one. */
static ab_function new_stub(ab_name *name, ab_function provider)
{
    ab_binding *binding = new_binding();

    if (!binding)
        return NULL;
    binding->name = name, binding->libraries = ab_count_libraries();
    binding->provider = provider;
    binding->target = ab_intercept;
    return stub_of(binding);
}

ab_function ab_stub_before(ab_name *name, ab_function provider)
{
    need_names();
    const policy p = policy_for(name);
    return only_forwards(&p) ? NULL : new_stub(name, provider);
}

ab_function ab_resolve_reference(ab_name *name, ab_function stub)
{
    if (name->first_provider) {
        const policy p = policy_for(name);
        return only_forwards(&p) ? name->first_provider : stub;
    }
    const ab_function own = new_stub(name, NULL);
    return own ? own : stub;
}

/* Returns why AnyBLAS's function of this name cannot stand in for the provider's, or NULL. */
static const char *compare_conventions(ab_binding *binding)
{
    const int bits = ab_integer_bits(binding->name, binding->provider);

    binding->wide = bits == 64;
    if (!bits)
        return "the width of its BLAS's integers is unknown";
    if (bits == 64 && !ab_name_may_pay(binding->name))
        return "its BLAS has 64-bit integers";
    if (!ab_returns_like_gfortran(binding->name, binding->provider))
        return "its BLAS returns the result in another way";
    binding->has_sizes = true;
    return NULL;
}

static policy probe_provider(ab_binding *binding, policy p)
{
    /* Our own libblas.so.3 chooses and logs for itself. */
    if (ab_find_near(binding->provider, "anyblas_open", true))
        return (policy){.offers = AB_OFFERS_NONE};
    const char *difference = compare_conventions(binding);
    if (difference)
        return (policy){AB_OFFERS_NONE, p.logs, difference};
    if (p.offers != AB_OFFERS_NONE)
        binding->thread_limit = ab_find_thread_limit(binding->provider);
    return p;
}

void ab_bind(ab_binding *binding, const void *caller)
{
    static _Thread_local bool probing;
    const int program_errno = errno;

    need_names();
    if (ab_is_ilp64_name(binding->name))
        binding->wide = true; /* with no provider too */
    if (!binding->provider)
        binding->provider = ab_find_provider(binding, stub_of(binding), caller);
    if (!probing || !binding->provider) {
        policy p =
            binding->provider ? policy_for(binding->name) : (policy){.offers = AB_OFFERS_ALL};
        if (binding->provider && !only_forwards(&p)) {
            probing = true;
            p = probe_provider(binding, p);
            probing = false;
        }
        binding->logs = p.logs;
        binding->reason = p.reason;
        binding->offers = (unsigned char)p.offers;
        if (only_forwards(&p))
            binding->target = binding->provider;
        else if (p.offers == AB_OFFERS_LARGE && !p.logs)
            binding->target = binding->name->cblas ? ab_screen_cblas : ab_screen_fortran;
    }
    errno = program_errno;
}
