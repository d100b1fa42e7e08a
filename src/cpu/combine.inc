/* Copies, multiples, sums and rotations of vectors and general matrices, where OpenBLAS has no
 * routine or one that treats Inf and NaN wrongly. */

typedef enum {
    COPY,     /* c = a */
    MULTIPLE, /* c = alpha a */
    SUM,      /* c = alpha a + beta b */
    AXPY,     /* a SUM with beta = 1; only loop_over_packets asks for it */
    ROTATION  /* a SUM, and a = gamma a + delta b */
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

/* The loops take `t` by value, so that the compiler knows that no store changes it. */
INLINE void loop_over_elements(formula f, combination t)
{
    for (int64_t j = 0; j < t.cols; j++)
#pragma GCC unroll 2
        for (int64_t i = 0; i < t.rows; i++)
            combine_element(f, &t, i, j);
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

SIMD INLINE void loop_over_packets(formula f, combination t)
{
    if (COMPLEX && !only_a_has_gaps(f, &t))
        loop_with_steps(f, t, t.a.row_step, t.b.row_step, t.c.row_step);
    else if (f != ROTATION && t.a.row_step != 1)
        loop_with_steps(f, t, t.a.row_step, 1, 1);
    else if (COMPLEX && f == SUM && t.beta == 1 && !t.b.conjugated)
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

SIMD static void combine_packets(formula f, const combination *t)
{
    SPECIALIZE(loop_over_packets, f, *t);
}

/* Storing a packet to a result with gaps beats the scalar loop only for complex elements. A result
 * with the increment 0 needs that loop, since each update depends on the one before. */
static inline void combine(formula f, const combination *t)
{
    const bool scatters = COMPLEX && t->c.row_step && (f != ROTATION || t->a.row_step);

    if (HAS_SIMD && (scatters || only_a_has_gaps(f, t)))
        combine_packets(f, t);
    else
        combine_elements(f, t);
}

static inline void clear(scalar *y, int64_t n, int64_t step)
{
    if (step == 1)
        memset(y, 0, (size_t)n * sizeof *y);
    else
        for (int64_t i = 0; i < n; i++)
            y[i * step] = 0;
}
