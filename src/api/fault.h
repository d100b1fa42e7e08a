/* What can be wrong with storage or a view on its own. These rules stand here alone, and are
 * inline because the fast paths apply them as well as the full checks. */
#ifndef AB_API_FAULT_H
#define AB_API_FAULT_H

#include "call/layout.h"

/* Inlines the rules, so that the compiler drops those which cannot apply to a plain view. */
#define AB_FLATTEN __attribute__((flatten))

/* Left to guess, gcc takes the code after a long run of tests for cold, and makes it small and
 * slow. */
#define AB_RARELY(condition) __builtin_expect_with_probability(!!(condition), 0, 1)

/* Each comment lists the fault's values. */
typedef enum {
    AB_NO_FAULT,
    AB_NO_STORAGE,
    AB_BAD_TYPE, /* type */
    AB_NULL_DATA,
    AB_MISALIGNED,
    AB_NEGATIVE,     /* which, value */
    AB_TOO_LARGE,    /* which, value */
    AB_BAD_SLICE,    /* first, count */
    AB_SHORT_VECTOR, /* n, inc, needed */
    AB_SHORT_MATRIX, /* rows, cols, ld, needed */
    AB_SHORT_BATCH,  /* count, stride, needed */
    AB_SMALL_LD,     /* ld, least, flags */
    AB_BAD_ROWS,     /* first, count, of */
    AB_BAD_COLS,     /* first, count, of */
    AB_PART_OF_STRUCTURE,
    AB_NESTED_BATCH,
    AB_CONTRADICTION, /* two flags */
    AB_NO_TRIANGLE,   /* a flag */
    AB_NOT_SQUARE     /* a flag, rows, cols */
} ab_fault_code;

/* A fault's `which` is an index in fault.c's list of names. A matrix's five start at `rows`. */
enum { AB_SIZE_LENGTH, AB_SIZE_N, AB_SIZE_INC, AB_SIZE_ROWS, AB_SIZE_COUNT = 8, AB_SIZE_STRIDE };

static inline bool ab_is_size(int64_t value)
{
    return value >= 0 && value <= ANYBLAS_MAX_LENGTH;
}

static inline anyblas_fault ab_bad_size(int which, int64_t value)
{
    return (anyblas_fault){value < 0 && which != AB_SIZE_INC ? AB_NEGATIVE : AB_TOO_LARGE,
                           {which, value}};
}

/* The fault that storage carries, or else the first that it has. Likewise for views, below. */
static inline anyblas_fault ab_storage_fault(const anyblas_storage *storage)
{
    if (storage->fault.code)
        return storage->fault;
    if (!storage->type && !storage->host)
        return (anyblas_fault){AB_NO_STORAGE, {0}};
    if (!ab_is_type(storage->type))
        return (anyblas_fault){AB_BAD_TYPE, {(int)storage->type}};
    if (!ab_is_size(storage->length))
        return ab_bad_size(AB_SIZE_LENGTH, storage->length);
    if (!storage->host && !storage->buffer && storage->length)
        return (anyblas_fault){AB_NULL_DATA, {0}};
    if ((uintptr_t)storage->host & (uintptr_t)(ab_types[ab_types[storage->type].real].size - 1))
        return (anyblas_fault){AB_MISALIGNED, {0}};
    return (anyblas_fault){0};
}

/* `one` is the number of elements that a single member spans. */
static inline anyblas_fault ab_batch_fault(const anyblas_storage *storage, int64_t count,
                                           int64_t stride, int64_t one)
{
    if (!ab_is_size(count) || !ab_is_size(stride))
        return ab_is_size(count) ? ab_bad_size(AB_SIZE_STRIDE, stride)
                                 : ab_bad_size(AB_SIZE_COUNT, count);
    const int64_t all = one && count ? ab_saturate(count - 1, stride, one) : 0;
    return all > storage->length ? (anyblas_fault){AB_SHORT_BATCH, {count, stride, all}}
                                 : (anyblas_fault){0};
}

static inline int64_t ab_vector_span(const anyblas_vector *x)
{
    return x->n && x->count ? ab_saturate(x->n - 1, ab_abs(x->inc), 1) : 0;
}

static inline anyblas_fault ab_vector_fault(const anyblas_vector *x)
{
    const anyblas_fault inherited = ab_storage_fault(&x->storage);

    if (inherited.code)
        return inherited;
    if (!ab_is_size(x->n))
        return ab_bad_size(AB_SIZE_N, x->n);
    if (x->inc < -ANYBLAS_MAX_LENGTH || x->inc > ANYBLAS_MAX_LENGTH)
        return ab_bad_size(AB_SIZE_INC, x->inc);
    const int64_t needed = ab_vector_span(x);
    if (needed > x->storage.length)
        return (anyblas_fault){AB_SHORT_VECTOR, {x->n, x->inc, needed}};
    return ab_batch_fault(&x->storage, x->count, x->stride, needed);
}

