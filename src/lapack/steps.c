/* Cutting a matrix into blocks, and building the call of each step. */
#include "lapack/steps.h"

int64_t ab_half_of(int64_t n)
{
    const int64_t half = ab_ceil_div(n, 2);

    return ab_round_up(half, ab_min(AB_BLOCK_TILE, ab_ceil_power(half)));
}

ab_quarters ab_quarter(const ab_operand *a, int64_t n1)
{
    const int64_t m2 = a->rows - n1, n2 = a->cols - n1;

    return (ab_quarters){ab_block(a, 0, 0, n1, n1), ab_inner_block(a, 0, n1, n1, n2),
                         ab_inner_block(a, n1, 0, m2, n1), ab_block(a, n1, n1, m2, n2)};
}

ab_operand ab_adjoint(ab_operand a)
{
    a.conjugated ^= ab_is_complex(a.type);
    return ab_transposed(&a);
}

ab_operand ab_stored_diagonal(const ab_operand *a)
{
    ab_operand diagonal = ab_inner_block(a, 0, 0, a->unit ? 0 : ab_min(a->rows, a->cols), 1);

    diagonal.row_step += a->col_step, diagonal.col_step = 1;
    return diagonal;
}

anyblas_status ab_step(const ab_steps *s, ab_call step)
{
    step.algorithm = s->call->algorithm;
    return ab_simplify(&step) ? s->runner.run(s->runner.self, &step) : ANYBLAS_OK;
}

anyblas_status ab_add_product(const ab_steps *s, double alpha, ab_operand a, ab_operand b,
                              ab_operand c)
{
    const ab_operation operation = ab_is_mirrored(&c) ? AB_SYRK : AB_GEMM;

    return ab_step(
        s, (ab_call){.operation = operation, .alpha = alpha, .beta = 1, .a = a, .b = b, .c = c});
}

anyblas_status ab_apply_triangle(const ab_steps *s, ab_operation operation, double alpha,
                                 ab_operand a, ab_operand b)
{
    const ab_operand c = ab_is_general(&a) ? a : b;

    return ab_step(s, (ab_call){.operation = operation, .alpha = alpha, .a = a, .b = b, .c = c});
}

anyblas_status ab_check_diagonal(const ab_steps *s, const ab_operand *a)
{
    return ab_step(
        s, (ab_call){.operation = AB_FIND_ZERO, .a = ab_stored_diagonal(a), .c = s->call->info});
}

/* Where `info` is on the host, a batch has been taken apart before its algorithm runs. */
bool ab_has_failed(const ab_steps *s)
{
    const ab_operand *info = &s->call->info;

    return info->host && *(const int64_t *)ab_address(info, 0, 0);
}
