#include "api/fault.h"

#include "base/error.h"
#include "base/integer.h"
#include "base/types.h"

typedef enum { LENGTH, N, INC, ROWS, COLS, LD, BELOW, ABOVE, COUNT, STRIDE } size_name;

static const char *const size_names[] = {"length", "n",     "inc",   "rows",  "cols",
                                         "ld",     "below", "above", "count", "stride"};

static const anyblas_fault sound;

static bool is_size(int64_t value)
{
    return value >= 0 && value <= ANYBLAS_MAX_LENGTH;
}

static anyblas_fault bad_size(size_name which, int64_t value)
{
    return (anyblas_fault){value < 0 && which != INC ? AB_NEGATIVE : AB_TOO_LARGE, {which, value}};
}

anyblas_fault ab_storage_fault(const anyblas_storage *storage)
{
    if (storage->fault.code)
        return storage->fault;
    if (!storage->type && !storage->host)
        return (anyblas_fault){AB_NO_STORAGE, {0}};
    if (!ab_is_type(storage->type))
        return (anyblas_fault){AB_BAD_TYPE, {(int)storage->type}};
    if (!is_size(storage->length))
        return bad_size(LENGTH, storage->length);
    if (storage->length && !storage->host && !storage->buffer)
        return (anyblas_fault){AB_NULL_DATA, {0}};
    if ((uintptr_t)storage->host & (uintptr_t)(ab_types[ab_types[storage->type].real].size - 1))
        return (anyblas_fault){AB_MISALIGNED, {0}};
    return sound;
}

/* For members that span `one` element each. */
static anyblas_fault batch_fault(const anyblas_storage *storage, int64_t count, int64_t stride,
                                 int64_t one)
{
    if (!is_size(count) || !is_size(stride))
        return is_size(count) ? bad_size(STRIDE, stride) : bad_size(COUNT, count);
    const int64_t all = one && count ? ab_saturate(count - 1, stride, one) : 0;
    return all > storage->length ? (anyblas_fault){AB_SHORT_BATCH, {count, stride, all}} : sound;
}

anyblas_fault ab_vector_fault(const anyblas_vector *x)
{
    const anyblas_fault inherited = ab_storage_fault(&x->storage);

    if (inherited.code)
        return inherited;
    if (!is_size(x->n))
        return bad_size(N, x->n);
    if (x->inc < -ANYBLAS_MAX_LENGTH || x->inc > ANYBLAS_MAX_LENGTH)
        return bad_size(INC, x->inc);
    const int64_t needed = x->n && x->count ? ab_saturate(x->n - 1, ab_abs(x->inc), 1) : 0;
    if (needed > x->storage.length)
        return (anyblas_fault){AB_SHORT_VECTOR, {x->n, x->inc, needed}};
    return batch_fault(&x->storage, x->count, x->stride, needed);
}

static anyblas_fault structure_fault(const anyblas_matrix *a)
{
    static const unsigned exclusive[][2] = {{AB_LOWER, AB_UPPER},    {AB_SYMMETRIC, AB_HERMITIAN},
                                            {AB_UNIT, AB_SYMMETRIC}, {AB_UNIT, AB_HERMITIAN},
                                            {AB_BANDED, AB_PACKED},  {AB_PACKED, AB_HAS_LD}};
    static const unsigned triangular[] = {AB_UNIT, AB_SYMMETRIC, AB_HERMITIAN, AB_PACKED};

    for (int i = 0; i < AB_COUNT(exclusive); i++)
        if (a->flags & exclusive[i][0] && a->flags & exclusive[i][1])
            return (anyblas_fault){AB_CONTRADICTION, {exclusive[i][0], exclusive[i][1]}};
    for (int i = 0; i < AB_COUNT(triangular); i++) {
        const unsigned flag = a->flags & triangular[i];
        if (flag && !(a->flags & (AB_LOWER | AB_UPPER)))
            return (anyblas_fault){AB_NO_TRIANGLE, {flag}};
        if (flag && flag != AB_UNIT && a->rows != a->cols)
            return (anyblas_fault){AB_NOT_SQUARE, {flag, a->rows, a->cols}};
    }
    return sound;
}

