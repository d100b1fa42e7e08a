/* Between a call record and a product of a group. */
#include "call/group.h"

ab_product ab_product_of(const ab_call *call)
{
    ab_product p = {call->alpha,
                    call->beta,
                    .count = call->c.count,
                    .m = (int)call->c.rows,
                    .n = (int)call->c.cols,
                    .k = (int)call->a.cols};

    for (int i = 0; i < AB_COUNT(p.places); i++) {
        const ab_operand *a = &call->operands[i];
        p.places[i] = (ab_place){.memory = a->device ? a->device : a->host,
                                 .offset = a->offset,
                                 .batch_step = a->batch_step,
                                 .ld = (int)ab_max(a->row_step, a->col_step),
                                 .row_major = a->row_step != 1,
                                 .conjugated = a->conjugated,
                                 .on_device = a->device,
                                 .pinned = a->pinned};
    }
    return p;
}

ab_operand ab_product_operand(const ab_call *like, const ab_product *p, int operand)
{
    const ab_place *at = &p->places[operand];

    return (ab_operand){.type = like->operands[operand].type,
                        .conjugated = at->conjugated,
                        .pinned = at->pinned,
                        .host = at->on_device ? NULL : at->memory,
                        .device = at->on_device ? at->memory : NULL,
                        .offset = at->offset,
                        .rows = ab_rows_at(p, operand),
                        .cols = ab_cols_at(p, operand),
                        .count = p->count,
                        .row_step = at->row_major ? at->ld : 1,
                        .col_step = at->row_major ? 1 : at->ld,
                        .batch_step = at->batch_step,
                        .below = AB_ALL,
                        .above = AB_ALL};
}

ab_call ab_product_call(const ab_call *like, const ab_product *p)
{
    ab_call call = ab_start_call(AB_GEMM, p->alpha, p->beta);

    for (int i = 0; i < AB_COUNT(p->places); i++)
        call.operands[i] = ab_product_operand(like, p, i);
    return call;
}
