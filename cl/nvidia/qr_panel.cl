/* geqrt.cl in one launch, for a panel of at most EDGE columns that is held in registers.
 *
 * A group has GROUP rows, and a member of the batch takes as many groups as that needs. LANES
 * adjacent work-items share a column of those rows. In step j, every group sums the products of
 * column j with each column, below row j, and posts the sums. Each then adds up those of all, in
 * the same order, and so makes the same reflector. The groups must all run at once. The number of
 * messages does not depend on the data.
 *
 * `serial` is new for each launch.
 *
 * Option: EDGE, a power of two. */
#include "lapack/reflector.cl"
#include "nvidia/mailbox.cl"

#define LANES (GROUP / EDGE)
#define WORDS (TYPE == C64 ? 2 : 1) /* messages for an element */
#define IN_FLIGHT 4                 /* elements that a work-item waits for at once */
#define PITCH (EDGE + 2)            /* which spreads the lanes over the banks of local memory */

#if EDGE * WORDS > 32
#error "a mailbox must hold the sums and a row"
#endif

typedef union {
    ulong words[WORDS];
    scalar whole;
} packet;

/* What a step keeps in local memory. A lane's sums are of column j over 2^exponent. */
typedef struct {
    scalar columns[2][GROUP]; /* column j, with zeros down to row j; steps take turns with them */
    scalar own_row[EDGE], row[EDGE]; /* row j in the first group; and as received from there */
    scalar own_sums[LANES][PITCH], sums[LANES][PITCH]; /* of the group; and of all groups */
    int own_exponents[LANES], exponents[LANES];
} step_state;

/* The work-item has rows first, first + LANES and so on, of column k. */
typedef struct {
    int k, lane, first;
} place;

/* Shows the group column j and row j. */
INLINE void share(local step_state *s, const scalar y[EDGE], place p, int j)
{
    if (p.k == j) {
        int exponent = -MOST_EXPONENT;
#pragma unroll
        for (int r = 0; r < EDGE; r++) {
            const scalar x = r * LANES >= EDGE || p.first + r * LANES > j ? y[r] : (scalar)0;
            s->columns[j % 2][p.lane + r * LANES] = x, exponent = max(exponent, exponent_of(x));
        }
        s->own_exponents[p.lane] = exponent;
    }
    scalar own = y[0];
#pragma unroll
    for (int r = 1; r * LANES < EDGE; r++)
        own = p.first + r * LANES <= j ? y[r] : own;
    if (p.lane == j % LANES)
        s->own_row[p.k] = own;
}

INLINE int largest_of(local const int exponents[LANES])
{
    int largest = -MOST_EXPONENT;

#pragma unroll
    for (int lane = 0; lane < LANES; lane++)
        largest = max(largest, exponents[lane]);
    return largest;
}

/* Column j's own sum is of squares, so both its factors are scaled. */
INLINE scalar sum_products(local const scalar *column, const scalar y[EDGE], real unit, bool is_own)
{
    const real own_unit = is_own ? unit : 1;
    scalar sum = 0;

#pragma unroll
    for (int r = 0; r < EDGE; r++)
        sum += multiply(conjugate_if(true, column[r * LANES] * unit),
                        r * LANES < EDGE && is_own ? column[r * LANES] * unit : y[r] * own_unit);
    return sum;
}

INLINE scalar rescale(scalar sum, int from, int to, bool is_own)
{
    const real ratio = ratio_of_powers(from, to);

    return sum * (is_own ? ratio * ratio : ratio);
}

/* A group's mailbox has its sums, with their exponent as the number. The first's then has row j. */
INLINE void post_element(global group_state *group, ulong tag, int index, scalar x, int exponent)
{
    packet p = {{0}};

    p.whole = x;
#pragma unroll
    for (int w = 0; w < WORDS; w++)
        post(mail(group, 0, tag, index * WORDS + w), tag, exponent + MOST_EXPONENT, p.words[w]);
}

/* A lane adds up column k's sums from every LANES-th group. The row counts as one more group. */
INLINE void collect(local step_state *s, global group_state *groups, int parts, ulong tag, place p,
                    bool is_own)
{
    int exponent = -MOST_EXPONENT;
    scalar sum = 0;

    for (int first = p.lane; first <= parts; first += IN_FLIGHT * LANES) {
        global const field *places[IN_FLIGHT * WORDS];
        message got[IN_FLIGHT * WORDS];
#pragma unroll
        for (int i = 0; i < IN_FLIGHT * WORDS; i++) {
            const int from = first + i / WORDS * LANES;
            places[i] = mail(groups, from < parts ? from : 0, tag,
                             (from < parts ? p.k : EDGE + p.k) * WORDS + i % WORDS);
        }
        receive(got, places, IN_FLIGHT * WORDS, tag);
#pragma unroll
        for (int i = 0; i < IN_FLIGHT; i++) {
            const int from = first + i * LANES;
            const int other = (int)number_in(got[i * WORDS]) - MOST_EXPONENT;
            packet x;
#pragma unroll
            for (int w = 0; w < WORDS; w++)
                x.words[w] = got[i * WORDS + w].value;
            if (from < parts) {
                const int common = max(exponent, other);
                sum = rescale(sum, exponent, common, is_own) +
                      rescale(x.whole, other, common, is_own);
                exponent = common;
            } else if (from == parts) {
                s->row[p.k] = x.whole;
            }
        }
    }
    s->sums[p.lane][p.k] = sum;
    if (p.k == 0)
        s->exponents[p.lane] = exponent;
}

