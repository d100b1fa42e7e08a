/* Finding infinities and NaNs by integer arithmetic, and what they say of a call. */
#include "opencl/transfer/exceptions.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum { NOT_FINITE = 1, NOT_A_NUMBER = 2 };

typedef uint64_t words __attribute__((vector_size(16)));

/* Whether adding `addend` to the magnitude of any real carries into its sign bit. */
static bool any_carries(const char *reals, int64_t bytes, uint64_t signs, uint64_t addend)
{
    words sums = {0}, x;
    int64_t at = 0;

#pragma GCC unroll 4
    for (; at <= bytes - (int64_t)sizeof x; at += (int64_t)sizeof x) {
        memcpy(&x, reals + at, sizeof x);
        sums |= (x & ~signs) + addend;
    }
    x = (words){0};
    if (at < bytes)
        memcpy(&x, reals + at, (size_t)(bytes - at));
    sums |= (x & ~signs) + addend;
    return (sums[0] | sums[1]) & signs;
}

/* Adding 1 to an exponent of all ones carries. Adding one unit in the last place less than that
 * carries only if the fraction is not zero, as in a NaN. A word holds a double, or two floats. */
static int classify_run(anyblas_type type, const char *run, int64_t count)
{
    const bool wide = ab_is_double(type);
    const uint64_t last_place = wide ? 1 : UINT64_C(1) << 32 | 1;
    const uint64_t signs = last_place << (wide ? 63 : 31),
                   exponent = last_place << ((wide ? DBL_MANT_DIG : FLT_MANT_DIG) - 1);
    const int64_t bytes = count * ab_types[type].size;

    if (!any_carries(run, bytes, signs, exponent))
        return 0;
    return NOT_FINITE | (any_carries(run, bytes, signs, exponent - last_place) ? NOT_A_NUMBER : 0);
}

/* The kinds of value that are not finite among the stored elements. */
static int classify(const ab_operand *operand)
{
    int found = 0;

    if (!operand->host || !ab_is_arithmetic(operand->type))
        return 0;
    const ab_operand all = ab_runs_across(operand) ? ab_transposed(operand) : *operand;
    for (int64_t k = 0; k < all.count; k++) {
        const ab_operand a = ab_member(&all, k);
        for (int64_t j = 0; j < a.cols && !(found & NOT_A_NUMBER); j++) {
            const ab_range rows = ab_stored_rows(&a, j);
            const int64_t run = a.row_step == 1 ? rows.end - rows.first : 1;
            for (int64_t i = rows.first; i < rows.end; i += run)
                found |= classify_run(a.type, ab_address(&a, i, j), run);
        }
    }
    return found;
}

ab_result_check *ab_start_check(ab_result_check *check, const ab_call *call)
{
    if (ab_is_copy(call) || call->operation == AB_SWAP || call->operation == AB_TRANSPOSE ||
        ab_has(call, AB_LAPACK))
        return NULL;
    *check = (ab_result_check){.in_place = ab_reads_c(call) || ab_same_place(&call->a, &call->c) ||
                                           ab_same_place(&call->b, &call->c)};
    return check;
}

/* An input that is not finite leaves a result that is not finite in its own place, so finite
 * results overwrite nothing of interest. If no input is overwritten, the copy comes before the
 * scan, since it fills the cache faster. */
void ab_copy_checked(const ab_operand *from, const ab_operand *to, ab_result_check *check)
{
    const bool in_place = check && check->in_place;

    if (!in_place)
        ab_copy_stored(from, to);
    const int found = check ? classify(from) : 0;
    if (found) {
        check->results |= found;
        check->inputs |= in_place ? classify(to) : 0;
    }
    if (in_place)
        ab_copy_stored(from, to);
}

static bool divides_by_zero(const ab_call *call)
{
    const ab_operand *triangle = ab_is_general(&call->a) ? &call->b : &call->a;

    if ((call->operation != AB_TRSV && call->operation != AB_TRSM) || triangle->unit ||
        !triangle->host)
        return false;
    for (int64_t k = 0; k < triangle->count; k++) {
        const ab_operand a = ab_member(triangle, k);
        for (int64_t i = 0; i < a.rows; i++)
            if (ab_load(a.type, ab_address(&a, i, i)) == 0)
                return true;
    }
    return false;
}

/* An input that is only partly overwritten is read as it now is, which can only hide an exception.
 * From finite inputs, even a NaN can come only by way of an overflow or a division by zero. */
int ab_exceptions_of(const ab_result_check *check, const ab_call *call, bool complete)
{
    if (!check || !check->results)
        return 0;
    const anyblas_scalar factors[] = {call->alpha, call->beta, call->gamma, call->delta};
    int inputs =
        check->inputs | classify_run(ANYBLAS_C64, (const char *)factors, AB_COUNT(factors));

    if (!complete || !(ab_has(call, AB_WRITES_A) || ab_same_place(&call->a, &call->c)))
        inputs |= classify(&call->a);
    if (!complete || !ab_same_place(&call->b, &call->c))
        inputs |= classify(&call->b);
    const int invalid = check->results & ~inputs & NOT_A_NUMBER ? FE_INVALID : 0;
    return inputs ? invalid : invalid | (divides_by_zero(call) ? FE_DIVBYZERO : FE_OVERFLOW);
}

/* On x86, feraiseexcept would signal an overflow in the x87 unit, where no BLAS does. */
void ab_raise_exceptions(int exceptions)
{
    volatile double largest = DBL_MAX, zero = 0, infinity = INFINITY, result = 0;

    if (exceptions & FE_OVERFLOW)
        result = largest * largest;
    if (exceptions & FE_DIVBYZERO)
        result = largest / zero;
    if (exceptions & FE_INVALID)
        result = infinity * zero;
    (void)result;
}
