/* The native API's factorizations. */
#include "api/checks.h"
#include "api/warnings.h"
#include "route/context.h"
#include "route/dispatch.h"

#include <anyblas_lapack.h>
#include <stdlib.h>

enum { A, B, PIVOTS, INFO, ALL };

/* A call's arguments. Those that its function does not have are NULL. */
typedef struct {
    const char *function;
    ab_operation operation;
    const char *name; /* of `a` */
    ab_kind kind;
    const anyblas_matrix *a, *b;
    const anyblas_vector *pivots;
    const anyblas_storage *info;
} arguments;

static ab_named take_system_matrix(ab_checks *checks, const arguments *given, ab_role role)
{
    const ab_named a = ab_take_full_matrix(checks, given->name, given->a, given->kind, role);
    const bool is_cholesky = given->operation == AB_POTRS || given->operation == AB_POTRI;

    ab_require(checks, a.is.rows == a.is.cols || given->operation == AB_GETRF, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but must be square", a.name, a.is.rows, a.is.cols);
    ab_require(checks, !is_cholesky || !a.is.unit, ANYBLAS_ERROR_SHAPE,
               "%s cannot have a unit diagonal", a.name);
    return a;
}

/* A single a can serve a batch of b only if it is not written. */
static ab_named take_right_side(ab_checks *checks, const anyblas_matrix *given, const ab_named *a,
                                ab_role role_of_a)
{
    const ab_named b = ab_take_full_matrix(checks, "b", given, AB_GENERAL_KIND, AB_OUTPUT);

    ab_require_same_type(checks, a, &b);
    ab_require(checks, b.is.rows == a->is.rows, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but b has %" PRId64 " rows", a->name, a->is.rows,
               a->is.cols, b.is.rows);
    if (role_of_a == AB_OUTPUT || a->is.count != 1)
        ab_require_same_count(checks, a, &b);
    ab_require_apart(checks, a, &b);
    return b;
}

static ab_named take_pivots(ab_checks *checks, const anyblas_vector *given, const ab_named *a,
                            ab_role role)
{
    const ab_named pivots = ab_take_vector(checks, "pivots", given, role);

    ab_require_indices(checks, &pivots);
    ab_require_diagonal_length(checks, &pivots, a);
    ab_require_same_count(checks, &pivots, a);
    return pivots;
}

/* What a buffer remembers of the pivots that getrf wrote there: their view, and the number of rows
 * that they may name. It is never 0, which stands for no such pivots. */
static uint64_t hash_of(const ab_operand *pivots, int64_t rows)
{
    const int64_t words[] = {pivots->offset, pivots->rows,       pivots->row_step,
                             pivots->count,  pivots->batch_step, rows};

    return ab_hash(1, words, AB_COUNT(words)) | 1;
}

/* Kernels pass over a pivot that is out of range, so one that gets by this does no harm. */
static void require_valid_pivots(ab_checks *checks, const ab_operand *given,
                                 const struct anyblas_buffer *buffer)
{
    ab_operand pivots = *given;
    const int64_t n = given->rows;
    const char *where = given->count > 1 ? " in one member" : "";

    if (checks->status || ab_is_empty(given) ||
        (given->device && buffer->valid_pivots == hash_of(given, n)))
        return;
    if (given->device)
        checks->status = ab_fetch(checks->ctx, given, &pivots);
    for (int64_t k = 0; k < given->count && !checks->status; k++)
        for (int64_t i = 0; i < n; i++) {
            const int64_t pivot =
                ((const int64_t *)ab_address(&pivots, i, 0))[k * pivots.batch_step];
            ab_require(checks, pivot >= 0 && pivot < n, ANYBLAS_ERROR_BOUNDS,
                       "pivots[%" PRId64 "] is %" PRId64 "%s, but lu's rows are 0 to %" PRId64, i,
                       pivot, where, n - 1);
        }
    if (given->device)
        free(pivots.host);
}

/* Each of the pivots and `info` is apart from all before it, unless both are only read. */
static void require_all_apart(ab_checks *checks, const ab_named all[ALL], const bool written[ALL])
{
    for (int j = PIVOTS; j < ALL; j++)
        for (int i = 0; i < j; i++)
            if (written[i] || written[j])
                ab_require_apart(checks, &all[written[j] ? i : j], &all[written[j] ? j : i]);
}

static anyblas_status run(anyblas_context *ctx, arguments given)
{
    const unsigned traits = ab_operations[given.operation].traits;
    const bool written[ALL] = {!given.b || traits & AB_WRITES_A, true, traits & AB_WRITES_PIVOTS,
                               true};
    const ab_role role_of_a = written[A] ? AB_OUTPUT : AB_INPUT;
    ab_checks checks = ab_begin_batched_checks(ctx, given.function);
    ab_named all[ALL] = {take_system_matrix(&checks, &given, role_of_a)};
    const ab_named *result = &all[given.b ? B : A];

    if (given.pivots)
        all[PIVOTS] =
            take_pivots(&checks, given.pivots, &all[A], written[PIVOTS] ? AB_OUTPUT : AB_INPUT);
    if (given.b)
        all[B] = take_right_side(&checks, given.b, &all[A], role_of_a);
    if (given.info) {
        all[INFO] = ab_take_results(&checks, "info", given.info, result->is.count);
        ab_require_indices(&checks, &all[INFO]);
    }
    require_all_apart(&checks, all, written);
    if (given.pivots && !written[PIVOTS])
        require_valid_pivots(&checks, &all[PIVOTS].is, given.pivots->storage.buffer);
    if (given.kind != AB_GENERAL_KIND)
        ab_warn_of_empty_triangle(&checks, &all[A]);

    ab_call call = {.operation = given.operation,
                    .c = result->is,
                    .pivots = all[PIVOTS].is,
                    .info = all[INFO].is};
    if (given.b)
        call.a = all[A].is, call.a.count = call.c.count;
    if (given.pivots)
        call.pivots.count = call.c.count;
    AB_TRY(ab_submit_lapack(&checks, call));
    if (written[PIVOTS] && all[PIVOTS].is.device)
        given.pivots->storage.buffer->valid_pivots = hash_of(&all[PIVOTS].is, all[A].is.rows);
    return ANYBLAS_OK;
}

anyblas_status anyblas_getrf(anyblas_context *ctx, anyblas_matrix a, anyblas_vector pivots,
                             anyblas_storage info)
{
    return run(ctx, (arguments){"getrf", AB_GETRF, "a", AB_GENERAL_KIND, &a, NULL, &pivots, &info});
}

anyblas_status anyblas_getrs(anyblas_context *ctx, anyblas_matrix lu, anyblas_vector pivots,
                             anyblas_matrix b)
{
    return run(ctx, (arguments){"getrs", AB_GETRS, "lu", AB_GENERAL_KIND, &lu, &b, &pivots, NULL});
}

anyblas_status anyblas_getrs_transposed(anyblas_context *ctx, anyblas_matrix lu,
                                        anyblas_vector pivots, anyblas_matrix b)
{
    return run(ctx, (arguments){"getrs_transposed", AB_GETRS_TRANSPOSED, "lu", AB_GENERAL_KIND, &lu,
                                &b, &pivots, NULL});
}

anyblas_status anyblas_gesv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector pivots,
                            anyblas_matrix b, anyblas_storage info)
{
    return run(ctx, (arguments){"gesv", AB_GESV, "a", AB_GENERAL_KIND, &a, &b, &pivots, &info});
}

