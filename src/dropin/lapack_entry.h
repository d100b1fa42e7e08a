/* What LAPACK's entries share. The modules of `anyblas run` alone export those: libblas.so.3 is no
 * LAPACK. They are compiled for each width of integer. None computes, so one function serves the
 * four types. */
#ifndef AB_DROPIN_LAPACK_ENTRY_H
#define AB_DROPIN_LAPACK_ENTRY_H

#include "dropin/context.h"
#include "dropin/limit.h"
#include "lapack/lapack.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef CBLAS_INT integer;

/* A call while its arguments are being checked. */
typedef struct {
    ab_entry e;
    anyblas_type type;
    bool too_large;
    bool is_query; /* for the sizes of its workspace */
} entry;

static inline int64_t take_size(entry *t, const char *name, const integer *size)
{
    ab_check_at_least(&t->e, name, *size, 0);
    return *size;
}

static inline unsigned take_uplo(entry *t, const char *uplo)
{
    return ab_check_uplo(&t->e, ab_option_of(uplo, "UL", CblasUpper));
}

/* An array and its leading dimension. */
static inline ab_operand take_matrix(entry *t, const char *ld_name, const void *data, int64_t rows,
                                     int64_t cols, const integer *ld, unsigned flags)
{
    const ab_array array = ab_check_matrix(
        &t->e, ld_name, data, (ab_layout){rows, cols, *ld, .flags = flags}, CblasNoTrans);
    ab_operand a = {t->type, .host = (char *)data};

    if (t->e.wrong || t->too_large)
        return a;
    t->too_large =
        ab_refuses_array(t->e.symbol, &array) ||
        (ab_max(rows, cols) > ANYBLAS_MAX_ORDER && ab_refuses_span(t->e.symbol, INT64_MAX));
    ab_lay_out_matrix(&a, &array.layout);
    return a;
}

/* An array with no increment. */
static inline ab_operand take_vector(entry *t, anyblas_type type, const void *data, int64_t n)
{
    ab_operand x = {type, .host = (char *)data};

    ab_skip(&t->e, 1);
    ab_lay_out_vector(&x, n, 1);
    return x;
}

/* One of a call's arrays of workspace. With no type, it is of integers. */
typedef struct {
    anyblas_type type;
    void *first;
    int64_t length; /* that its first element is to recommend */
} workspace;

/* Such an array and its length. A program may pass the recommended length to its next call, which
 * the provider may get. `least` can be too short for that, so the program's own length stands. */
static inline workspace take_workspace(entry *t, const char *name, anyblas_type type, void *work,
                                       const integer *length, int64_t least)
{
    least = ab_max(least, 1);
    t->is_query |= *length == -1;
    ab_skip(&t->e, 1);
    ab_check_at_least(&t->e, name, t->is_query ? least : *length, least);
    return (workspace){type, work, t->is_query ? least : *length};
}

/* As in LAPACK, a length that no float holds is rounded up. */
static inline void recommend_length(const workspace *w)
{
    if (!w->type) {
        *(integer *)w->first = (integer)w->length;
        return;
    }
    ab_store(w->type, w->first, (double)w->length);
    if (creal(ab_load(w->type, w->first)) < (double)w->length)
        ab_store(w->type, w->first, nextafterf(*(float *)w->first, INFINITY));
}

static inline bool is_refused(const entry *t, integer *info)
{
    if (t->e.wrong && !ab_current_provider)
        *info = (integer)-t->e.wrong;
    if (t->e.wrong)
        ab_report_argument(t->e.symbol, false, t->e.wrong);
    return t->e.wrong || t->too_large;
}

/* Pivots go through a copy, in I64 and counted from 0. A provider writes the caller's own. Returns
 * whether AnyBLAS computed the call. */
