/* The samples of the kernels that make and apply reflectors. Their operands are general matrices.
 */
#include "opencl/runtime/reference.h"

/* Reflectors share rows only within sets of this many, which keeps their product's digits few. */
enum { SET = 4 };

static anyblas_scalar get(const ab_operand *a, int64_t i, int64_t j)
{
    return ab_load(a->type, ab_address(a, i, j));
}

static void put(const ab_operand *a, int64_t i, int64_t j, anyblas_scalar value)
{
    ab_store(a->type, ab_address(a, i, j), value);
}

/* The product of the conjugate of column j of a and column k of b, from row `first` on. */
static anyblas_scalar inner_product(const ab_operand *a, int64_t j, const ab_operand *b, int64_t k,
                                    int64_t first)
{
    anyblas_scalar sum = 0;

    for (int64_t i = first; i < a->rows; i++)
        sum += conj(get(a, i, j)) * get(b, i, k);
    return sum;
}

/* Below its 1 a vector has four elements of size 1/2, so its tau is 1. Two are in the last rows. */
static void make_vector(const ab_operand *v, int64_t j)
{
    const int64_t shared = j / SET * SET, last = v->rows - 1 - shared / 2;
    const int64_t rows[] = {(j + 1) % SET && j + 1 < v->cols ? j + 1 : v->cols + shared + SET - 1,
                            v->cols + shared + j % 2, last - 1, last};

    for (int64_t i = j; i < v->rows; i++)
        put(v, i, j, i == j);
    for (int i = 0; i < AB_COUNT(rows); i++)
        put(v, rows[i], j,
            ((i + j) % 3 ? 0.5 : -0.5) * (ab_is_complex(v->type) && i == j % SET ? I : 1));
}

/* Makes the result such vectors and a triangle with -2 on its diagonal, and the input q r. */
static void make_qr(const ab_call *in, const ab_call *out)
{
    const ab_operand *v = &out->a, *t = &out->b, *a = &in->c;

    for (int64_t j = 0; j < a->cols; j++) {
        make_vector(v, j);
        for (int64_t i = j; i < a->rows; i++)
            put(a, i, j, i == j ? -2 : 0), put(&out->c, i, j, i == j ? -2 : get(v, i, j));
        for (int64_t k = j; k >= 0; k--) {
            const anyblas_scalar inner = inner_product(v, k, a, j, k);
            for (int64_t i = k; i < a->rows; i++)
                put(a, i, j, get(a, i, j) - inner * get(v, i, k));
        }
        for (int64_t k = 0; k < j; k++) {
            const anyblas_scalar inner = inner_product(v, k, v, j, j);
            for (int64_t i = 0; i <= k; i++)
                put(t, i, j, (i < k ? get(t, i, j) : 0) - get(t, i, k) * inner);
        }
        put(t, j, j, 1);
    }
}

/* Element i of the w of AB_LATRD. */
static anyblas_scalar w_at(const ab_call *in, int64_t i)
{
    const int64_t last = in->a.cols - 2;
    const anyblas_scalar tau = get(&in->b, 0, 0);
    anyblas_scalar y = get(&in->a, i, last + 1), yv = get(&in->b, last + 2, 0);

    for (int64_t j = 0; j < last; j++) {
        const anyblas_scalar partner = get(&in->b, (j ^ 1) + 1, 0);
        y -= get(&in->a, i, j) * partner, yv -= conj(partner) * get(&in->b, j + 1, 0);
    }
    return tau * y - tau * conj(tau) * creal(yv) / 2 * get(&in->a, i, last);
}

static void end_column(const ab_call *in, const ab_call *out)
{
    const int64_t last = in->a.cols - 2;

    for (int64_t i = 0; i < in->a.rows; i++) {
        anyblas_scalar x = get(&in->c, i, 0) - get(&in->a, i, last) * conj(w_at(in, 0)) -
                           w_at(in, i) * conj(get(&in->a, 0, last));
        for (int64_t j = 0; j < last; j++)
            x -= get(&in->a, i, j) * conj(get(&in->a, 0, j ^ 1));
        put(&out->c, i, 0, x);
        if (i > 0)
            put(&out->a, i, last + 1, w_at(in, i));
    }
}

static void end_reflector(const ab_call *in, const ab_call *out)
{
    const int64_t last = in->a.cols - 1;

    for (int64_t i = 0; i < in->a.rows; i++) {
        anyblas_scalar y = get(&in->a, i, last), x = get(&in->c, i, 0);
        for (int64_t j = 0; j < last; j++)
            y -= get(&in->a, i, j) * get(&in->b, j, 0);
        put(&out->a, i, last, conj(get(&in->b, last, 0)) * y);
        for (int64_t j = 0; j <= last; j++)
            x -= get(&out->a, i, j) * get(&in->d, j, 0);
        put(&out->c, i, 0, x);
    }
}

void ab_compute_reflectors(const ab_call *in, const ab_call *out)
{
    if (in->operation == AB_GEQRT)
        make_qr(in, out);
    else
        (in->operation == AB_LATRD ? end_column : end_reflector)(in, out);
}