static int64_t least_ld(const anyblas_matrix *a)
{
    if (a->flags & AB_BANDED)
        return a->below + a->above + 1;
    return a->flags & AB_ROW_MAJOR ? a->cols : a->rows;
}

int64_t ab_ld_of(const anyblas_matrix *a)
{
    return ab_max(1, a->flags & AB_HAS_LD ? a->ld : least_ld(a));
}

/* From the first element of the storage to the last of one member. */
static int64_t span(const anyblas_matrix *a)
{
    const bool row_major = a->flags & AB_ROW_MAJOR;
    const int64_t inner = row_major ? a->cols : a->rows, outer = row_major ? a->rows : a->cols;

    if (!inner || !outer)
        return 0;
    if (a->flags & AB_PACKED)
        return ab_saturate((inner + 1) / 2, inner | 1, 0);
    if (!(a->flags & AB_BANDED))
        return ab_saturate(outer - 1, ab_ld_of(a), inner);
    const int64_t before = row_major ? a->below : a->above, after = row_major ? a->above : a->below;
    const int64_t last = ab_min(outer - 1, inner - 1 + before);
    return ab_saturate(last, ab_ld_of(a), before + ab_min(inner - 1 - last, after) + 1);
}

anyblas_fault ab_matrix_fault(const anyblas_matrix *a)
{
    const int64_t sizes[] = {a->rows, a->cols, a->ld, a->below, a->above};
    anyblas_fault fault = ab_storage_fault(&a->storage);

    for (int i = 0; i < AB_COUNT(sizes) && !fault.code; i++)
        if (!is_size(sizes[i]))
            fault = bad_size((size_name)(ROWS + i), sizes[i]);
    if (!fault.code && a->flags & AB_STRUCTURE)
        fault = structure_fault(a);
    if (fault.code)
        return fault;
    if (a->flags & AB_HAS_LD && a->ld < least_ld(a))
        return (anyblas_fault){AB_SMALL_LD, {a->ld, least_ld(a), a->flags}};

    const int64_t one = a->count ? span(a) : 0;
    if (one > a->storage.length)
        return (anyblas_fault){AB_SHORT_MATRIX,
                               {a->rows, a->cols, a->flags & AB_PACKED ? 0 : ab_ld_of(a), one}};
    return batch_fault(&a->storage, a->count, a->stride, one);
}

static const char *flag_name(int64_t flag)
{
    switch (flag) {
    case AB_LOWER:
        return "lower";
    case AB_UPPER:
        return "upper";
    case AB_UNIT:
        return "unit-diagonal";
    case AB_SYMMETRIC:
        return "symmetric";
    case AB_HERMITIAN:
        return "Hermitian";
    case AB_BANDED:
        return "banded";
    case AB_PACKED:
        return "packed";
    default:
        return "given an ld";
    }
}

static anyblas_status report_bounds(const char *name, int64_t length, const anyblas_fault *fault)
{
    const int64_t *v = fault->values;
    int64_t needed = v[2];
    char view[96];

    if (fault->code == AB_SHORT_VECTOR) {
        snprintf(view, sizeof view, "n=%" PRId64 " with inc=%" PRId64, v[0], v[1]);
    } else if (fault->code == AB_SHORT_BATCH) {
        snprintf(view, sizeof view, "count=%" PRId64 " with stride=%" PRId64, v[0], v[1]);
    } else if (fault->code == AB_BAD_SLICE) {
        snprintf(view, sizeof view, "a slice of %" PRId64 " from element %" PRId64, v[1], v[0]);
        if (v[0] < 0 || v[1] < 0)
            return ab_fail(ANYBLAS_ERROR_BOUNDS, "%s is %s: neither may be negative", name, view);
        needed = ab_saturate(v[0], 1, v[1]);
    } else if (v[2]) {
        snprintf(view, sizeof view, "%" PRId64 "x%" PRId64 " with ld=%" PRId64, v[0], v[1], v[2]);
        needed = v[3];
    } else {
        snprintf(view, sizeof view, "a packed %" PRId64 "x%" PRId64, v[0], v[1]);
        needed = v[3];
    }
    return ab_fail(
        ANYBLAS_ERROR_BOUNDS, "%s's storage holds %" PRId64 " element%s, but %s needs %s%" PRId64,
        name, length, length == 1 ? "" : "s", view, needed == INT64_MAX ? "over " : "", needed);
}

