/* Transposition in place, as a plan of copies that either backend can carry out. */
#ifndef AB_CALL_INPLACE_H
#define AB_CALL_INPLACE_H

#include "call/call.h"

typedef struct {
    void *self;
    /* Runs a copy of ab_copy_call's kind. */
    anyblas_status (*copy)(void *self, const ab_call *call);
    /* `tiles` has a column for each tile of a grid that is `down` tiles tall, stored by rows.
     * Reorders the columns so that the grid is stored by columns. `spare` can hold one tile. */
    anyblas_status (*permute)(void *self, const ab_operand *tiles, int64_t down,
                              const ab_operand *spare);
} ab_transpose_ops;

/* The elements of scratch for the fastest plan that needs at most `limit` of them. If no plan does,
 * the least that any needs. */
int64_t ab_transpose_scratch(const ab_call *call, int64_t limit);

/* Carries out an AB_TRANSPOSE call. `scratch` is a column of the length given above. */
anyblas_status ab_transpose_in_place(const ab_call *call, const ab_operand *scratch,
                                     const ab_transpose_ops *ops);

#endif
