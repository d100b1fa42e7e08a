/* The tile scheduler and the TMA pipeline of Hopper's persistent, warp-specialized kernels.
 *
 * A group stays on its compute unit and takes one work tile after another. One work-item, the
 * producer, fetches the work tiles and issues the TMA copies, so that a tile's first steps arrive
 * during the epilogue of the last. Two warpgroups consume the steps. Each stage has a `full` and an
 * `empty` mbarrier in place of group barriers, so one warp's reads overlap another's arithmetic.
 * Work tiles reach the consumers in the same way, through a single slot.
 *
 * The includer defines STAGE_CHUNKS, the size of a stage, and includes slices.cl for factors in
 * panels.
 *
 * Options: those of tma.cl; STAGES. */
#include "nvidia/hopper.cl"
#include "nvidia/tma.cl"

#define CONSUMERS 256
#define GROUP_THREADS (CONSUMERS + 128) /* setmaxnreg works on whole warpgroups */
#define MAP_CHUNKS 8                    /* the size of a tensor map */

/* A whole tile of C, or one part of a stream-k tile. The tiles that would leave the last wave of
 * groups partly idle are cut along k, and the parts are added to C in order. */
typedef struct {
    c_tile tile;
    int stream_k_tile, split; /* its index among the stream-k tiles, or -1; and which part */
} work_tile;

INLINE work_tile work_tile_at(product_argument p, uint ticket)
{
    const uint whole = p.tiles - p.stream_k_tiles, tail = max((uint)p.stream_k_tiles, 1U);
    const int tile = ticket < whole ? -1 : (ticket - whole) % tail;
    const uint splits = p.stream_k_splits, split = tile < 0 ? 0 : (ticket - whole) / tail;
    c_tile t = c_tile_at(p, tile < 0 ? ticket : whole + tile);

    if (tile >= 0) {
        const int first = t.steps * split / splits;
        t.k += (long)first * TILE_DEPTH;
        t.steps = t.steps * (split + 1) / splits - first;
    }
    return (work_tile){t, tile, split};
}

INLINE global group_state *group_at(global scheduler_state *scheduler, uint number)
{
    return (global group_state *)(scheduler + 1) + number;
}

/* It must be a static local variable: only those may exceed the 48 KiB that the driver reports. */
typedef struct {
    uint4 buffer[ALIGNMENT + STAGES * STAGE_CHUNKS + 2 * MAP_CHUNKS];
    ulong full[STAGES], empty[STAGES], work_full, work_empty;
    work_tile work;
} shared_storage;

typedef struct {
    local shared_storage *memory;
    local uint4 *stages;
    uint stage, parity, work_parity;
} pipeline;

