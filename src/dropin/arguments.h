/* The drop-in's argument checks: one set for Fortran and CBLAS, and for calls of any size.
 *
 * A routine passes its arguments through these functions in their order, so that each one's number
 * is known. Only the first wrong one is reported. Options arrive as CBLAS's values. */
#ifndef AB_DROPIN_ARGUMENTS_H
#define AB_DROPIN_ARGUMENTS_H

#include "call/layout.h"
#include "dropin/handler.h"

#include <anyblas/cblas.h>

/* For the checks, and the routines that have a fast path. Once all are inlined in an entry point,
 * its ab_entry and ab_arrays need no memory, and a valid argument costs one comparison. */
#define AB_INLINE static inline __attribute__((always_inline))

enum { AB_ILP64 = sizeof(CBLAS_INT) == sizeof(int64_t) };

/* A call of one entry point, while its arguments are being checked. */
typedef struct {
    const char *symbol;
    bool cblas, row_major;
    int taken; /* arguments so far */
    int wrong; /* the number of the first wrong one, or 0 */
} ab_entry;

/* An array argument as it is stored. The operand is that array under `trans`. */
typedef struct {
    const void *data;
    ab_layout layout; /* a vector has only `rows`, and its increment in `ld` */
    int trans;
    bool is_vector;
} ab_array;

/* The value of a Fortran option. `letters` spells the values from `first` on. */
AB_INLINE int ab_option_of(const char *letter, const char *letters, int first)
{
#pragma GCC unroll 4
    for (int i = 0; i < (int)__builtin_strlen(letters); i++)
        if ((*letter & ~0x20) == letters[i])
            return first + i;
    return AB_BAD_LETTER(*letter);
}

/* Passes over arguments that have no rule. */
AB_INLINE void ab_skip(ab_entry *e, int arguments)
{
    e->taken += arguments;
}

/* Counts the next argument, and returns whether it is the first wrong one. */
AB_INLINE bool ab_is_first_wrong(ab_entry *e, bool valid)
{
    e->taken++;
    if (valid || e->wrong)
        return false;
    e->wrong = e->taken;
    return true;
}

AB_INLINE void ab_check_option(ab_entry *e, const char *name, int value, ab_option option)
{
    static const int valid[][4] = {
        [AB_LAYOUT] = {CblasRowMajor, CblasColMajor, CblasColMajor, CblasColMajor},
        [AB_TRANS] = {CblasNoTrans, CblasTrans, CblasConjTrans, CblasConjTrans},
        [AB_TRANS_OR_CONJ] = {CblasNoTrans, CblasTrans, CblasConjTrans, CblasConjNoTrans},
        [AB_NO_OR_TRANS] = {CblasNoTrans, CblasTrans, CblasTrans, CblasTrans},
        [AB_NO_OR_CONJ] = {CblasNoTrans, CblasConjTrans, CblasConjTrans, CblasConjTrans},
        [AB_UPLO] = {CblasUpper, CblasLower, CblasLower, CblasLower},
        [AB_DIAG] = {CblasNonUnit, CblasUnit, CblasUnit, CblasUnit},
        [AB_SIDE] = {CblasLeft, CblasRight, CblasRight, CblasRight}};
    const int *v = valid[option];

    if (ab_is_first_wrong(e, value == v[0] || value == v[1] || value == v[2] || value == v[3]))
        ab_explain_option(e->cblas, name, value, option);
}

/* Programs written for OpenBLAS's CBLAS may also conjugate without transposing. */
AB_INLINE void ab_check_trans(ab_entry *e, const char *name, int value)
{
    ab_check_option(e, name, e->cblas && value == CblasConjNoTrans ? CblasNoTrans : value,
                    AB_TRANS);
}

AB_INLINE ab_entry *ab_with_layout(ab_entry *e, int layout)
{
    ab_check_option(e, "layout", layout, AB_LAYOUT);
    e->row_major = layout == CblasRowMajor;
    return e;
}

AB_INLINE void ab_check_at_least(ab_entry *e, const char *name, int64_t value, int64_t least)
{
    if (ab_is_first_wrong(e, value >= least))
        ab_explain_number(name, value, least);
}

AB_INLINE bool ab_transposes(int trans)
{
    return trans == CblasTrans || trans == CblasConjTrans;
}

/* Returns the triangle as a flag of a layout. */
AB_INLINE unsigned ab_check_uplo(ab_entry *e, int uplo)
{
    ab_check_option(e, "uplo", uplo, AB_UPLO);
    return uplo == CblasUpper ? AB_UPPER : AB_LOWER;
}

/* An array and its increment. */
AB_INLINE ab_array ab_check_vector(ab_entry *e, const char *inc_name, const void *data, int64_t n,
                                   int64_t inc)
{
    ab_skip(e, 1);
    if (ab_is_first_wrong(e, inc != 0))
        ab_explain_number(inc_name, inc, 0);
    return (ab_array){data, {n, .ld = inc}, CblasNoTrans, true};
}

/* Band widths of 64 bits, which may be wrong too, could overflow their sum. */
AB_INLINE int64_t ab_required_ld(const ab_layout *l)
{
    if (AB_ILP64 && l->flags & AB_BANDED)
        return ab_saturate(1, ab_max(l->below, 0), ab_saturate(1, ab_max(l->above, 0), 1));
    return ab_max(1, ab_least_ld(l));
}

/* An array and, unless it is packed, its leading dimension. `l` describes it as stored. */
AB_INLINE ab_array ab_check_matrix(ab_entry *e, const char *ld_name, const void *data, ab_layout l,
                                   int trans)
{
    l.flags |= e->row_major ? AB_ROW_MAJOR : 0;
    ab_skip(e, 1);
    if (!(l.flags & AB_PACKED))
        ab_check_at_least(e, ld_name, l.ld, ab_required_ld(&l));
    return (ab_array){data, l, trans, false};
}

/* A general matrix that is rows x cols once `trans` is applied. */
AB_INLINE ab_array ab_check_general(ab_entry *e, const char *ld_name, const void *data,
                                    int64_t rows, int64_t cols, int64_t ld, int trans)
{
    const bool swap = ab_transposes(trans);
    return ab_check_matrix(e, ld_name, data,
                           (ab_layout){swap ? cols : rows, swap ? rows : cols, .ld = ld}, trans);
}

#endif
