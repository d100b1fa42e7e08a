/* The leaves of QR and of the reductions to a tridiagonal and a bidiagonal, as plain loops. */

static inline strided column_below(strided a, int64_t i, int64_t j, bool conjugated)
{
    return (strided){element_at(a, i, j), a.row_step, a.col_step, conjugated};
}

/* The power of two that brings the largest of n elements near 1, and has a reciprocal. */
static real unit_for(strided x, int64_t n)
{
    const int limit = PICK(FLT_MAX_EXP, DBL_MAX_EXP, FLT_MAX_EXP, DBL_MAX_EXP) - 2;
    double largest = 0;

    for (int64_t i = 0; i < n; i++) {
        const double size = magnitude(AT(x, i, 0));
        largest = isgreater(size, largest) ? size : largest;
    }
    return (real)ldexp(1, -(int)ab_max(-limit, ab_min(largest > 0 ? ilogb(largest) : 0, limit)));
}

/* Replaces x by beta and the rest of the reflector's vector, as LAPACK's larfg. Returns tau. */
static scalar make_reflector(strided x, int64_t n)
{
    int64_t nonzero = 1;

    while (nonzero < n && AT(x, nonzero, 0) == 0)
        nonzero++;
    if (nonzero == n && im(AT(x, 0, 0)) == 0)
        return 0;
    const real unit = unit_for(x, n);
    for (int64_t i = 0; i < n; i++)
        AT(x, i, 0) *= unit;
    const scalar alpha = AT(x, 0, 0);
    const real norm = (real)sqrt(creal(dot_by_loop(n, column_below(x, 0, 0, true), x)));
    const real beta = isless(re(alpha), 0) ? norm : -norm;
    const scalar inverse = quotient(1, alpha - beta);
    for (int64_t i = 1; i < n; i++)
        AT(x, i, 0) = scale(inverse, AT(x, i, 0));
    AT(x, 0, 0) = beta / unit;
    return (beta - alpha) / beta;
}

/* A reflector's products with the columns before it give its column of t, and those with the
 * columns after it update them. */
static void geqrt(const ab_call *call)
{
    const strided v = strided_of(&call->a), t = strided_of(&call->b), a = strided_of(&call->c);
    const int64_t m = call->c.rows, n = call->c.cols;

    for (int64_t j = 0; j < n; j++) {
        const scalar tau = make_reflector(column_below(a, j, j, false), m - j);
        for (int64_t i = j; i < m; i++)
            AT(v, i, j) = i == j ? 1 : AT(a, i, j);
        for (int64_t k = j + 1; k < n; k++) {
            const scalar inner = (scalar)dot_by_loop(m - j, column_below(v, j, j, true),
                                                     column_below(a, j, k, false));
            const scalar factor = scale(conjugate_if(true, tau), inner);
            for (int64_t i = j; i < m; i++)
                AT(a, i, k) -= scale(factor, AT(v, i, j));
        }
        for (int64_t k = 0; k < j; k++) {
            const scalar inner = (scalar)dot_by_loop(m - j, column_below(v, j, k, true),
                                                     column_below(v, j, j, false));
            AT(t, k, j) = 0;
            for (int64_t i = 0; i <= k; i++)
                AT(t, i, j) -= scale(scale(tau, inner), AT(t, i, k));
        }
        AT(t, j, j) = tau;
    }
}

/* As cl/lapack/latrd.cl, but it stores all of w. */
static void latrd(const ab_call *call)
{
    const strided x = strided_of(&call->a), dots = strided_of(&call->b),
                  next = strided_of(&call->c);
    const int64_t m = call->a.rows, last = call->a.cols - 2;
    const scalar tau = AT(dots, 0, 0);
    scalar yv = AT(dots, last + 2, 0);

    for (int64_t j = 0; j < last; j++) {
        const scalar partner = AT(dots, (j ^ 1) + 1, 0);
        yv -= scale(conjugate_if(true, partner), AT(dots, j + 1, 0));
        add_multiple(m, -partner, element_at(x, 0, j), false, element_at(x, 0, last + 1));
    }
    const real shift = (re(tau) * re(tau) + im(tau) * im(tau)) * re(yv) / 2;
    for (int64_t i = 0; i < m; i++)
        AT(x, i, last + 1) = scale(tau, AT(x, i, last + 1)) - shift * AT(x, i, last);
    for (int64_t j = 0; j < last + 2; j++)
        add_multiple(m, -conjugate_if(true, AT(x, 0, j ^ 1)), element_at(x, 0, j), false,
                     next.data);
}

/* See cl/lapack/labrd.cl. */
static void labrd(const ab_call *call)
{
    const strided x = strided_of(&call->a), dots = strided_of(&call->b),
                  next = strided_of(&call->c), p_row = strided_of(&call->d);
    const int64_t last = call->a.cols - 1;

    for (int64_t i = 0; i < call->a.rows; i++) {
        scalar w = AT(x, i, last), sum = AT(next, i, 0);
        for (int64_t j = 0; j < last; j++)
            w -= scale(AT(dots, j, 0), AT(x, i, j)), sum -= scale(AT(p_row, j, 0), AT(x, i, j));
        AT(x, i, last) = w = scale(conjugate_if(true, AT(dots, last, 0)), w);
        AT(next, i, 0) = sum - scale(AT(p_row, last, 0), w);
    }
}
