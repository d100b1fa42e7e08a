/* The test of whether two operands share an element. It has no false positives, and is exact for
 * the views that one matrix gives: blocks, triangles, rows and columns, or two vectors with one
 * increment. */
#include "call/operand.h"

/* Evenly spaced lines of bytes. Byte `i` of line `j` is stored if i / size - j is in [low, high].
 */
typedef struct {
    int64_t start, width, lines, pitch;
    int64_t size, low, high;
} footprint;

static footprint one_line(footprint f, int64_t elements)
{
    return (footprint){f.start, elements * f.size, 1, elements * f.size, f.size, -AB_ALL, AB_ALL};
}

/* A batch of vectors that are the columns of a matrix, as that matrix. */
static ab_operand joined(const ab_operand *x)
{
    const bool are_columns = x->count > 1 && x->cols == 1 && ab_is_general(x) &&
                             ((x->row_step == 1 && x->batch_step >= x->rows) ||
                              (x->batch_step == 1 && x->row_step >= x->count));

    return are_columns ? ab_general(x, x->offset, x->rows, x->count, x->row_step, x->batch_step)
                       : *x;
}

/* Of any other batch with gaps this covers the first member, and of a band the main diagonal. */
static footprint footprint_of(const ab_operand *operand)
{
    const ab_operand whole = joined(operand);
    const bool across = whole.row_step != 1 || (whole.rows == 1 && whole.col_step == 1);
    const ab_operand a = across ? ab_transposed(&whole) : whole;
    const int64_t size = ab_types[a.type].size;
    footprint f = {(int64_t)(uintptr_t)a.host + a.offset * size,
                   a.rows * size,
                   a.cols,
                   a.col_step * size,
                   size,
                   a.unit && !a.above ? 1 : -a.above,
                   a.unit && !a.below ? -1 : a.below};

    if (a.unit && (ab_is_packed(&a) || a.banded))
        return one_line(f, 0);
    if (ab_is_packed(&a))
        return one_line(f, a.rows * (a.rows + 1) / 2);
    if (ab_is_contiguous(&a))
        return one_line(f, a.rows * a.cols * a.count);
    if (a.banded) {
        f = one_line(f, 1);
        f.lines = ab_min(a.rows, a.cols), f.pitch = (a.row_step + a.col_step) * size;
    } else if (f.pitch < 0) {
        f.start += (f.lines - 1) * f.pitch, f.pitch = -f.pitch;
    } else if (f.pitch == 0 || f.lines == 1) {
        f.lines = 1, f.pitch = f.width;
    }
    return f;
}

static int64_t floor_divide(int64_t x, int64_t y)
{
    return x / y - (x % y < 0);
}

/* Whether they meet with b's corner at byte `across` of a's line `down`, under one pitch. */
static bool meet_at(const footprint *a, const footprint *b, int64_t across, int64_t down)
{
    const int64_t left = ab_max(0, across), right = ab_min(a->width, across + b->width);
    const int64_t top = ab_max(0, down), bottom = ab_min(a->lines, down + b->lines);

    if (left >= right || top >= bottom)
        return false;
    if (a->size != b->size || across % a->size)
        return a->low == -AB_ALL && a->high == AB_ALL && b->low == -AB_ALL && b->high == AB_ALL;
    const int64_t shift = across / a->size - down;
    const int64_t low = ab_max(left / a->size - (bottom - 1), ab_max(a->low, b->low + shift));
    const int64_t high = ab_min(right / a->size - 1 - top, ab_min(a->high, b->high + shift));
    return low <= high;
}

/* Whether `a` holds any of the `width` bytes from `start`, which all count as stored. */
static bool meets_run(const footprint *a, int64_t start, int64_t width)
{
    const footprint run = {start, width, 1, width, a->size, -AB_ALL, AB_ALL};
    const int64_t line = ab_max(0, floor_divide(start - a->start, a->pitch));

    for (int64_t j = line; j < line + 3; j++)
        if (meet_at(a, &run, start - a->start - j * a->pitch, j))
            return true;
    return false;
}

/* Whether `a` holds any of what is stored in line j of `b`. */
static bool meets_line(const footprint *a, const footprint *b, int64_t j)
{
    const int64_t first = ab_max(0, j + b->low) * b->size;
    const int64_t end = ab_min(b->width, (j + b->high + 1) * b->size);
    return first < end && meets_run(a, b->start + j * b->pitch + first, end - first);
}

bool ab_overlap(const ab_operand *a, const ab_operand *b)
{
    if (ab_is_empty(a) || ab_is_empty(b) || a->device != b->device)
        return false;
    const footprint f = footprint_of(a), g = footprint_of(b);
    if (!f.width || !g.width)
        return false;
    if (f.pitch == g.pitch) {
        const int64_t down = floor_divide(g.start - f.start, f.pitch);
        const int64_t across = g.start - f.start - down * f.pitch;
        return meet_at(&f, &g, across, down) || meet_at(&f, &g, across - f.pitch, down + 1);
    }
    return meets_line(&f, &g, 0) || meets_line(&f, &g, g.lines - 1) || meets_line(&g, &f, 0) ||
           meets_line(&g, &f, f.lines - 1);
}
