/* Householder's QR of a panel A of at most ITEMS columns, and at least as many rows. With Q as
 * 1 - V T V^H, it also writes the lower triangle of V and the upper one of T.
 *
 * `parts` groups share the rows of one member of the batch, and a work-item takes whole rows. Step
 * j applies reflector j - 1, and sums the products of column j with every column below row j. Those
 * give the next step all it needs: the norm, the updates of the later columns, and a column of T.
 * So a step is one pass over the panel and one exchange of sums, through `exchange`. No group waits
 * for another: with several parts, a launch takes only one step.
 *
 * Options: ITEMS; EDGE, which equals GROUP. */
#include "common/group_sum.cl"
#include "lapack/reflector.cl"

#define A(i, j) a[(i)*am.row_step + (j)*am.col_step]
#define V(i, j) v[(i)*vm.row_step + (j)*vm.col_step]
#define T(i, j) t[(i)*tm.row_step + (j)*tm.col_step]

/* A step leaves a record for each part: its sums, with column j scaled, and then the exponent of
 * that scale. One more has row j. Steps take turns with two sets of records, since one group may
 * write while another still reads. */
#define RECORD (ITEMS + 1)

/* Adds up the records of step j, and makes its reflector. `dots` gets v^H times each column. With
 * no parts, the reflector is the identity. */
INLINE reflector combine(global const scalar *records, int parts, int j, local scalar *dots,
                         local scalar *buffer, local int *largest)
{
    const int item = local_id(), k = item % ITEMS;
    global const scalar *row = records + parts * RECORD;
    int exponent = -MOST_EXPONENT;
    scalar sum = 0;

    for (int part = item; part < parts; part += GROUP)
        exponent = max(exponent, (int)re(records[part * RECORD + ITEMS]));
    exponent = group_exponent(largest, exponent);
#if CAPABILITY /* NVIDIA's only: other compilers may warn that they cannot unroll this loop */
#pragma unroll 4
#endif
    for (int part = item / ITEMS; part < parts; part += GROUP / ITEMS) {
        const real ratio = ratio_of_powers((int)re(records[part * RECORD + ITEMS]), exponent);
        sum += records[part * RECORD + k] * (k == j ? ratio * ratio : ratio);
    }
    sum = sum_group(buffer, sum, ITEMS);
    if (item == j)
        dots[ITEMS] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    const reflector h =
        make_reflector(parts ? row[j] : (scalar)0, parts ? re(dots[ITEMS]) : 0, exponent);
    if (item < ITEMS)
        dots[k] = parts ? product_with_vector(h, row[k], sum) : (scalar)0;
    barrier(CLK_LOCAL_MEM_FENCE);
    return h;
}

/* Applies reflector j - 1 to the work-item's rows of column j, and writes them of its own column.
 * Returns the exponent of the largest below row j. */
INLINE int update_column(global scalar *a, matrix_argument am, global scalar *v, matrix_argument vm,
                         uint first, uint jump, int j, reflector h, local const scalar *dots)
{
    const scalar factor = multiply(conjugate_if(true, h.tau), dots[min(j, ITEMS - 1)]);
    int exponent = -MOST_EXPONENT;

    for (uint i = first; i < am.rows; i += jump) {
        scalar x = A(i, min(j, (int)am.cols - 1));
        if (j > 0) {
            const scalar own = multiply(A(i, j - 1) * h.unit, h.inverse);
            A(i, j - 1) = V(i, j - 1) = own;
            x -= multiply(own, factor);
        }
        if (j > 0 && j < am.cols)
            A(i, j) = x;
        exponent = i > j ? max(exponent, exponent_of(x)) : exponent;
    }
    return exponent;
}

/* Applies it to the rest of those rows, and adds their products with column j to `sums`. */
INLINE void update_rows(global scalar *a, matrix_argument am, uint first, uint jump, int j,
                        reflector h, local const scalar *dots, real unit, scalar sums[ITEMS],
                        global scalar *row)
{
    const int n = am.cols;

    for (uint i = first; i < am.rows && j < n; i += jump) {
        const scalar own = multiply(A(i, max(j - 1, 0)), conjugate_if(true, h.tau));
        const scalar x = A(i, j) * unit;
        scalar y[ITEMS];
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            y[k] = A(i, min(k, n - 1));
#pragma unroll
        for (int k = 0; k < ITEMS; k++) {
            if (j > 0 && k > j && k < n)
                A(i, k) = y[k] -= multiply(own, dots[k]);
            if (i == j)
                row[k] = y[k];
            else
                sums[k] += multiply(conjugate_if(true, x), k == j ? x : y[k]);
        }
    }
}

KERNEL(GROUP)
void geqrt(grid_argument grid, global scalar *a, matrix_argument am, global scalar *v,
           matrix_argument vm, global scalar *t, matrix_argument tm, global scalar *exchange,
           int parts, int first_step, int steps)
{
    local scalar buffer[SUM_BUFFER], dots[ITEMS + 1];
    local int largest;
    const int item = local_id(), part = group_id(grid) % parts, set = (parts + 1) * RECORD;
    const long member = group_id(grid) / parts;

    a += am.offset + member * am.batch_step;
    v += vm.offset + member * vm.batch_step;
    t += tm.offset + member * tm.batch_step;
    exchange += member * 2 * set;
    for (int j = first_step; j < first_step + steps; j++) {
        global scalar *records = exchange + j % 2 * set;
        const reflector h =
            combine(exchange + (j + 1) % 2 * set, j ? parts : 0, j - 1, dots, buffer, &largest);

        /* A work-item has an element of row j - 1: of R, or else of T's column. */
        if (part == 0 && item == j - 1) {
            A(item, item) = (scalar)ONE * h.beta, V(item, item) = ONE, T(item, item) = h.tau;
        } else if (part == 0 && item < j) {
            scalar sum = 0;
            for (int k = item; k < j - 1; k++)
                sum -= multiply(T(item, k), conjugate_if(true, dots[k]));
            T(item, j - 1) = multiply(h.tau, sum);
        } else if (part == 0 && item < am.cols && j > 0) {
            A(j - 1, item) -= multiply(conjugate_if(true, h.tau), dots[item]);
        }

        const uint jump = parts * GROUP, own = part * GROUP + item,
                   first = own < j ? own + jump : own;
        const int exponent =
            group_exponent(&largest, update_column(a, am, v, vm, first, jump, j, h, dots));
        scalar sums[ITEMS];
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            sums[k] = 0;
        update_rows(a, am, first, jump, j, h, dots, power_of_two(-exponent), sums,
                    records + parts * RECORD);
        const scalar sum = sum_group(buffer, sum_lanes(buffer, sums), ITEMS);
        if (item < ITEMS)
            records[part * RECORD + item] = sum;
        if (item == 0)
            records[part * RECORD + ITEMS] = (scalar)ONE * (real)exponent;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
