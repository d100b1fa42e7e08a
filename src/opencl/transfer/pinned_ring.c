/* The pinned ring. A transfer is cut into chunks of whole lines, and each chunk holds a slot
 * through two phases: the copy threads' copy between host memory and the slot, and the driver's
 * copy between the slot and the device. A download has them in the opposite order. The calling
 * thread checks that a phase or a kernel has succeeded before it starts what depends on it, since
 * OpenCL does not say what follows a failed event. */
#include "opencl/transfer/pinned_ring.h"

#include "opencl/runtime/guard.h"
#include "opencl/runtime/workspace.h"

#include <sched.h>
#include <stdlib.h>

enum { SLOTS = 6 /* in each lane */, LANES = 2, JOBS_A_SLOT = 16, LEAST_JOB_BYTES = 128 << 10 };

_Static_assert(AB_MOST_JOBS >= LANES * SLOTS * JOBS_A_SLOT, "the jobs of all slots must fit");

typedef struct {
    ab_transfer request;
    cl_event dependency; /* the event that the driver's copies wait for, or NULL */
    int64_t serial;      /* the order of posting, over both lanes */
} transfer;

typedef struct {
    char *memory;
    transfer *transfer;
    ab_chunk chunk;
    cl_event event; /* of the driver's copy, while that runs */
    ab_job copies[JOBS_A_SLOT];
    atomic_int jobs; /* of those, that the copy threads have not finished */
} slot;

/* One direction of the ring. The slots from `freed` to `advanced` are in their second phase, and
 * from there to `taken` in their first. Chunks have been cut from the transfers before `cutting`,
 * and from `cut` lines of that. */
typedef struct {
    ab_direction way;
    cl_command_queue queue;
    ab_transfer_counts counts;
    transfer transfers[AB_MOST_TRANSFERS];
    int64_t cutting, cut;
    slot slots[SLOTS];
    int64_t freed, advanced, taken;
} lane;

struct ab_pinned_ring {
    lane lanes[LANES];
    cl_mem buffer;
    void *memory;
    int64_t next_serial;
    ab_copy_pool pool;
};

static const char moving[] = "moving operands";

void ab_close_ring(ab_device *device)
{
    struct ab_pinned_ring *ring = device->ring;

    if (!ring)
        return;
    ab_destroy_pool(&ring->pool);
    for (lane *l = ring->lanes; l < ring->lanes + LANES; l++)
        if (l->queue)
            clReleaseCommandQueue(l->queue);
    if (ring->buffer)
        ab_unpin_memory(device, ring->buffer, ring->memory);
    else
        free(ring->memory);
    free(ring);
    device->ring = NULL;
}

static anyblas_status init_ring(ab_device *device, struct ab_pinned_ring *ring)
{
    AB_GUARD_SETUP();
    const int64_t bytes = (int64_t)LANES * SLOTS * AB_SLOT_BYTES;
    cl_int error;

    ab_init_pool(&ring->pool);
    /* Where no buffer may be this large, ordinary memory serves, more slowly. */
    if (bytes <= device->profile.max_allocation)
        AB_TRY(ab_pin_memory(device, bytes, &ring->buffer, &ring->memory));
    else if (!(ring->memory = malloc((size_t)bytes)))
        return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for transfers");
    char *memory = ring->memory;
    for (ab_direction way = AB_TO_DEVICE; way <= AB_TO_HOST; way++) {
        lane *l = &ring->lanes[way];
        l->way = way;
        l->queue = clCreateCommandQueue(device->context, device->id, 0, &error);
        AB_TRY(ab_cl(error, "creating a queue"));
        for (slot *s = l->slots; s < l->slots + SLOTS; s++, memory += AB_SLOT_BYTES)
            s->memory = memory;
    }
    return ANYBLAS_OK;
}

/* Creates the ring if there is none, and gives its pool the call's limit on threads. */
static anyblas_status open_ring(ab_exec *exec)
{
    if (!exec->device->ring) {
        exec->outcome->set_up = true;
        exec->device->ring = calloc(1, sizeof *exec->device->ring);
        if (!exec->device->ring)
            return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for transfers");
        const anyblas_status status = init_ring(exec->device, exec->device->ring);
        if (status != ANYBLAS_OK) {
            ab_close_ring(exec->device);
            return status;
        }
    }
    ab_limit_pool(&exec->device->ring->pool, exec->settings.threads);
    return ANYBLAS_OK;
}

anyblas_status ab_start_transfers(ab_exec *exec)
{
    AB_TRY(open_ring(exec));
    for (lane *l = exec->device->ring->lanes; l < exec->device->ring->lanes + LANES; l++) {
        l->counts = (ab_transfer_counts){0};
        l->cutting = l->cut = l->freed = l->advanced = l->taken = 0;
    }
    return ANYBLAS_OK;
}

anyblas_status ab_prepare_transfers(ab_exec *exec)
{
    if (!exec->probing)
        return open_ring(exec);
    exec->outcome->not_ready |= !exec->device->ring;
    return ANYBLAS_OK;
}

