/* Blocks, transposes and compact layouts of operands, and copying them on the host. */
#include "call/operand.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ab_operand ab_general(const ab_operand *a, int64_t offset, int64_t rows, int64_t cols,
                      int64_t row_step, int64_t col_step)
{
    return (ab_operand){.type = a->type,
                        .host = a->host,
                        .device = a->device,
                        .offset = offset,
                        .rows = rows,
                        .cols = cols,
                        .count = 1,
                        .row_step = row_step,
                        .col_step = col_step,
                        .below = AB_ALL,
                        .above = AB_ALL};
}

ab_operand ab_transposed(const ab_operand *a)
{
    ab_operand t = *a;
    t.rows = a->cols, t.cols = a->rows;
    t.row_step = a->col_step, t.col_step = a->row_step;
    t.row_bend = a->col_bend, t.col_bend = a->row_bend;
    t.below = a->above, t.above = a->below;
    return t;
}

ab_operand ab_mirror_image(const ab_operand *a, const ab_operand *like)
{
    ab_operand t = ab_transposed(a);
    t.conjugated ^= like->hermitian;
    return t;
}

ab_operand ab_inner_block(const ab_operand *a, int64_t row, int64_t col, int64_t rows, int64_t cols)
{
    ab_operand block = ab_block(a, row, col, rows, cols);
    block.below = block.above = AB_ALL;
    block.unit = block.symmetric = block.hermitian = false;
    return block;
}

ab_operand ab_block(const ab_operand *a, int64_t row, int64_t col, int64_t rows, int64_t cols)
{
    ab_operand block = *a;
    block.offset = ab_position(a, row, col);
    block.rows = rows, block.cols = cols;
    return block;
}

ab_operand ab_triangle(const ab_operand *a, bool lower, bool unit)
{
    ab_operand triangle = ab_inner_block(a, 0, 0, a->rows, a->cols);
    *(lower ? &triangle.above : &triangle.below) = 0;
    triangle.unit = unit;
    return triangle;
}

ab_operand ab_as_lower(const ab_operand *a)
{
    return a->below ? *a : ab_transposed(a);
}

ab_operand ab_reversed(const ab_operand *a)
{
    ab_operand reversed = ab_block(a, a->rows - 1, a->cols - 1, a->rows, a->cols);
    reversed.row_step = -a->row_step, reversed.col_step = -a->col_step;
    reversed.below = a->above, reversed.above = a->below;
    return reversed;
}

ab_operand ab_member(const ab_operand *a, int64_t k)
{
    ab_operand member = *a;
    member.offset += k * a->batch_step;
    member.count = ab_min(a->count, 1);
    return member;
}

/* Only a vector runs backwards, and otherwise the last column with a stored element ends last. */
ab_range ab_extent(const ab_operand *a)
{
    const int64_t j = ab_min(a->cols - 1, a->rows - 1 + a->above);
    const int64_t last = ab_position(a, ab_min(a->rows - 1, j + a->below), j);

    return (ab_range){ab_min(a->offset, last),
                      ab_max(a->offset, last) + (a->count - 1) * a->batch_step + 1};
}

bool ab_same_steps(const ab_operand *a, const ab_operand *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->count == b->count &&
           (a->rows <= 1 || (a->row_step == b->row_step && a->row_bend == b->row_bend)) &&
           (a->cols <= 1 || (a->col_step == b->col_step && a->col_bend == b->col_bend)) &&
           (a->count <= 1 || a->batch_step == b->batch_step);
}

bool ab_same_place(const ab_operand *a, const ab_operand *b)
{
    if (a->type != b->type || a->device != b->device || !ab_same_steps(a, b))
        return false;
    return a->host && b->host ? ab_address(a, 0, 0) == ab_address(b, 0, 0) : a->offset == b->offset;
}

