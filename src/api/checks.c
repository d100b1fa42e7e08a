#include "api/checks.h"

#include "api/fault.h"
#include "route/context.h"
#include "route/dispatch.h"

ab_checks ab_begin_checks(anyblas_context *ctx, const char *function)
{
    ab_checks door = {.ctx = ctx, .function = function};
    ab_require(&door, ctx, ANYBLAS_ERROR_ARGUMENT, "ctx is NULL");
    return door;
}

ab_checks ab_begin_batched_checks(anyblas_context *ctx, const char *function)
{
    ab_checks door = ab_begin_checks(ctx, function);
    door.takes_batches = true;
    return door;
}

/* An operand with its type and memory, and no shape yet. */
static ab_named take_storage(ab_checks *door, const char *name, const anyblas_storage *storage,
                             anyblas_fault fault, unsigned flags, ab_role role)
{
    const struct anyblas_buffer *buffer = storage->buffer;
    const bool conjugated = flags & AB_CONJUGATED && ab_is_complex(storage->type);
    const anyblas_status code = ANYBLAS_ERROR_ARGUMENT;
    ab_named a = {.name = name};

    if (!door->status && fault.code)
        door->status = ab_report_fault(name, storage, &fault);
    ab_require(door, !buffer || buffer->context == door->ctx, code,
               "%s is a buffer of another context", name);
    ab_require(door, !buffer || !ab_is_orphan(buffer), ANYBLAS_ERROR_NO_DEVICE,
               "%s is a buffer of the process from which this one was forked", name);
    ab_require(door, role == AB_INPUT || !storage->read_only, code,
               "%s is an output, but its storage is read-only", name);
    ab_require(door, role == AB_INPUT || !conjugated, code,
               "%s is an output, so it cannot be conjugated: conjugate the inputs", name);
    if (!door->status)
        a.is = (ab_operand){.type = storage->type,
                            .conjugated = conjugated,
                            .pinned = buffer && buffer->pin,
                            .host = buffer ? buffer->host : (char *)storage->host,
                            .device = buffer ? buffer->device : NULL,
                            .offset = storage->offset};
    return a;
}

static void take_batch(ab_checks *door, ab_named *a, int64_t count, int64_t stride, ab_role role)
{
    ab_require(door, count == 1 || door->takes_batches, ANYBLAS_ERROR_SHAPE, "%s cannot be a batch",
               a->name);
    a->is.count = count, a->is.batch_step = count > 1 ? stride : 0;
    if (role == AB_OUTPUT && count > 1 && !ab_is_empty(&a->is)) {
        const ab_operand first = ab_member(&a->is, 0), second = ab_member(&a->is, 1);
        ab_require(door, stride && !ab_overlap(&first, &second), ANYBLAS_ERROR_OVERLAP,
                   "%s is an output, but its members overlap with stride=%" PRId64, a->name,
                   stride);
    }
}

ab_named ab_take_vector(ab_checks *door, const char *name, const anyblas_vector *x, ab_role role)
{
    ab_named v = take_storage(door, name, &x->storage, ab_vector_fault(x), x->flags, role);

    ab_require(door, role == AB_INPUT || x->inc || x->n <= 1, ANYBLAS_ERROR_ARGUMENT,
               "%s is an output, so it cannot have inc=0", name);
    if (door->status)
        return v;
    ab_lay_out_vector(&v.is, x->n, x->count ? x->inc : 1);
    take_batch(door, &v, x->count, x->stride, role);
    return v;
}

ab_named ab_take_numbers(ab_checks *door, const char *name, const anyblas_storage *storage,
                         int64_t count, ab_role role)
{
    const anyblas_vector x = anyblas_strided(*storage, count, 1);
    return ab_take_vector(door, name, &x, role);
}

ab_named ab_take_matrix(ab_checks *door, const char *name, const anyblas_matrix *a, ab_role role)
{
    ab_named m = take_storage(door, name, &a->storage, ab_matrix_fault(a), a->flags, role);

    if (door->status)
        return m;
    ab_lay_out_matrix(&m.is,
                      &(ab_layout){a->rows, a->cols, ab_ld_of(a), a->below, a->above, a->flags});
    take_batch(door, &m, a->count, a->stride, role);
    return m;
}

