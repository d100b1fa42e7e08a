/* A transfer is cut into pieces of whole lines, and each piece has a slot for its two stages: the
 * crew's copy and the driver's. This thread learns that a stage or a kernel has succeeded before it
 * starts what depends on it, since OpenCL does not say what follows a failed event. */
#include "opencl/transfer/pinned_ring.h"

#include "opencl/runtime/guard.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/copy_threads.h"

#include <sched.h>
#include <stdlib.h>

enum { SLOTS = 6 /* a lane */, LANES = 2, JOBS_A_SLOT = 16, LEAST_JOB_BYTES = 128 << 10 };

_Static_assert(AB_MOST_JOBS >= LANES * SLOTS * JOBS_A_SLOT, "room for the jobs of every slot");

typedef struct {
    ab_transfer is;
    cl_event gate;  /* that the driver's copies wait for */
    int64_t serial; /* of the gate, over both lanes */
} transfer;

typedef struct {
    char *memory;
    transfer *of;
    ab_piece piece;
    cl_event event; /* of the driver's copy, while that runs */
    ab_job copies[JOBS_A_SLOT];
    atomic_int jobs; /* of those, that the crew has not finished */
} slot;

/* The slots from `freed` to `turned` are in their second stage, and from there to `taken` in their
 * first. Pieces have been cut from the transfers before `cutting`, and from `cut` lines of that. */
typedef struct {
    ab_direction way;
    cl_command_queue queue;
    ab_traffic traffic;
    transfer transfers[AB_MOST_TRANSFERS];
    int64_t cutting, cut;
    slot slots[SLOTS];
    int64_t freed, turned, taken;
} lane;

struct ab_pinned_ring {
    lane lanes[LANES];
    cl_mem ring;
    void *memory;
    int64_t gates;
    ab_crew crew;
};

static const char moving[] = "moving operands";

void ab_close_ring(ab_device *device)
{
    struct ab_pinned_ring *link = device->ring;

    if (!link)
        return;
    ab_dismiss_crew(&link->crew);
    for (lane *l = link->lanes; l < link->lanes + LANES; l++)
        if (l->queue)
            clReleaseCommandQueue(l->queue);
    if (link->ring)
        ab_unpin_memory(device, link->ring, link->memory);
    free(link);
    device->ring = NULL;
}

static anyblas_status equip(ab_device *device, struct ab_pinned_ring *link)
{
    AB_GUARD_SETUP();
    cl_int error;

    ab_init_crew(&link->crew);
    AB_TRY(
        ab_pin_memory(device, (int64_t)LANES * SLOTS * AB_SLOT_BYTES, &link->ring, &link->memory));
    char *memory = link->memory;
    for (ab_direction way = AB_TO_DEVICE; way <= AB_TO_HOST; way++) {
        lane *l = &link->lanes[way];
        l->way = way;
        l->queue = clCreateCommandQueue(device->context, device->id, 0, &error);
        AB_TRY(ab_cl(error, "creating a queue"));
        for (slot *s = l->slots; s < l->slots + SLOTS; s++, memory += AB_SLOT_BYTES)
            s->memory = memory;
    }
    return ANYBLAS_OK;
}

anyblas_status ab_start_transfers(ab_exec *exec)
{
    if (!exec->device->ring) {
        exec->outcome->set_up = true;
        exec->device->ring = calloc(1, sizeof *exec->device->ring);
        if (!exec->device->ring)
            return ab_fail(ANYBLAS_ERROR_MEMORY, "no host memory for transfers");
        const anyblas_status status = equip(exec->device, exec->device->ring);
        if (status != ANYBLAS_OK) {
            ab_close_ring(exec->device);
            return status;
        }
    }
    ab_limit_crew(&exec->device->ring->crew, exec->settings.threads);
    for (lane *l = exec->device->ring->lanes; l < exec->device->ring->lanes + LANES; l++) {
        l->traffic = (ab_traffic){0};
        l->cutting = l->cut = l->freed = l->turned = l->taken = 0;
    }
    return ANYBLAS_OK;
}

const ab_traffic *ab_traffic_of(const ab_exec *exec, ab_direction way)
{
    return &exec->device->ring->lanes[way].traffic;
}

