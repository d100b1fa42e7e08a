/* Copies of operands that lie against unmapped pages. */
#include "verify/guard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MARGIN = 1 << 20 }; /* unmapped bytes on each side: more than a column, and whole pages */

guarded guarded_copy(const void *from, size_t bytes, guard_side side)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
    guarded g = {.mapped = MARGIN + usable + MARGIN};

    g.mapping = mmap(NULL, g.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (g.mapping == MAP_FAILED || mprotect(g.mapping + MARGIN, usable, PROT_READ | PROT_WRITE)) {
        perror("mapping guard pages");
        exit(EXIT_FAILURE);
    }
    memset(g.mapping + MARGIN, 0xff, usable);
    g.data = memcpy(g.mapping + MARGIN + (side == GUARD_AFTER ? usable - bytes : 0), from, bytes);
    return g;
}

void free_guarded(const guarded *g)
{
    munmap(g->mapping, g->mapped);
}
