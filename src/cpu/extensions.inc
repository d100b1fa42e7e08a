/* The operations on vectors that the standard BLAS lacks: sum, iamin, and the element-wise product
 * and quotient. */

/* The elements of a block, over which the compiler can vectorize a loop. */
enum { RUN = 16 };

/* In double precision, with a sum for each place in a block. */
INLINE anyblas_scalar sum_with_step(const scalar *x, int64_t n, int64_t step)
{
    PICK(double, double, anyblas_scalar, anyblas_scalar) sums[RUN] = {0};
    int64_t i = 0;

    for (; i + RUN <= n; i += RUN)
#pragma GCC unroll 16
        for (int k = 0; k < RUN; k++)
            sums[k] += x[(i + k) * step];
    for (; i < n; i++)
        sums[0] += x[i * step];
    for (int k = 1; k < RUN; k++)
        sums[0] += sums[k];
    return sums[0];
}

static void sum_up(const ab_call *call)
{
    const ab_operand *x = &call->a;
    const anyblas_scalar sum = x->row_step == 1 ? sum_with_step(first_of(x), x->rows, 1)
                                                : sum_with_step(first_of(x), x->rows, x->row_step);

    *first_of(&call->c) = conjugate_if(x->conjugated, (scalar)sum);
}

static void iamin(const ab_call *call)
{
    const ab_operand *x = &call->a;
    const scalar *data = first_of(x);
    int64_t best = x->rows ? 0 : -1;
    real least = INFINITY;

    for (int64_t i = 0; i < x->rows; i++) {
        const real size = (real)magnitude(data[i * x->row_step]);
        if (__builtin_expect(size < least, false))
            least = size, best = i;
    }
    *(int64_t *)ab_address(&call->c, 0, 0) = best;
}

/* A real divisor divides each part alone, as a real factor scales it. */
INLINE scalar quotient(scalar x, scalar y)
{
    if (COMPLEX && im(y) != 0)
        return x / y;
    return x / re(y);
}

/* A block is read before any of it is written, so the compiler need not fear that z is x or y. */
INLINE void elementwise_block(combination t, bool divides, bool adds, int64_t first, int n)
{
    scalar values[RUN];

    for (int k = 0; k < n; k++) {
        const scalar u = value_at(t.a, first + k, 0), v = value_at(t.b, first + k, 0);
        values[k] = scale(t.alpha, divides ? quotient(u, v) : scale(u, v));
        if (adds)
            values[k] += scale(t.beta, value_at(t.c, first + k, 0));
    }
    for (int k = 0; k < n; k++)
        *element_at(t.c, first + k, 0) = values[k];
}

/* The steps of 1 are constants in the loop that most calls take. */
INLINE void elementwise_loop(combination t, bool divides, bool adds)
{
    int64_t i = 0;

    if (!COMPLEX && t.a.row_step == 1 && t.b.row_step == 1 && t.c.row_step == 1)
        for (t.a.row_step = t.b.row_step = t.c.row_step = 1; i + RUN <= t.rows; i += RUN)
            elementwise_block(t, divides, adds, i, RUN);
    for (; i < t.rows; i++)
        elementwise_block(t, divides, adds, i, 1);
}

static void elementwise(const ab_call *call)
{
    const combination t = {call->c.rows,
                           1,
                           (scalar)call->alpha,
                           (scalar)call->beta,
                           .a = strided_of(&call->a),
                           .b = strided_of(&call->b),
                           .c = strided_of(&call->c)};
    const bool adds = t.beta != 0;

    if (call->operation == AB_DIVIDE)
        adds ? elementwise_loop(t, true, true) : elementwise_loop(t, true, false);
    else
        adds ? elementwise_loop(t, false, true) : elementwise_loop(t, false, false);
}