ab_operand ab_compact(const ab_operand *a, int64_t *length)
{
    const bool across = ab_runs_across(a);
    ab_operand c = across ? ab_transposed(a) : *a;
    int64_t each;

    c.host = NULL, c.device = NULL, c.pinned = false, c.offset = 0;
    if (ab_is_packed(&c)) {
        each = c.rows * (c.rows + 1) / 2;
    } else if (c.banded) {
        c.row_step = 1;
        c.col_step = ab_min(c.above, c.cols - 1) + ab_min(c.below, c.rows - 1);
        const int64_t last = ab_min(c.cols - 1, c.rows - 1 + c.above);
        each = ab_position(&c, ab_min(c.rows - 1, last + c.below), last) + 1;
    } else {
        c.row_step = c.row_step != 0;
        c.col_step = c.row_step ? c.rows : 1;
        each = c.col_step * c.cols;
    }
    c.batch_step = c.batch_step ? each : 0;
    *length = each + (c.count - 1) * c.batch_step;
    return across ? ab_transposed(&c) : c;
}

bool ab_fits_host(int64_t bytes)
{
    return bytes < 1 << 26 || bytes / sysconf(_SC_PAGESIZE) <= sysconf(_SC_PHYS_PAGES);
}

anyblas_status ab_give_memory(ab_operand *a, int64_t length)
{
    const int64_t bytes = ab_saturate(length, ab_types[a->type].size, 1);

    a->device = NULL, a->offset = 0;
    a->host = ab_fits_host(bytes) ? malloc((size_t)bytes) : NULL;
    return a->host ? ANYBLAS_OK
                   : ab_fail(ANYBLAS_ERROR_MEMORY, "the host refused %" PRId64 " bytes", bytes);
}

anyblas_status ab_give_scratch(ab_operand *a, int64_t length, ab_host_scratch *scratch)
{
    if (length <= (int64_t)sizeof scratch->small / ab_types[a->type].size) {
        a->host = scratch->small, a->device = NULL, a->offset = 0;
        return ANYBLAS_OK;
    }
    AB_TRY(ab_give_memory(a, length));
    scratch->heap = a->host;
    return ANYBLAS_OK;
}

bool ab_is_contiguous(const ab_operand *a)
{
    int64_t length;
    const ab_operand compact = ab_compact(a, &length);
    return ab_is_general(a) && ab_same_steps(a, &compact) && length == a->rows * a->cols * a->count;
}

/* Inlined for each size, so that memmove becomes one move. */
static inline void copy_run(char *to, int64_t to_step, const char *from, int64_t from_step,
                            int64_t n, int64_t size)
{
#pragma GCC unroll 4
    for (int64_t i = 0; i < n; i++)
        memmove(to + i * to_step * size, from + i * from_step * size, (size_t)size);
}

static void copy_column(const ab_operand *from, const ab_operand *to, int64_t j)
{
    const ab_range rows = ab_stored_rows(from, j);
    const int64_t n = rows.end - rows.first, size = ab_types[from->type].size;

    if (n <= 0)
        return;
    const char *source = ab_address(from, rows.first, j);
    char *target = ab_address(to, rows.first, j);
    if (from->row_step == 1 && to->row_step == 1)
        memmove(target, source, (size_t)(n * size));
    else if (size == 4)
        copy_run(target, to->row_step, source, from->row_step, n, 4);
    else if (size == 8)
        copy_run(target, to->row_step, source, from->row_step, n, 8);
    else if (size == 16)
        copy_run(target, to->row_step, source, from->row_step, n, 16);
    else
        copy_run(target, to->row_step, source, from->row_step, n, size);
}

void ab_copy_stored(const ab_operand *from, const ab_operand *to)
{
    const bool across = ab_runs_across(from);
    const ab_operand source = across ? ab_transposed(from) : *from;
    const ab_operand target = across ? ab_transposed(to) : *to;

    for (int64_t k = 0; k < (to->batch_step ? to->count : 1); k++) {
        const ab_operand a = ab_member(&source, k), b = ab_member(&target, k);
        for (int64_t j = 0; j < ab_min(a.cols, a.rows + a.above); j++)
            copy_column(&a, &b, j);
    }
}

bool ab_swaps_layout(const ab_operand *a, const ab_operand *c)
{
    if (ab_is_empty(c) || c->count > 1 || !ab_is_general(a) || !ab_is_general(c) ||
        ab_same_steps(a, c))
        return false;
    const ab_operand corner = ab_block(a, 0, 0, 1, 1), other = ab_block(c, 0, 0, 1, 1);
    const ab_operand flipped = ab_transposed(a);
    return ab_same_place(&corner, &other) &&
           ((ab_is_contiguous(a) && ab_is_contiguous(c)) || ab_same_steps(&flipped, c));
}
