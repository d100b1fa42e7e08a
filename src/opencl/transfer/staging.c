/* Running a call on a device, wherever its operands are. Host operands are uploaded whole to
 * staging buffers, except in large level 3 calls, which go to pipeline.c. */
#include "opencl/transfer/staging.h"

#include "opencl/ops/planner.h"
#include "opencl/runtime/workspace.h"
#include "opencl/transfer/backup.h"
#include "opencl/transfer/bytes.h"
#include "opencl/transfer/pipeline.h"

#include <stdlib.h>

enum { A, B, C, PIVOTS, INFO, ALIGNMENT = 256, TINY_ELEMENTS = 1 << 16 /* elements */ };

/* Fewer bytes than this are not worth the pipeline's threads and queues. */
enum { LEAST_PIPELINED_BYTES = 1 << 20 };

/* The scratch that a pipeline leaves its planners: the cap over SCRATCH_DIVISOR, and at least
 * LEAST_SCRATCH where the cap allows. */
enum { SCRATCH_DIVISOR = 4, LEAST_SCRATCH = 160 << 10 };

/* A host operand, and its compact copy in a staging buffer. */
typedef struct {
    const ab_operand *host;
    ab_operand device_copy;
    int64_t start, bytes;
    int buffer;
    bool is_uploaded, is_downloaded;
    bool is_streamed;  /* it moves with no image on the host */
    ab_backup *backup; /* if so, and it is downloaded over an input */
} host_operand;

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

/* The device copy's layout, in fresh host memory. */
static anyblas_status host_image(const host_operand *op, ab_operand *image)
{
    *image = op->device_copy;
    return ab_give_huge_pages(image, op->bytes / ab_types[image->type].size);
}

static anyblas_status upload(ab_exec *exec, const host_operand *op)
{
    ab_operand image;

    if (op->is_streamed)
        return ab_move_matrix(exec, AB_TO_DEVICE, &op->device_copy, op->host);
    if (ab_same_steps(op->host, &op->device_copy))
        return ab_move_bytes(exec, AB_TO_DEVICE, &op->device_copy, op->host, op->bytes);
    AB_TRY(host_image(op, &image));
    ab_copy_on_threads(exec, op->host, &image, NULL);
    const anyblas_status status =
        ab_move_bytes(exec, AB_TO_DEVICE, &op->device_copy, &image, op->bytes);
    free(image.host);
    return status;
}

/* Whether operand i is left as it was when `info` is not 0. */
static bool is_kept(const ab_call *call, int i)
{
    return i == C || (i != INFO && ab_has(call, AB_SPECTRAL));
}

/* Every result is safely on the host before any reaches the caller's memory for good, so that a
 * failure leaves the inputs as they were. A streamed one goes there at once: it has a backup, or
 * else the CPU will write it again. */
static anyblas_status download(ab_exec *exec, const ab_call *call,
                               const host_operand operands[AB_OPERANDS])
{
    ab_operand images[AB_OPERANDS] = {0};
    anyblas_status status = ANYBLAS_OK;

    for (int i = 0; i < AB_OPERANDS && !status; i++)
        if (operands[i].is_downloaded && !operands[i].is_streamed &&
            !(status = host_image(&operands[i], &images[i])))
            status = ab_move_bytes(exec, AB_TO_HOST, &operands[i].device_copy, &images[i],
                                   operands[i].bytes);
    const bool has_failed = !status && ab_has(call, AB_KEEPS_C_IF_SINGULAR) && call->c.count == 1 &&
                            images[INFO].host && *(const int64_t *)images[INFO].host;
    for (int i = 0; i < AB_OPERANDS && !status; i++)
        if (operands[i].is_downloaded && operands[i].is_streamed &&
            !(has_failed && is_kept(call, i)))
            status = ab_move_matrix(exec, AB_TO_HOST, &operands[i].device_copy, operands[i].host);
    for (int i = 0; i < AB_OPERANDS; i++) {
        if (!status && images[i].host && !(has_failed && is_kept(call, i)))
            ab_copy_on_threads(exec, &images[i], operands[i].host, exec->check);
        free(images[i].host);
    }
    return status;
}

