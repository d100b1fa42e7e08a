/* Making and applying reflectors, a block at a time. A block's product is 1 - v t v^H. Both v and t
 * are kept with their zeros, so that every product is a gemm that reads its factors in place. */
#include "lapack/reflectors.h"

/* A block is factored in panels of this many columns. */
enum { PANEL = 32 };

/* A product as deep as a narrow block is bound by memory. A wide block has more work of its own,
 * which only a large matrix repays. */
enum { NARROW_BLOCK = 128, WIDE_BLOCK = 256, MOST_IN_NARROW_BLOCKS = 4096 };

/* Floats reach the tensor cores only in products as deep as this block. */
enum { FLOAT_BLOCK = 512, MOST_IN_WIDE_BLOCKS = 8192 };

/* The workspace of a block. Each part is used from its corner on. */
typedef struct {
    int64_t width;
    ab_operand v, t, gram, products[2];
} block;

static int64_t block_width(anyblas_type type, int64_t k)
{
    if (k > MOST_IN_WIDE_BLOCKS && !ab_is_double(type))
        return FLOAT_BLOCK;
    return ab_min(k, k > MOST_IN_NARROW_BLOCKS ? WIDE_BLOCK : NARROW_BLOCK);
}

/* For k reflectors of length m, and n columns to apply them to. */
static block take_block(ab_steps *s, anyblas_type type, int64_t m, int64_t n, int64_t k)
{
    block b = {.width = block_width(type, k)};

    b.v = ab_take_workspace(s, type, m, b.width);
    b.t = ab_take_workspace(s, type, b.width, b.width);
    b.gram = ab_take_workspace(s, type, b.width, b.width);
    for (int i = 0; i < AB_COUNT(b.products); i++)
        b.products[i] = ab_take_workspace(s, type, b.width, n);
    return b;
}

static ab_operand corner(const ab_operand *a, int64_t rows, int64_t cols)
{
    return ab_block(a, 0, 0, rows, cols);
}

/* c -= v t v^H c. */
static anyblas_status reflect(const ab_steps *s, const block *b, ab_operand v, ab_operand t,
                              ab_operand c)
{
    const ab_operand vc = corner(&b->products[0], v.cols, c.cols),
                     tvc = corner(&b->products[1], v.cols, c.cols);

    AB_TRY(ab_set_product(s, ab_adjoint(v), c, vc));
    AB_TRY(ab_set_product(s, t, vc, tvc));
    return ab_add_product(s, -1, v, tvc, c);
}

/* With d = diag(tau), and u the part of v^H v above the diagonal, t = inverse(1 + d u) d. Unlike
 * the usual inverse(inverse(d) + u), that holds for a tau of 0 too. */
static anyblas_status form_t(const ab_steps *s, const block *b, ab_operand v, ab_operand tau)
{
    const ab_operand t = corner(&b->t, v.cols, v.cols), gram = corner(&b->gram, v.cols, v.cols);
    const ab_operand d = ab_stored_diagonal(&t);

    AB_TRY(ab_fill(s, 0, t));
    AB_TRY(ab_copy_vector(s, tau, d));
    AB_TRY(ab_set_product(s, ab_adjoint(v), v, gram));
    AB_TRY(ab_scale_rows(s, d, gram));
    return ab_apply_triangle(s, AB_TRSM, 1, ab_triangle(&gram, false, true), t);
}

/* Applies the block whose vectors are in the workspace. */
static anyblas_status apply_block(const ab_steps *s, const block *b, bool adjoint, ab_operand tau,
                                  ab_operand c)
{
    const ab_operand v = corner(&b->v, c.rows, tau.rows), t = corner(&b->t, tau.rows, tau.rows);

    if (ab_is_empty(&c))
        return ANYBLAS_OK;
    AB_TRY(form_t(s, b, v, tau));
    return reflect(s, b, v, adjoint ? ab_adjoint(t) : t, c);
}

/* Leaves the vectors in the workspace too. */
static anyblas_status factor_block(const ab_steps *s, const block *b, ab_operand a, ab_operand tau)
{
    const ab_operand all_t = corner(&b->t, a.cols, a.cols);

    for (int64_t j = 0; j < a.cols; j += PANEL) {
        const int64_t m = a.rows - j, n = ab_min(PANEL, a.cols - j);
        const ab_operand v = ab_block(&b->v, j, j, m, n), t = ab_block(&b->t, j, j, n, n);
        AB_TRY(ab_step(
            s, (ab_call){.operation = AB_GEQRT, .a = v, .b = t, .c = ab_block(&a, j, j, m, n)}));
        AB_TRY(reflect(s, b, v, ab_adjoint(t), ab_block(&a, j, j + n, m, a.cols - j - n)));
    }
    return ab_copy_vector(s, ab_stored_diagonal(&all_t), tau);
}

anyblas_status ab_factor_qr(ab_steps s, ab_operand a, ab_operand tau)
{
    const block b = take_block(&s, a.type, a.rows, a.cols, tau.rows);

    AB_TRY(ab_fill(&s, 0, corner(&b.v, b.width, b.width)));
    AB_TRY(ab_fill(&s, 0, b.t));
    for (int64_t j = 0; j < tau.rows; j += b.width) {
        const int64_t m = a.rows - j, k = ab_min(b.width, tau.rows - j);
        const ab_operand taus = ab_block(&tau, j, 0, k, 1);
        AB_TRY(factor_block(&s, &b, ab_block(&a, j, j, m, k), taus));
        AB_TRY(apply_block(&s, &b, true, taus, ab_block(&a, j, j + k, m, a.cols - j - k)));
    }
    return ANYBLAS_OK;
}

/* Copies the vectors of the k reflectors from j on to the workspace. */
static anyblas_status load_block(const ab_steps *s, const block *b, const ab_operand *a, int64_t j,
                                 int64_t k)
{
    const ab_operand stored = ab_block(a, j, j, a->rows - j, k);

    return ab_copy_matrix(s, ab_triangle(&stored, true, true), corner(&b->v, stored.rows, k));
}

/* From the last block to the first, so that each meets only the rows and columns from its own on.
 */
anyblas_status ab_form_q(ab_steps s, ab_operand a, ab_operand tau)
{
    const block b = take_block(&s, a.type, a.rows, a.cols, tau.rows);

    AB_TRY(ab_set_identity(&s, &a, tau.rows, a.cols - tau.rows));
    for (int64_t end = tau.rows, j; end > 0; end = j) {
        j = (end - 1) / b.width * b.width;
        AB_TRY(load_block(&s, &b, &a, j, end - j));
        AB_TRY(ab_set_identity(&s, &a, j, end - j));
        AB_TRY(apply_block(&s, &b, false, ab_block(&tau, j, 0, end - j, 1),
                           ab_block(&a, j, j, a.rows - j, a.cols - j)));
    }
    return ANYBLAS_OK;
}

anyblas_status ab_apply_q(ab_steps s, bool adjoint, ab_operand a, ab_operand tau, ab_operand c)
{
    const block b = take_block(&s, a.type, c.rows, c.cols, tau.rows);

    for (int64_t done = 0; done < tau.rows; done += b.width) {
        const int64_t j = adjoint ? done : (tau.rows - 1) / b.width * b.width - done;
        const int64_t k = ab_min(b.width, tau.rows - j);
        AB_TRY(load_block(&s, &b, &a, j, k));
        AB_TRY(apply_block(&s, &b, adjoint, ab_block(&tau, j, 0, k, 1),
                           ab_block(&c, j, 0, c.rows - j, c.cols)));
    }
    return ANYBLAS_OK;
}
