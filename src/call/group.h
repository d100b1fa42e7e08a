/* The products of a grouped gemm. There may be thousands, each too small to repay a call record, so
 * they are listed in a shorter one. */
#ifndef AB_CALL_GROUP_H
#define AB_CALL_GROUP_H

#include "call/call.h"

/* Where a general matrix in full storage lies. */
typedef struct {
    void *memory; /* an operand's `device`, or else its `host` */
    int64_t offset, batch_step;
    int ld;
    bool row_major; /* never with an ld of 1 */
    bool conjugated, on_device, pinned;
} ab_place;

/* A checked call of AB_GEMM, less its types, which are those of its group. */
typedef struct ab_product {
    anyblas_scalar alpha, beta;
    ab_place places[3]; /* of a, b and c */
    int64_t count;
    int m, n, k;
} ab_product;

static inline int64_t ab_rows_at(const ab_product *p, int operand)
{
    return operand == 1 ? p->k : p->m;
}

static inline int64_t ab_cols_at(const ab_product *p, int operand)
{
    return operand == 0 ? p->k : p->n;
}

ab_product ab_product_of(const ab_call *call);

/* These two take the types from `like`. */
ab_operand ab_product_operand(const ab_call *like, const ab_product *p, int operand);
ab_call ab_product_call(const ab_call *like, const ab_product *p);

#endif