/* A factorization's transfers overlap nothing, so its large matrices take the shortest way. */
static bool can_stream(const ab_call *call, const ab_operand *a)
{
    const int64_t size = ab_types[a->type].size;

    return ab_has(call, AB_LAPACK) && a->count == 1 && ab_min(a->rows, a->cols) >= AB_BACKUP_JOBS &&
           a->rows * a->cols * size >= AB_SLOT_BYTES &&
           (ab_runs_across(a) ? a->cols : a->rows) * size <= AB_SLOT_BYTES;
}

/* Its lines are aligned, whatever the caller's are. */
static void lay_out_streamed(host_operand *op)
{
    const bool across = ab_runs_across(op->host);
    const ab_operand down = across ? ab_transposed(op->host) : *op->host,
                     copy = ab_device_copy_of(&down, NULL, &op->bytes);

    op->device_copy = across ? ab_transposed(&copy) : copy;
}

/* A streamed matrix starts at a multiple of this, since NVIDIA's driver refuses to copy a rectangle
 * whose rows cross such a multiple. */
static int64_t line_bytes(const ab_operand *a)
{
    return ab_max(a->row_step, a->col_step) * ab_types[a->type].size;
}

/* Places the host operands one after another in staging buffers of at most `limit` bytes, and
 * returns the size of the largest. An input that is the output shares its place. */
static int64_t lay_out_staging(const ab_call *call, host_operand operands[AB_OPERANDS],
                               int64_t limit)
{
    int64_t used = 0, largest = 0;
    int buffer = 0;

    for (int i = AB_OPERANDS - 1; i >= 0; i--) {
        host_operand *op = &operands[i];
        *op = (host_operand){.host = &call->operands[i], .device_copy = call->operands[i]};
        if (op->host->device || ab_is_empty(op->host))
            continue;
        op->device_copy = ab_compact(op->host, &op->bytes);
        op->bytes *= ab_types[op->device_copy.type].size;
        op->is_streamed = can_stream(call, op->host);
        if (op->is_streamed)
            lay_out_streamed(op);
        op->is_uploaded = ab_reads(call, op->host);
        op->is_downloaded = ab_writes(call, op->host);
        if ((i == A || i == B) && ab_is_general(op->host) && ab_is_general(&call->c) &&
            ab_same_place(op->host, &call->c)) {
            op->buffer = operands[C].buffer, op->start = operands[C].start;
            continue;
        }
        if (op->is_streamed)
            used = ab_round_up(used, line_bytes(&op->device_copy));
        if (used && used + op->bytes > limit)
            buffer++, used = 0;
        op->buffer = buffer, op->start = used;
        largest = ab_max(largest, used + op->bytes);
        used = ab_round_up(used + op->bytes, ALIGNMENT);
    }
    return largest;
}

/* Whether the work takes less time than a flush of the queue, and so is left for a later flush to
 * start. */
static bool is_tiny(const ab_call *call)
{
    return !call->products && !ab_has(call, AB_LAPACK) &&
           ab_saturate(ab_saturate(call->a.rows, call->c.count, 0),
                       ab_max(call->a.cols, call->c.cols), 0) < TINY_ELEMENTS;
}

static anyblas_status compute_and_download(ab_exec *exec, const ab_call *call,
                                           const host_operand operands[AB_OPERANDS])
{
    ab_call on_device = *call;
    bool downloads = false, has_backup = false;

    for (int i = 0; i < AB_OPERANDS; i++) {
        on_device.operands[i] = operands[i].device_copy;
        downloads |= operands[i].is_downloaded, has_backup |= operands[i].backup != NULL;
    }
    if (on_device.operation == AB_TRANSPOSE)
        on_device.operation = AB_GEAM; /* the device copies do not overlap */
    AB_TRY(ab_plan(exec, &on_device));
    if (exec->dry_run)
        return ANYBLAS_OK;
    if (has_backup)
        AB_TRY(ab_cl(clFlush(exec->queue->id), "starting the queue"));
    for (int i = 0; i < AB_OPERANDS; i++)
        ab_finish_backup(operands[i].backup);
    return downloads ? download(exec, call, operands)
                     : ab_cl(clFinish(exec->queue->id), "queued work");
}

