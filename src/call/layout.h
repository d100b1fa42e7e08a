/* From the BLAS's way of describing storage to an operand's steps. Both front ends use this. */
#ifndef AB_CALL_LAYOUT_H
#define AB_CALL_LAYOUT_H

#include "call/operand.h"

/* The flags of a view. */
enum {
    AB_CONJUGATED = 1 << 0,
    AB_ROW_MAJOR = 1 << 1,
    AB_HAS_LD = 1 << 2,
    AB_LOWER = 1 << 3,
    AB_UPPER = 1 << 4,
    AB_UNIT = 1 << 5,
    AB_SYMMETRIC = 1 << 6,
    AB_HERMITIAN = 1 << 7,
    AB_BANDED = 1 << 8,
    AB_PACKED = 1 << 9,
    AB_BATCH = 1 << 10,
    AB_STRUCTURE =
        AB_LOWER | AB_UPPER | AB_UNIT | AB_SYMMETRIC | AB_HERMITIAN | AB_BANDED | AB_PACKED
};

typedef struct {
    int64_t rows, cols, ld, below, above;
    unsigned flags;
} ab_layout;

/* The elements of one column, row or band, which the leading dimension may not be less than. */
static inline int64_t ab_least_ld(const ab_layout *l)
{
    if (l->flags & AB_BANDED)
        return l->below + l->above + 1;
    return l->flags & AB_ROW_MAJOR ? l->cols : l->rows;
}

/* Each completes an operand that has only its type, memory and offset. */

static inline void ab_lay_out_vector(ab_operand *x, int64_t n, int64_t inc)
{
    x->rows = n, x->cols = x->count = x->col_step = 1;
    x->below = x->above = AB_ALL;
    x->row_step = n > 1 ? inc : 1;
    if (x->row_step < 0)
        x->offset -= (n - 1) * inc;
}

static inline void ab_lay_out_matrix(ab_operand *a, const ab_layout *l)
{
    const bool row_major = l->flags & AB_ROW_MAJOR;
    int64_t step = l->ld;
    signed char bend = 0;

    a->rows = l->rows, a->cols = l->cols, a->count = 1;
    a->banded = l->flags & AB_BANDED;
    a->below = l->flags & AB_UPPER ? 0 : a->banded ? l->below : AB_ALL;
    a->above = l->flags & AB_LOWER ? 0 : a->banded ? l->above : AB_ALL;
    a->unit = l->flags & AB_UNIT;
    a->hermitian = l->flags & AB_HERMITIAN && ab_is_complex(a->type);
    a->symmetric = l->flags & (AB_SYMMETRIC | AB_HERMITIAN) && !a->hermitian;
    if (a->banded)
        a->offset += row_major ? l->below : l->above, step--;
    if (l->flags & AB_PACKED) {
        const bool lines_grow = l->flags & (row_major ? AB_LOWER : AB_UPPER);
        bend = lines_grow ? 1 : -1, step = lines_grow ? 0 : l->rows;
    }
    if (row_major)
        a->row_step = step, a->row_bend = bend, a->col_step = 1;
    else
        a->col_step = step, a->col_bend = bend, a->row_step = 1;
}

#endif
