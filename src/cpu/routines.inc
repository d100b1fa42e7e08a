/* The CPU backend for the type that PICK picks. */
#include "base/error.h"
#include "base/pick.h"
#include "call/fast_path.h"
#include "call/work.h"
#include "cpu/openblas.h"
#include "cpu/permit.h"
#include "cpu/typed.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Calls this type's routine with the arguments that follow the four names. */
#define OPENBLAS(s, d, c, z, ...) ab_openblas.PICK(s, d, c, z)(__VA_ARGS__)

#if COMPLEX
#define FACTOR(value) (&(scalar){(scalar)(value)}) /* CBLAS takes complex factors by address */

static inline scalar from_parts(real re, real im)
{
    const union {
        real parts[2];
        scalar whole;
    } value = {{re, im}};
    return value.whole;
}
#define re(x) PICK(, , crealf, creal)(x)
#define im(x) PICK(, , cimagf, cimag)(x)
#else
#define FACTOR(value) ((scalar)(value))
#define from_parts(re, im) (re)
#define re(x) (x)
#define im(x) ((real)0)
#endif

/* A real factor scales each part alone, so that an infinite part does not spoil the other. */
static inline scalar scale(scalar factor, scalar x)
{
    if (im(factor) == 0)
        return re(factor) * x;
    return from_parts(re(factor) * re(x) - im(factor) * im(x),
                      re(factor) * im(x) + im(factor) * re(x));
}

static inline scalar conjugate_if(bool wanted, scalar x)
{
    return COMPLEX && wanted ? from_parts(re(x), -im(x)) : x;
}

static inline scalar *first_of(const ab_operand *a)
{
    return (scalar *)a->host + a->offset;
}

/* A matrix in full storage, as a column-major one or the transpose of one. */
typedef struct {
    bool transposed;
    enum CBLAS_TRANSPOSE operation;
    int64_t ld; /* the least possible where there is only one line */
} stored_as;

static inline stored_as how_stored(const ab_operand *a)
{
    if (a->row_step == 1 && (a->col_step >= a->rows || a->cols == 1))
        return (stored_as){false, a->conjugated ? CblasConjNoTrans : CblasNoTrans,
                           a->cols > 1 ? a->col_step : a->rows};
    return (stored_as){true, a->conjugated ? CblasConjTrans : CblasTrans,
                       a->rows > 1 ? a->row_step : a->cols};
}

/* Each part uses those before it. */
#include "cpu/simd.inc"

#include "cpu/combine.inc"
#include "cpu/geam.inc"
#include "cpu/level1.inc"
#include "cpu/level2.inc"
#include "cpu/level3.inc"

#include "cpu/fast_path.inc"

anyblas_status PICK(ab_cpu_run_f32, ab_cpu_run_f64, ab_cpu_run_c32,
                    ab_cpu_run_c64)(const ab_call *call)
{
    switch (call->operation) {
    case AB_DOT:
        dot(call);
        break;
    case AB_ASUM:
        asum(call);
        break;
    case AB_NRM2:
        nrm2(call);
        break;
    case AB_IAMAX:
        iamax(call);
        break;
    case AB_GEAM:
        geam(call);
        break;
    case AB_TRANSPOSE:
        transpose_square(call);
        break;
    case AB_DGMM:
        dgmm(call);
        break;
    case AB_GEMV:
        gemv(call);
        break;
    case AB_TRSV:
        triangle_times_vector(call);
        break;
    case AB_RANK1:
    case AB_RANK2:
        update(call);
        break;
    default:
        if (ab_has(call, AB_LEVEL3))
            return level3(call);
        if (!map_by_openblas(call))
            map(call);
    }
    return ANYBLAS_OK;
}
