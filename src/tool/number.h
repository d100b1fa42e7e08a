/* Long double numbers and random ones, for the checks and the benchmark. Nothing here uses the
 * library's own arithmetic, which is what they check. */
#ifndef TOOL_NUMBER_H
#define TOOL_NUMBER_H

#include <anyblas.h>

#include <complex.h>
#include <math.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef long double complex wide;

static inline bool is_complex(anyblas_type type)
{
    return type == ANYBLAS_C32 || type == ANYBLAS_C64;
}

static inline anyblas_type real_type(anyblas_type type)
{
    return type == ANYBLAS_C32 ? ANYBLAS_F32 : type == ANYBLAS_C64 ? ANYBLAS_F64 : type;
}

static inline wide make_wide(long double re, long double im)
{
    const union {
        long double parts[2];
        wide whole;
    } value = {{re, im}};
    return value.whole;
}

static inline long double size_of(wide x)
{
    return fabsl(creall(x)) + fabsl(cimagl(x));
}

/* A routine's first letters for a type, such as "z", and the reverse; 0 if there is none. */
const char *type_letters(anyblas_type type);
anyblas_type type_before(const char *name, const char **rest);

/* Half the distance from 1 to the next number. */
double roundoff(anyblas_type type);

/* As ANYBLAS_TIER spells it. */
const char *tier_name(anyblas_tier tier);

wide get_element(anyblas_type type, const void *array, int64_t i);

/* The 16-bit types are truncated, not rounded. */
void put_element(anyblas_type type, void *array, int64_t i, wide value);

uint64_t next_random(uint64_t *state);

/* Uniform in [-1, 1). */
double random_real(uint64_t *state);

/* Ends the program if there is no memory. */
void *allocate(int64_t count, size_t size);

#endif
