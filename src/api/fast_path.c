#include "api/fast_path.h"

#include "base/log.h"
#include "call/fast_path.h"
#include "route/choice.h"
#include "route/dispatch.h"

/* Sizes up to this cannot overflow here. The shortcuts have lower limits of their own. */
enum { MOST = 1 << 20 };

/* The bytes that a view lies in. */
typedef struct {
    char *start, *end;
    int64_t ld;
} extent;

static inline bool is_modest(int64_t size)
{
    return size >= 1 && size <= MOST;
}

static inline bool locate(const anyblas_context *ctx, const anyblas_storage *s, anyblas_type type,
                          int64_t span, extent *e)
{
    const int64_t size = ab_types[type].size;
    char *host = s->buffer ? s->buffer->host : (char *)s->host;

    if (s->type != type || s->fault.code || !host || (uintptr_t)host & (uintptr_t)(size - 1) ||
        span > s->length || s->length > ANYBLAS_MAX_LENGTH ||
        (s->buffer && (s->buffer->context != ctx || ab_is_orphan(s->buffer))))
        return false;
    e->start = host + s->offset * size, e->end = e->start + span * size;
    return true;
}

static inline bool locate_vector(const anyblas_context *ctx, const anyblas_vector *x,
                                 anyblas_type type, int64_t n, extent *e)
{
    return !x->flags && x->count == 1 && x->n == n && is_modest(n) && is_modest(x->inc) &&
           locate(ctx, &x->storage, type, (n - 1) * x->inc + 1, e);
}

static inline bool is_row_major(const anyblas_matrix *a)
{
    return a->flags & AB_ROW_MAJOR;
}

/* `structure` is the flags that it may have, beyond its layout. */
static inline bool locate_matrix(const anyblas_context *ctx, const anyblas_matrix *a,
                                 anyblas_type type, unsigned structure, extent *e)
{
    const int64_t inner = is_row_major(a) ? a->cols : a->rows,
                  outer = is_row_major(a) ? a->rows : a->cols;

    e->ld = a->flags & AB_HAS_LD ? a->ld : inner;
    return !(a->flags & ~(structure | AB_ROW_MAJOR | AB_HAS_LD)) && a->count == 1 &&
           is_modest(inner) && is_modest(outer) && e->ld >= inner && e->ld <= MOST &&
           locate(ctx, &a->storage, type, (outer - 1) * e->ld + inner, e);
}

static inline bool are_apart(const extent *x, const extent *y)
{
    return (uintptr_t)x->end <= (uintptr_t)y->start || (uintptr_t)y->end <= (uintptr_t)x->start;
}

/* The shortcuts for a call with this output and these factors, or NULL. An alpha that is zero, or
 * rounds to it, leaves operands unread, which is the door's business. */
static inline const ab_fast_paths *shortcuts_for(const anyblas_context *ctx,
                                                 const anyblas_storage *c, anyblas_scalar alpha,
                                                 anyblas_scalar beta)
{
    if (!ctx || !ab_allows_fast_paths(ctx) || !ab_is_arithmetic(c->type) || c->read_only ||
        (float)creal(alpha) == 0 || (creal(beta) != 0 && (float)creal(beta) == 0) ||
        cimag(alpha) != 0 || cimag(beta) != 0)
        return NULL;
    return ab_fast_paths_of(c->type);
}

/* When a call begins, if it is to be logged; or else 0. */
static inline double start_time(const anyblas_context *ctx)
{
    return ctx && ctx->log & AB_LOG_EACH_CALL ? ab_seconds() : 0;
}

static inline void conclude(const anyblas_context *ctx, double start, ab_logged_call call)
{
    ab_note_fast_path(ctx);
    if (start > 0) {
        const anyblas_route route = ab_small_route(ctx);
        const ab_logged_call logged = call;
        ab_log_call(ctx->log, &logged, &route, ANYBLAS_OK, start);
    }
}

bool ab_try_fast_axpy(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_vector *x,
                      const anyblas_vector *y)
{
    const ab_fast_paths *quick = shortcuts_for(ctx, &y->storage, alpha, 1);
    const anyblas_type type = y->storage.type;
    extent in, out;

    const double start = start_time(ctx);
    const bool ran = quick && locate_vector(ctx, x, type, y->n, &in) &&
                     locate_vector(ctx, y, type, y->n, &out) && are_apart(&in, &out) &&
                     quick->map(AB_AXPBY, y->n, alpha, in.start, x->inc, out.start, y->inc);
    if (ran)
        conclude(ctx, start, (ab_logged_call){.name = "axpy", type, AB_SHAPE(y->n)});
    return ran;
}

