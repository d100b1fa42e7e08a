/* Cholesky's factorization, and its solves and inverse. The transpose of a = u^H u is u^T (u^T)^H,
 * so an upper triangle is factored, or inverted, as the lower one of the transpose. */
#include "lapack/algorithms.h"

/* Factors a block that starts at element `first` of the call's diagonal. */
static anyblas_status factor(const ab_steps *s, ab_operand a, int64_t first)
{
    return ab_step(s, (ab_call){.operation = AB_POTRF,
                                .c = a,
                                .info = s->call->info,
                                .origin = s->call->origin + first});
}

/* The same recursion on the columns of a lower trapezoid, with all their rows. That has one solve
 * and one update for each tile of columns, where the recursion on squares has one of each for every
 * level too. Only a device gains by it, since there each step is a launch. */
static anyblas_status factor_columns(const ab_steps *s, ab_operand a, int64_t first)
{
    const int64_t n1 = a.cols <= AB_BLOCK_TILE ? a.cols : ab_half_of(a.cols);
    const ab_quarters q = ab_quarter(&a, n1);

    if (n1 == a.cols) {
        AB_TRY(factor(s, q.a11, first));
        return ab_apply_triangle(s, AB_TRSM, 1, q.a21,
                                 ab_adjoint(ab_triangle(&q.a11, true, false)));
    }
    AB_TRY(factor_columns(s, ab_block(&a, 0, 0, a.rows, n1), first));
    AB_TRY(ab_add_product(s, -1, q.a21, ab_adjoint(ab_block(&q.a21, 0, 0, q.a22.cols, n1)), q.a22));
    return factor_columns(s, q.a22, first + n1);
}

anyblas_status ab_potrf(const ab_steps *s)
{
    const ab_operand a = ab_as_lower(&s->call->c);
    const ab_quarters q = ab_quarter(&a, ab_half_of(a.rows));

    if (a.device && a.rows > AB_BLOCK_TILE)
        return factor_columns(s, a, 0);
    AB_TRY(factor(s, q.a11, 0));
    if (ab_has_failed(s))
        return ANYBLAS_OK;
    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, q.a21, ab_adjoint(ab_triangle(&q.a11, true, false))));
    AB_TRY(ab_add_product(s, -1, q.a21, ab_adjoint(q.a21), q.a22));
    return factor(s, q.a22, q.a11.rows);
}

anyblas_status ab_potrs(const ab_steps *s)
{
    const ab_operand l = s->call->a.above ? ab_adjoint(s->call->a) : s->call->a, b = s->call->c;

    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, l, b));
    return ab_apply_triangle(s, AB_TRSM, 1, ab_adjoint(l), b);
}

anyblas_status ab_posv(const ab_steps *s)
{
    const ab_operand *a = &s->call->a;

    AB_TRY(factor(s, *a, 0));
    if (ab_has_failed(s))
        return ANYBLAS_OK;
    return ab_step(
        s,
        (ab_call){.operation = AB_POTRS, .a = ab_triangle(a, !a->above, false), .c = s->call->c});
}

anyblas_status ab_potri(const ab_steps *s)
{
    ab_operand l = ab_as_lower(&s->call->c);

    AB_TRY(ab_step(s, (ab_call){.operation = AB_TRTRI, .c = l, .info = s->call->info}));
    if (ab_has_failed(s))
        return ANYBLAS_OK;
    l.hermitian = ab_is_complex(l.type), l.symmetric = !l.hermitian;
    return ab_step(s, (ab_call){.operation = AB_LAUUM, .c = l});
}
