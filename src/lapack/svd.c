/* The singular value decomposition, and least squares of any rank by it.
 *
 * The elements of a bidiagonal matrix, taken in turn as the subdiagonal of one with a zero
 * diagonal, give Golub and Kahan's tridiagonal of twice the order. Its lower eigenvalues are the
 * negatives of the singular values, and an eigenvector has the elements of a right and a left
 * singular vector in turn. Those of two values s and t are orthogonal only to within eps / (s + t),
 * in units of the largest. So each set is replaced by the q of its QR factors. That moves the
 * vector of s by about eps / s, which changes the product by eps, and it completes the basis where
 * s is 0. */
#include "lapack/algorithms.h"
#include "lapack/bidiagonal.h"
#include "lapack/reflectors.h"
#include "lapack/tridiagonal.h"

#include <float.h>

enum { LEFT, RIGHT, SIDES };

/* An eigenvalue is seldom out by more than a few of these epsilons of the largest. */
enum { ERROR_BOUND = 64 };

/* Where a = left diag(values) right^T goes. Either side may be absent. */
typedef struct {
    ab_operand values, sides[SIDES];
    bool inverts; /* left vectors are divided by their values, or are 0 if those do not count */
} decomposition;

/* Elements `first`, first + 2 and so on of each column. */
static ab_operand every_other(const ab_operand *a, int64_t first, int64_t rows, int64_t cols)
{
    ab_operand some = ab_block(a, first, 0, rows, cols);

    some.row_step *= 2;
    return some;
}

/* Golub and Kahan's matrix by its subdiagonal, and its eigenvalues and vectors. */
typedef struct {
    ab_operand e, eigenvalues, z;
} tridiagonal;

static anyblas_status solve_bidiagonal(ab_steps *s, const ab_bidiagonal *b, bool has_vectors,
                                       tridiagonal *t)
{
    const anyblas_type type = ab_types[b->tau[LEFT].type].real;
    const int64_t n = b->tau[LEFT].rows;

    t->e = ab_take_workspace(s, type, 2 * n - 1, 1);
    t->eigenvalues = ab_take_workspace(s, type, 2 * n, 1);
    for (int side = LEFT; side < SIDES; side++)
        AB_TRY(ab_copy_vector(s, ab_real_parts(ab_stored_diagonal(&b->reflectors[side])),
                              every_other(&t->e, side, n - side, 1)));
    AB_TRY(ab_fill(s, 0, t->eigenvalues));
    return ab_solve_tridiagonal(s, t->eigenvalues, t->e, has_vectors ? &t->z : NULL);
}

static anyblas_status find_values(const ab_steps *s, const decomposition *to, const tridiagonal *t,
                                  ab_operand factors)
{
    return ab_step(
        s, (ab_call){.operation = AB_SINGULAR_VALUES,
                     .alpha = s->call->alpha,
                     .beta = to->inverts,
                     .gamma = ERROR_BOUND * (ab_is_double(t->e.type) ? DBL_EPSILON : FLT_EPSILON),
                     .a = ab_block(&t->eigenvalues, 0, 0, to->values.rows, 1),
                     .b = factors,
                     .c = to->values,
                     .d = t->e});
}

/* QR may change a vector's sign, which shows on the diagonal of r. */
static anyblas_status find_vectors(ab_steps s, const decomposition *to, const ab_bidiagonal *b,
                                   const tridiagonal *t)
{
    const int64_t n = to->values.rows;
    const ab_operand factors = ab_take_workspace(&s, to->values.type, n, 1);
    ab_operand q[SIDES], tau[SIDES];

    for (int side = LEFT; side < SIDES; side++) {
        q[side] = ab_take_workspace(&s, to->values.type, n, n),
        tau[side] = ab_take_workspace(&s, to->values.type, n, 1);
        AB_TRY(ab_copy_columns(&s, every_other(&t->z, side == LEFT, n, n), q[side]));
        AB_TRY(ab_factor_qr(s, q[side], tau[side]));
    }
    AB_TRY(ab_step(&s, (ab_call){.operation = AB_MULTIPLY,
                                 .alpha = 1,
                                 .a = ab_stored_diagonal(&q[LEFT]),
                                 .b = ab_stored_diagonal(&q[RIGHT]),
                                 .c = factors}));
    AB_TRY(find_values(&s, to, t, factors));
    for (int side = LEFT; side < SIDES; side++) {
        const ab_operand *result = &to->sides[side];
        if (!result->type)
            continue;
        AB_TRY(ab_form_q(s, q[side], tau[side]));
        if (side == LEFT)
            AB_TRY(ab_scale_rows(&s, factors, ab_transposed(&q[side])));
        AB_TRY(ab_embed(&s, q[side], *result));
        AB_TRY(ab_apply_q(s, false, b->reflectors[side], b->tau[side],
                          ab_block(result, side, 0, result->rows - side, result->cols)));
    }
    return ANYBLAS_OK;
}

