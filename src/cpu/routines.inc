/* The CPU backend for the type that PICK picks. */
#include "base/error.h"
#include "base/pick.h"
#include "call/fast_path.h"
#include "call/tiles.h"
#include "call/work.h"
#include "cpu/openblas.h"
#include "cpu/permit.h"
#include "cpu/typed.h"

#include <float.h>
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

/* A real factor scales each part alone, so that an infinite part does not make the other NaN. */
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

/* Gives `run` scratch for copies of two operands. If it lacks memory, it writes no result. */
static inline anyblas_status
with_scratch(anyblas_status (*run)(const ab_call *, ab_host_scratch[2]), const ab_call *call)
{
    ab_host_scratch scratch[2];

    scratch[0].heap = scratch[1].heap = NULL;
    const anyblas_status status = run(call, scratch);
    if (scratch[0].heap || scratch[1].heap)
        free(scratch[0].heap), free(scratch[1].heap);
    return status;
}

/* Each part uses those before it. */
#include "cpu/simd.inc"

#include "cpu/combine.inc"
#include "cpu/geam.inc"
#include "cpu/level1.inc"
#include "cpu/level2.inc"
#include "cpu/level3.inc"

#include "cpu/extensions.inc"
#include "cpu/lapack.inc"
#include "cpu/reflectors.inc"

#include "cpu/fast_path.inc"

anyblas_status PICK(ab_cpu_run_f32, ab_cpu_run_f64, ab_cpu_run_c32,
                    ab_cpu_run_c64)(const ab_call *call)
{
    static void (*const routines[AB_OPERATION_COUNT])(const ab_call *) = {
        [AB_DOT] = dot,
        [AB_ASUM] = asum,
        [AB_NRM2] = nrm2,
        [AB_IAMAX] = iamax,
        [AB_GEAM] = geam,
        [AB_TRANSPOSE] = transpose_square,
        [AB_DGMM] = dgmm,
        [AB_GEMV] = gemv,
        [AB_TRSV] = triangle_times_vector,
        [AB_SUM] = sum_up,
        [AB_IAMIN] = iamin,
        [AB_MULTIPLY] = elementwise,
        [AB_DIVIDE] = elementwise,
        [AB_RANK1] = update,
        [AB_RANK2] = update,
        [AB_GETRF] = leaf,
        [AB_POTRF] = leaf,
        [AB_TRTRI] = leaf,
        [AB_LAUUM] = leaf,
        [AB_GEQRT] = geqrt,
        [AB_LATRD] = latrd,
        [AB_LABRD] = labrd,
        [AB_LASWP] = laswp,
        [AB_LASWP_BACKWARDS] = laswp,
        [AB_FIND_ZERO] = find_zero};

    if (ab_has(call, AB_LEVEL3))
        return level3(call);
    if (routines[call->operation])
        routines[call->operation](call);
    else if (!map_by_openblas(call))
        map_by_loop(call);
    return ANYBLAS_OK;
}