INLINE pipeline init_pipeline(local shared_storage *memory)
{
    const int item = get_local_id(0);

    if (item <= STAGES) {
        mbarrier_init(item < STAGES ? &memory->full[item] : &memory->work_full, 1);
        mbarrier_init(item < STAGES ? &memory->empty[item] : &memory->work_empty, CONSUMERS / 32);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return (pipeline){memory, align(memory->buffer)};
}

INLINE void advance(pipeline *s)
{
    s->parity ^= s->stage == STAGES - 1;
    s->stage = s->stage == STAGES - 1 ? 0 : s->stage + 1;
}

/* A tensor map's elements are words: one double, or one 16-bit element. */
#define WORD_BYTES (DOUBLE ? 8 : 2)
#define WORD_TYPE (DOUBLE ? 4 : 1) /* .u64 or .u16 */
#define SWIZZLE_128 3

#define set_dimension(draft, number, size, box)                                                    \
    set_field(draft, WORD("global_dim", #number ", "), "r"((uint)(size)));                         \
    set_field(draft, WORD("box_dim", #number ", "), "r"(box));                                     \
    set_field(draft, WORD("element_stride", #number ", "), "r"(1))

/* The TMA boxes in a step of a factor, and the lines in each. */
#define BOXES(form, rows) (((form) == DOWN ? (rows) : STEP_K) / LINE_LEN)
#define BOX_LINES(form, rows) ((form) == DOWN ? STEP_K : (rows))

/* Whether the contiguous dimension is a multiple of the 128-byte line. One copy then loads all the
 * boxes of a step, which matters because each of the producer's instructions takes a cycle from a
 * tensor core. */
INLINE bool has_whole_lines(matrix_argument m, int form)
{
    return (form == DOWN ? m.rows : m.cols) % LINE_LEN == 0;
}

/* A warp builds the tensor map of a factor. Its four dimensions are: the contiguous one, or only
 * one line of it if the lines are whole; the strided one; the lines, if they are whole; and the
 * batch. */
INLINE void make_tensor_map(global uint4 *map, local uint4 *draft, global const uint4 *a,
                            matrix_argument m, int form, int rows)
{
    const int lane = get_local_id(0) % 32;
    const long bytes = WORD_BYTES * PARTS, inner = form == DOWN ? m.rows : m.cols;
    const bool whole = has_whole_lines(m, form);

    ((local uint *)draft)[lane] = 0;
    sync_warp();
    if (lane == 0) {
        set_field(draft, LONG("global_address", ""), "l"((ulong)a + m.offset * bytes));
        set_field(draft, WORD("rank", ""), "n"(3)); /* the rank minus one */
        set_dimension(draft, 0, (whole ? LINE_LEN : inner) * PARTS, LINE_LEN * PARTS);
        set_dimension(draft, 1, form == DOWN ? m.cols : m.rows, BOX_LINES(form, rows));
        set_dimension(draft, 2, whole ? inner / LINE_LEN : 1, whole ? BOXES(form, rows) : 1);
        set_dimension(draft, 3, m.batch_step ? INT_MAX : 1, 1);
        set_field(draft, LONG("global_stride", "0, "),
                  "l"((form == DOWN ? m.col_step : m.row_step) * bytes));
        set_field(draft, LONG("global_stride", "1, "), "l"(128L));
        set_field(draft, LONG("global_stride", "2, "), "l"(m.batch_step * bytes));
        set_field(draft, WORD("elemtype", ""), "n"(WORD_TYPE));
        set_field(draft, WORD("interleave_layout", ""), "n"(0));
        set_field(draft, WORD("swizzle_mode", ""), "n"(SWIZZLE_128));
        set_field(draft, WORD("fill_mode", ""), "n"(0));
    }
    sync_warp();
    publish_tensor_map(map, draft);
}

/* The producer's position in one factor: a step of its panels, or coordinates in its tensor map. */
typedef struct {
    global const uint4 *at;
    uint row, k, member;
    bool whole;
} cursor;

INLINE cursor cursor_at(global const uint4 *a, global const uint4 *map, matrix_argument m, int form,
                        product_argument p, c_tile t, long corner, int rows)
{
    if (form == PANELS)
        return (cursor){a + panel_start(m, p, t, corner, rows) * SLICES / 8};
    return (cursor){map, corner, t.k / PARTS, m.batch_step ? t.member : 0,
                    has_whole_lines(m, form)};
}

/* Starts the copy of a factor's next step, and returns the end of its destination. */
INLINE local uint4 *fetch_factor(local uint4 *to, cursor *from, int form, int rows,
                                 local ulong *mbar)
{
    const uint x = form == DOWN ? from->row : from->k, y = form == DOWN ? from->k : from->row;

    if (form == PANELS) {
        const int chunks = SLICES * rows * TILE_DEPTH / 8;
        copy_bulk(to, from->at, chunks * sizeof(uint4), mbar);
        from->at += chunks;
        return to + chunks;
    }
    if (from->whole) {
        copy_tma_box(to, from->at, (int4)(0, y, x / LINE_LEN, from->member), mbar);
    } else {
#pragma unroll 1
        for (int box = 0; box < BOXES(form, rows); box++)
            copy_tma_box(to + 8 * box * BOX_LINES(form, rows), from->at,
                         (int4)((x + box * LINE_LEN) * PARTS, y, 0, from->member), mbar);
    }
    from->k += STEP_K;
    return to + 8 * LINES_OF(rows);
}

INLINE void send_work(pipeline *s, work_tile w)
{
    s->work_parity ^= 1;
    mbarrier_wait(&s->memory->work_empty, s->work_parity);
    s->memory->work = w;
    mbarrier_arrive(&s->memory->work_full);
}

/* The producer warpgroup. A ticket, from an atomic counter, is the index of a work tile. Each group
 * draws tickets until it gets one past the end, and the last of those wraps the counter to zero for
 * the next launch. A stream-k part waits only for a lower ticket, which a running group holds, so
 * there is no deadlock. An unwanted tile tells the consumers to stop. */
INLINE void produce(pipeline s, global const uint4 *a, matrix_argument am, global const uint4 *b,
                    matrix_argument bm, product_argument p, global scheduler_state *scheduler)
{
    global uint4 *maps = (global uint4 *)group_at(scheduler, get_group_id(0))->maps;
    const uint count = p.tiles + p.stream_k_tiles * (p.stream_k_splits - 1);
    const uint last = count + get_num_groups(0) - 1;
    local uint4 *drafts = s.stages + STAGES * STAGE_CHUNKS;

    if (get_local_id(0) >= CONSUMERS + 32)
        return;
    uint ticket = get_local_id(0) == CONSUMERS ? atomic_inc_wrap(&scheduler->tickets, last) : 0;
    if (A_FORM != PANELS)
        make_tensor_map(maps, drafts, a, am, A_FORM, A_ROWS);
    if (B_FORM != PANELS)
        make_tensor_map(maps + MAP_CHUNKS, drafts + MAP_CHUNKS, b, bm, B_FORM, TILE_COLS);
    if (get_local_id(0) != CONSUMERS)
        return;
    for (; ticket < count; ticket = atomic_inc_wrap(&scheduler->tickets, last)) {
        const work_tile w = work_tile_at(p, ticket);
        const c_tile t = w.tile;
        cursor from_a = cursor_at(a, maps, am, A_FORM, p, t, t.row / (TILE_ROWS / A_ROWS), A_ROWS);
        cursor from_b = cursor_at(b, maps + MAP_CHUNKS, bm, B_FORM, p, t, t.col, TILE_COLS);

        if (!t.wanted)
            continue;
        send_work(&s, w);
#pragma unroll 1
        for (int step = 0; step < t.steps; step++, advance(&s)) {
            local ulong *full = &s.memory->full[s.stage];
            local uint4 *to = s.stages + s.stage * STAGE_CHUNKS;
            mbarrier_wait(&s.memory->empty[s.stage], s.parity ^ 1);
            mbarrier_expect_tx(full, STAGE_CHUNKS * sizeof(uint4));
            to = fetch_factor(to, &from_a, A_FORM, A_ROWS, full);
            fetch_factor(to, &from_b, B_FORM, TILE_COLS, full);
        }
    }
    send_work(&s, (work_tile){{0}});
}

INLINE void arrive_as_warp(local ulong *mbar)
{
    sync_warp();
    if (get_local_id(0) % 32 == 0)
        mbarrier_arrive(mbar);
}

/* Waits for the producer's next work tile. Returns false once there is none left. */
INLINE bool receive_work(pipeline *s, work_tile *w)
{
    mbarrier_wait(&s->memory->work_full, s->work_parity);
    s->work_parity ^= 1;
    *w = s->memory->work;
    fence_proxy_async();
    arrive_as_warp(&s->memory->work_empty);
    return w->tile.wanted;
}

/* Waits for the next step, and returns its stage. */
INLINE uint await_step(pipeline *s)
{
    const uint stage = s->stage;

    mbarrier_wait(&s->memory->full[stage], s->parity);
    advance(s);
    return stage;
}

/* Returns a stage to the producer, for a warp whose wgmma on it has completed. */
INLINE void release_stage(const pipeline *s, uint stage)
{
    arrive_as_warp(&s->memory->empty[stage]);
}

/* The same for a warp that has read the stage with ordinary loads, which need a proxy fence. */
INLINE void release_read_stage(const pipeline *s, uint stage)
{
    fence_proxy_async();
    release_stage(s, stage);
}

/* The consumers ask for a tile of C to be brought into the L2 cache during their main loop. They
 * are too few to hide the latency of memory in the epilogue. */
INLINE void prefetch_c(global const c_real *c, product_argument p, c_tile t, scalar beta)
{
    const int per_line = 128 / sizeof(c_real), lines = TILE_ROWS / per_line;

    c += p.offset + t.member * p.c_step;
#pragma unroll 1
    for (int n = get_local_id(0); n < lines * TILE_COLS && !is_zero(beta); n += CONSUMERS) {
        const long i = t.row + n % lines * per_line, j = t.col + n / lines;
        if (i < p.rows && j < p.cols)
            __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(c + i + j * p.ld));
    }
}