/* a is not wide. On the host, no result is written if a proves not to be finite. */
static anyblas_status decompose(ab_steps s, ab_operand a, const decomposition *to)
{
    const bool has_vectors = to->sides[LEFT].type || to->sides[RIGHT].type;
    ab_bidiagonal b;
    tridiagonal t;

    AB_TRY(ab_bidiagonalize(&s, a, &b));
    AB_TRY(solve_bidiagonal(&s, &b, has_vectors, &t));
    if (ab_has_failed(&s))
        return ANYBLAS_OK;
    return has_vectors ? find_vectors(s, to, &b, &t) : find_values(&s, to, &t, (ab_operand){0});
}

/* Decomposes the r of a's QR factors, which stay in the workspace of `s`. */
static anyblas_status decompose_r(ab_steps *s, ab_operand a, const decomposition *to,
                                  ab_operand *qr, ab_operand *tau)
{
    *qr = ab_take_workspace(s, a.type, a.rows, a.cols),
    *tau = ab_take_workspace(s, a.type, a.cols, 1);
    const ab_operand square = ab_block(qr, 0, 0, a.cols, a.cols);
    AB_TRY(ab_copy_matrix(s, a, *qr));
    AB_TRY(ab_factor_qr(*s, *qr, *tau));
    return decompose(*s, ab_triangle(&square, false, false), to);
}

/* QR runs at the speed of gemm and the reduction to a bidiagonal does not, so a matrix with at
 * least 1.5 times as many rows as columns is first replaced by its r. */
anyblas_status ab_gesvd(const ab_steps *s)
{
    const ab_call *call = s->call;
    const bool is_wide = call->a.rows < call->a.cols;
    const ab_operand a = is_wide ? ab_transposed(&call->a) : call->a, v = ab_transposed(&call->d);
    const ab_operand u = is_wide ? v : call->b;
    const int64_t n = a.cols;
    decomposition to = {call->c, .sides = {u, is_wide ? call->b : v}};
    ab_steps own = *s;
    ab_operand qr, tau;

    if (2 * a.rows < 3 * n)
        return decompose(own, a, &to);
    to.sides[LEFT] = ab_block(&u, 0, 0, n, n);
    AB_TRY(decompose_r(&own, a, &to, &qr, &tau));
    if (!u.type || ab_has_failed(s))
        return ANYBLAS_OK;
    AB_TRY(ab_fill(s, 0, ab_block(&u, n, 0, u.rows - n, n)));
    AB_TRY(ab_set_identity(s, &u, n, u.cols - n));
    return ab_apply_q(own, false, qr, tau, u);
}

/* The pseudoinverse of q r is conj(right) left^H q^H, and that of a wide matrix is the adjoint of
 * its adjoint's. */
anyblas_status ab_gelsd(const ab_steps *s)
{
    const ab_call *call = s->call;
    const bool is_wide = call->a.rows < call->a.cols;
    const ab_operand a = is_wide ? ab_adjoint(call->a) : call->a, b = call->c;
    const int64_t n = a.cols;
    const ab_operand top = ab_block(&b, 0, 0, n, b.cols),
                     rest = ab_block(&b, n, 0, b.rows - n, is_wide ? b.cols : 0);
    decomposition to = {call->b, .inverts = true};
    ab_steps own = *s;
    ab_operand qr, tau;

    if (!n) {
        AB_TRY(ab_fill(s, 0, rest));
        return ab_check_diagonal(s, &a);
    }
    for (int side = LEFT; side < SIDES; side++)
        to.sides[side] = ab_take_workspace(&own, a.type, n, n);
    AB_TRY(decompose_r(&own, a, &to, &qr, &tau));
    if (ab_has_failed(s))
        return ANYBLAS_OK;

    const ab_operand left = to.sides[LEFT], right_t = ab_transposed(&to.sides[RIGHT]);
    const ab_operand middle = ab_take_workspace(&own, a.type, n, b.cols);
    if (!is_wide)
        AB_TRY(ab_apply_q(own, true, qr, tau, b));
    AB_TRY(ab_set_product(s, is_wide ? right_t : ab_adjoint(left), top, middle));
    AB_TRY(ab_set_product(s, is_wide ? left : ab_adjoint(right_t), middle, top));
    AB_TRY(ab_fill(s, 0, rest));
    return is_wide ? ab_apply_q(own, false, qr, tau, b) : ANYBLAS_OK;
}
