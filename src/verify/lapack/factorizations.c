/* Drawing the trials of the factorizations, and making their calls. */
#include "verify/lapack/factorizations.h"

#include <anyblas_lapack.h>

int64_t draw_increment(trial *t)
{
    static const int increments[] = {1, 1, 1, -1, 2, -3};

    return increments[any(t, COUNT(increments))];
}

form draw_integers(trial *t, int64_t n, int64_t inc)
{
    form f = {.type = ANYBLAS_I64, .rows = n, .cols = 1, .count = 1, .vector = true, .inc = inc};

    f.on_device = any(t, 3);
    f.offset = any(t, 4);
    return f;
}

/* Factors that are only read may serve a whole batch. */
static int64_t draw_members(trial *t)
{
    form *a = &t->forms[A], *b = &t->forms[B], *pivots = &t->forms[PIVOTS];
    const int64_t count = draw_count(t, a->rows * (a->cols + b->cols));

    b->count = count;
    a->count = pivots->count = t->writes_a || any(t, 2) ? count : 1;
    for (form *f = t->forms; f <= pivots; f++)
        draw_spacing(t, f);
    return count;
}

void cap_on_host(trial *t)
{
    const form *a = &t->forms[A];

    for (int i = A; i < OPERANDS; i++)
        t->forms[i].on_device = false;
    t->memory = a->rows * a->cols * (int64_t)anyblas_type_size(t->type) * (2 + any(t, 6)) / 8 + 1;
}

/* On buffers, a cap leaves room for about two panels of a product, and a triangular solve. */
static void draw_cap(trial *t)
{
    const int placing = any(t, 8);

    if (placing == 0)
        cap_on_host(t);
    if (placing != 1)
        return;
    for (int i = A; i < OPERANDS; i++)
        t->forms[i].on_device = true;
    t->memory = two_panels(t->n, (int64_t)anyblas_type_size(t->type)) + (128 << 10);
}

/* The order is n, and k the number of right-hand sides. Only getrf has a use for m. */
static void draw_steps(trial *t, unsigned steps)
{
    form *a = &t->forms[A];

    t->steps = steps, t->integers = false;
    t->writes_a = steps & (FACTORS | INVERTS);
    if (steps != (LU | FACTORS) || (!t->large && !any(t, 3)))
        t->m = t->n;
    if (!t->large && !any(t, 4))
        t->k = 1;
    *a = draw_matrix(t, t->m, t->n, !t->writes_a);
    a->well_conditioned = !(steps & FACTORS);
    if (!(steps & LU))
        draw_triangle(t, a, steps & CHOLESKY ? PLAIN : UNIT);
    if (steps & CHOLESKY && steps & FACTORS)
        a->symmetry = is_complex(t->type) || any(t, 2) ? HERMITIAN : SYMMETRIC;
    if (steps & SOLVES)
        t->forms[B] = draw_matrix(t, t->n, t->k, false);
    if (steps & LU) {
        const int64_t inc = draw_increment(t);
        t->forms[PIVOTS] = draw_integers(t, t->m < t->n ? t->m : t->n, inc);
    }
    const int64_t count = draw_members(t);
    if (t->writes_a || !(steps & (LU | CHOLESKY))) {
        t->forms[INFO] = draw_integers(t, count, 1);
        t->singular = !any(t, 4);
    }
    t->forms[PIVOTS].unread = t->forms[INFO].unread = true;
    draw_cap(t);
}

static void draw_getrf(trial *t)
{
    draw_steps(t, LU | FACTORS);
}

static void draw_getrs(trial *t)
{
    draw_steps(t, LU | SOLVES);
}

static void draw_getrs_transposed(trial *t)
{
    draw_steps(t, LU | SOLVES | TRANSPOSES);
}

static void draw_gesv(trial *t)
{
    draw_steps(t, LU | FACTORS | SOLVES);
}

static void draw_getri(trial *t)
{
    draw_steps(t, LU | INVERTS);
}

static void draw_potrf(trial *t)
{
    draw_steps(t, CHOLESKY | FACTORS);
}

static void draw_potrs(trial *t)
{
    draw_steps(t, CHOLESKY | SOLVES);
}

static void draw_posv(trial *t)
{
    draw_steps(t, CHOLESKY | FACTORS | SOLVES);
}

static void draw_potri(trial *t)
{
    draw_steps(t, CHOLESKY | INVERTS);
}

static void draw_trtrs(trial *t)
{
    draw_steps(t, SOLVES);
}

static void draw_trtri(trial *t)
{
    draw_steps(t, INVERTS);
}

CALL(call_getrf)
{
    return anyblas_getrf(ctx, v->a[A], v->x[PIVOTS], v->x[INFO].storage);
}

CALL(call_getrs)
{
    return anyblas_getrs(ctx, v->a[A], v->x[PIVOTS], v->a[B]);
}

CALL(call_getrs_transposed)
{
    return anyblas_getrs_transposed(ctx, v->a[A], v->x[PIVOTS], v->a[B]);
}

CALL(call_gesv)
{
    return anyblas_gesv(ctx, v->a[A], v->x[PIVOTS], v->a[B], v->x[INFO].storage);
}

CALL(call_getri)
{
    return anyblas_getri(ctx, v->a[A], v->x[PIVOTS], v->x[INFO].storage);
}

CALL(call_potrf)
{
    return anyblas_potrf(ctx, v->a[A], v->x[INFO].storage);
}

CALL(call_potrs)
{
    return anyblas_potrs(ctx, v->a[A], v->a[B]);
}

CALL(call_posv)
{
    return anyblas_posv(ctx, v->a[A], v->a[B], v->x[INFO].storage);
}

CALL(call_potri)
{
    return anyblas_potri(ctx, v->a[A], v->x[INFO].storage);
}

CALL(call_trtrs)
{
    return anyblas_trtrs(ctx, v->a[A], v->a[B], v->x[INFO].storage);
}

CALL(call_trtri)
{
    return anyblas_trtri(ctx, v->a[A], v->x[INFO].storage);
}

const routine factorization_routines[] = {
    {"getrf", ANYBLAS_C64, SYSTEMS, draw_getrf, call_getrf, NULL},
    {"getrs", ANYBLAS_C64, SYSTEMS, draw_getrs, call_getrs, NULL},
    {"getrs-transposed", ANYBLAS_C64, SYSTEMS, draw_getrs_transposed, call_getrs_transposed, NULL},
    {"gesv", ANYBLAS_C64, SYSTEMS, draw_gesv, call_gesv, NULL},
    {"getri", ANYBLAS_C64, SYSTEMS, draw_getri, call_getri, NULL},
    {"potrf", ANYBLAS_C64, SYSTEMS, draw_potrf, call_potrf, NULL},
    {"potrs", ANYBLAS_C64, SYSTEMS, draw_potrs, call_potrs, NULL},
    {"posv", ANYBLAS_C64, SYSTEMS, draw_posv, call_posv, NULL},
    {"potri", ANYBLAS_C64, SYSTEMS, draw_potri, call_potri, NULL},
    {"trtrs", ANYBLAS_C64, SYSTEMS, draw_trtrs, call_trtrs, NULL},
    {"trtri", ANYBLAS_C64, SYSTEMS, draw_trtri, call_trtri, NULL},
    {0}};
