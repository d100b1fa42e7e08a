/* Cutting a transfer into chunks, and queueing the driver's copy of each. */
#include "opencl/transfer/chunk.h"

/* Columns at least this long are aligned to 16 bytes, as TMA needs. */
enum { LONG_COLUMN = 64, ALIGNMENT = 16 };

/* The driver copies a chunk's bounding rectangle, so a triangle is cut into narrow chunks. */
enum { TRIANGLE_CHUNKS = 4, LEAST_TRIANGLE_LINES = 256 };

ab_operand ab_device_copy_of(const ab_operand *block, cl_mem memory, int64_t *bytes)
{
    const int64_t size = ab_types[block->type].size;
    ab_operand device_copy = *block;

    device_copy.host = NULL, device_copy.device = memory, device_copy.pinned = false,
    device_copy.offset = 0;
    device_copy.row_step = 1;
    device_copy.col_step =
        ab_round_up(device_copy.rows, device_copy.rows >= LONG_COLUMN ? ALIGNMENT / size : 1);
    device_copy.batch_step = device_copy.count > 1 ? device_copy.col_step * device_copy.cols : 0;
    *bytes = device_copy.col_step * device_copy.cols * device_copy.count * size;
    return device_copy;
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
static bool can_go_directly(const ab_operand *host, const ab_operand *device_copy)
{
    return ab_is_general(host) &&
           ((ab_same_steps(host, device_copy) && device_copy->col_step == device_copy->rows) ||
            (host->count == 1 && host->rows >= LONG_COLUMN));
}

ab_chunk ab_next_chunk(const ab_transfer *t, int64_t done, int64_t most, char *slot)
{
    const int64_t all = ab_lines_in(&t->host);
    ab_chunk c = {.of_members = t->host.count > 1,
                  .direct = t->direct && can_go_directly(&t->host, &t->device_copy)};

    c.line_bytes = (c.of_members ? t->device_copy.batch_step : t->device_copy.col_step) *
                   ab_types[t->device_copy.type].size;
    c.lines = ab_min(ab_min(all - done, most), AB_SLOT_BYTES / c.line_bytes);
    if (!c.of_members && !ab_is_general(&t->host))
        c.lines = ab_min(c.lines, ab_max(ab_ceil_div(all, TRIANGLE_CHUNKS), LEAST_TRIANGLE_LINES));
    const int64_t first = t->backwards ? all - done - c.lines : done;
    const ab_range lines = {first, first + c.lines};
    c.host = ab_take_lines(&t->host, lines, c.of_members);
    c.pinned = c.device_copy = ab_take_lines(&t->device_copy, lines, c.of_members);
    c.pinned.host = slot, c.pinned.device = NULL, c.pinned.offset = 0;
    if (c.direct)
        c.pinned = c.host;
    return c;
}

/* Copies the columns of a chunk, in the rows that any of them stores. */
static cl_int enqueue_rectangle(cl_command_queue queue, bool reads, const ab_chunk *c,
                                ab_range rows, cl_event *event)
{
    const int64_t size = ab_types[c->device_copy.type].size;
    const size_t pitch = (size_t)c->line_bytes, host_pitch = (size_t)(c->pinned.col_step * size);
    const size_t start = (size_t)((c->device_copy.offset + rows.first) * size);
    const size_t corner[] = {start % pitch, start / pitch, 0}, origin[] = {0, 0, 0};
    const size_t extent[] = {(size_t)((rows.end - rows.first) * size), (size_t)c->lines, 1};
    void *host = ab_address(&c->pinned, rows.first, 0);

    return reads ? clEnqueueReadBufferRect(queue, c->device_copy.device, CL_FALSE, corner, origin,
                                           extent, pitch, 0, host_pitch, 0, host, 0, NULL, event)
                 : clEnqueueWriteBufferRect(queue, c->device_copy.device, CL_FALSE, corner, origin,
                                            extent, pitch, 0, host_pitch, 0, host, 0, NULL, event);
}

cl_int ab_enqueue_chunk(cl_command_queue queue, bool reads, const ab_chunk *c, cl_event *event)
{
    const ab_operand *device_copy = &c->device_copy;
    const int64_t size = ab_types[device_copy->type].size;
    const ab_range rows = {ab_stored_rows(device_copy, 0).first,
                           ab_stored_rows(device_copy, device_copy->cols - 1).end};
    const bool trimmed =
        !c->of_members && rows.first < rows.end && rows.end - rows.first < device_copy->rows;
    const size_t start = (size_t)(device_copy->offset * size);
    const size_t bytes =
        (size_t)((ab_position(device_copy, device_copy->rows - 1, device_copy->cols - 1) + 1 +
                  (device_copy->count - 1) * device_copy->batch_step) *
                 size) -
        start;
    void *host = ab_address(&c->pinned, 0, 0);
    cl_int error;

    if (trimmed ||
        (c->direct && device_copy->cols > 1 &&
         (c->pinned.col_step != device_copy->rows || device_copy->col_step != device_copy->rows)))
        error = enqueue_rectangle(queue, reads, c, rows, event);
    else if (reads)
        error = clEnqueueReadBuffer(queue, device_copy->device, CL_FALSE, start, bytes, host, 0,
                                    NULL, event);
    else
        error = clEnqueueWriteBuffer(queue, device_copy->device, CL_FALSE, start, bytes, host, 0,
                                     NULL, event);
    return error ? error : clFlush(queue);
}
