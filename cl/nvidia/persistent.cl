/* The frame of Hopper's kernels. A group stays on its compute unit and takes task after task. One
 * work-item, the producer, draws the tasks and drives the copy engine, so that a task's first steps
 * arrive while the last one's sums are still being written. Two warpgroups consume the steps. Gates
 * stand in for barriers, so one warp's reads hide behind another's arithmetic.
 *
 * The includer defines STAGE, and for factors in panels what pieces.cl does.
 * Options: those of boxes.cl; STAGES. */
#include "nvidia/boxes.cl"
#include "nvidia/hopper.cl"

#define CONSUMERS 256
#define STREAM_GROUP (CONSUMERS + 128) /* registers change hands by whole warpgroups */
#define MAP 8                          /* chunks in a tensor map */

/* A task, or a turn at one. The tiles that would leave the last wave of groups half empty are cut
 * along k, and the parts are added to C in turn. */
typedef struct {
    task task;
    int tile, turn; /* tile is its number in the tail, or -1 */
} errand;

INLINE errand errand_at(product_argument p, uint ticket)
{
    const uint whole = p.tiles - p.tail, tail = max((uint)p.tail, 1U), turns = p.turns;
    const int tile = ticket < whole ? -1 : (ticket - whole) % tail;
    const uint turn = tile < 0 ? 0 : (ticket - whole) / tail;
    task t = task_at(p, tile < 0 ? ticket : whole + tile);

    if (tile >= 0) {
        const int first = t.steps * turn / turns;
        t.k += (long)first * TILE_DEPTH;
        t.steps = t.steps * (turn + 1) / turns - first;
    }
    return (errand){t, tile, turn};
}

INLINE global drawer_argument *drawer(global desk_argument *desk, uint number)
{
    return (global drawer_argument *)(desk + 1) + number;
}

/* It must be a static local variable: only those may exceed the 48 KiB that the driver reports. */
typedef struct {
    uint4 room[ALIGNMENT + STAGES * STAGE + 2 * MAP];
    ulong full[STAGES], empty[STAGES], posted, taken;
    errand mail;
} stream_memory;

typedef struct {
    local stream_memory *memory;
    local uint4 *stages;
    uint stage, parity, mail_parity;
} stream;

