/* The rules that the native API's functions share, each with its sentence. */
#include "api/checks.h"

#include "api/fault.h"
#include "lapack/lapack.h"
#include "route/context.h"
#include "route/dispatch.h"

ab_checks ab_begin_checks(anyblas_context *ctx, const char *function)
{
    ab_checks checks = {.ctx = ctx, .function = function};
    ab_require(&checks, ctx, ANYBLAS_ERROR_ARGUMENT, "ctx is NULL");
    return checks;
}

ab_checks ab_begin_batched_checks(anyblas_context *ctx, const char *function)
{
    ab_checks checks = ab_begin_checks(ctx, function);
    checks.takes_batches = true;
    return checks;
}

/* An operand with its type and memory, and no shape yet. */
static ab_named take_storage(ab_checks *checks, const char *name, const anyblas_storage *storage,
                             anyblas_fault fault, unsigned flags, ab_role role)
{
    const struct anyblas_buffer *buffer = storage->buffer;
    const bool conjugated = flags & AB_CONJUGATED && ab_is_complex(storage->type);
    const anyblas_status code = ANYBLAS_ERROR_ARGUMENT;
    ab_named a = {.name = name};

    if (!checks->status && fault.code)
        checks->status = ab_report_fault(name, storage, &fault);
    ab_require(checks, !buffer || buffer->context == checks->ctx, code,
               "%s is a buffer of another context", name);
    ab_require(checks, !buffer || !ab_is_lost_by_fork(buffer), ANYBLAS_ERROR_NO_DEVICE,
               "%s is a buffer of the process from which this one was forked", name);
    ab_require(checks, role == AB_INPUT || !storage->read_only, code,
               "%s is an output, but its storage is read-only", name);
    ab_require(checks, role == AB_INPUT || !conjugated, code,
               "%s is an output, so it cannot be conjugated: conjugate the inputs", name);
    if (checks->status)
        return a;
    if (buffer && role == AB_OUTPUT && storage->type == ANYBLAS_I64)
        storage->buffer->valid_pivots = 0;
    a.is.type = storage->type, a.is.offset = storage->offset, a.is.conjugated = conjugated;
    a.is.host = buffer ? buffer->host : (char *)storage->host;
    a.is.device = buffer ? buffer->device : NULL, a.is.pinned = buffer && buffer->pin;
    a.start = (uintptr_t)a.is.host + (uintptr_t)(storage->offset * ab_types[storage->type].size);
    a.end = a.start + (uintptr_t)(storage->length * ab_types[storage->type].size);
    return a;
}

/* Member k starts among the elements of member 0 once k stride is a multiple of the increment. */
static bool vectors_collide(const ab_operand *x)
{
    const int64_t inc = ab_abs(x->row_step), divisor = ab_gcd(inc, x->batch_step);
    return x->cols == 1 && ab_is_general(x) && inc && inc / divisor < x->count &&
           x->batch_step / divisor < x->rows;
}

static void take_batch(ab_checks *checks, ab_named *a, int64_t count, int64_t stride, ab_role role)
{
    ab_require(checks, count == 1 || checks->takes_batches, ANYBLAS_ERROR_SHAPE,
               "%s cannot be a batch", a->name);
    a->is.count = count, a->is.batch_step = count > 1 ? stride : 0;
    if (role == AB_OUTPUT && count > 1 && !ab_is_empty(&a->is)) {
        const ab_operand first = ab_member(&a->is, 0), second = ab_member(&a->is, 1);
        ab_require(checks, stride && !ab_overlap(&first, &second) && !vectors_collide(&a->is),
                   ANYBLAS_ERROR_OVERLAP,
                   "%s is an output, but its members overlap with stride=%" PRId64, a->name,
                   stride);
    }
}

ab_named ab_take_vector(ab_checks *checks, const char *name, const anyblas_vector *x, ab_role role)
{
    ab_named v = take_storage(checks, name, &x->storage, ab_vector_fault(x), x->flags, role);

    ab_require(checks, role == AB_INPUT || x->inc || x->n <= 1, ANYBLAS_ERROR_ARGUMENT,
               "%s is an output, so it cannot have inc=0", name);
    if (checks->status)
        return v;
    ab_lay_out_vector(&v.is, x->n, x->count ? x->inc : 1);
    take_batch(checks, &v, x->count, x->stride, role);
    return v;
}

ab_named ab_take_numbers(ab_checks *checks, const char *name, const anyblas_storage *storage,
                         int64_t count, ab_role role)
{
    const anyblas_vector x = anyblas_strided(*storage, count, 1);
    return ab_take_vector(checks, name, &x, role);
}

