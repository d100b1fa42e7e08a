#include "core/door.h"

#include "core/context.h"
#include "core/dispatch.h"
#include "core/fault.h"

ab_door ab_enter(anyblas_context *ctx, const char *function)
{
    ab_door door = {ctx, function, ANYBLAS_OK};
    ab_require(&door, ctx, ANYBLAS_ERROR_ARGUMENT, "ctx is NULL");
    return door;
}

/* An operand with its type and memory, and no shape yet. */
static ab_named take_storage(ab_door *door, const char *name, const anyblas_storage *storage,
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
    ab_require(door, role == AB_INPUT || !storage->read_only, code,
               "%s is an output, but its storage is read-only", name);
    ab_require(door, role == AB_INPUT || !conjugated, code,
               "%s is an output, so it cannot be conjugated: conjugate the inputs", name);
    if (!door->status)
        a.is = (ab_operand){.type = storage->type,
                            .conjugated = conjugated,
                            .host = buffer ? buffer->host : (char *)storage->host,
                            .device = buffer ? buffer->device : NULL,
                            .offset = storage->offset,
                            .cols = 1,
                            .count = 1,
                            .col_step = 1,
                            .below = AB_ALL,
                            .above = AB_ALL};
    return a;
}

ab_named ab_take_vector(ab_door *door, const char *name, const anyblas_vector *x, ab_role role)
{
    ab_named v = take_storage(door, name, &x->storage, ab_vector_fault(x), x->flags, role);

    ab_require(door, role == AB_INPUT || x->inc || x->n <= 1, ANYBLAS_ERROR_ARGUMENT,
               "%s is an output, so it cannot have inc=0", name);
    if (door->status)
        return v;
    v.is.rows = x->n;
    v.is.row_step = x->n > 1 ? x->inc : 1;
    if (v.is.row_step < 0)
        v.is.offset -= (x->n - 1) * x->inc;
    return v;
}

ab_named ab_take_numbers(ab_door *door, const char *name, const anyblas_storage *storage,
                         int64_t count, ab_role role)
{
    const anyblas_vector x = anyblas_strided(*storage, count, 1);
    return ab_take_vector(door, name, &x, role);
}

static void lay_out_columns(ab_operand *to, const anyblas_matrix *a)
{
    to->rows = a->rows, to->cols = a->cols;
    to->row_step = 1, to->col_step = ab_ld_of(a);
    if (a->flags & AB_BANDED) {
        to->banded = true;
        to->offset += a->above, to->col_step--;
        to->below = a->below, to->above = a->above;
    }
    if (a->flags & AB_PACKED) {
        to->col_bend = a->flags & AB_UPPER ? 1 : -1;
        to->col_step = a->flags & AB_UPPER ? 0 : a->rows;
    }
    if (a->flags & AB_LOWER)
        to->above = 0;
    if (a->flags & AB_UPPER)
        to->below = 0;
}

ab_named ab_take_matrix(ab_door *door, const char *name, const anyblas_matrix *a, ab_role role)
{
    ab_named m = take_storage(door, name, &a->storage, ab_matrix_fault(a), a->flags, role);

    if (door->status)
        return m;
    if (a->flags & AB_ROW_MAJOR) {
        const anyblas_matrix t = anyblas_transposed(*a);
        lay_out_columns(&m.is, &t);
        m.is = ab_transposed(&m.is);
    } else {
        lay_out_columns(&m.is, a);
    }
    m.is.count = a->count, m.is.batch_step = a->count > 1 ? a->stride : 0;
    m.is.unit = a->flags & AB_UNIT;
    m.is.hermitian = a->flags & AB_HERMITIAN && ab_is_complex(m.is.type);
    m.is.symmetric = a->flags & (AB_SYMMETRIC | AB_HERMITIAN) && !m.is.hermitian;
    if (role == AB_OUTPUT && a->count > 1 && !ab_is_empty(&m.is)) {
        const ab_operand first = ab_member(&m.is, 0), second = ab_member(&m.is, 1);
        ab_require(door, a->stride && !ab_overlap(&first, &second), ANYBLAS_ERROR_OVERLAP,
                   "%s is an output, but its members overlap with stride=%" PRId64, name,
                   a->stride);
    }
    return m;
}

anyblas_scalar ab_take_scalar(ab_door *door, const char *name, anyblas_scalar value,
                              const ab_named *like)
{
    const anyblas_type type = like->is.type;

    ab_require(door, cimag(value) == 0 || ab_is_complex(type), ANYBLAS_ERROR_TYPE,
               "%s has the imaginary part %g, but %s is %s", name, cimag(value), like->name,
               ab_types[type].name);
    return ab_is_double(type) ? value : (float complex)value;
}

void ab_require_arithmetic(ab_door *door, const ab_named *a)
{
    ab_require(door, ab_is_arithmetic(a->is.type), ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be F32, F64, C32 or C64", a->name, ab_types[a->is.type].name);
}

void ab_require_same_type(ab_door *door, const ab_named *a, const ab_named *b)
{
    ab_require(door, a->is.type == b->is.type, ANYBLAS_ERROR_TYPE,
               "%s is %s, but %s is %s: anyblas_convert changes a type", a->name,
               ab_types[a->is.type].name, b->name, ab_types[b->is.type].name);
}

void ab_require_real_of(ab_door *door, const ab_named *a, const ab_named *like)
{
    const ab_type_facts *facts = &ab_types[like->is.type];
    ab_require(door, a->is.type == facts->real, ANYBLAS_ERROR_TYPE,
               "%s is %s, but must be %s, since %s is %s", a->name, ab_types[a->is.type].name,
               ab_types[facts->real].name, like->name, facts->name);
}

void ab_require_same_length(ab_door *door, const ab_named *x, const ab_named *y)
{
    ab_require(door, x->is.rows == y->is.rows, ANYBLAS_ERROR_SHAPE,
               "%s has %" PRId64 " elements, but %s has %" PRId64, x->name, x->is.rows, y->name,
               y->is.rows);
}

void ab_require_same_shape(ab_door *door, const ab_named *a, const ab_named *b)
{
    ab_require(door, a->is.rows == b->is.rows && a->is.cols == b->is.cols, ANYBLAS_ERROR_SHAPE,
               "%s is %" PRId64 "x%" PRId64 ", but %s is %" PRId64 "x%" PRId64, a->name, a->is.rows,
               a->is.cols, b->name, b->is.rows, b->is.cols);
}

void ab_require_batch(ab_door *door, ab_named *a, const ab_named *output)
{
    ab_require(door, a->is.count == output->is.count || a->is.count == 1, ANYBLAS_ERROR_SHAPE,
               "%s is a batch of %" PRId64 ", but %s of %" PRId64, a->name, a->is.count,
               output->name, output->is.count);
    a->is.count = output->is.count;
}

void ab_require_apart(ab_door *door, const ab_named *a, const ab_named *output)
{
    ab_require(door, !ab_overlap(&a->is, &output->is), ANYBLAS_ERROR_OVERLAP,
               "%s is an output, but shares elements with %s", output->name, a->name);
}

void ab_require_apart_or_same(ab_door *door, const ab_named *a, const ab_named *output)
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

anyblas_status ab_leave(const ab_door *door, ab_call *call)
{
    if (door->status)
        return ab_from(door->function, door->status);
    call->name = door->function;
    const anyblas_status status = ab_dispatch(door->ctx, call);
    return status ? ab_from(door->function, status) : status;
}
