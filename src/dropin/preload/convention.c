/* The calls that tell a provider's conventions. */
#include "dropin/preload/convention.h"

#include "base/integer.h"
#include "dropin/preload/provider.h"
#include "dropin/preload/sizes.h"

#include <string.h>

/* 3 as a 32-bit integer, and negative as a 64-bit one, for which a routine does nothing. */
static const int64_t telling_length = -(INT64_C(1) << 32) + 3, unit_step = 1;
static const double doubles[] = {1, 1, 2};
static const float floats[] = {1, 1, 2};

typedef const void *in;
typedef enum { FORTRAN_IAMAX, CBLAS_IAMAX, FORTRAN_DOT, CBLAS_DOT } probe_kind;

static double call_probe(probe_kind kind, ab_function routine, in x)
{
    const int64_t n = telling_length, step = unit_step;

    switch (kind) {
    case FORTRAN_IAMAX:
        return ((int (*)(in, in, in))routine)(&n, x, &step);
    case CBLAS_IAMAX:
        return ((int (*)(int64_t, in, int64_t))routine)(n, x, step);
    case FORTRAN_DOT:
        return ((double (*)(in, in, in, in, in))routine)(&n, x, &step, x, &step);
    default:
        return ((double (*)(int64_t, in, int64_t, in, int64_t))routine)(n, x, step, x, step);
    }
}

/* A version of 32 bits leaves the other half of its word as it was. */
static int bits_of_lapack(ab_function ilaver)
{
    int64_t version[] = {-1, -1, -1};

    ((void (*)(void *, void *, void *))ilaver)(&version[0], &version[1], &version[2]);
    return version[0] == -1 ? 0 : version[0] < 0 ? 32 : 64;
}

int ab_integer_bits(const ab_name *name, ab_function provider)
{
    static const struct {
        const char *name;
        probe_kind kind;
        in x;
        double of_three; /* the result for three elements */
    } probes[] = {
        {"idamax_", FORTRAN_IAMAX, doubles, 3},   {"isamax_", FORTRAN_IAMAX, floats, 3},
        {"ddot_", FORTRAN_DOT, doubles, 6},       {"cblas_idamax", CBLAS_IAMAX, doubles, 2},
        {"cblas_isamax", CBLAS_IAMAX, floats, 2}, {"cblas_ddot", CBLAS_DOT, doubles, 6}};

    /* Some names say it. */
    if (ab_is_ilp64_name(name))
        return 64;
    if (strstr(name->text, "scipy_"))
        return 32;
    const ab_function ilaver =
        ab_is_lapack_name(name) ? ab_find_near(provider, "ilaver_", false) : NULL;
    if (ilaver)
        return bits_of_lapack(ilaver);
    for (int i = 0; i < AB_COUNT(probes); i++) {
        const ab_function routine = ab_find_near(provider, probes[i].name, false);
        if (routine) {
            const double result = call_probe(probes[i].kind, routine, probes[i].x);
            return result == probes[i].of_three ? 32 : result == 0 ? 64 : 0;
        }
    }
    return 0;
}

/* f2c returns a double, whose low half is 0 here. */
static bool returns_floats(ab_function provider)
{
    const ab_function sdot = ab_find_near(provider, "sdot_", false);
    const int n = 3, step = 1;

    return sdot && ((float (*)(in, in, in, in, in))sdot)(&n, floats, &step, floats, &step) == 6;
}

/* MKL and f2c store a complex result through a hidden first argument. Read either way, this is a
 * dot product of no elements, whose 0 overwrites `first` only in that convention. */
static bool returns_by_value(ab_function dot)
{
    static const int zeros[4];
    _Alignas(16) int first[4] = {0, 1, 1, 1};

    ((void (*)(void *, in, in, in, in, in))dot)(first, zeros, zeros, zeros, zeros, zeros);
    return first[1] == 1;
}

bool ab_returns_like_gfortran(const ab_name *name, ab_function provider)
{
    return name->result == AB_FLOAT_RESULT     ? returns_floats(provider)
           : name->result == AB_COMPLEX_RESULT ? returns_by_value(provider)
                                               : true;
}

ab_function ab_find_thread_limit(ab_function provider)
{
    static const char *const names[] = {"openblas_get_num_threads",
                                        "openblas_get_num_threads64_",
                                        "scipy_openblas_get_num_threads",
                                        "scipy_openblas_get_num_threads64_",
                                        "MKL_Get_Max_Threads",
                                        "mkl_get_max_threads",
                                        "flexiblas_get_num_threads",
                                        "bli_thread_get_num_threads",
                                        "lbt_get_num_threads"};
    ab_function found = NULL;

    for (int i = 0; !found && i < AB_COUNT(names); i++)
        found = ab_find_near(provider, names[i], true);
    return found;
}