anyblas_scalar ab_take_scalar(ab_checks *door, const char *name, anyblas_scalar value,
                              const ab_named *like)
{
    const anyblas_type type = like->is.type;

    ab_require(door, cimag(value) == 0 || ab_is_complex(type), ANYBLAS_ERROR_TYPE,
               "%s has the imaginary part %g, but %s is %s", name, cimag(value), like->name,
               ab_types[type].name);
    return ab_is_double(type) ? value : (float complex)value;
}

void ab_require_arithmetic(ab_checks *door, const ab_named *a)
{
    ab_require(door, ab_is_arithmetic(a->is.type), ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be F32, F64, C32 or C64", a->name, ab_types[a->is.type].name);
}

void ab_require_same_type(ab_checks *door, const ab_named *a, const ab_named *b)
{
    ab_require(door, a->is.type == b->is.type, ANYBLAS_ERROR_TYPE,
               "%s is %s, but %s is %s: anyblas_convert changes a type", a->name,
               ab_types[a->is.type].name, b->name, ab_types[b->is.type].name);
}

void ab_require_real_of(ab_checks *door, const ab_named *a, const ab_named *like)
{
    const ab_type_facts *facts = &ab_types[like->is.type];
    ab_require(door, a->is.type == facts->real, ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be %s, since %s is %s", a->name, ab_types[a->is.type].name,
               ab_types[facts->real].name, like->name, facts->name);
}

void ab_require_same_length(ab_checks *door, const ab_named *x, const ab_named *y)
{
    ab_require(door, x->is.rows == y->is.rows, ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but %s has %" PRId64, x->name, x->is.rows, y->name,
               y->is.rows);
}

void ab_require_same_shape(ab_checks *door, const ab_named *a, const ab_named *b)
{
    ab_require(door, a->is.rows == b->is.rows && a->is.cols == b->is.cols, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but %s is %" PRId64 "x%" PRId64, a->name, a->is.rows,
               a->is.cols, b->name, b->is.rows, b->is.cols);
}

static bool is_of_kind(const ab_operand *a, ab_kind kind)
{
    const bool square = a->rows == a->cols;

    switch (kind) {
    case AB_GENERAL_KIND:
        return ab_is_general(a);
    case AB_BAND_KIND:
        return (ab_is_general(a) || a->banded) && !ab_is_mirrored(a) && !a->unit;
    case AB_TRIANGLE_KIND:
        return square && (!a->below || !a->above) && !ab_is_mirrored(a);
    case AB_SYMMETRIC_KIND:
        return a->symmetric;
    default:
        return ab_is_complex(a->type) ? a->hermitian : a->symmetric;
    }
}

void ab_require_kind(ab_checks *door, const ab_named *a, ab_kind kind)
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

    ab_require(door, is_of_kind(m, kind), ANYBLAS_ERROR_SHAPE, "%s must be %s", a->name,
               kinds[kind]);
    ab_require(door, largest <= ANYBLAS_MAX_ORDER, ANYBLAS_ERROR_LIMIT,
               "%s has a dimension or an ld of %" PRId64 ", beyond the limit of 2^31 - 1", a->name,
               largest);
}

void ab_require_batch(ab_checks *door, ab_named *a, const ab_named *output)
{
    ab_require(door, a->is.count == output->is.count || a->is.count == 1, ANYBLAS_ERROR_SHAPE,
               "%s is a batch of %" PRId64 ", but %s of %" PRId64, a->name, a->is.count,
               output->name, output->is.count);
    a->is.count = output->is.count;
}

void ab_require_apart(ab_checks *door, const ab_named *a, const ab_named *output)
{
    ab_require(door, !ab_overlap(&a->is, &output->is), ANYBLAS_ERROR_OVERLAP,
               "%s is an output, but shares elements with %s", output->name, a->name);
}

void ab_require_apart_or_same(ab_checks *door, const ab_named *a, const ab_named *output)
{
    const ab_operand *in = &a->is, *out = &output->is;

    if (door->status || !ab_overlap(in, out))
        return;
    ab_require(door, ab_same_place(in, out), ANYBLAS_ERROR_OVERLAP,
               "%s is an output, and shares elements with %s without being the same view",
               output->name, a->name);
    ab_require(door, !ab_is_mirrored(in) || (out->below <= in->below && out->above <= in->above),
               ANYBLAS_ERROR_OVERLAP,
               "%s would overwrite elements that %s reads across its diagonal", output->name,
               a->name);
}

anyblas_status ab_submit(const ab_checks *door, ab_call *call)
{
    if (door->status)
        return ab_from(door->function, door->status);
    call->name = door->function;
    return ab_from(door->function, ab_dispatch(door->ctx, call));
}
