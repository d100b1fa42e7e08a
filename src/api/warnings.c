/* The warning of ANYBLAS_LOG=check about a triangle that is probably the wrong one. */
#include "api/warnings.h"

#include "route/context.h"
#include "route/dispatch.h"

#include <stdlib.h>

static bool is_zero_below(const ab_operand *a)
{
    for (int64_t j = 0; j < a->cols; j++)
        for (int64_t i = j + 1; i < a->rows; i++)
            if (ab_load(a->type, ab_address(a, i, j)) != 0)
                return false;
    return true;
}

void ab_warn_of_empty_triangle(const ab_checks *checks, const ab_named *triangle)
{
    const ab_operand *a = &triangle->is;
    ab_operand copy;

    if (checks->status || !(checks->ctx->log & ANYBLAS_LOG_CHECK) || ab_is_empty(a) || a->banded ||
        ab_is_packed(a))
        return;
    const ab_operand square = ab_general(a, a->offset, a->rows, a->cols, a->row_step, a->col_step);
    if (ab_fetch(checks->ctx, &square, &copy) != ANYBLAS_OK)
        return;
    const bool lower = !a->above;
    const ab_operand flipped = ab_transposed(&copy);
    if (is_zero_below(lower ? &copy : &flipped) && !is_zero_below(lower ? &flipped : &copy))
        fprintf(stderr,
                "anyblas: warning: %s: the %s triangle of %s, which is read, is empty, and the %s "
                "one is not; is its layout the right one?\n",
                checks->function, lower ? "lower" : "upper", triangle->name,
                lower ? "upper" : "lower");
    free(copy.host);
}
