/* LU with partial pivoting, and its solves and inverse. */
#include "lapack/algorithms.h"

static ab_operand l_of(const ab_operand *lu)
{
    return ab_triangle(lu, true, true);
}

static ab_operand u_of(const ab_operand *lu)
{
    return ab_triangle(lu, false, false);
}

/* Factors a block that starts at element `first` of the call's diagonal. */
static anyblas_status factor(const ab_steps *s, ab_operand a, ab_operand pivots, int64_t first)
{
    return ab_step(s, (ab_call){.operation = AB_GETRF,
                                .c = a,
                                .pivots = pivots,
                                .info = s->call->info,
                                .origin = s->call->origin + first});
}

/* Applies that block's pivots to other columns of its rows. */
static anyblas_status swap_rows(const ab_steps *s, ab_operation order, ab_operand a,
                                ab_operand pivots, int64_t first)
{
    return ab_step(
        s,
        (ab_call){.operation = order, .c = a, .pivots = pivots, .origin = s->call->origin + first});
}

/* Toledo's recursion, as in LAPACK's getrf2. A wide matrix is first cut after its square. */
anyblas_status ab_getrf(const ab_steps *s)
{
    const ab_operand *a = &s->call->c, *pivots = &s->call->pivots;
    const int64_t m = a->rows, n = a->cols, n1 = n > m ? m : ab_half_of(n);
    const ab_operand p1 = ab_block(pivots, 0, 0, n1, 1),
                     p2 = ab_block(pivots, n1, 0, pivots->rows - n1, 1);
    const ab_quarters q = ab_quarter(a, n1);

    AB_TRY(factor(s, ab_block(a, 0, 0, m, n1), p1, 0));
    AB_TRY(swap_rows(s, AB_LASWP, ab_block(a, 0, n1, m, n - n1), p1, 0));
    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, l_of(&q.a11), q.a12));
    AB_TRY(ab_add_product(s, -1, q.a21, q.a12, q.a22));
    AB_TRY(factor(s, q.a22, p2, n1));
    return swap_rows(s, AB_LASWP, q.a21, p2, n1);
}

anyblas_status ab_getrs(const ab_steps *s)
{
    const ab_operand *lu = &s->call->a, b = s->call->c;

    AB_TRY(swap_rows(s, AB_LASWP, b, s->call->pivots, 0));
    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, l_of(lu), b));
    return ab_apply_triangle(s, AB_TRSM, 1, u_of(lu), b);
}

anyblas_status ab_getrs_transposed(const ab_steps *s)
{
    const ab_operand l = l_of(&s->call->a), u = u_of(&s->call->a), b = s->call->c;

    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, ab_transposed(&u), b));
    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, ab_transposed(&l), b));
    return swap_rows(s, AB_LASWP_BACKWARDS, b, s->call->pivots, 0);
}

anyblas_status ab_gesv(const ab_steps *s)
{
    const ab_call *call = s->call;

    AB_TRY(factor(s, call->a, call->pivots, 0));
    if (ab_has_failed(s))
        return ANYBLAS_OK;
    return ab_step(
        s, (ab_call){.operation = AB_GETRS, .a = call->a, .c = call->c, .pivots = call->pivots});
}

/* inverse(u) inverse(l) p^T. LAPACK solves with a copy of l instead; this takes as many operations,
 * and no workspace. */
anyblas_status ab_getri(const ab_steps *s)
{
    const ab_operand *lu = &s->call->c;

    AB_TRY(ab_check_diagonal(s, lu));
    if (ab_has_failed(s))
        return ANYBLAS_OK;
    AB_TRY(ab_step(s, (ab_call){.operation = AB_TRTRI, .c = u_of(lu)}));
    AB_TRY(ab_step(s, (ab_call){.operation = AB_TRTRI, .c = l_of(lu)}));
    AB_TRY(ab_step(s, (ab_call){.operation = AB_LAUUM, .c = *lu}));
    return swap_rows(s, AB_LASWP_BACKWARDS, ab_transposed(lu), s->call->pivots, 0);
}