static inline bool submit(const entry *t, ab_call call, integer *ipiv, integer *info)
{
    if (is_refused(t, info))
        return false;
    const bool writes_pivots = ab_has(&call, AB_WRITES_PIVOTS);
    const bool has_info = ab_has(&call, AB_KEEPS_C_IF_SINGULAR | AB_RECURSIVE);
    const int64_t count = ipiv ? ab_order_of(&call) : 0;
    ab_operand indices = {.type = ANYBLAS_I64};
    ab_host_scratch memory;

    memory.heap = NULL;
    const anyblas_status status = ab_give_scratch(&indices, count + 1, &memory);
    if (status && ab_current_provider) {
        ab_current_provider->declined = true;
        return false;
    }
    ab_must_succeed(status);
    int64_t *numbers = (int64_t *)indices.host;
    numbers[count] = 0;
    for (int64_t i = 0; i < count && !writes_pivots; i++)
        numbers[i] = ipiv[i] - 1;
    if (ipiv)
        call.pivots = indices, ab_lay_out_vector(&call.pivots, count, 1);
    if (has_info)
        call.info = indices, call.info.offset = count, ab_lay_out_vector(&call.info, 1, 1);
    ab_complete_lapack_call(&call);
    ab_run_drop_in(t->e.symbol, &call);

    const bool computed = !ab_current_provider || !ab_current_provider->has_run;
    for (int64_t i = 0; i < count && writes_pivots && computed; i++)
        ipiv[i] = (integer)(numbers[i] + 1);
    if (computed)
        *info = (integer)numbers[count];
    free(memory.heap);
    return computed;
}

/* The caller's workspace is not used. But the provider, which gets the calls that do not pay, needs
 * it, and so answers the queries too. Returns whether AnyBLAS computed the call. */
static inline bool submit_with_workspace(const entry *t, ab_call call, integer *ipiv,
                                         const workspace *arrays, int count, integer *info)
{
    if (t->is_query && ab_current_provider) {
        ab_current_provider->declined = true;
        return false;
    }
    if (t->is_query ? is_refused(t, info) : !submit(t, call, ipiv, info))
        return false;
    for (const workspace *w = arrays; w < arrays + count; w++)
        recommend_length(w);
    if (t->is_query)
        *info = 0;
    return !t->is_query;
}

/* Whether any real or imaginary part of a general matrix is at least this large. */
static inline bool has_element_at_least(const ab_operand *a, double size)
{
    const int64_t length = a->rows * ab_parts(a->type);
    const bool is_double = ab_is_double(a->type);

    for (int64_t j = 0; j < a->cols && length; j++) {
        const void *column = ab_address(a, 0, j);
        for (int64_t i = 0; i < length; i++)
            if (isgreaterequal(
                    fabs(is_double ? ((const double *)column)[i] : ((const float *)column)[i]),
                    size))
                return true;
    }
    return false;
}

/* For least squares, LAPACK scales a matrix whose largest element is near either end of the type's
 * range. AnyBLAS does not, so this leaves such a call to the provider, and returns whether it did.
 * The search for a large element reads the whole matrix, and is made only if `checks_large`. */
static inline bool decline_if_badly_scaled(const entry *t, ab_operand a, bool checks_large)
{
    const double least = ab_is_double(t->type) ? DBL_MIN / DBL_EPSILON : FLT_MIN / FLT_EPSILON;

    if (!ab_current_provider || t->e.wrong || t->too_large || t->is_query ||
        (has_element_at_least(&a, least) && !(checks_large && has_element_at_least(&a, 1 / least))))
        return false;
    ab_current_provider->declined = true;
    return true;
}

/* The exported names. Each set of four shares its parameters, and a statement that has the call as
 * `t`. */
#define ENTRY(name, of, parameters, statement)                                                     \
    __attribute__((visibility("default"))) void name parameters;                                   \
    void name parameters                                                                           \
    {                                                                                              \
        entry *t = &(entry){{.symbol = __func__}, .type = (of)};                                   \
        statement;                                                                                 \
    }
#define ENTRIES(s, d, c, z, parameters, statement)                                                 \
    ENTRY(s, ANYBLAS_F32, parameters, statement)                                                   \
    ENTRY(d, ANYBLAS_F64, parameters, statement)                                                   \
    ENTRY(c, ANYBLAS_C32, parameters, statement)                                                   \
    ENTRY(z, ANYBLAS_C64, parameters, statement)

typedef const integer *size;
typedef const char *option;

#endif
