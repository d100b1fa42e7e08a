/* Copies, multiples, sums and rotations of vectors and general matrices, where OpenBLAS has no
 * routine or one that treats Inf and NaN wrongly. */

typedef enum {
    COPY,     /* c = a */
    MULTIPLE, /* c = alpha a */
    SUM,      /* c = alpha a + beta b */
    AXPY,     /* a SUM with beta = 1; only loop_over_packets asks for it */
    ROTATION  /* a SUM of vectors whose b is c, and a = gamma a + delta b */
} formula;

/* What the loops need of an operand. */
typedef struct {
    scalar *data;
    int64_t row_step, col_step;
    bool conjugated;
} strided;

/* a and b may each be c. */
typedef struct {
    int64_t rows, cols;
    scalar alpha, beta, gamma, delta;
    strided a, b, c;
} combination;

static inline strided strided_of(const ab_operand *a)
{
    return (strided){a->type ? first_of(a) : NULL, a->row_step, a->col_step, a->conjugated};
}

/* For y = alpha x + beta y and its like. */
INLINE combination of_vectors(int64_t n, scalar alpha, scalar beta, const scalar *x, int64_t incx,
                              scalar *y, int64_t incy)
{
    const strided to = {y, incy, 0, false};
    return (combination){n, 1, alpha, beta, 0, 0, {(scalar *)x, incx, 0, false}, to, to};
}

INLINE scalar *element_at(strided a, int64_t i, int64_t j)
{
    return a.data + i * a.row_step + j * a.col_step;
}

INLINE scalar value_at(strided a, int64_t i, int64_t j)
{
    return conjugate_if(a.conjugated, *element_at(a, i, j));
}

INLINE bool reads_b(formula f)
{
    return f != COPY && f != MULTIPLE;
}

INLINE void combine_element(formula f, const combination *t, int64_t i, int64_t j)
{
    const scalar u = value_at(t->a, i, j), v = reads_b(f) ? value_at(t->b, i, j) : 0;

    if (f == ROTATION)
        *element_at(t->a, i, j) = scale(t->gamma, u) + scale(t->delta, v);
    *element_at(t->c, i, j) = f == COPY       ? u
                              : f == MULTIPLE ? scale(t->alpha, u)
                                              : scale(t->alpha, u) + scale(t->beta, v);
}

/* The parts of one element, in one register. */
#if COMPLEX
typedef real parts __attribute__((vector_size(sizeof(scalar)), aligned(sizeof(real)), may_alias));
#else
typedef real parts;
#endif

/* The same for real factors and no conjugation. */
INLINE void combine_parts(formula f, const combination *t, int64_t i, int64_t j)
{
    parts *a = (parts *)element_at(t->a, i, j), *c = (parts *)element_at(t->c, i, j);

    if (f == COPY) {
        memmove(c, a, sizeof *c);
        return;
    }
    const parts u = *a, v = reads_b(f) ? *(parts *)element_at(t->b, i, j) : u;
    if (f == ROTATION)
        *a = re(t->gamma) * u + re(t->delta) * v;
    *c = f == MULTIPLE ? re(t->alpha) * u : re(t->alpha) * u + re(t->beta) * v;
}

/* The loops take `t` by value, so that the compiler knows that no store changes it. */
INLINE void loop_over_elements(formula f, combination t)
{
    for (int64_t j = 0; j < t.cols; j++)
#pragma GCC unroll 2
        for (int64_t i = 0; i < t.rows; i++)
            combine_element(f, &t, i, j);
}

INLINE void loop_over_parts(formula f, combination t)
{
    for (int64_t j = 0; j < t.cols; j++)
#pragma GCC unroll 4
        for (int64_t i = 0; i < t.rows; i++)
            combine_parts(f, &t, i, j);
}

/* The steps replace those in `t`, so that a constant 1 gives whole loads and stores. */
SIMD INLINE void loop_with_steps(formula f, combination t, int64_t a_step, int64_t b_step,
                                 int64_t c_step)
{
    const packet_factor alpha = broadcast(t.alpha, t.a.conjugated),
                        beta = broadcast(t.beta, t.b.conjugated);
    const packet_factor gamma = broadcast(t.gamma, false), delta = broadcast(t.delta, false);

    t.a.row_step = a_step, t.b.row_step = b_step, t.c.row_step = c_step;
    for (int64_t j = 0; j < t.cols; j++) {
        int64_t i = 0;
#pragma GCC unroll 2
        for (; i + LANES <= t.rows; i += LANES) {
            const packet u = load_packet(element_at(t.a, i, j), a_step);
            const packet v = reads_b(f) ? load_packet(element_at(t.b, i, j), b_step) : u;
            if (f == ROTATION)
                store_packet(element_at(t.a, i, j), a_step,
                             scale_packet(&gamma, u) + scale_packet(&delta, v));
            store_packet(element_at(t.c, i, j), c_step,
                         f == COPY ? conjugate_packet_if(t.a.conjugated, u)
                         : f == MULTIPLE
                             ? scale_packet(&alpha, u)
                             : scale_packet(&alpha, u) + (f == AXPY ? v : scale_packet(&beta, v)));
        }
        for (; i < t.rows; i++)
            combine_element(f, &t, i, j);
    }
}

