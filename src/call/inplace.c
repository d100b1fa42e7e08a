/* The algorithms of transposition in place, written for a matrix that goes from row-major to
 * column-major.
 *
 * If the scratch can hold the whole matrix, it is copied there and back. Otherwise a square
 * matrix exchanges strips across its diagonal. Any other rectangle is cut into a coarse grid of
 * equal tiles, after the few rows and columns left over are set aside: each row of tiles is made
 * contiguous, the tiles are permuted whole, and each column of tiles is spread into its place.
 * Every step moves long runs of memory. */
#include "call/inplace.h"

#include "base/error.h"

enum { COARSEST = 16, FINEST = 256 /* tiles along a side */ };

typedef struct {
    int64_t tile_rows, tile_cols, down, across;
    int64_t rows, cols; /* that the tiles cover */
    int64_t work;       /* scratch for one step */
    int64_t scratch;    /* that, and what is set aside */
} grid;

static grid cut(int64_t m, int64_t n, int64_t divisions)
{
    grid g = {.tile_rows = ab_max(1, m / divisions), .tile_cols = ab_max(1, n / divisions)};

    g.down = m / g.tile_rows, g.across = n / g.tile_cols;
    g.rows = g.down * g.tile_rows, g.cols = g.across * g.tile_cols;
    /* A row of tiles must move at once unless it is one element tall; likewise a column. */
    g.work = ab_max(ab_max(g.tile_rows > 1 ? g.tile_rows * g.cols : 1, m * n / divisions),
                    g.tile_cols > 1 ? g.tile_cols * g.rows : 1);
    g.scratch = g.work + m * n - g.rows * g.cols;
    return g;
}

static grid coarsest_within(int64_t m, int64_t n, int64_t limit)
{
    grid best = cut(m, n, COARSEST);

    for (int64_t divisions = COARSEST; divisions <= FINEST && best.scratch > limit;
         divisions *= 2) {
        const grid finer = cut(m, n, divisions);
        if (finer.scratch < best.scratch)
            best = finer;
    }
    return best;
}

static ab_call from_row_major(const ab_call *call)
{
    return call->a.col_step == 1 ? *call : ab_transposed_call(call);
}

int64_t ab_transpose_scratch(const ab_call *call, int64_t limit)
{
    const ab_call t = from_row_major(call);
    const int64_t m = t.c.rows, n = t.c.cols;

    if (m == n)
        return n * ab_max(1, ab_min(limit / n, n));
    return m * n <= limit ? m * n : coarsest_within(m, n, limit).scratch;
}

static anyblas_status copy(const ab_transpose_ops *ops, const ab_operand *from,
                           const ab_operand *to)
{
    const ab_call call = ab_copy_call(from, to);
    return ab_is_empty(to) ? ANYBLAS_OK : ops->copy(ops->self, &call);
}

/* A column-major matrix of a's shape, `offset` elements into `memory`. */
static ab_operand shaped_like(const ab_operand *a, const ab_operand *memory, int64_t offset)
{
    return ab_general(memory, memory->offset + offset, a->rows, a->cols, 1, a->rows);
}

static anyblas_status copy_through_scratch(const ab_transpose_ops *ops, const ab_operand *from,
                                           const ab_operand *to, const ab_operand *scratch)
{
    const ab_operand held = shaped_like(from, scratch, 0);
    AB_TRY(copy(ops, from, &held));
    return copy(ops, &held, to);
}

static anyblas_status exchange_strips(const ab_call *t, const ab_operand *scratch,
                                      const ab_transpose_ops *ops)
{
    const int64_t n = t->c.rows, most = scratch->rows / n;

    for (int64_t i = 0; i < n; i += most) {
        const int64_t width = ab_min(most, n - i), rest = n - i - width;
        const ab_operand row = ab_block(&t->a, i, i, width, n - i);
        const ab_operand row_target = ab_block(&t->c, i, i, width, n - i);
        const ab_operand column = ab_block(&t->a, i + width, i, rest, width);
        const ab_operand column_target = ab_block(&t->c, i + width, i, rest, width);
        const ab_operand held = shaped_like(&row, scratch, 0);
        AB_TRY(copy(ops, &row, &held));
        AB_TRY(copy(ops, &column, &column_target));
        AB_TRY(copy(ops, &held, &row_target));
    }
    return ANYBLAS_OK;
}

/* Makes each tile contiguous and column-major. Data moves down in memory, so the first goes first.
 */