bool ab_try_fast_gemv(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_matrix *a,
                      const anyblas_vector *x, anyblas_scalar beta, const anyblas_vector *y)
{
    const ab_fast_paths *quick = shortcuts_for(ctx, &y->storage, alpha, beta);
    const anyblas_type type = y->storage.type;
    extent matrix, in, out;

    const double start = start_time(ctx);
    const bool ran =
        quick && locate_matrix(ctx, a, type, 0, &matrix) &&
        locate_vector(ctx, x, type, a->cols, &in) && locate_vector(ctx, y, type, a->rows, &out) &&
        are_apart(&matrix, &out) && are_apart(&in, &out) &&
        ab_cut_gemv(quick, is_row_major(a), AB_AS_IS, a->rows, a->cols, alpha, matrix.start,
                    matrix.ld, in.start, x->inc, beta, out.start, y->inc);
    if (ran)
        conclude(ctx, start, (ab_logged_call){.name = "gemv", type, AB_SHAPE(a->rows, a->cols)});
    return ran;
}

static inline int trans_of(const anyblas_matrix *a, const anyblas_matrix *c)
{
    return is_row_major(a) == is_row_major(c) ? AB_AS_IS : AB_TURNED;
}

bool ab_try_fast_gemm(anyblas_context *ctx, anyblas_scalar alpha, const anyblas_matrix *a,
                      const anyblas_matrix *b, anyblas_scalar beta, const anyblas_matrix *c)
{
    const ab_fast_paths *quick = shortcuts_for(ctx, &c->storage, alpha, beta);
    const anyblas_type type = c->storage.type;
    extent left, right, out;

    const double start = start_time(ctx);
    const bool ran =
        quick && a->rows == c->rows && b->cols == c->cols && a->cols == b->rows &&
        locate_matrix(ctx, a, type, 0, &left) && locate_matrix(ctx, b, type, 0, &right) &&
        locate_matrix(ctx, c, type, 0, &out) && are_apart(&left, &out) && are_apart(&right, &out) &&
        ab_cut_gemm(quick, is_row_major(c), trans_of(a, c), trans_of(b, c), c->rows, c->cols,
                    a->cols, alpha, left.start, left.ld, right.start, right.ld, beta, out.start,
                    out.ld);
    if (ran)
        conclude(ctx, start,
                 (ab_logged_call){.name = "gemm", type, AB_SHAPE(c->rows, c->cols, a->cols)});
    return ran;
}

bool ab_try_fast_trxm(anyblas_context *ctx, bool solves, anyblas_scalar alpha,
                      const anyblas_matrix *a, const anyblas_matrix *b, const anyblas_matrix *c)
{
    const ab_fast_paths *quick = shortcuts_for(ctx, &c->storage, alpha, 0);
    const anyblas_type type = c->storage.type;
    const bool on_left = a->flags & (AB_LOWER | AB_UPPER);
    const anyblas_matrix *t = on_left ? a : b, *other = on_left ? b : a;
    const bool lower = t->flags & AB_LOWER, turned = trans_of(t, c) == AB_TURNED;
    extent triangle, in, out;

    const double start = start_time(ctx);
    const bool ran =
        quick && t->flags & (AB_LOWER | AB_UPPER) && t->rows == t->cols &&
        t->rows == (on_left ? c->rows : c->cols) && other->rows == c->rows &&
        other->cols == c->cols && trans_of(other, c) == AB_AS_IS &&
        locate_matrix(ctx, t, type, (lower ? AB_LOWER : AB_UPPER) | AB_UNIT, &triangle) &&
        locate_matrix(ctx, other, type, 0, &in) && locate_matrix(ctx, c, type, 0, &out) &&
        in.start == out.start && in.ld == out.ld && are_apart(&triangle, &out) &&
        ab_cut_trxm(quick, is_row_major(c), solves, on_left ? AB_LEFT : AB_RIGHT,
                    lower != turned ? AB_BELOW : AB_ABOVE, trans_of(t, c),
                    t->flags & AB_UNIT ? AB_ONES : AB_OWN_DIAGONAL, c->rows, c->cols, alpha,
                    triangle.start, triangle.ld, out.start, out.ld);
    if (ran)
        conclude(
            ctx, start,
            (ab_logged_call){.name = solves ? "trsm" : "trmm", type, AB_SHAPE(c->rows, c->cols)});
    return ran;
}