ab_named ab_take_results(ab_checks *checks, const char *name, const anyblas_storage *storage,
                         int64_t count)
{
    ab_require(checks, count <= 1 || ab_storage_fault(storage).code || storage->length >= count,
               ANYBLAS_ERROR_BOUNDS,
               "%s has %" PRId64 " elements, but the batch has %" PRId64 " members", name,
               storage->length, count);
    const anyblas_vector x = anyblas_batch_vector(anyblas_strided(*storage, 1, 1), count, 1);
    return ab_take_vector(checks, name, &x, AB_OUTPUT);
}

ab_named ab_take_matrix(ab_checks *checks, const char *name, const anyblas_matrix *a, ab_role role)
{
    ab_layout layout = {0};
    int64_t span;
    const anyblas_fault fault = ab_matrix_fault(a, &layout, &span);
    ab_named m = take_storage(checks, name, &a->storage, fault, a->flags, role);

    if (checks->status)
        return m;
    ab_lay_out_matrix(&m.is, &layout);
    take_batch(checks, &m, a->count, a->stride, role);
    return m;
}

anyblas_scalar ab_take_scalar(ab_checks *checks, const char *name, anyblas_scalar value,
                              const ab_named *like)
{
    const anyblas_type type = like->is.type;

    ab_require(checks, ab_suits(type, value), ANYBLAS_ERROR_TYPE,
               "%s has the imaginary part %g, but %s is %s", name, cimag(value), like->name,
               ab_types[type].name);
    if (type != ANYBLAS_I32)
        return ab_rounded(type, value);
    const double x = creal(value);
    ab_require(checks, x >= INT32_MIN && x <= INT32_MAX && x == (int32_t)x, ANYBLAS_ERROR_TYPE,
               "%s is %.17g, but %s is I32, which cannot hold that", name, x, like->name);
    return value;
}

