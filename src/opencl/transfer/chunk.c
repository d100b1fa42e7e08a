#include "opencl/transfer/chunk.h"

/* Columns at least this long start on sixteen bytes, as Hopper's copy engine needs. */
enum { LONG_COLUMN = 64, ALIGNMENT = 16 };

/* The driver copies the rectangle around a piece, so a triangle goes in narrow ones. */
enum { TRIANGLE_PIECES = 4, LEAST_TRIANGLE_LINES = 256 };

ab_operand ab_twin_of(const ab_operand *block, cl_mem memory, int64_t *bytes)
{
    const int64_t size = ab_types[block->type].size;
    ab_operand twin = *block;

    twin.host = NULL, twin.device = memory, twin.pinned = false, twin.offset = 0;
    twin.row_step = 1;
    twin.col_step = ab_round_up(twin.rows, twin.rows >= LONG_COLUMN ? ALIGNMENT / size : 1);
    twin.batch_step = twin.count > 1 ? twin.col_step * twin.cols : 0;
    *bytes = twin.col_step * twin.cols * twin.count * size;
    return twin;
}

ab_operand ab_take_lines(const ab_operand *block, ab_range lines, bool of_members)
{
    ab_operand some = *block;

    if (of_members) {
        some.offset += lines.first * some.batch_step, some.count = lines.end - lines.first;
        return some;
    }
    some = ab_block(block, 0, lines.first, block->rows, lines.end - lines.first);
    some.above -= lines.first + (block->unit && !block->above);
    some.below += lines.first - (block->unit && !block->below);
    some.unit = false;
    return some;
}

/* The driver is slow over short runs with gaps between them. */
static bool can_go_directly(const ab_operand *host, const ab_operand *twin)
{
    return ab_is_general(host) && ((ab_same_steps(host, twin) && twin->col_step == twin->rows) ||
                                   (host->count == 1 && host->rows >= LONG_COLUMN));
}

ab_piece ab_cut_piece(const ab_transfer *t, int64_t done, int64_t most, char *slot)
{
    const int64_t all = ab_lines_in(&t->host);
    ab_piece p = {.of_members = t->host.count > 1,
                  .direct = t->direct && can_go_directly(&t->host, &t->twin)};

    p.line_bytes =
        (p.of_members ? t->twin.batch_step : t->twin.col_step) * ab_types[t->twin.type].size;
    p.lines = ab_min(ab_min(all - done, most), AB_SLOT_BYTES / p.line_bytes);
    if (!p.of_members && !ab_is_general(&t->host))
        p.lines = ab_min(p.lines, ab_max(ab_ceil_div(all, TRIANGLE_PIECES), LEAST_TRIANGLE_LINES));
    const int64_t first = t->backwards ? all - done - p.lines : done;
    const ab_range lines = {first, first + p.lines};
    p.host = ab_take_lines(&t->host, lines, p.of_members);
    p.pinned = p.twin = ab_take_lines(&t->twin, lines, p.of_members);
    p.pinned.host = slot, p.pinned.device = NULL, p.pinned.offset = 0;
    if (p.direct)
        p.pinned = p.host;
    return p;
}

/* The columns of a piece, in the rows that any of them stores. */
static cl_int enqueue_rectangle(cl_command_queue queue, bool reads, const ab_piece *p,
                                ab_range rows, cl_event *event)
{
    const int64_t size = ab_types[p->twin.type].size;
    const size_t pitch = (size_t)p->line_bytes, host_pitch = (size_t)(p->pinned.col_step * size);
    const size_t start = (size_t)((p->twin.offset + rows.first) * size);
    const size_t corner[] = {start % pitch, start / pitch, 0}, origin[] = {0, 0, 0};
    const size_t extent[] = {(size_t)((rows.end - rows.first) * size), (size_t)p->lines, 1};
    void *host = ab_address(&p->pinned, rows.first, 0);

    return reads ? clEnqueueReadBufferRect(queue, p->twin.device, CL_FALSE, corner, origin, extent,
                                           pitch, 0, host_pitch, 0, host, 0, NULL, event)
                 : clEnqueueWriteBufferRect(queue, p->twin.device, CL_FALSE, corner, origin, extent,
                                            pitch, 0, host_pitch, 0, host, 0, NULL, event);
}

cl_int ab_enqueue_piece(cl_command_queue queue, bool reads, const ab_piece *p, cl_event *event)
{
    const ab_operand *twin = &p->twin;
    const int64_t size = ab_types[twin->type].size;
    const ab_range rows = {ab_stored_rows(twin, 0).first, ab_stored_rows(twin, twin->cols - 1).end};
    const bool trimmed =
        !p->of_members && rows.first < rows.end && rows.end - rows.first < twin->rows;
    const size_t start = (size_t)(twin->offset * size);
    const size_t bytes = (size_t)((ab_position(twin, twin->rows - 1, twin->cols - 1) + 1 +
                                   (twin->count - 1) * twin->batch_step) *
                                  size) -
                         start;
    void *host = ab_address(&p->pinned, 0, 0);
    cl_int error;

    if (trimmed || (p->direct && twin->cols > 1 &&
                    (p->pinned.col_step != twin->rows || twin->col_step != twin->rows)))
        error = enqueue_rectangle(queue, reads, p, rows, event);
    else if (reads)
        error =
            clEnqueueReadBuffer(queue, twin->device, CL_FALSE, start, bytes, host, 0, NULL, event);
    else
        error =
            clEnqueueWriteBuffer(queue, twin->device, CL_FALSE, start, bytes, host, 0, NULL, event);
    return error ? error : clFlush(queue);
}