INLINE scalar total_of(local const step_state *s, int k, int exponent, bool is_own)
{
    scalar sum = 0;

#pragma unroll
    for (int lane = 0; lane < LANES; lane++)
        sum += rescale(s->sums[lane][k], s->exponents[lane], exponent, is_own);
    return sum;
}

/* Applies reflector j to a later column, or stores it in its own. `dot` is v^H times the column. */
INLINE void reflect(scalar y[EDGE], local const scalar *column, place p, int j, reflector h,
                    scalar dot)
{
    const scalar factor = multiply(conjugate_if(true, h.tau), dot);

#pragma unroll
    for (int r = 0; r < EDGE; r++) {
        const int below = r * LANES < EDGE ? p.first + r * LANES - j : 1;
        const scalar v = below ? multiply(column[r * LANES] * h.unit, h.inverse) : (scalar)ONE;
        const scalar stored = below ? v : (scalar)ONE * h.beta;
        if (below >= 0)
            y[r] = p.k == j ? stored : subtract_product(y[r], v, factor);
    }
}

/* Row j of `dots` has v_j^H v_k for each k < j, and then tau. A work-item makes row i of T. */
INLINE void form_t(global scalar *t, matrix_argument tm, local const scalar dots[EDGE][PITCH],
                   int i)
{
    scalar row[EDGE];

#pragma unroll
    for (int j = 0; j < EDGE; j++) {
        scalar sum = 0;
#pragma unroll
        for (int k = 0; k < j; k++)
            sum = subtract_product(sum, row[k], conjugate_if(true, dots[j][k]));
        row[j] = j < i ? (scalar)0 : j == i ? dots[j][j] : multiply(dots[j][j], sum);
        if (j >= i && j < tm.cols)
            t[i * tm.row_step + j * tm.col_step] = row[j];
    }
}

KERNEL(GROUP)
void qr_panel(grid_argument grid, global scalar *a, matrix_argument am, global scalar *v,
              matrix_argument vm, global scalar *t, matrix_argument tm,
              global scheduler_state *scheduler, long serial)
{
    local step_state s;
    local scalar dots[EDGE][PITCH];
    const int item = local_id(), n = am.cols, rows = am.rows, parts = (rows + GROUP - 1) / GROUP;
    const int member = group_id(grid) / parts, part = group_id(grid) % parts;
    const place p = {item / LANES, item % LANES, part * GROUP + item % LANES};
    global group_state *groups = (global group_state *)(scheduler + 1) + member * parts;
    scalar y[EDGE];

    a += am.offset + member * am.batch_step + min(p.k, n - 1) * am.col_step;
    v += vm.offset + member * vm.batch_step + min(p.k, n - 1) * vm.col_step;
#pragma unroll
    for (int r = 0; r < EDGE; r++)
        y[r] = a[min(p.first + r * LANES, rows - 1) * am.row_step];
#pragma unroll
    for (int r = 0; r < EDGE; r++)
        y[r] = p.first + r * LANES < rows ? y[r] : (scalar)0;
#pragma unroll 1
    for (int j = 0; j < n; j++) {
        local const scalar *column = s.columns[j % 2] + p.lane;
        const ulong tag = tag_for(serial, j);

        share(&s, y, p, j);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int own_exponent = largest_of(s.own_exponents);
        s.own_sums[p.lane][p.k] = sum_products(column, y, power_of_two(-own_exponent), p.k == j);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < EDGE) {
            scalar sum = 0;
#pragma unroll
            for (int lane = 0; lane < LANES; lane++)
                sum += s.own_sums[lane][item];
            post_element(groups + part, tag, item, sum, own_exponent);
            if (part == 0)
                post_element(groups, tag, EDGE + item, s.own_row[item], 0);
        }
        /* No lane may start to poll while another of its warp has yet to post. */
        barrier(CLK_LOCAL_MEM_FENCE);
        collect(&s, groups, parts, tag, p, p.k == j);
        barrier(CLK_LOCAL_MEM_FENCE);
        const int exponent = largest_of(s.exponents);
        const reflector h = make_reflector(s.row[j], re(total_of(&s, j, exponent, true)), exponent);
        const scalar dot = product_with_vector(h, s.row[p.k], total_of(&s, p.k, exponent, false));
        if (p.lane == 0)
            dots[j][p.k] = p.k == j ? h.tau : dot;
        if (p.k >= j)
            reflect(y, column, p, j, h, dot);
    }
#pragma unroll
    for (int r = 0; r < EDGE; r++) {
        const int i = p.first + r * LANES;
        if (i < rows && p.k < n)
            a[i * am.row_step] = y[r];
        if (i < rows && p.k < n && i >= p.k)
            v[i * vm.row_step] = i == p.k ? (scalar)ONE : y[r];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (part == 0 && item < n)
        form_t(t + tm.offset + member * tm.batch_step, tm, dots, item);
}