void ab_require_arithmetic(ab_checks *checks, const ab_named *a)
{
    ab_require(checks, ab_is_arithmetic(a->is.type), ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be F32, F64, C32 or C64", a->name, ab_types[a->is.type].name);
}

void ab_require_same_type(ab_checks *checks, const ab_named *a, const ab_named *b)
{
    ab_require(checks, a->is.type == b->is.type, ANYBLAS_ERROR_TYPE,
               "%s is %s, but %s is %s: anyblas_convert changes a type", a->name,
               ab_types[a->is.type].name, b->name, ab_types[b->is.type].name);
}

void ab_require_real_of(ab_checks *checks, const ab_named *a, const ab_named *like)
{
    const ab_type_facts *facts = &ab_types[like->is.type];
    ab_require(checks, a->is.type == facts->real, ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be %s, since %s is %s", a->name, ab_types[a->is.type].name,
               ab_types[facts->real].name, like->name, facts->name);
}

void ab_require_same_length(ab_checks *checks, const ab_named *x, const ab_named *y)
{
    ab_require(checks, x->is.rows == y->is.rows, ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but %s has %" PRId64, x->name, x->is.rows, y->name,
               y->is.rows);
}

void ab_require_same_shape(ab_checks *checks, const ab_named *a, const ab_named *b)
{
    ab_require(checks, a->is.rows == b->is.rows && a->is.cols == b->is.cols, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but %s is %" PRId64 "x%" PRId64, a->name, a->is.rows,
               a->is.cols, b->name, b->is.rows, b->is.cols);
}

void ab_require_diagonal_length(ab_checks *checks, const ab_named *x, const ab_named *a)
{
    const int64_t needed = ab_min(a->is.rows, a->is.cols);

    ab_require(checks, x->is.rows == needed, ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but %s is %" PRId64 "x%" PRId64 " and takes %" PRId64,
               x->name, x->is.rows, a->name, a->is.rows, a->is.cols, needed);
}

static bool is_of_kind(const ab_operand *a, ab_kind kind)
{
    if (kind == AB_GENERAL_KIND)
        return ab_is_general(a);
    if (kind == AB_BAND_KIND)
        return (ab_is_general(a) || a->banded) && !ab_is_mirrored(a) && !a->unit;
    if (kind == AB_TRIANGLE_KIND)
        return a->rows == a->cols && (!a->below || !a->above) && !ab_is_mirrored(a);
    return kind == AB_HERMITIAN_KIND && ab_is_complex(a->type) ? a->hermitian : a->symmetric;
}

void ab_require_kind(ab_checks *checks, const ab_named *a, ab_kind kind)
{
    static const char *const kinds[] = {
        [AB_GENERAL_KIND] = "a general matrix, with no triangle or band",
        [AB_BAND_KIND] = "a general or a banded matrix",
        [AB_TRIANGLE_KIND] = "square, and anyblas_lower or anyblas_upper",
        [AB_SYMMETRIC_KIND] = "anyblas_symmetric",
        [AB_HERMITIAN_KIND] = "anyblas_hermitian"};
    const ab_operand *m = &a->is;
    const int64_t largest =
        ab_max(ab_max(m->rows, m->cols), ab_max(m->row_step, m->col_step) + m->banded);

    ab_require(checks, is_of_kind(m, kind), ANYBLAS_ERROR_SHAPE, "%s must be %s", a->name,
               kinds[kind]);
    ab_require(checks, largest <= ANYBLAS_MAX_ORDER, ANYBLAS_ERROR_LIMIT,
               "%s has a dimension or an ld of %" PRId64 ", beyond the limit of 2^31 - 1", a->name,
               largest);
}

void ab_require_full_storage(ab_checks *checks, const ab_named *a)
{
    ab_require(checks, !a->is.banded && !ab_is_packed(&a->is), ANYBLAS_ERROR_SHAPE,
               "%s must be in full storage: anyblas_copy expands it", a->name);
}

ab_named ab_take_full_matrix(ab_checks *checks, const char *name, const anyblas_matrix *given,
                             ab_kind kind, ab_role role)
{
    const ab_named a = ab_take_matrix(checks, name, given, role);

    ab_require_arithmetic(checks, &a);
    ab_require_kind(checks, &a, kind);
    ab_require_full_storage(checks, &a);
    return a;
}

ab_named ab_take_sides(ab_checks *checks, const anyblas_matrix *given, const ab_named *a)
{
    const ab_named b = ab_take_full_matrix(checks, "b", given, AB_GENERAL_KIND, AB_OUTPUT);
    const int64_t rows = ab_max(a->is.rows, a->is.cols);

    ab_require_same_type(checks, a, &b);
    ab_require(checks, b.is.rows == rows, ANYBLAS_ERROR_SHAPE,
               "b has %" PRId64 " rows, but a is %" PRId64 "x%" PRId64 " and takes %" PRId64,
               b.is.rows, a->is.rows, a->is.cols, rows);
    return b;
}

void ab_require_indices(ab_checks *checks, const ab_named *x)
{
    ab_require(checks, x->is.type == ANYBLAS_I64, ANYBLAS_ERROR_TYPE, "%s is %s, but must be I64",
               x->name, ab_types[x->is.type].name);
}

void ab_require_same_count(ab_checks *checks, const ab_named *a, const ab_named *b)
{
    ab_require(checks, a->is.count == b->is.count, ANYBLAS_ERROR_SHAPE,
               "%s is a batch of %" PRId64 ", but %s of %" PRId64, a->name, a->is.count, b->name,
               b->is.count);
}

void ab_require_batch(ab_checks *checks, ab_named *a, const ab_named *output)
{
    if (a->is.count != 1)
        ab_require_same_count(checks, a, output);
    a->is.count = output->is.count;
}

/* The exact test takes longer than a small call, and is needless for separate storage. */
static bool overlap(const ab_named *a, const ab_named *b)
{
    return a->start < b->end && b->start < a->end && ab_overlap(&a->is, &b->is);
}

void ab_require_apart(ab_checks *checks, const ab_named *a, const ab_named *output)
{
    ab_require(checks, !overlap(a, output), ANYBLAS_ERROR_OVERLAP,
               "%s is an output, but shares elements with %s", output->name, a->name);
}

void ab_require_apart_or_same(ab_checks *checks, const ab_named *a, const ab_named *output)
{
    const ab_operand *in = &a->is, *out = &output->is;

    if (checks->status || !overlap(a, output))
        return;
    ab_require(checks, ab_same_place(in, out), ANYBLAS_ERROR_OVERLAP,
               "%s is an output, and shares elements with %s without being the same view",
               output->name, a->name);
    ab_require(checks, !ab_is_mirrored(in) || (out->below <= in->below && out->above <= in->above),
               ANYBLAS_ERROR_OVERLAP,
               "%s would overwrite elements that %s reads across its diagonal", output->name,
               a->name);
}

anyblas_status ab_submit(const ab_checks *checks, ab_call *call)
{
    if (checks->status)
        return ab_from(checks->function, checks->status);
    call->name = checks->function;
    return ab_from(checks->function, ab_dispatch(checks->ctx, call));
}

anyblas_status ab_submit_lapack(const ab_checks *checks, ab_call call)
{
    ab_complete_lapack_call(&call);
    return ab_submit(checks, &call);
}

anyblas_status ab_submit_operands(ab_checks *checks, ab_operation operation, anyblas_scalar alpha,
                                  const ab_named *a, const ab_named *b, anyblas_scalar beta,
                                  const ab_named *c)
{
    ab_call call = {.operation = operation, .a = a->is, .b = b->is, .c = c->is};

    call.alpha = ab_take_scalar(checks, "alpha", alpha, c);
    call.beta = ab_take_scalar(checks, "beta", beta, c);
    return ab_submit(checks, &call);
}
