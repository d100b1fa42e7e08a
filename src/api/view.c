/* The functions that make views. Most only record what they are told, in any order, and leave the
 * checks to the operation. Those that take a part check the whole first, since the result no longer
 * describes it. */
#include "api/fault.h"

anyblas_vector anyblas_whole(anyblas_storage storage)
{
    return anyblas_strided(storage, storage.length, 1);
}

anyblas_vector anyblas_strided(anyblas_storage storage, int64_t n, int64_t inc)
{
    return (anyblas_vector){.storage = storage, .n = n, .count = 1, .inc = inc};
}

anyblas_matrix anyblas_col_major(anyblas_storage storage, int64_t rows, int64_t cols)
{
    return (anyblas_matrix){.storage = storage, .rows = rows, .cols = cols, .count = 1};
}

static anyblas_matrix flagged(anyblas_matrix a, unsigned flag)
{
    a.flags |= flag;
    return a;
}

anyblas_matrix anyblas_row_major(anyblas_storage storage, int64_t rows, int64_t cols)
{
    return flagged(anyblas_col_major(storage, rows, cols), AB_ROW_MAJOR);
}

anyblas_matrix anyblas_with_ld(anyblas_matrix a, int64_t ld)
{
    a.ld = ld;
    return flagged(a, AB_HAS_LD);
}

/* Without a fault, also sets *l. */
static anyblas_fault block_fault(const anyblas_matrix *a, int64_t row, int64_t col, int64_t rows,
                                 int64_t cols, ab_layout *l)
{
    int64_t span;
    const anyblas_fault inherited = ab_matrix_fault(a, l, &span);

    if (inherited.code)
        return inherited;
    if (a->flags & AB_STRUCTURE)
        return (anyblas_fault){AB_PART_OF_STRUCTURE, {0}};
    if (row < 0 || rows < 0 || row > a->rows - rows)
        return (anyblas_fault){AB_BAD_ROWS, {row, rows, a->rows}};
    if (col < 0 || cols < 0 || col > a->cols - cols)
        return (anyblas_fault){AB_BAD_COLS, {col, cols, a->cols}};
    return inherited;
}

anyblas_matrix anyblas_block(anyblas_matrix a, int64_t row, int64_t col, int64_t rows, int64_t cols)
{
    ab_layout layout = {0};

    a.storage.fault = block_fault(&a, row, col, rows, cols, &layout);
    if (a.storage.fault.code)
        return a;
    a = anyblas_with_ld(a, layout.ld);
    if (rows && cols && a.count) {
        const int64_t first = a.flags & AB_ROW_MAJOR ? row * a.ld + col : row + col * a.ld;
        a.storage = anyblas_slice(a.storage, first, a.storage.length - first);
    }
    a.rows = rows, a.cols = cols;
    return a;
}

/* The first `n` elements met by going `down` and `across` at each step from a block's corner. */
static anyblas_vector line(anyblas_matrix block, int64_t n, int64_t down, int64_t across)
{
    if (block.storage.fault.code)
        return anyblas_strided(block.storage, n, 1);
    const int64_t inc =
        block.flags & AB_ROW_MAJOR ? down * block.ld + across : down + across * block.ld;
    return (anyblas_vector){block.storage, n,
                            block.count,   n > 1 ? inc : 1,
                            block.stride,  .flags = block.flags & (AB_CONJUGATED | AB_BATCH)};
}

anyblas_vector anyblas_row(anyblas_matrix a, int64_t row)
{
    return line(anyblas_block(a, row, 0, 1, a.cols), a.cols, 0, 1);
}

anyblas_vector anyblas_column(anyblas_matrix a, int64_t col)
{
    return line(anyblas_block(a, 0, col, a.rows, 1), a.rows, 1, 0);
}

anyblas_vector anyblas_diagonal(anyblas_matrix a)
{
    return line(anyblas_block(a, 0, 0, a.rows, a.cols), ab_min(a.rows, a.cols), 1, 1);
}

anyblas_vector anyblas_columns(anyblas_matrix a)
{
    const anyblas_matrix all = anyblas_block(a, 0, 0, a.rows, a.cols);
    return anyblas_batch_vector(line(all, a.rows, 1, 0), a.cols,
                                a.flags & AB_ROW_MAJOR ? 1 : all.ld);
}

/* The block is taken first, so that a fault describes `a` and not its transpose. */
anyblas_vector anyblas_rows(anyblas_matrix a)
{
    return anyblas_columns(anyblas_transposed(anyblas_block(a, 0, 0, a.rows, a.cols)));
}

anyblas_matrix anyblas_transposed(anyblas_matrix a)
{
    anyblas_matrix t = a;

    t.rows = a.cols, t.cols = a.rows;
    t.below = a.above, t.above = a.below;
    t.flags ^= AB_ROW_MAJOR;
    if (!(a.flags & AB_LOWER) != !(a.flags & AB_UPPER))
        t.flags ^= AB_LOWER | AB_UPPER;
    return t;
}

anyblas_vector anyblas_conjugated_vector(anyblas_vector x)
{
    x.flags ^= AB_CONJUGATED;
    return x;
}

anyblas_matrix anyblas_conjugated_matrix(anyblas_matrix a)
{
    a.flags ^= AB_CONJUGATED;
    return a;
}

anyblas_matrix anyblas_lower(anyblas_matrix a)
{
    return flagged(a, AB_LOWER);
}

anyblas_matrix anyblas_upper(anyblas_matrix a)
{
    return flagged(a, AB_UPPER);
}

anyblas_matrix anyblas_unit_diagonal(anyblas_matrix triangle)
{
    return flagged(triangle, AB_UNIT);
}

anyblas_matrix anyblas_symmetric(anyblas_matrix triangle)
{
    return flagged(triangle, AB_SYMMETRIC);
}

anyblas_matrix anyblas_hermitian(anyblas_matrix triangle)
{
    return flagged(triangle, AB_HERMITIAN);
}

anyblas_matrix anyblas_banded(anyblas_matrix a, int64_t below, int64_t above)
{
    a.below = below, a.above = above;
    return flagged(a, AB_BANDED);
}

anyblas_matrix anyblas_packed(anyblas_matrix triangle)
{
    return flagged(triangle, AB_PACKED);
}

anyblas_vector anyblas_batch_vector(anyblas_vector x, int64_t count, int64_t stride)
{
    if (x.flags & AB_BATCH && !x.storage.fault.code)
        x.storage.fault.code = AB_NESTED_BATCH;
    x.count = count, x.stride = stride;
    x.flags |= AB_BATCH;
    return x;
}

anyblas_matrix anyblas_batch_matrix(anyblas_matrix a, int64_t count, int64_t stride)
{
    if (a.flags & AB_BATCH && !a.storage.fault.code)
        a.storage.fault.code = AB_NESTED_BATCH;
    a.count = count, a.stride = stride;
    return flagged(a, AB_BATCH);
}
