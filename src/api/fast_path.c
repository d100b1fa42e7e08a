/* Recognises the native calls that can take a fast path. A view is valid by the rules of fault.h,
 * as in the full checks. The conditions here only narrow that to the plain cases. */
#include "api/fast_path.h"

#include "api/checks.h"
#include "api/fault.h"
#include "base/log.h"
#include "call/fast_path.h"
#include "route/choice.h"
#include "route/dispatch.h"

/* A call that is being considered for a fast path. */
typedef struct {
    const anyblas_context *ctx;
    anyblas_type type;
    const ab_fast_paths *paths; /* NULL if it can take none */
    double start;               /* when it began, if it is to be logged; or else 0 */
} attempt;

/* The bytes that a view lies in, and a matrix's layout. */
typedef struct {
    char *start, *end;
    ab_layout layout;
} extent;

/* For a call with this output and these factors. A factor that rounds to zero means that an operand
 * must not be read, which is left to ab_simplify. */
static inline attempt begin(const anyblas_context *ctx, const anyblas_storage *c,
                            anyblas_scalar alpha, anyblas_scalar beta)
{
    if (AB_RARELY(!ctx) || AB_RARELY(!ab_allows_fast_paths(ctx)) ||
        AB_RARELY(!ab_is_arithmetic(c->type)) || AB_RARELY(c->read_only) ||
        AB_RARELY((float)creal(alpha) == 0) ||
        AB_RARELY((float)creal(beta) == 0 && creal(beta) != 0) || AB_RARELY(cimag(alpha) != 0) ||
        AB_RARELY(cimag(beta) != 0))
        return (attempt){0};
    const double start = __builtin_expect(ctx->log & AB_LOG_EACH_CALL, 0) ? ab_seconds() : 0;
    return (attempt){ctx, c->type, ab_fast_paths_of(c->type), start};
}

/* Records a call that has run, with the sizes of its shape that are not 0. Returns true. */
static inline bool conclude(const attempt *t, const char *name, int64_t m, int64_t n, int64_t k)
{
    ab_note_fast_path(t->ctx);
    if (t->start > 0) {
        const anyblas_route route = ab_small_route(t->ctx);
        const ab_logged_call call = {.name = name, t->type, 1 + !!n + !!k, {m, n, k}};
        ab_log_call(t->ctx->log, &call, &route, ANYBLAS_OK, t->start);
    }
    return true;
}

/* These set *e for a valid view that has elements, of the call's type, in host memory. */

static inline bool locate(const attempt *t, const anyblas_storage *s, int64_t span, extent *e)
{
    const int64_t size = ab_types[t->type].size;
    char *host = (char *)s->host;

    if (s->buffer)
        host =
            s->buffer->context == t->ctx && !ab_is_lost_by_fork(s->buffer) ? s->buffer->host : NULL;
    if (AB_RARELY(!span) || AB_RARELY(!host))
        return false;
    e->start = host + s->offset * size, e->end = e->start + span * size;
    return true;
}

static inline bool locate_vector(const attempt *t, const anyblas_vector *x, extent *e)
{
    if (AB_RARELY(x->storage.type != t->type) || AB_RARELY(x->flags) || AB_RARELY(x->count != 1) ||
        AB_RARELY(x->inc <= 0) || AB_RARELY(ab_vector_fault(x).code))
        return false;
    return locate(t, &x->storage, ab_vector_span(x), e);
}

/* `structure` is the flags that it may have, beyond its layout. */
static inline bool locate_matrix(const attempt *t, const anyblas_matrix *a, unsigned structure,
                                 extent *e)
{
    int64_t span = 0;

    if (AB_RARELY(a->storage.type != t->type) ||
        AB_RARELY(a->flags & ~(structure | AB_ROW_MAJOR | AB_HAS_LD)) || AB_RARELY(a->count != 1) ||
        AB_RARELY(ab_matrix_fault(a, &e->layout, &span).code))
        return false;
    return locate(t, &a->storage, span, e);
}

static inline bool is_row_major(const anyblas_matrix *a)
{
    return a->flags & AB_ROW_MAJOR;
}

/* Views that interleave are left to the full checks, whose test is exact. */
static inline bool are_apart(const extent *x, const extent *y)
{
    return (uintptr_t)x->end <= (uintptr_t)y->start || (uintptr_t)y->end <= (uintptr_t)x->start;
}