INLINE stream open_stream(local stream_memory *memory)
{
    const int item = get_local_id(0);

    if (item <= STAGES) {
        init_gate(item < STAGES ? &memory->full[item] : &memory->posted, 1);
        init_gate(item < STAGES ? &memory->empty[item] : &memory->taken, CONSUMERS / 32);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return (stream){memory, align(memory->room)};
}

INLINE void advance(stream *s)
{
    s->parity ^= s->stage == STAGES - 1;
    s->stage = s->stage == STAGES - 1 ? 0 : s->stage + 1;
}

/* The copy engine counts in words: eight bytes of a double type, or a 16-bit element. */
#define WORD_BYTES (DOUBLE ? 8 : 2)
#define WORD_TYPE (DOUBLE ? 4 : 1) /* .u64 or .u16 */
#define SWIZZLE_128 3

#define set_dimension(draft, number, size, box)                                                    \
    set_field(draft, WORD("global_dim", #number ", "), "r"((uint)(size)));                         \
    set_field(draft, WORD("box_dim", #number ", "), "r"(box));                                     \
    set_field(draft, WORD("element_stride", #number ", "), "r"(1))

/* In a step of a factor: its boxes, and the lines of each. */
#define BOXES(form, rows) (((form) == DOWN ? (rows) : STEP_K) / WIDE)
#define BOX_LINES(form, rows) ((form) == DOWN ? STEP_K : (rows))

/* Whether a matrix's runs are whole lines. One copy then fetches all the boxes of a step, which
 * matters because each of the producer's instructions takes a cycle from a tensor core. */
INLINE bool has_whole_lines(matrix_argument m, int form)
{
    return (form == DOWN ? m.rows : m.cols) % WIDE == 0;
}

/* A warp describes a factor to the copy engine. The dimensions are: along a run, or only along a
 * line of it; from run to run; from line to line, if they are whole; and the batch. */
INLINE void make_map(global uint4 *map, local uint4 *draft, global const uint4 *a,
                     matrix_argument m, int form, int rows)
{
    const int lane = get_local_id(0) % 32;
    const long bytes = WORD_BYTES * PARTS, run = form == DOWN ? m.rows : m.cols;
    const bool whole = has_whole_lines(m, form);

    ((local uint *)draft)[lane] = 0;
    converge_warp();
    if (lane == 0) {
        set_field(draft, LONG("global_address", ""), "l"((ulong)a + m.offset * bytes));
        set_field(draft, WORD("rank", ""), "n"(3)); /* less one */
        set_dimension(draft, 0, (whole ? WIDE : run) * PARTS, WIDE * PARTS);
        set_dimension(draft, 1, form == DOWN ? m.cols : m.rows, BOX_LINES(form, rows));
        set_dimension(draft, 2, whole ? run / WIDE : 1, whole ? BOXES(form, rows) : 1);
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
    converge_warp();
    publish_map(map, draft);
}

/* Where the producer is in one factor: at a step of its panels, or at a place in its map. */
typedef struct {
    global const uint4 *at;
    uint row, k, member;
    bool whole;
} cursor;

INLINE cursor start_cursor(global const uint4 *a, global const uint4 *map, matrix_argument m,
                           int form, product_argument p, task t, long corner, int rows)
{
    if (form == PANELS)
        return (cursor){a + panel_start(m, p, t, corner, rows) * PIECES / 8};
    return (cursor){map, corner, t.k / PARTS, m.batch_step ? t.member : 0,
                    has_whole_lines(m, form)};
}

/* Starts the copy of a factor's next step, and returns where it ends. */
INLINE local uint4 *fetch_factor(local uint4 *to, cursor *from, int form, int rows,
                                 local ulong *gate)
{
    const uint along = form == DOWN ? from->row : from->k, run = form == DOWN ? from->k : from->row;

    if (form == PANELS) {
        const int chunks = PIECES * rows * TILE_DEPTH / 8;
        copy_bulk(to, from->at, chunks * sizeof(uint4), gate);
        from->at += chunks;
        return to + chunks;
    }
    if (from->whole) {
        copy_box(to, from->at, (int4)(0, run, along / WIDE, from->member), gate);
    } else {
#pragma unroll 1
        for (int box = 0; box < BOXES(form, rows); box++)
            copy_box(to + 8 * box * BOX_LINES(form, rows), from->at,
                     (int4)((along + box * WIDE) * PARTS, run, 0, from->member), gate);
    }
    from->k += STEP_K;
    return to + 8 * LINES_OF(rows);
}

INLINE void post(stream *s, errand e)
{
    s->mail_parity ^= 1;
    await_gate(&s->memory->taken, s->mail_parity);
    s->memory->mail = e;
    arrive(&s->memory->posted);
}

/* The last warpgroup's work. Groups draw tickets until each has one too many, and the very last
 * leaves the counter at zero. A turn waits only for a lower ticket, which a running group holds. */
INLINE void produce(stream s, global const uint4 *a, matrix_argument am, global const uint4 *b,
                    matrix_argument bm, product_argument p, global desk_argument *desk)
{
    global uint4 *maps = (global uint4 *)drawer(desk, get_group_id(0))->maps;
    const uint errands = p.tiles + p.tail * (p.turns - 1), last = errands + get_num_groups(0) - 1;
    local uint4 *drafts = s.stages + STAGES * STAGE;

    if (get_local_id(0) >= CONSUMERS + 32)
        return;
    uint ticket = get_local_id(0) == CONSUMERS ? count_round(&desk->tickets, last) : 0;
    if (A_FORM != PANELS)
        make_map(maps, drafts, a, am, A_FORM, A_ROWS);
    if (B_FORM != PANELS)
        make_map(maps + MAP, drafts + MAP, b, bm, B_FORM, TILE_COLS);
    if (get_local_id(0) != CONSUMERS)
        return;
    for (; ticket < errands; ticket = count_round(&desk->tickets, last)) {
        const errand e = errand_at(p, ticket);
        const task t = e.task;
        cursor from_a =
            start_cursor(a, maps, am, A_FORM, p, t, t.row / (TILE_ROWS / A_ROWS), A_ROWS);
        cursor from_b = start_cursor(b, maps + MAP, bm, B_FORM, p, t, t.col, TILE_COLS);

        if (!t.wanted)
            continue;
        post(&s, e);
#pragma unroll 1
        for (int step = 0; step < t.steps; step++, advance(&s)) {
            local ulong *full = &s.memory->full[s.stage];
            local uint4 *to = s.stages + s.stage * STAGE;
            await_gate(&s.memory->empty[s.stage], s.parity ^ 1);
            arrive_announcing(full, STAGE * sizeof(uint4));
            to = fetch_factor(to, &from_a, A_FORM, A_ROWS, full);
            fetch_factor(to, &from_b, B_FORM, TILE_COLS, full);
        }
    }
    post(&s, (errand){{0}});
}

INLINE void arrive_as_warp(local ulong *gate)
{
    converge_warp();
    if (get_local_id(0) % 32 == 0)
        arrive(gate);
}

/* Returns false once there is none left. */
INLINE bool take_errand(stream *s, errand *e)
{
    await_gate(&s->memory->posted, s->mail_parity);
    s->mail_parity ^= 1;
    *e = s->memory->mail;
    fence_for_engine();
    arrive_as_warp(&s->memory->taken);
    return e->task.wanted;
}

/* Waits for the next step, and returns its stage. */
INLINE uint await_step(stream *s)
{
    const uint stage = s->stage;

    await_gate(&s->memory->full[stage], s->parity);
    advance(s);
    return stage;
}

/* For a warp whose wgmma on the stage has ended. */
INLINE void leave_stage(const stream *s, uint stage)
{
    arrive_as_warp(&s->memory->empty[stage]);
}

/* For one that has read the stage itself. */
INLINE void leave_read_stage(const stream *s, uint stage)
{
    fence_for_engine();
    leave_stage(s, stage);
}