static anyblas_status report_structure(const char *name, const anyblas_fault *fault)
{
    const anyblas_status status = ANYBLAS_ERROR_ARGUMENT;
    const int64_t *v = fault->values;

    switch (fault->code) {
    case AB_PART_OF_STRUCTURE:
        return ab_fail(status, "%s is part of a matrix with a structure: take the part first",
                       name);
    case AB_NESTED_BATCH:
        return ab_fail(status, "%s is a batch of batches", name);
    case AB_CONTRADICTION:
        return ab_fail(status, "%s cannot be both %s and %s", name, flag_name(v[0]),
                       flag_name(v[1]));
    case AB_NO_TRIANGLE:
        return ab_fail(status, "%s is %s, so it must also be anyblas_lower or anyblas_upper", name,
                       flag_name(v[0]));
    case AB_NOT_SQUARE:
        return ab_fail(status, "%s is %s, so it must be square, not %" PRId64 "x%" PRId64, name,
                       flag_name(v[0]), v[1], v[2]);
    default:
        return ab_fail(status, "%s is not initialised", name);
    }
}

anyblas_status ab_report_fault(const char *name, const anyblas_storage *storage,
                               const anyblas_fault *fault)
{
    const anyblas_status status = ANYBLAS_ERROR_ARGUMENT;
    const int64_t *v = fault->values;
    const char *size = v[0] >= 0 && v[0] < AB_COUNT(size_names) ? size_names[v[0]] : "size";

    switch (fault->code) {
    case AB_NO_STORAGE:
        return ab_fail(status, "%s has no storage: it is zeroed, or was freed", name);
    case AB_BAD_TYPE:
        return ab_fail(ANYBLAS_ERROR_TYPE, "%s's type, %" PRId64 ", is no anyblas_type", name,
                       v[0]);
    case AB_NULL_DATA:
        return ab_fail(status, "%s's pointer is NULL, but its length is not 0", name);
    case AB_MISALIGNED:
        return ab_fail(status, "%s's pointer is not aligned for its type", name);
    case AB_NEGATIVE:
        return ab_fail(status, "%s has %s=%" PRId64 ", which is negative", name, size, v[1]);
    case AB_TOO_LARGE:
        return ab_fail(ANYBLAS_ERROR_LIMIT, "%s has %s=%" PRId64 ", beyond the limit of 2^40", name,
                       size, v[1]);
    case AB_BAD_SLICE:
    case AB_SHORT_VECTOR:
    case AB_SHORT_MATRIX:
    case AB_SHORT_BATCH:
        return report_bounds(name, storage->length, fault);
    case AB_SMALL_LD:
        return ab_fail(status, "%s has ld=%" PRId64 ", less than the %" PRId64 " elements of %s",
                       name, v[0], v[1],
                       v[2] & AB_BANDED      ? "its band"
                       : v[2] & AB_ROW_MAJOR ? "a row, and is row-major"
                                             : "a column, and is column-major");
    case AB_BAD_ROWS:
    case AB_BAD_COLS:
        return ab_fail(ANYBLAS_ERROR_BOUNDS,
                       "%s takes %" PRId64 " %s from index %" PRId64 " of a matrix with %" PRId64,
                       name, v[1], fault->code == AB_BAD_ROWS ? "rows" : "columns", v[0], v[2]);
    default:
        return report_structure(name, fault);
    }
}
