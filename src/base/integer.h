/* Arithmetic on sizes. */
#ifndef AB_BASE_INTEGER_H
#define AB_BASE_INTEGER_H

#include <stdint.h>

#define AB_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int64_t ab_min(int64_t x, int64_t y)
{
    return x < y ? x : y;
}

static inline int64_t ab_max(int64_t x, int64_t y)
{
    return x > y ? x : y;
}

static inline int64_t ab_abs(int64_t x)
{
    return x < 0 ? -x : x;
}

/* How many blocks of `size` cover `total`. */
static inline int64_t ab_ceil_div(int64_t total, int64_t size)
{
    return (total + size - 1) / size;
}

static inline int64_t ab_round_up(int64_t total, int64_t size)
{
    return ab_ceil_div(total, size) * size;
}

static inline int64_t ab_gcd(int64_t x, int64_t y)
{
    return y ? ab_gcd(y, x % y) : x;
}

/* The least power of two that is x or more, for x up to 2^62. */
static inline int64_t ab_ceil_power(int64_t x)
{
    return x > 1 ? INT64_C(2) << (63 - __builtin_clzll((uint64_t)x - 1)) : 1;
}

/* x y + z for values that are not negative, or INT64_MAX if that overflows. */
static inline int64_t ab_saturate(int64_t x, int64_t y, int64_t z)
{
    int64_t result;
    if (__builtin_mul_overflow(x, y, &result) || __builtin_add_overflow(result, z, &result))
        return INT64_MAX;
    return result;
}

/* Mixes some words into a hash. */
static inline uint64_t ab_hash(uint64_t hash, const int64_t *words, int count)
{
    for (int i = 0; i < count; i++)
        hash = (hash ^ hash >> 29 ^ (uint64_t)words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

#endif
