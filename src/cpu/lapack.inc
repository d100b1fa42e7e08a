/* The leaves of the factorizations, as plain loops. OpenBLAS's own LAPACK is not used: it takes no
 * row-major matrix, turns a subnormal pivot into Inf, takes NaN for positive, and calls the BLAS by
 * names that the drop-in may hold. */

#define AT(a, i, j) (*element_at(a, i, j))

static inline int64_t *index_at(const ab_operand *indices, int64_t i)
{
    return (int64_t *)indices->host + indices->offset + i * indices->row_step;
}

/* The first failure is the one that is reported. */
static void note_failure(const ab_call *call, int64_t j)
{
    if (!*index_at(&call->info, 0))
        *index_at(&call->info, 0) = call->origin + j + 1;
}

static void find_zero(const ab_call *call)
{
    const strided x = strided_of(&call->a);
    int64_t i = 0;

    while (i < call->a.rows && AT(x, i, 0) != 0)
        i++;
    *index_at(&call->c, 0) = i < call->a.rows ? i + 1 : 0;
}

/* A few columns at once, so that their cache misses overlap; all of them if rows are contiguous. */
static void laswp(const ab_call *call)
{
    const strided a = strided_of(&call->c);
    const int64_t n = call->c.cols, count = call->pivots.rows, width = a.row_step == 1 ? 8 : n;

    for (int64_t first = 0; first < n; first += width)
        for (int64_t step = 0; step < count; step++) {
            const int64_t i = call->operation == AB_LASWP ? step : count - 1 - step;
            const int64_t other = *index_at(&call->pivots, i) - call->origin;
            if (other == i || other < 0 || other >= call->c.rows)
                continue;
            for (int64_t j = first; j < ab_min(first + width, n); j++) {
                const scalar x = AT(a, i, j);
                AT(a, i, j) = AT(a, other, j), AT(a, other, j) = x;
            }
        }
}

/* Subtracts the columns before j from the rows of column j from j on, and returns its pivot's row.
 * A NaN is the pivot, so that it spreads, and the matrix is not taken for singular. */
static int64_t update_and_find_pivot(strided a, int64_t rows, int64_t j)
{
    int64_t best = j;
    real largest = 0;

    for (int64_t i = j; i < rows; i++) {
        scalar x = AT(a, i, j);
        for (int64_t k = 0; k < j; k++)
            x -= scale(AT(a, k, j), AT(a, i, k));
        AT(a, i, j) = x;
        const real size = (real)magnitude(x);
        if (__builtin_expect(isgreater(size, largest) || (isnan(size) && !isnan(largest)), false))
            largest = size, best = i;
    }
    return best;
}

/* Crout's order, which reads the finished columns and writes only the current one. */
static void getf2(const ab_call *call)
{
    const strided a = strided_of(&call->c);
    const int64_t m = call->c.rows, n = call->c.cols;

    for (int64_t j = 0; j < n; j++) {
        const int64_t row = update_and_find_pivot(a, m, j);
        *index_at(&call->pivots, j) = call->origin + row;
        for (int64_t k = 0; k < n; k++) {
            const scalar x = AT(a, j, k);
            AT(a, j, k) = AT(a, row, k), AT(a, row, k) = x;
        }
        for (int64_t col = j + 1; col < n; col++)
            for (int64_t k = 0; k < j; k++)
                AT(a, j, col) -= scale(AT(a, j, k), AT(a, k, col));
        const scalar pivot = AT(a, j, j);
        if (pivot == 0)
            note_failure(call, j);
        else
            for (int64_t i = j + 1; i < m; i++)
                AT(a, i, j) = quotient(AT(a, i, j), pivot);
    }
}

static void potf2(const ab_call *call)
{
    const ab_operand lower = ab_as_lower(&call->c);
    const strided a = strided_of(&lower);

    for (int64_t j = 0; j < lower.rows; j++)
        for (int64_t i = j; i < lower.rows; i++) {
            scalar x = AT(a, i, j);
            for (int64_t k = 0; k < j; k++)
                x -= scale(conjugate_if(true, AT(a, j, k)), AT(a, i, k));
            if (i == j && !isgreater(re(x), 0)) {
                note_failure(call, j);
                return;
            }
            AT(a, i, j) = i == j ? PICK(sqrtf, sqrt, sqrtf, sqrt)(re(x)) : x / re(AT(a, j, j));
        }
}

/* Solves x a = 1 a row at a time. A row of x needs the rows of a up to its own, so the last goes
 * first. */
static void trti2(const ab_call *call)
{
    const ab_operand lower = call->c.above ? ab_reversed(&call->c) : call->c;
    const strided a = strided_of(&lower);

    for (int64_t i = lower.rows - 1; i >= 0; i--) {
        const scalar diagonal = lower.unit ? 1 : quotient(1, AT(a, i, i));
        for (int64_t j = i - 1; j >= 0; j--) {
            scalar x = -scale(diagonal, AT(a, i, j));
            for (int64_t k = j + 1; k < i; k++)
                x -= scale(AT(a, i, k), AT(a, k, j));
            AT(a, i, j) = lower.unit ? x : quotient(x, AT(a, j, j));
        }
        if (!lower.unit)
            AT(a, i, i) = diagonal;
    }
}

/* Element (i, j) needs only itself and those that come later in this order. */
static void lauu2(const ab_call *call)
{
    const strided a = strided_of(&call->c);
    const bool general = ab_is_general(&call->c);
    const int64_t n = call->c.rows;

    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < (general ? n : i + 1); j++) {
            scalar sum = 0;
            for (int64_t k = ab_max(i, j); k < n; k++)
                sum += scale(general && k == j ? 1 : AT(a, k, j),
                             general ? AT(a, i, k) : conjugate_if(true, AT(a, k, i)));
            AT(a, i, j) = !general && i == j ? re(sum) : sum;
        }
}

static void leaf(const ab_call *call)
{
    if (call->info.type && !call->origin)
        *index_at(&call->info, 0) = 0;
    (call->operation == AB_GETRF   ? getf2
     : call->operation == AB_POTRF ? potf2
     : call->operation == AB_TRTRI ? trti2
                                   : lauu2)(call);
}