anyblas_status anyblas_getri(anyblas_context *ctx, anyblas_matrix lu, anyblas_vector pivots,
                             anyblas_storage info)
{
    return run(ctx,
               (arguments){"getri", AB_GETRI, "lu", AB_GENERAL_KIND, &lu, NULL, &pivots, &info});
}

anyblas_status anyblas_potrf(anyblas_context *ctx, anyblas_matrix a, anyblas_storage info)
{
    return run(ctx, (arguments){"potrf", AB_POTRF, "a", AB_HERMITIAN_KIND, &a, NULL, NULL, &info});
}

anyblas_status anyblas_potrs(anyblas_context *ctx, anyblas_matrix factor, anyblas_matrix b)
{
    return run(ctx,
               (arguments){"potrs", AB_POTRS, "factor", AB_TRIANGLE_KIND, &factor, &b, NULL, NULL});
}

anyblas_status anyblas_posv(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                            anyblas_storage info)
{
    return run(ctx, (arguments){"posv", AB_POSV, "a", AB_HERMITIAN_KIND, &a, &b, NULL, &info});
}

anyblas_status anyblas_potri(anyblas_context *ctx, anyblas_matrix factor, anyblas_storage info)
{
    return run(ctx, (arguments){"potri", AB_POTRI, "factor", AB_TRIANGLE_KIND, &factor, NULL, NULL,
                                &info});
}

anyblas_status anyblas_trtrs(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b,
                             anyblas_storage info)
{
    return run(ctx, (arguments){"trtrs", AB_TRTRS, "a", AB_TRIANGLE_KIND, &a, &b, NULL, &info});
}

anyblas_status anyblas_trtri(anyblas_context *ctx, anyblas_matrix a, anyblas_storage info)
{
    return run(ctx, (arguments){"trtri", AB_TRTRI, "a", AB_TRIANGLE_KIND, &a, NULL, NULL, &info});
}
