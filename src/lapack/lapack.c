/* The table of algorithms, and the calls that are empty. */
#include "lapack/lapack.h"

#include "lapack/algorithms.h"

static anyblas_status run_algorithm(const ab_call *call, ab_runner runner)
{
    static anyblas_status (*const algorithms[AB_OPERATION_COUNT])(const ab_steps *) = {
        [AB_GETRF] = ab_getrf, [AB_GETRS] = ab_getrs, [AB_GETRS_TRANSPOSED] = ab_getrs_transposed,
        [AB_GESV] = ab_gesv,   [AB_GETRI] = ab_getri, [AB_POTRF] = ab_potrf,
        [AB_POTRS] = ab_potrs, [AB_POSV] = ab_posv,   [AB_POTRI] = ab_potri,
        [AB_TRTRS] = ab_trtrs, [AB_TRTRI] = ab_trtri, [AB_LAUUM] = ab_lauum};

    return algorithms[call->operation](&(ab_steps){call, runner});
}

/* As in LAPACK, a matrix is factored, or found singular, even with nothing to solve for. */
void ab_complete_lapack_call(ab_call *call)
{
    static const ab_operand absent;

    call->algorithm = run_algorithm;
    if (ab_is_empty(&call->c) && ab_has(call, AB_WRITES_A)) {
        call->operation = call->operation == AB_GESV ? AB_GETRF : AB_POTRF;
        call->c = call->a, call->a = absent;
    }
    if (ab_is_empty(&call->c) && call->info.type) {
        call->operation = AB_FIND_ZERO;
        call->a = ab_stored_diagonal(call->a.type ? &call->a : &call->c);
        call->c = call->info, call->pivots = call->info = absent;
    }
}