static inline bool only_a_has_gaps(formula f, const combination *t)
{
    return t->c.row_step == 1 && (!reads_b(f) || t->b.row_step == 1) &&
           (f != ROTATION || t->a.row_step == 1);
}

INLINE bool is_real(scalar factor)
{
    return cimag(factor) == 0;
}

/* Whether it treats the two parts of an element alike, as it does all real numbers. */
INLINE bool is_plain(formula f, const combination *t)
{
    return !COMPLEX || (is_real(t->alpha) && !t->a.conjugated &&
                        (!reads_b(f) || (is_real(t->beta) && !t->b.conjugated)) &&
                        (f != ROTATION || (is_real(t->gamma) && is_real(t->delta))));
}

/* The same for one that is plain, with constants that take the tests out of the loops. */
INLINE combination as_plain(combination t)
{
    t.alpha = re(t.alpha), t.beta = re(t.beta), t.gamma = re(t.gamma), t.delta = re(t.delta);
    t.a.conjugated = t.b.conjugated = false;
    return t;
}

SIMD INLINE void loop_over_packets(formula f, combination t)
{
    if (COMPLEX && !only_a_has_gaps(f, &t))
        loop_with_steps(f, t, t.a.row_step, t.b.row_step, t.c.row_step);
    else if (f != ROTATION && t.a.row_step != 1)
        loop_with_steps(f, t, t.a.row_step, 1, 1);
    else if (is_plain(f, &t))
        loop_with_steps(f, as_plain(t), 1, 1, 1);
    else if (f == SUM && t.beta == 1 && !t.b.conjugated)
        loop_with_steps(AXPY, t, 1, 1, 1);
    else
        loop_with_steps(f, t, 1, 1, 1);
}

/* Gives each formula a loop of its own. */
#define SPECIALIZE(loop, f, t)                                                                     \
    ((f) == COPY       ? loop(COPY, t)                                                             \
     : (f) == MULTIPLE ? loop(MULTIPLE, t)                                                         \
     : (f) == SUM      ? loop(SUM, t)                                                              \
                       : loop(ROTATION, t))

static void combine_elements(formula f, const combination *t)
{
    SPECIALIZE(loop_over_elements, f, *t);
}

static void combine_plainly(formula f, const combination *t)
{
    SPECIALIZE(loop_over_parts, f, *t);
}

/* With AVX's three operands, a rotation takes a quarter fewer instructions. */
SIMD static void rotate_plainly(int64_t n, scalar *x, int64_t incx, scalar *y, int64_t incy,
                                real alpha, real beta, real gamma, real delta)
{
    combination t = of_vectors(n, alpha, beta, x, incx, y, incy);

    t.gamma = gamma, t.delta = delta;
    loop_over_parts(ROTATION, t);
}

SIMD static void combine_packets(formula f, const combination *t)
{
    SPECIALIZE(loop_over_packets, f, *t);
}

/* Storing a packet to a result with gaps beats the scalar loop only for complex arithmetic. A
 * result with the increment 0 needs that loop, since each update depends on the one before. */
INLINE void combine(formula f, const combination *t)
{
    const bool plain = is_plain(f, t),
               scatters = !plain && t->c.row_step && (f != ROTATION || t->a.row_step);

    if (HAS_SIMD && (scatters || only_a_has_gaps(f, t)))
        combine_packets(f, t);
    else if (plain && f == ROTATION && HAS_SIMD)
        rotate_plainly(t->rows, t->a.data, t->a.row_step, t->c.data, t->c.row_step, re(t->alpha),
                       re(t->beta), re(t->gamma), re(t->delta));
    else if (plain)
        combine_plainly(f, t);
    else
        combine_elements(f, t);
}

SIMD INLINE void scale_run(int64_t n, scalar alpha, bool alpha_is_real, scalar *x)
{
    packet_factor factor = broadcast(alpha, false);
    const int64_t whole = n & -LANES;

    factor.is_real = alpha_is_real; /* a constant, so that the loop has no test */
#pragma GCC unroll 4
    for (int64_t i = 0; i < whole; i += LANES)
        store_packet(x + i, 1, scale_packet(&factor, load_packet(x + i, 1)));
    for (int64_t i = whole; i < n; i++)
        x[i] = scale(alpha, x[i]);
}

/* A complex float would be passed through memory, and its load would wait for both stores. */
SIMD static void scale_packets(int64_t n, real alpha_re, real alpha_im, scalar *x)
{
    if (!COMPLEX || alpha_im == 0)
        scale_run(n, alpha_re, true, x);
    else
        scale_run(n, from_parts(alpha_re, alpha_im), false, x);
}

/* x = alpha x. A short one takes less time than storing a combination and loading it again. */
INLINE void scale_vector(int64_t n, scalar alpha, scalar *x, int64_t inc)
{
    if (inc == 1 && HAS_SIMD) {
        scale_packets(n, re(alpha), im(alpha), x);
    } else if (is_real(alpha)) {
        loop_over_parts(MULTIPLE, of_vectors(n, alpha, 0, x, inc, x, inc));
    } else {
        const combination t = of_vectors(n, alpha, 0, x, inc, x, inc);
        combine(MULTIPLE, &t);
    }
}

static inline void clear(scalar *y, int64_t n, int64_t step)
{
    if (step == 1)
        memset(y, 0, (size_t)n * sizeof *y);
    else
        for (int64_t i = 0; i < n; i++)
            y[i * step] = 0;
}
