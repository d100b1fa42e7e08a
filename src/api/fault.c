/* The sentence for each fault of storage or a view. */
#include "api/fault.h"

#include "base/error.h"

static const char *const size_names[] = {"length", "n",     "inc",   "rows",  "cols",
                                         "ld",     "below", "above", "count", "stride"};

static const char *flag_name(int64_t flag)
{
    /* By bit, from AB_LOWER on. */
    static const char *const names[] = {"lower",     "upper",  "unit-diagonal", "symmetric",
                                        "Hermitian", "banded", "packed"};

    for (int i = 0; i < AB_COUNT(names); i++)
        if (flag == AB_LOWER << i)
            return names[i];
    return "given an ld";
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
