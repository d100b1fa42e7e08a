/* The drop-in's door: one set of checks for Fortran and CBLAS, which turns arguments into operands.
 *
 * A routine passes its arguments through these functions in their order, so that the door knows
 * each one's number. Only the first fault is kept. Options arrive as CBLAS's values. */
#ifndef AB_DROPIN_ARGUMENTS_H
#define AB_DROPIN_ARGUMENTS_H

#include "base/error.h"
#include "call/layout.h"
#include "dropin/context.h"

#include <anyblas/cblas.h>

typedef struct {
    const char *symbol;
    anyblas_type type;
    bool cblas, row_major;
    int taken; /* arguments so far */
    int fault; /* the number of the first wrong one */
} ab_entry;

/* An option that was a Fortran letter with no meaning keeps it, for the message. */
#define AB_BAD_LETTER(letter) (-1 - (unsigned char)(letter))

/* `letters` spells the values from `first` on. */
static inline int ab_option_of(const char *letter, const char *letters, int first)
{
#pragma GCC unroll 4
    for (int i = 0; letters[i]; i++)
        if ((*letter & ~0x20) == letters[i])
            return first + i;
    return AB_BAD_LETTER(*letter);
}

typedef enum {
    AB_LAYOUT,
    AB_TRANS,
    AB_TRANS_OR_CONJ,
    AB_NO_OR_TRANS,
    AB_NO_OR_CONJ,
    AB_UPLO,
    AB_DIAG,
    AB_SIDE
} ab_option;

void ab_refuse_option(ab_entry *e, const char *name, int value, ab_option option);
void ab_refuse_number(ab_entry *e, const char *name, int64_t value, int64_t least);

/* Reports the fault to the program's handler, or leaves the call to its provider. */
void ab_report_entry(const ab_entry *e);

static inline void ab_skip(ab_entry *e, int arguments)
{
    e->taken += arguments;
}

static inline void ab_check_option(ab_entry *e, const char *name, int value, ab_option option)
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

    e->taken++;
    if (value != v[0] && value != v[1] && value != v[2] && value != v[3])
        ab_refuse_option(e, name, value, option);
}

/* Programs written for OpenBLAS's CBLAS may also conjugate without transposing. */
static inline void ab_check_trans(ab_entry *e, const char *name, int value)
{
    ab_check_option(e, name, e->cblas && value == CblasConjNoTrans ? CblasNoTrans : value,
                    AB_TRANS);
}

static inline ab_entry *ab_with_layout(ab_entry *e, int layout)
{
    ab_check_option(e, "layout", layout, AB_LAYOUT);
    e->row_major = layout == CblasRowMajor;
    return e;
}

static inline void ab_check_size(ab_entry *e, const char *name, int64_t value)
{
    e->taken++;
    if (value < 0)
        ab_refuse_number(e, name, value, 0);
}

static inline bool ab_transposes(int trans)
{
    return trans == CblasTrans || trans == CblasConjTrans;
}

static inline unsigned ab_part_flag(int uplo)
{
    return uplo == CblasUpper ? AB_UPPER : AB_LOWER;
}

/* Level 1 takes any increment. */
static inline ab_operand ab_vector(anyblas_type type, const void *data, int64_t n, int64_t inc)
{
    ab_operand x = {.type = type, .host = (char *)data};
    ab_lay_out_vector(&x, ab_max(n, 0), inc);
    return x;
}

/* An array and its increment. */
static inline ab_operand ab_check_vector(ab_entry *e, const char *inc_name, const void *data,
                                         int64_t n, int64_t inc)
{
    e->taken += 2;
    if (!inc)
        ab_refuse_number(e, inc_name, inc, 0);
    return ab_vector(e->type, data, e->fault ? 0 : n, inc);
}

/* An array and, unless it is packed, its leading dimension. `l` describes the matrix as stored, and
 * the operand is that matrix under `trans`. */
static inline ab_operand ab_check_matrix(ab_entry *e, const char *ld_name, const void *data,
                                         ab_layout l, int trans)
{
    const int64_t least =
        l.flags & AB_BANDED ? l.below + l.above + 1 : ab_max(1, e->row_major ? l.cols : l.rows);
    ab_operand a = {.type = e->type, .host = (char *)data};

    e->taken += l.flags & AB_PACKED ? 1 : 2;
    if (!(l.flags & AB_PACKED) && l.ld < least)
        ab_refuse_number(e, ld_name, l.ld, least);
    l.flags |= e->row_major ? AB_ROW_MAJOR : 0;
    ab_lay_out_matrix(&a, &l);
    a.conjugated = trans >= CblasConjTrans && ab_is_complex(e->type);
    return ab_transposes(trans) ? ab_transposed(&a) : a;
}

/* A general matrix that is rows x cols once `trans` is applied. */
static inline ab_operand ab_check_factor(ab_entry *e, const char *ld_name, const void *data,
                                         int64_t rows, int64_t cols, int64_t ld, int trans)
{
    const bool turned = ab_transposes(trans);
    return ab_check_matrix(
        e, ld_name, data, (ab_layout){turned ? cols : rows, turned ? rows : cols, .ld = ld}, trans);
}

static inline void ab_finish(const ab_entry *e, ab_call *call)
{
    call->symbol = e->symbol;
    if (e->fault)
        ab_report_entry(e);
    else
        ab_run_drop_in(call);
}

#endif
