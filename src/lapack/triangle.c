/* Solving with a triangle, inverting it, and multiplying two triangles in their own storage. */
#include "lapack/algorithms.h"

anyblas_status ab_trtrs(const ab_steps *s)
{
    AB_TRY(ab_check_diagonal(s, &s->call->a));
    return ab_has_failed(s) ? ANYBLAS_OK : ab_apply_triangle(s, AB_TRSM, 1, s->call->a, s->call->c);
}

static anyblas_status invert(const ab_steps *s, ab_operand a)
{
    return ab_step(s, (ab_call){.operation = AB_TRTRI, .c = a});
}

/* The block off the diagonal is multiplied by the inverse of the diagonal block in its rows, but is
 * solved with the one in its columns. That keeps the residual x a - 1 small, which a product with
 * both inverses would not. */
anyblas_status ab_trtri(const ab_steps *s)
{
    const ab_operand *a = &s->call->c;

    if (s->call->info.type) {
        AB_TRY(ab_check_diagonal(s, a));
        return ab_has_failed(s) ? ANYBLAS_OK : invert(s, *a);
    }
    const ab_quarters q = ab_quarter(a, ab_half_of(a->rows));
    const ab_operand block = a->above ? q.a12 : q.a21;
    const ab_operand in_rows = a->above ? q.a11 : q.a22, in_cols = a->above ? q.a22 : q.a11;

    AB_TRY(invert(s, in_rows));
    AB_TRY(ab_apply_triangle(s, AB_TRMM, -1, in_rows, block));
    AB_TRY(ab_apply_triangle(s, AB_TRSM, 1, block, in_cols));
    return invert(s, in_cols);
}

/* [u11 u12; 0 u22] [l11 0; l21 l22]. In the Hermitian case u is l's adjoint, and is not stored. */
anyblas_status ab_lauum(const ab_steps *s)
{
    const bool general = ab_is_general(&s->call->c);
    const ab_quarters q = ab_quarter(&s->call->c, ab_half_of(s->call->c.rows));
    const ab_operand l22 = ab_triangle(&q.a22, true, general);
    const ab_operand u12 = general ? q.a12 : ab_adjoint(q.a21),
                     u22 = general ? ab_triangle(&q.a22, false, false) : ab_adjoint(l22);

    AB_TRY(ab_step(s, (ab_call){.operation = AB_LAUUM, .c = q.a11}));
    AB_TRY(ab_add_product(s, 1, u12, q.a21, q.a11));
    if (general)
        AB_TRY(ab_apply_triangle(s, AB_TRMM, 1, u12, l22));
    AB_TRY(ab_apply_triangle(s, AB_TRMM, 1, u22, q.a21));
    return ab_step(s, (ab_call){.operation = AB_LAUUM, .c = q.a22});
}
