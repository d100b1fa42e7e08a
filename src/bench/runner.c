/* What the peers share. */
#include "bench/runner.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>

_Alignas(16) const double complex zero = 0;

void load_memory(operands *o)
{
    const problem *p = o->problem;

    for (int i = A; i <= C; i++)
        o->memory[i] = memcpy(p->shared[i] ? p->shared[i] : allocate(1, operand_bytes(p, i)),
                              p->data[i], operand_bytes(p, i));
}

void fetch_memory(operands *o, void *result)
{
    memcpy(result, o->memory[C], operand_bytes(o->problem, C));
}

double seconds_now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

function find_function(void *library, const char *format, ...)
{
    char name[64];
    function found;
    va_list values;

    va_start(values, format);
    vsnprintf(name, sizeof name, format, values);
    va_end(values);
    void *symbol = library ? dlsym(library, name) : NULL;
    memcpy(&found, &symbol, sizeof found);
    return found;
}

const char *standard_name(const problem *p)
{
    static char name[32];
    const bool mixed = is_complex(p->type) && p->operation == NRM2;

    snprintf(name, sizeof name, "%s%s%s%s", mixed ? type_letters(real_type(p->type)) : "",
             type_letters(p->type), p->routine,
             is_complex(p->type) && p->operation == DOT ? "u" : "");
    return name;
}

const void *one_for(const problem *p)
{
    _Alignas(16) static const float complex single = 1;
    _Alignas(16) static const double complex twice = 1;
    return real_type(p->type) == ANYBLAS_F64 ? (const void *)&twice : (const void *)&single;
}
