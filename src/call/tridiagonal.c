/* The host's side of cl/lapack/laed.cl and singular.cl. */
#include "call/tridiagonal.h"

#include "base/error.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef double real;
#define EPSILON DBL_EPSILON
#define LEAST_NORMAL DBL_MIN
#define INLINE static inline
#define global

#include "call/bisection.h"
#include "call/secular.h"

const int ab_merge_stages = STAGES_OF_MERGE;

int64_t ab_merge_bytes(int64_t n, anyblas_type type)
{
    return n * (MERGE_REALS * ab_types[type].size + MERGE_INTS * (int64_t)sizeof(int));
}

static double get(const ab_operand *a, int64_t i, int64_t j)
{
    return creal(ab_load(a->type, ab_address(a, i, j)));
}

static void put(const ab_operand *a, int64_t i, int64_t j, double value)
{
    if (a->type == ANYBLAS_F32)
        *(float *)ab_address(a, i, j) = (float)value;
    else
        *(double *)ab_address(a, i, j) = value;
}

/* The element that joins rows i - 1 and i. */
static double coupling(const ab_call *call, int64_t i)
{
    return i > 0 && i <= call->b.rows ? get(&call->b, i - 1, 0) : 0;
}

/* Returns whether the values are finite in their own type. */
static bool merge_pair(const ab_call *call, int64_t first, double *state, double *vector)
{
    const int64_t width = call->origin, order = ab_min(2 * width, call->d.rows - first);
    const merge m = merge_at(state, order, 0, (int)order);
    const double e = coupling(call, first + width);
    bool is_finite = true;

    for (int i = 0; i < order; i++) {
        const double torn = fabs(coupling(call, first + i)) + fabs(coupling(call, first + i + 1));
        m.value[i] = get(&call->d, first + i, 0) - (width == 1 ? torn : 0);
    }
    for (int i = 0; i < order; i++) {
        const double z =
            get(&call->a, first + (i < width ? ab_min(width, order) - 1 : width), first + i);
        sort_index(m, i, i >= width && isless(e, 0) ? -z : z);
    }
    deflate(m, e, 2 * (call->c.type == ANYBLAS_F32 ? FLT_EPSILON : DBL_EPSILON));
    for (int stage = FIND_ROOTS; stage <= FIND_WEIGHTS; stage++)
        for (int i = 0; i < order; i++)
            solve_index(m, stage, i);
    for (int i = 0; i < order; i++) {
        const int64_t col = first + rank_of(m.value, m.order, i);
        put(&call->d, col, 0, m.value[i]);
        is_finite &= isfinite(get(&call->d, col, 0)) != 0;
        form_vector(m, i, vector, 1);
        for (int row = 0; row < order; row++)
            put(&call->c, first + row, col, vector[row]);
    }
    return is_finite;
}

static anyblas_status merge_level(const ab_call *call)
{
    const int64_t n = call->d.rows, order = ab_min(2 * call->origin, n);
    double *vector =
        calloc(1, (size_t)(order * (int64_t)sizeof *vector + ab_merge_bytes(order, ANYBLAS_F64)));

    if (!vector)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory to merge %" PRId64 " eigenvalues",
                       order);
    for (int64_t first = 0; first < n; first += order) {
        const bool is_finite = merge_pair(call, first, vector + order, vector);
        if (!first)
            *(int64_t *)ab_address(&call->info, 0, 0) = !is_finite;
    }
    free(vector);
    return ANYBLAS_OK;
}

bool ab_is_significant(anyblas_type type, double value, double rcond, double largest)
{
    return isgreater(value, ab_is_double(type) ? rcond * largest : (float)rcond * (float)largest);
}

static anyblas_status find_singular_values(const ab_call *call)
{
    const int n = (int)call->c.rows;
    const double first = get(&call->a, 0, 0);
    double *e = calloc(2 * (size_t)n, sizeof *e);

    if (!e)
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for %d singular values", n);
    for (int64_t i = 0; i < call->d.rows; i++)
        e[i] = get(&call->d, i, 0);
    for (int i = 0; i < n; i++)
        put(&call->c, i, 0,
            singular_value(e, 1, n, i, get(&call->a, i, 0), first, creal(call->gamma)));
    free(e);
    for (int64_t i = 0; i < call->b.rows; i++) {
        const double sign = isgreater(get(&call->b, i, 0), 0) ? -1 : 1, value = get(&call->c, i, 0);
        const bool counts =
            ab_is_significant(call->c.type, value, creal(call->alpha), get(&call->c, 0, 0));
        put(&call->b, i, 0, call->beta != 1 ? sign : counts ? sign / value : 0);
    }
    return ANYBLAS_OK;
}

anyblas_status ab_run_tridiagonal_step(const ab_call *call)
{
    return (call->operation == AB_LAED ? merge_level : find_singular_values)(call);
}