static anyblas_status gather_tiles(const ab_call *t, const grid *g, const ab_operand *scratch,
                                   const ab_transpose_ops *ops)
{
    const int64_t size = g->tile_rows * g->tile_cols, most = g->work / size;

    for (int64_t i = 0; i < g->down; i++)
        for (int64_t j = 0; j < g->across; j += most) {
            const ab_operand from =
                ab_block(&t->a, i * g->tile_rows, j * g->tile_cols, g->tile_rows,
                         ab_min(most, g->across - j) * g->tile_cols);
            const ab_operand to = shaped_like(&from, &t->c, (i * g->across + j) * size);
            AB_TRY(copy_through_scratch(ops, &from, &to, scratch));
        }
    return ANYBLAS_OK;
}

/* A batch of tiles, with its dimensions exchanged so that the shortest of its three dimensions is
 * the batch. */
static ab_operand widest(ab_operand a)
{
    const ab_operand was = a;

    if (a.rows < a.count && a.rows <= a.cols)
        a.rows = was.count, a.row_step = was.batch_step, a.count = was.rows,
        a.batch_step = was.row_step;
    else if (a.cols < a.count)
        a.cols = was.count, a.col_step = was.batch_step, a.count = was.cols,
        a.batch_step = was.col_step;
    return a;
}

/* Puts each column of tiles in its place. Data moves up in memory, so the last goes first. */
static anyblas_status spread_tiles(const ab_call *t, const grid *g, const ab_operand *tiles,
                                   const ab_operand *scratch, const ab_transpose_ops *ops)
{
    const int64_t most = g->work / tiles->rows;

    for (int64_t j = g->across - 1; j >= 0; j--)
        for (int64_t end = g->down; end > 0; end -= most) {
            const int64_t i = ab_max(0, end - most);
            const ab_operand run = ab_block(tiles, 0, j * g->down + i, tiles->rows, end - i);
            const ab_operand held = shaped_like(&run, scratch, 0);
            ab_operand to =
                ab_block(&t->c, i * g->tile_rows, j * g->tile_cols, g->tile_rows, g->tile_cols);
            ab_operand from = shaped_like(&to, scratch, 0);
            from.count = to.count = end - i;
            from.batch_step = tiles->rows, to.batch_step = g->tile_rows;
            from = widest(from), to = widest(to);
            AB_TRY(copy(ops, &run, &held));
            AB_TRY(copy(ops, &from, &to));
        }
    return ANYBLAS_OK;
}

static anyblas_status move_tiles(const ab_call *t, const ab_operand *scratch,
                                 const ab_transpose_ops *ops)
{
    const int64_t m = t->c.rows, n = t->c.cols;
    const grid g = coarsest_within(m, n, scratch->rows);
    const int64_t size = g.tile_rows * g.tile_cols;
    const ab_operand tiles = ab_general(&t->c, t->c.offset, size, g.down * g.across, 1, size);
    const ab_operand bottom = ab_block(&t->a, g.rows, 0, m - g.rows, n);
    const ab_operand bottom_target = ab_block(&t->c, g.rows, 0, m - g.rows, n);
    const ab_operand bottom_held = shaped_like(&bottom, scratch, g.work);
    const ab_operand right = ab_block(&t->a, 0, g.cols, g.rows, n - g.cols);
    const ab_operand right_target = ab_block(&t->c, 0, g.cols, g.rows, n - g.cols);
    const ab_operand right_held = shaped_like(&right, scratch, g.work + bottom.rows * n);

    AB_TRY(copy(ops, &bottom, &bottom_held));
    AB_TRY(copy(ops, &right, &right_held));
    AB_TRY(gather_tiles(t, &g, scratch, ops));
    AB_TRY(ops->permute(ops->self, &tiles, g.down, scratch));
    AB_TRY(spread_tiles(t, &g, &tiles, scratch, ops));
    AB_TRY(copy(ops, &right_held, &right_target));
    return copy(ops, &bottom_held, &bottom_target);
}

anyblas_status ab_transpose_in_place(const ab_call *call, const ab_operand *scratch,
                                     const ab_transpose_ops *ops)
{
    const ab_call t = from_row_major(call);

    if (t.c.rows * t.c.cols <= scratch->rows)
        return copy_through_scratch(ops, &t.a, &t.c, scratch);
    return t.c.rows == t.c.cols ? exchange_strips(&t, scratch, ops) : move_tiles(&t, scratch, ops);
}