void ab_copy_on_threads(const ab_exec *exec, const ab_operand *from, const ab_operand *to,
                        ab_result_check *check)
{
    enum { JOBS = 2 * AB_MOST_COPY_THREADS };
    const bool across = ab_runs_across(from), of_members = from->count > 1;
    const ab_operand source = across ? ab_transposed(from) : *from,
                     target = across ? ab_transposed(to) : *to;
    const int64_t lines = ab_lines_in(&source), each = ab_ceil_div(lines, JOBS);
    ab_job jobs[JOBS];
    atomic_int unfinished = 0;

    if (!exec->device->ring || lines < JOBS || from->banded || ab_is_packed(from) ||
        (of_members && !from->batch_step) ||
        from->rows * from->cols * from->count * ab_types[from->type].size < AB_SLOT_BYTES) {
        ab_copy_checked(from, to, check);
        return;
    }
    ab_copy_pool *pool = &exec->device->ring->pool;
    ab_limit_pool(pool, exec->settings.threads);
    for (int64_t first = 0; first < lines; first += each) {
        const ab_range some = {first, ab_min(first + each, lines)};
        jobs[first / each] = (ab_job){ab_take_lines(&source, some, of_members),
                                      ab_take_lines(&target, some, of_members), check, &unfinished};
        ab_post_job(pool, &jobs[first / each]);
    }
    ab_wake_pool(pool);
    ab_await_jobs(pool, &unfinished);
}

ab_copy_pool *ab_pool_of(const ab_exec *exec)
{
    return &exec->device->ring->pool;
}

const ab_transfer_counts *ab_counts_of(const ab_exec *exec, ab_direction way)
{
    return &exec->device->ring->lanes[way].counts;
}

anyblas_status ab_post_transfer(ab_exec *exec, ab_direction way, const ab_transfer *wanted)
{
    lane *l = &exec->device->ring->lanes[way];

    while (l->counts.posted - l->counts.finished == AB_MOST_TRANSFERS)
        AB_TRY(ab_advance_transfers(exec));
    transfer *t = &l->transfers[l->counts.posted++ % AB_MOST_TRANSFERS];
    *t = (transfer){*wanted, NULL, exec->device->ring->next_serial++};
    if (!wanted->after_queue)
        return ANYBLAS_OK;
    AB_TRY(ab_cl(clEnqueueMarkerWithWaitList(exec->queue->id, 0, NULL, &t->dependency), moving));
    return ab_cl(clFlush(exec->queue->id), "starting the queue");
}

static void release(cl_event *event)
{
    if (*event)
        clReleaseEvent(*event);
    *event = NULL;
}

/* Releases an event that has completed. */
static anyblas_status poll_event(cl_event *event, const char *doing)
{
    cl_int state = CL_COMPLETE;

    if (*event)
        AB_TRY(ab_cl(
            clGetEventInfo(*event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL),
            doing));
    if (state == CL_COMPLETE)
        release(event);
    return ab_cl(state < 0 ? state : CL_SUCCESS, doing);
}

/* A single job runs on this thread, which takes less time than waking another. */
static void start_copy(ab_copy_pool *pool, const lane *l, slot *s)
{
    const ab_chunk *c = &s->chunk;
    const int64_t lines = c->lines;
    const int64_t each = ab_max(ab_ceil_div(lines, JOBS_A_SLOT), LEAST_JOB_BYTES / c->line_bytes);

    for (int64_t first = 0; !c->direct && first < lines; first += each) {
        const ab_range some = {first, ab_min(first + each, lines)};
        const ab_operand host = ab_take_lines(&c->host, some, c->of_members);
        const ab_operand held = ab_take_lines(&c->pinned, some, c->of_members);
        ab_job *job = &s->copies[first / each];
        *job = l->way == AB_TO_HOST ? (ab_job){held, host, s->transfer->request.check, &s->jobs}
                                    : (ab_job){host, held, NULL, &s->jobs};
        if (lines > each)
            ab_post_job(pool, job);
        else
            ab_copy_checked(&job->from, &job->to, job->check);
    }
    if (!c->direct && lines > each)
        ab_wake_pool(pool);
}

/* Starts a slot's first or second phase. Sets *started to false if that is the driver's copy, and
 * the transfer's dependency has not completed. */
static anyblas_status start_phase(ab_copy_pool *pool, lane *l, slot *s, bool first, bool *started)
{
    const bool on_host = first == (l->way == AB_TO_DEVICE);

    AB_TRY(on_host ? ANYBLAS_OK : poll_event(&s->transfer->dependency, "queued work"));
    *started = on_host || !s->transfer->dependency;
    l->counts.wrote |= *started && (!first || s->chunk.direct);
    if (on_host)
        start_copy(pool, l, s);
    else if (*started)
        return ab_cl(ab_enqueue_chunk(l->queue, l->way == AB_TO_HOST, &s->chunk, &s->event),
                     moving);
    return ANYBLAS_OK;
}