anyblas_status ab_post_transfer(ab_exec *exec, ab_direction way, const ab_transfer *wanted)
{
    lane *l = &exec->device->ring->lanes[way];

    while (l->traffic.posted - l->traffic.finished == AB_MOST_TRANSFERS)
        AB_TRY(ab_advance_transfers(exec));
    transfer *t = &l->transfers[l->traffic.posted++ % AB_MOST_TRANSFERS];
    *t = (transfer){*wanted, NULL, exec->device->ring->gates++};
    if (!wanted->after_queue)
        return ANYBLAS_OK;
    AB_TRY(ab_cl(clEnqueueMarkerWithWaitList(exec->queue->id, 0, NULL, &t->gate), moving));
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

/* A lone job is done sooner than another thread wakes. */
static void start_copy(ab_crew *crew, const lane *l, slot *s)
{
    const ab_piece *p = &s->piece;
    const int64_t lines = p->lines;
    const int64_t each = ab_max(ab_ceil_div(lines, JOBS_A_SLOT), LEAST_JOB_BYTES / p->line_bytes);

    for (int64_t first = 0; !p->direct && first < lines; first += each) {
        const ab_range some = {first, ab_min(first + each, lines)};
        const ab_operand host = ab_take_lines(&p->host, some, p->of_members);
        const ab_operand held = ab_take_lines(&p->pinned, some, p->of_members);
        ab_job *job = &s->copies[first / each];
        *job = l->way == AB_TO_HOST ? (ab_job){held, host, s->of->is.check, &s->jobs}
                                    : (ab_job){host, held, NULL, &s->jobs};
        if (lines > each)
            ab_post_job(crew, job);
        else
            ab_copy_checked(&job->from, &job->to, job->check);
    }
    if (!p->direct && lines > each)
        ab_wake_crew(crew);
}

/* Starts the crew's stage or the driver's. Sets *started to false if that must wait for a gate. */
static anyblas_status start_stage(ab_crew *crew, lane *l, slot *s, bool first, bool *started)
{
    const bool by_crew = first == (l->way == AB_TO_DEVICE);

    AB_TRY(by_crew ? ANYBLAS_OK : poll_event(&s->of->gate, "queued work"));
    *started = by_crew || !s->of->gate;
    l->traffic.wrote |= *started && (!first || s->piece.direct);
    if (by_crew)
        start_copy(crew, l, s);
    else if (*started)
        return ab_cl(ab_enqueue_piece(l->queue, l->way == AB_TO_HOST, &s->piece, &s->event),
                     moving);
    return ANYBLAS_OK;
}

static void free_slot(lane *l)
{
    const slot *s = &l->slots[l->freed++ % SLOTS];

    l->traffic.lines += s->piece.lines;
    if (l->traffic.lines == ab_lines_in(&s->of->is.host))
        l->traffic.finished++, l->traffic.lines = 0;
}

/* A call ends with a result, so half of that is copied while the other half comes down. */
static anyblas_status take_slot(ab_crew *crew, lane *l, bool *started)
{
    slot *s = &l->slots[l->taken % SLOTS];

    s->of = &l->transfers[l->cutting % AB_MOST_TRANSFERS];
    const int64_t lines = ab_lines_in(&s->of->is.host);
    s->piece = ab_cut_piece(&s->of->is, l->cut, ab_ceil_div(lines, l->way == AB_TO_HOST ? 2 : 1),
                            s->memory);
    AB_TRY(start_stage(crew, l, s, true, started));
    if (!*started)
        return ANYBLAS_OK;
    l->taken++;
    l->cut += s->piece.lines;
    if (l->cut == lines)
        l->cutting++, l->cut = 0;
    return ANYBLAS_OK;
}

/* Sets *idle to whether a slot's present stage is over. */
static anyblas_status check_slot(slot *s, bool *idle)
{
    AB_TRY(poll_event(&s->event, moving));
    *idle = !s->event && !s->jobs;
    return ANYBLAS_OK;
}

static anyblas_status advance(ab_crew *crew, lane *l)
{
    for (bool go = true; go && l->turned < l->taken; l->turned += go) {
        AB_TRY(check_slot(&l->slots[l->turned % SLOTS], &go));
        if (go)
            AB_TRY(start_stage(crew, l, &l->slots[l->turned % SLOTS], false, &go));
    }
    for (bool go = true; go && l->freed < l->turned;) {
        AB_TRY(check_slot(&l->slots[l->freed % SLOTS], &go));
        if (go)
            free_slot(l);
    }
    for (bool go = true; go && l->taken - l->freed < SLOTS && l->cutting < l->traffic.posted;)
        AB_TRY(take_slot(crew, l, &go));
    return ANYBLAS_OK;
}

static bool is_copying(const struct ab_pinned_ring *link)
{
    for (int i = 0; i < LANES * SLOTS; i++)
        if (link->lanes[i / SLOTS].slots[i % SLOTS].jobs)
            return true;
    return false;
}

/* The event that will complete soonest, or NULL: a copy by the driver, or else the oldest gate. */
static cl_event next_event(const struct ab_pinned_ring *link)
{
    const transfer *oldest = NULL;

    for (const lane *l = link->lanes; l < link->lanes + LANES; l++) {
        const transfer *t = &l->transfers[l->traffic.finished % AB_MOST_TRANSFERS];
        for (int64_t i = l->freed; i < l->taken; i++)
            if (l->slots[i % SLOTS].event)
                return l->slots[i % SLOTS].event;
        if (t->gate && (!oldest || t->serial < oldest->serial))
            oldest = t;
    }
    return oldest ? oldest->gate : NULL;
}

static int64_t stages_passed(const struct ab_pinned_ring *link)
{
    int64_t count = 0;

    for (const lane *l = link->lanes; l < link->lanes + LANES; l++)
        count += l->freed + l->turned + l->taken;
    return count;
}

anyblas_status ab_advance_transfers(ab_exec *exec)
{
    struct ab_pinned_ring *link = exec->device->ring;
    const int64_t before = stages_passed(link);
    const bool was_copying = is_copying(link);

    for (lane *l = link->lanes; l < link->lanes + LANES; l++)
        AB_TRY(advance(&link->crew, l));
    if (stages_passed(link) != before || ab_do_job(&link->crew))
        return ANYBLAS_OK;
    cl_event event = was_copying ? NULL : next_event(link);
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
    struct ab_pinned_ring *link = exec->device->ring;

    while (is_copying(link))
        if (!ab_do_job(&link->crew))
            sched_yield();
    for (lane *l = link->lanes; l < link->lanes + LANES; l++) {
        if (l->traffic.finished == l->traffic.posted)
            continue;
        clFinish(l->queue);
        while (l->way == AB_TO_HOST && l->freed < l->turned)
            free_slot(l);
        for (int i = 0; i < SLOTS; i++)
            release(&l->slots[i].event);
        for (int i = 0; i < AB_MOST_TRANSFERS; i++)
            release(&l->transfers[i].gate);
    }
}