AB_FLATTEN bool ab_try_fast_axpy(anyblas_context *ctx, anyblas_scalar alpha,
                                 const anyblas_vector *x, const anyblas_vector *y)
{
    const attempt t = begin(ctx, &y->storage, alpha, 1);
    extent in, out;

    return t.paths && x->n == y->n && locate_vector(&t, x, &in) && locate_vector(&t, y, &out) &&
           are_apart(&in, &out) &&
           t.paths->axpy(y->n, alpha, in.start, x->inc, out.start, y->inc) &&
           conclude(&t, "axpy", y->n, 0, 0);
}

AB_FLATTEN bool ab_try_fast_gemv(anyblas_context *ctx, anyblas_scalar alpha,
                                 const anyblas_matrix *a, const anyblas_vector *x,
                                 anyblas_scalar beta, const anyblas_vector *y)
{
    const attempt t = begin(ctx, &y->storage, alpha, beta);
    extent matrix, in, out;

    return t.paths && x->n == a->cols && y->n == a->rows && locate_matrix(&t, a, 0, &matrix) &&
           locate_vector(&t, x, &in) && locate_vector(&t, y, &out) && are_apart(&matrix, &out) &&
           are_apart(&in, &out) &&
           t.paths->gemv(AB_CBLAS_NO_TRANS, &matrix.layout, alpha, matrix.start, in.start, x->inc,
                         beta, out.start, y->inc) &&
           conclude(&t, "gemv", a->rows, a->cols, 0);
}

static inline int trans_of(const anyblas_matrix *a, const anyblas_matrix *c)
{
    return is_row_major(a) == is_row_major(c) ? AB_CBLAS_NO_TRANS : AB_CBLAS_TRANS;
}

AB_FLATTEN bool ab_try_fast_gemm(anyblas_context *ctx, anyblas_scalar alpha,
                                 const anyblas_matrix *a, const anyblas_matrix *b,
                                 anyblas_scalar beta, const anyblas_matrix *c)
{
    const attempt t = begin(ctx, &c->storage, alpha, beta);
    extent left, right, out;

    return t.paths && AB_CAN_MULTIPLY(a, b) && AB_HOLDS_PRODUCT(c, a, b) &&
           locate_matrix(&t, a, 0, &left) && locate_matrix(&t, b, 0, &right) &&
           locate_matrix(&t, c, 0, &out) && are_apart(&left, &out) && are_apart(&right, &out) &&
           ab_fast_gemm(t.paths, is_row_major(c), trans_of(a, c), trans_of(b, c), c->rows, c->cols,
                        a->cols, alpha, left.start, left.layout.ld, right.start, right.layout.ld,
                        beta, out.start, out.layout.ld) &&
           conclude(&t, "gemm", c->rows, c->cols, a->cols);
}

AB_FLATTEN bool ab_try_fast_trxm(anyblas_context *ctx, bool solves, anyblas_scalar alpha,
                                 const anyblas_matrix *a, const anyblas_matrix *b,
                                 const anyblas_matrix *c)
{
    const attempt t = begin(ctx, &c->storage, alpha, 0);
    const bool on_left = a->flags & (AB_LOWER | AB_UPPER);
    const anyblas_matrix *m = on_left ? a : b, *other = on_left ? b : a;
    const bool lower = m->flags & AB_LOWER, transposed = trans_of(m, c) == AB_CBLAS_TRANS;
    extent triangle, in, out;

    return t.paths && m->flags & (AB_LOWER | AB_UPPER) && m->rows == m->cols &&
           AB_CAN_MULTIPLY(a, b) && AB_HOLDS_PRODUCT(c, a, b) &&
           trans_of(other, c) == AB_CBLAS_NO_TRANS &&
           locate_matrix(&t, m, AB_LOWER | AB_UPPER | AB_UNIT, &triangle) &&
           locate_matrix(&t, other, 0, &in) && locate_matrix(&t, c, 0, &out) &&
           in.start == out.start && in.layout.ld == out.layout.ld && are_apart(&triangle, &out) &&
           t.paths->trxm(solves, is_row_major(c), on_left ? AB_CBLAS_LEFT : AB_CBLAS_RIGHT,
                         lower != transposed ? AB_CBLAS_LOWER : AB_CBLAS_UPPER, trans_of(m, c),
                         m->flags & AB_UNIT ? AB_CBLAS_UNIT : AB_CBLAS_NON_UNIT, c->rows, c->cols,
                         alpha, triangle.start, triangle.layout.ld, out.start, out.layout.ld) &&
           conclude(&t, solves ? "trsm" : "trmm", c->rows, c->cols, 0);
}