static void free_slot(lane *l)
{
    const slot *s = &l->slots[l->freed++ % SLOTS];

    l->counts.lines += s->chunk.lines;
    if (l->counts.lines == ab_lines_in(&s->transfer->request.host))
        l->counts.finished++, l->counts.lines = 0;
}

/* Nothing hides a call's last download, so downloads are cut in at least two: one half is copied
 * out of its slot while the other crosses the bus. */
static anyblas_status take_slot(ab_copy_pool *pool, lane *l, bool *started)
{
    slot *s = &l->slots[l->taken % SLOTS];

    s->transfer = &l->transfers[l->cutting % AB_MOST_TRANSFERS];
    const int64_t lines = ab_lines_in(&s->transfer->request.host);
    s->chunk = ab_next_chunk(&s->transfer->request, l->cut,
                             ab_ceil_div(lines, l->way == AB_TO_HOST ? 2 : 1), s->memory);
    AB_TRY(start_phase(pool, l, s, true, started));
    if (!*started)
        return ANYBLAS_OK;
    l->taken++;
    l->cut += s->chunk.lines;
    if (l->cut == lines)
        l->cutting++, l->cut = 0;
    return ANYBLAS_OK;
}

/* Sets *idle to whether a slot's current phase is over. */
static anyblas_status check_slot(slot *s, bool *idle)
{
    AB_TRY(poll_event(&s->event, moving));
    *idle = !s->event && !s->jobs;
    return ANYBLAS_OK;
}

static anyblas_status advance(ab_copy_pool *pool, lane *l)
{
    for (bool go = true; go && l->advanced < l->taken; l->advanced += go) {
        AB_TRY(check_slot(&l->slots[l->advanced % SLOTS], &go));
        if (go)
            AB_TRY(start_phase(pool, l, &l->slots[l->advanced % SLOTS], false, &go));
    }
    for (bool go = true; go && l->freed < l->advanced;) {
        AB_TRY(check_slot(&l->slots[l->freed % SLOTS], &go));
        if (go)
            free_slot(l);
    }
    for (bool go = true; go && l->taken - l->freed < SLOTS && l->cutting < l->counts.posted;)
        AB_TRY(take_slot(pool, l, &go));
    return ANYBLAS_OK;
}

static bool is_copying(const struct ab_pinned_ring *ring)
{
    for (int i = 0; i < LANES * SLOTS; i++)
        if (ring->lanes[i / SLOTS].slots[i % SLOTS].jobs)
            return true;
    return false;
}

/* The event that will complete soonest, or NULL: a copy by the driver, or else the oldest
 * dependency. */
static cl_event next_event(const struct ab_pinned_ring *ring)
{
    const transfer *oldest = NULL;

    for (const lane *l = ring->lanes; l < ring->lanes + LANES; l++) {
        const transfer *t = &l->transfers[l->counts.finished % AB_MOST_TRANSFERS];
        for (int64_t i = l->freed; i < l->taken; i++)
            if (l->slots[i % SLOTS].event)
                return l->slots[i % SLOTS].event;
        if (t->dependency && (!oldest || t->serial < oldest->serial))
            oldest = t;
    }
    return oldest ? oldest->dependency : NULL;
}

static int64_t phases_passed(const struct ab_pinned_ring *ring)
{
    int64_t count = 0;

    for (const lane *l = ring->lanes; l < ring->lanes + LANES; l++)
        count += l->freed + l->advanced + l->taken;
    return count;
}

anyblas_status ab_advance_transfers(ab_exec *exec)
{
    struct ab_pinned_ring *ring = exec->device->ring;
    const int64_t before = phases_passed(ring);
    const bool was_copying = is_copying(ring);

    for (lane *l = ring->lanes; l < ring->lanes + LANES; l++)
        AB_TRY(advance(&ring->pool, l));
    if (phases_passed(ring) != before || ab_do_job(&ring->pool))
        return ANYBLAS_OK;
    cl_event event = was_copying ? NULL : next_event(ring);
    if (!event) {
        sched_yield();
        return ANYBLAS_OK;
    }
    /* If the event itself failed, the next poll says how. */
    const cl_int error = clWaitForEvents(1, &event);
    return ab_cl(error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_SUCCESS : error,
                 moving);
}

void ab_stop_transfers(ab_exec *exec)
{
    struct ab_pinned_ring *ring = exec->device->ring;

    while (is_copying(ring))
        if (!ab_do_job(&ring->pool))
            sched_yield();
    for (lane *l = ring->lanes; l < ring->lanes + LANES; l++) {
        if (l->counts.finished == l->counts.posted)
            continue;
        clFinish(l->queue);
        while (l->way == AB_TO_HOST && l->freed < l->advanced)
            free_slot(l);
        for (int i = 0; i < SLOTS; i++)
            release(&l->slots[i].event);
        for (int i = 0; i < AB_MOST_TRANSFERS; i++)
            release(&l->transfers[i].dependency);
    }
}
