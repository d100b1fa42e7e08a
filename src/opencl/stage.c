#include "opencl/stage.h"

#include "opencl/planner.h"
#include "opencl/workspace.h"

#include <stdlib.h>

enum { A, B, C, OPERANDS, ALIGNMENT = 256, SLIGHT = 1 << 16 /* elements */ };

/* A host operand, and its compact twin in the staging block. */
typedef struct {
    const ab_operand *host;
    ab_operand twin;
    int64_t start, bytes;
    bool goes_up, comes_down;
} guest;

static anyblas_status plan(ab_device *device, const ab_call *call)
{
    switch (call->operation) {
    case AB_CONVERT:
        return ab_plan_convert(device, call);
    case AB_GEAM:
    case AB_DGMM:
        return ab_plan_geam(device, call);
    case AB_TRANSPOSE:
        return ab_plan_transpose(device, call);
    case AB_GEMV:
        return ab_is_mirrored(&call->a) ? ab_plan_symv(device, call) : ab_plan_matvec(device, call);
    case AB_RANK1:
    case AB_RANK2:
        return ab_plan_rank(device, call);
    case AB_TRSV:
    case AB_TRSM:
        return ab_plan_solve(device, call);
    case AB_GEMM:
    case AB_SYRK:
    case AB_SYR2K:
    case AB_TRMM:
        return ab_plan_gemm(device, call);
    default:
        return ab_is_reduction(call) ? ab_plan_reduce(device, call) : ab_plan_map(device, call);
    }
}

static anyblas_status write_bytes(ab_device *device, const ab_operand *to, int64_t bytes,
                                  const void *from)
{
    return ab_cl(clEnqueueWriteBuffer(device->queue, to->device, CL_TRUE,
                                      (size_t)(to->offset * ab_types[to->type].size), (size_t)bytes,
                                      from, 0, NULL, NULL),
                 "writing to the device");
}

static anyblas_status read_bytes(ab_device *device, const ab_operand *from, int64_t bytes, void *to)
{
    return ab_cl(clEnqueueReadBuffer(device->queue, from->device, CL_TRUE,
                                     (size_t)(from->offset * ab_types[from->type].size),
                                     (size_t)bytes, to, 0, NULL, NULL),
                 "reading from the device");
}

/* A copy between host and device that needs no kernel, and so no staging. */
static bool is_transfer(const ab_call *call)
{
    const ab_operand *a = &call->a, *c = &call->c;
    return ab_is_copy(call) && !a->device != !c->device && !a->conjugated && ab_is_general(a) &&
           ab_is_contiguous(c) && ab_same_steps(a, c);
}

static anyblas_status transfer(ab_device *device, const ab_operand *a, const ab_operand *c)
{
    const int64_t bytes = c->rows * c->cols * c->count * ab_types[c->type].size;

    device->ran = "transfer";
    return c->device ? write_bytes(device, c, bytes, ab_address(a, 0, 0))
                     : read_bytes(device, a, bytes, ab_address(c, 0, 0));
}

/* The twin's layout, in fresh host memory. */
static anyblas_status host_image(const guest *g, ab_operand *image)
{
    *image = g->twin;
    return ab_give_memory(image, g->bytes / ab_types[image->type].size);
}

static anyblas_status upload(ab_device *device, const guest *g)
{
    ab_operand image;

    if (ab_same_steps(g->host, &g->twin))
        return write_bytes(device, &g->twin, g->bytes, ab_address(g->host, 0, 0));
    AB_TRY(host_image(g, &image));
    ab_copy_stored(g->host, &image);
    const anyblas_status status = write_bytes(device, &g->twin, g->bytes, image.host);
    free(image.host);
    return status;
}

/* Every result is safely on the host before any reaches the caller's memory, so that a failure
 * leaves that memory as it was. */
static anyblas_status download(ab_device *device, const guest guests[OPERANDS])
{
    ab_operand images[OPERANDS] = {0};
    anyblas_status status = ANYBLAS_OK;

    for (int i = 0; i < OPERANDS && !status; i++)
        if (guests[i].comes_down && !(status = host_image(&guests[i], &images[i])))
            status = read_bytes(device, &guests[i].twin, guests[i].bytes, images[i].host);
    for (int i = 0; i < OPERANDS; i++) {
        if (!status && guests[i].comes_down)
            ab_copy_stored(&images[i], guests[i].host);
        free(images[i].host);
    }
    return status;
}

/* Returns the bytes of staging. An input that is the output shares its place. */
static int64_t seat_guests(const ab_call *call, guest guests[OPERANDS])
{
    const ab_operand *const operands[] = {&call->a, &call->b, &call->c};
    int64_t total = 0;

    for (int i = C; i >= A; i--) {
        guest *g = &guests[i];
        *g = (guest){.host = operands[i], .twin = *operands[i], .start = total};
        if (g->host->device || ab_is_empty(g->host))
            continue;
        g->twin = ab_compact(g->host, &g->bytes);
        g->bytes *= ab_types[g->twin.type].size;
        g->goes_up = i != C || ab_reads_c(call);
        g->comes_down = i == C || (i == A && ab_writes_a(call));
        if (i != C && ab_is_general(g->host) && ab_is_general(&call->c) &&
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

anyblas_status ab_run_staged(ab_device *device, const ab_call *call)
{
    guest guests[OPERANDS];
    cl_mem staging;

    if (is_transfer(call))
        return transfer(device, &call->a, &call->c);
    const int64_t bytes = seat_guests(call, guests);
    if (!bytes) {
        AB_TRY(plan(device, call));
        return is_slight(call) ? ANYBLAS_OK : ab_cl(clFlush(device->queue), "starting the queue");
    }

    AB_TRY(ab_take_staging(device, bytes, &staging));
    for (guest *g = guests; g < guests + OPERANDS; g++) {
        if (g->bytes)
            g->twin.device = staging, g->twin.offset = g->start / ab_types[g->twin.type].size;
        if (g->goes_up)
            AB_TRY(upload(device, g));
    }
    ab_call there = *call;
    there.a = guests[A].twin, there.b = guests[B].twin, there.c = guests[C].twin;
    if (there.operation == AB_TRANSPOSE)
        there.operation = AB_GEAM; /* the twins lie apart */
    AB_TRY(plan(device, &there));
    if (guests[A].comes_down || guests[C].comes_down)
        return download(device, guests);
    return ab_cl(clFinish(device->queue), "queued work");
}