static bool overwrites_input(const host_operand operands[AB_OPERANDS], const host_operand *result)
{
    for (const host_operand *op = operands; op < operands + AB_OPERANDS; op++)
        if (result->is_downloaded && op->is_uploaded && ab_overlap(op->host, result->host))
            return true;
    return false;
}

static anyblas_status run_whole(ab_exec *exec, const ab_call *call,
                                host_operand operands[AB_OPERANDS], int64_t bytes)
{
    const int64_t limit = exec->profile->max_allocation;
    int buffers = 1;

    /* One operand that is over the limit leaves only the hope that the driver is lenient, as
     * NVIDIA's is. */
    if (bytes > limit && (bytes = lay_out_staging(call, operands, limit)) > limit)
        bytes = lay_out_staging(call, operands, INT64_MAX);
    for (int i = 0; i < AB_OPERANDS; i++)
        buffers = (int)ab_max(buffers, operands[i].buffer + 1);
    AB_TRY(ab_take_staging(exec, bytes, buffers));
    for (host_operand *op = operands; op < operands + AB_OPERANDS; op++) {
        if (op->bytes)
            op->device_copy.device = exec->device->staging[op->buffer],
            op->device_copy.offset = op->start / ab_types[op->device_copy.type].size;
        /* It will cross through the ring, whose threads first make its image or its backup. */
        if (op->bytes >= AB_SLOT_BYTES)
            AB_TRY(ab_prepare_transfers(exec));
        if (op->is_uploaded && !exec->dry_run)
            AB_TRY(upload(exec, op));
    }
    anyblas_status status = ANYBLAS_OK;
    for (host_operand *op = operands; op < operands + AB_OPERANDS && !status; op++)
        if (op->is_streamed && overwrites_input(operands, op) && !exec->dry_run)
            status = ab_start_backup(ab_pool_of(exec), op->host, &op->backup);
    if (!status)
        status = compute_and_download(exec, call, operands);
    for (host_operand *op = operands; op < operands + AB_OPERANDS; op++)
        ab_drop_backup(op->backup, status != ANYBLAS_OK);
    return status;
}

/* Level 3 goes through the pipeline, unless it is small enough to go whole. */
static anyblas_status run_with_host_operands(ab_exec *exec, const ab_call *call,
                                             host_operand operands[AB_OPERANDS], int64_t bytes)
{
    const int64_t cap = ab_memory_cap(exec->profile, &exec->settings);
    int64_t available = cap - ab_max(cap / SCRATCH_DIVISOR, ab_min(LEAST_SCRATCH, cap * 3 / 4));
    ab_pipeline_plan plan;

    if (ab_has(call, AB_LAPACK) && bytes > available)
        return ab_fail(ANYBLAS_ERROR_MEMORY,
                       "the host operands need %" PRId64 " bytes of device memory, but "
                       "ANYBLAS_MEMORY leaves them %" PRId64,
                       bytes, available);
    if (!ab_has(call, AB_LEVEL3) || bytes < ab_min(LEAST_PIPELINED_BYTES, available) ||
        !ab_plan_pipeline(exec->profile, call, available, &plan))
        return run_whole(exec, call, operands, bytes);
    /* The device may grant less than the cap allows. */
    for (;; ab_drop_workspace(exec->device)) {
        const anyblas_status status = ab_run_pipeline(exec, &plan);
        available = plan.entry_bytes * plan.entries / 2;
        if (status != ANYBLAS_ERROR_MEMORY || exec->outcome->started ||
            !ab_plan_pipeline(exec->profile, call, available, &plan))
            return status;
    }
}

static bool has_host_operand(const ab_call *call)
{
    for (const ab_operand *a = call->operands; a < call->operands + AB_OPERANDS; a++)
        if (a->type && !a->device)
            return true;
    return false;
}

anyblas_status ab_run_staged(ab_exec *exec, const ab_call *call)
{
    host_operand operands[AB_OPERANDS];

    if (is_transfer(call))
        return transfer(exec, &call->a, &call->c);
    const int64_t bytes = has_host_operand(call) ? lay_out_staging(call, operands, INT64_MAX) : 0;
    if (bytes)
        return run_with_host_operands(exec, call, operands, bytes);
    AB_TRY(ab_plan(exec, call));
    return is_tiny(call) ? ANYBLAS_OK : ab_cl(clFlush(exec->queue->id), "starting the queue");
}
