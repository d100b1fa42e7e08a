/* gemm on F16 and BF16, which OpenBLAS lacks: blocks are widened to F32 for its sgemm. */
#include "base/error.h"
#include "cpu/typed.h"

#include <stdlib.h>

enum { BLOCK = 512 };

/* Fills `scratch` with a block of `a`, or with zeros unless it is `wanted`, and returns it as a
 * matrix. */
static ab_operand widened(const ab_operand *a, int64_t row, int64_t col, const ab_operand *scratch,
                          bool wanted)
{
    const int64_t rows = ab_min(BLOCK, a->rows - row), cols = ab_min(BLOCK, a->cols - col);
    const ab_operand wide = ab_general(scratch, scratch->offset, rows, cols, 1, rows);

    for (int64_t j = 0; j < cols; j++)
        for (int64_t i = 0; i < rows; i++)
            *(float *)ab_address(&wide, i, j) =
                wanted ? (float)creal(ab_load(a->type, ab_address(a, row + i, col + j))) : 0;
    return wide;
}

static void multiply_block(const ab_call *call, int64_t row, int64_t col,
                           const ab_operand blocks[3])
{
    ab_call wide = ab_start_call(AB_GEMM, call->alpha, call->beta);

    wide.c = widened(&call->c, row, col, &blocks[2], call->beta != 0);
    for (int64_t k = 0; k < call->a.cols; k += BLOCK, wide.beta = 1) {
        wide.a = widened(&call->a, row, k, &blocks[0], true);
        wide.b = widened(&call->b, k, col, &blocks[1], true);
        ab_cpu_run_f32(&wide);
    }
    /* beta is still to be applied only if the sum was empty. */
    for (int64_t j = 0; j < wide.c.cols; j++)
        for (int64_t i = 0; i < wide.c.rows; i++)
            ab_store(call->c.type, ab_address(&call->c, row + i, col + j),
                     (float)creal(wide.beta) * *(float *)ab_address(&wide.c, i, j));
}

anyblas_status ab_cpu_run_half(const ab_call *call)
{
    const int64_t side = ab_min(BLOCK, ab_max(call->a.cols, ab_max(call->c.rows, call->c.cols)));
    ab_operand blocks[3] = {{.type = ANYBLAS_F32}};
    ab_host_scratch memory;

    memory.heap = NULL;
    AB_TRY(ab_give_scratch(&blocks[0], 3 * side * side, &memory));
    for (int i = 1; i < 3; i++)
        blocks[i] = blocks[0], blocks[i].offset = i * side * side;
    for (int64_t col = 0; col < call->c.cols; col += BLOCK)
        for (int64_t row = 0; row < call->c.rows; row += BLOCK)
            multiply_block(call, row, col, blocks);
    free(memory.heap);
    return ANYBLAS_OK;
}