static inline anyblas_fault ab_structure_fault(const anyblas_matrix *a)
{
    static const unsigned exclusive[][2] = {{AB_LOWER, AB_UPPER},    {AB_SYMMETRIC, AB_HERMITIAN},
                                            {AB_UNIT, AB_SYMMETRIC}, {AB_UNIT, AB_HERMITIAN},
                                            {AB_BANDED, AB_PACKED},  {AB_PACKED, AB_HAS_LD}};
    static const unsigned triangular[] = {AB_UNIT, AB_SYMMETRIC, AB_HERMITIAN, AB_PACKED};

#pragma GCC unroll 8
    for (int i = 0; i < AB_COUNT(exclusive); i++)
        if (a->flags & exclusive[i][0] && a->flags & exclusive[i][1])
            return (anyblas_fault){AB_CONTRADICTION, {exclusive[i][0], exclusive[i][1]}};
#pragma GCC unroll 8
    for (int i = 0; i < AB_COUNT(triangular); i++) {
        const unsigned flag = a->flags & triangular[i];
        if (flag && !(a->flags & (AB_LOWER | AB_UPPER)))
            return (anyblas_fault){AB_NO_TRIANGLE, {flag}};
        if (flag && flag != AB_UNIT && a->rows != a->cols)
            return (anyblas_fault){AB_NOT_SQUARE, {flag, a->rows, a->cols}};
    }
    return (anyblas_fault){0};
}

/* The elements from the first of the storage to the last of one member. */
static inline int64_t ab_matrix_span(const ab_layout *a)
{
    const bool row_major = a->flags & AB_ROW_MAJOR;
    const int64_t inner = row_major ? a->cols : a->rows, outer = row_major ? a->rows : a->cols;

    if (AB_RARELY(!inner) || AB_RARELY(!outer))
        return 0;
    if (a->flags & AB_PACKED)
        return ab_saturate((inner + 1) / 2, inner | 1, 0);
    if (!(a->flags & AB_BANDED))
        return ab_saturate(outer - 1, a->ld, inner);
    const int64_t before = row_major ? a->below : a->above, after = row_major ? a->above : a->below;
    const int64_t last = ab_min(outer - 1, inner - 1 + before);
    return ab_saturate(last, a->ld, before + ab_min(inner - 1 - last, after) + 1);
}

/* Without a fault, also sets *l, with the given or the implied ld, and *span to the elements that
 * one member spans. */
static inline anyblas_fault ab_matrix_fault(const anyblas_matrix *a, ab_layout *l, int64_t *span)
{
    anyblas_fault fault = ab_storage_fault(&a->storage);

    if (fault.code)
        return fault;
    /* One comparison clears all five, nearly always. */
    if (AB_RARELY(!ab_is_size(a->rows | a->cols | a->ld | a->below | a->above))) {
        const int64_t sizes[] = {a->rows, a->cols, a->ld, a->below, a->above};
        for (int i = 0; i < AB_COUNT(sizes); i++)
            if (!ab_is_size(sizes[i]))
                return ab_bad_size(AB_SIZE_ROWS + i, sizes[i]);
    }
    if (a->flags & AB_STRUCTURE && (fault = ab_structure_fault(a)).code)
        return fault;
    *l = (ab_layout){a->rows, a->cols, a->ld, a->below, a->above, a->flags};
    const int64_t least = ab_least_ld(l);
    if (a->flags & AB_HAS_LD && a->ld < least)
        return (anyblas_fault){AB_SMALL_LD, {a->ld, least, a->flags}};
    l->ld = ab_max(1, a->flags & AB_HAS_LD ? a->ld : least);
    *span = a->count ? ab_matrix_span(l) : 0;
    if (*span > a->storage.length)
        return (anyblas_fault){AB_SHORT_MATRIX,
                               {a->rows, a->cols, a->flags & AB_PACKED ? 0 : l->ld, *span}};
    return ab_batch_fault(&a->storage, a->count, a->stride, *span);
}

/* Leaves the sentence for a fault of the operand `name`, which lies in `storage`. */
anyblas_status ab_report_fault(const char *name, const anyblas_storage *storage,
                               const anyblas_fault *fault);

#endif
