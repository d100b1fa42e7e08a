#include "opencl/transfer/staging.h"

#include "opencl/ops/planner.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/bytes.h"
#include "opencl/transfer/pipeline.h"

#include <stdlib.h>

enum { A, B, C, PIVOTS, INFO, ALIGNMENT = 256, SLIGHT = 1 << 16 /* elements */ };

/* Fewer bytes than this are not worth the link's threads and queues. */
enum { LEAST_LINKED_BYTES = 1 << 20 };

/* Of the cap, a pipeline leaves its planners this share, and at least this much. */
enum { SCRATCH_SHARE = 4, LEAST_SCRATCH = 160 << 10 };

/* A host operand, and its compact twin in the staging block. */
typedef struct {
    const ab_operand *host;
    ab_operand twin;
    int64_t start, bytes;
    bool goes_up, comes_down;
} guest;

/* A copy between host and device that needs no kernel, and so no staging. */
static bool is_transfer(const ab_call *call)
{
    const ab_operand *a = &call->a, *c = &call->c;
    return ab_is_copy(call) && !a->device != !c->device && !a->conjugated && ab_is_general(a) &&
           ab_is_contiguous(c) && ab_same_steps(a, c);
}

static anyblas_status transfer(ab_exec *exec, const ab_operand *a, const ab_operand *c)
{
    const int64_t bytes = c->rows * c->cols * c->count * ab_types[c->type].size;

    exec->outcome->kernel = "transfer";
    return c->device ? ab_move_bytes(exec, AB_TO_DEVICE, c, a, bytes)
                     : ab_move_bytes(exec, AB_TO_HOST, a, c, bytes);
}

/* The twin's layout, in fresh host memory. */
static anyblas_status host_image(const guest *g, ab_operand *image)
{
    *image = g->twin;
    return ab_give_memory(image, g->bytes / ab_types[image->type].size);
}

static anyblas_status upload(ab_exec *exec, const guest *g)
{
    ab_operand image;

    if (ab_same_steps(g->host, &g->twin))
        return ab_move_bytes(exec, AB_TO_DEVICE, &g->twin, g->host, g->bytes);
    AB_TRY(host_image(g, &image));
    ab_copy_stored(g->host, &image);
    const anyblas_status status = ab_move_bytes(exec, AB_TO_DEVICE, &g->twin, &image, g->bytes);
    free(image.host);
    return status;
}

/* Every result is safely on the host before any reaches the caller's memory, so that a failure
 * leaves that memory as it was. */
static anyblas_status download(ab_exec *exec, const guest guests[AB_OPERANDS])
{
    ab_operand images[AB_OPERANDS] = {0};
    anyblas_status status = ANYBLAS_OK;

    for (int i = 0; i < AB_OPERANDS && !status; i++)
        if (guests[i].comes_down && !(status = host_image(&guests[i], &images[i])))
            status = ab_move_bytes(exec, AB_TO_HOST, &guests[i].twin, &images[i], guests[i].bytes);
    for (int i = 0; i < AB_OPERANDS; i++) {
        if (!status && guests[i].comes_down)
            ab_copy_checked(&images[i], guests[i].host, exec->check);
        free(images[i].host);
    }
    return status;
}

/* Returns the bytes of staging. An input that is the output shares its place. */
static int64_t seat_guests(const ab_call *call, guest guests[AB_OPERANDS])
{
    int64_t total = 0;

    for (int i = AB_OPERANDS - 1; i >= 0; i--) {
        guest *g = &guests[i];
        *g = (guest){.host = &call->operands[i], .twin = call->operands[i], .start = total};
        if (g->host->device || ab_is_empty(g->host))
            continue;
        g->twin = ab_compact(g->host, &g->bytes);
        g->bytes *= ab_types[g->twin.type].size;
        g->goes_up = i != C || ab_reads_c(call);
        g->comes_down = i == C || i == INFO || (i == A && ab_has(call, AB_WRITES_A)) ||
                        (i == PIVOTS && ab_has(call, AB_WRITES_PIVOTS));
        if ((i == A || i == B) && ab_is_general(g->host) && ab_is_general(&call->c) &&
            ab_same_place(g->host, &call->c))
            g->start = guests[C].start;
        else
            total += ab_round_up(g->bytes, ALIGNMENT);
    }
    return total;
}

/* Work that is shorter than a flush of the queue, and so is left for a later one to start. */
static bool is_slight(const ab_call *call)
{
    return ab_saturate(call->a.rows * call->c.count, ab_max(call->a.cols, call->c.cols), 0) <
           SLIGHT;
}

static anyblas_status run_whole(ab_exec *exec, const ab_call *call, guest guests[AB_OPERANDS],
                                int64_t bytes)
{
    AB_TRY(ab_take_staging(exec, bytes, 1));
    for (guest *g = guests; g < guests + AB_OPERANDS; g++) {
        if (g->bytes)
            g->twin.device = exec->device->staging[0],
            g->twin.offset = g->start / ab_types[g->twin.type].size;
        if (g->goes_up)
            AB_TRY(upload(exec, g));
    }
    ab_call there = *call;
    for (int i = 0; i < AB_OPERANDS; i++)
        there.operands[i] = guests[i].twin;
    if (there.operation == AB_TRANSPOSE)
        there.operation = AB_GEAM; /* the twins lie apart */
    AB_TRY(ab_plan(exec, &there));
    for (int i = 0; i < AB_OPERANDS; i++)
        if (guests[i].comes_down)
            return download(exec, guests);
    return ab_cl(clFinish(exec->queue->id), "queued work");
}

/* Level 3 goes through the pipeline, unless it is small enough to go whole. */
static anyblas_status run_with_guests(ab_exec *exec, const ab_call *call, guest guests[AB_OPERANDS],
                                      int64_t bytes)
{
    const int64_t cap = ab_memory_cap(exec->profile, &exec->settings);
    int64_t room = cap - ab_max(cap / SCRATCH_SHARE, ab_min(LEAST_SCRATCH, cap * 3 / 4));
    ab_pipeline_plan plan;

    if (!ab_has(call, AB_LEVEL3) || bytes < ab_min(LEAST_LINKED_BYTES, room) ||
        !ab_plan_pipeline(call, room, &plan))
        return run_whole(exec, call, guests, bytes);
    /* The device may grant less than the cap allows. */
    for (;; ab_drop_workspace(exec->device)) {
        const anyblas_status status = ab_run_pipeline(exec, &plan);
        room = plan.seat_bytes * plan.seats / 2;
        if (status != ANYBLAS_ERROR_MEMORY || exec->outcome->started ||
            !ab_plan_pipeline(call, room, &plan))
            return status;
    }
}

anyblas_status ab_run_staged(ab_exec *exec, const ab_call *call)
{
    guest guests[AB_OPERANDS];

    if (is_transfer(call))
        return transfer(exec, &call->a, &call->c);
    const int64_t bytes = seat_guests(call, guests);
    if (bytes)
        return run_with_guests(exec, call, guests, bytes);
    AB_TRY(ab_plan(exec, call));
    return is_slight(call) ? ANYBLAS_OK : ab_cl(clFlush(exec->queue->id), "starting the queue");
}
