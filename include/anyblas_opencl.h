/* Sharing a queue and buffers between AnyBLAS and a program's own OpenCL code.
 *
 * AnyBLAS puts all of a context's work on one in-order queue, so work that the program puts on that
 * queue is ordered with it and needs no events. Link with -lOpenCL as well. */
#ifndef ANYBLAS_OPENCL_H
#define ANYBLAS_OPENCL_H

#include <anyblas.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Opens a context that runs every call on the caller's in-order queue, which it retains. */
anyblas_status anyblas_opencl_open(anyblas_context **ctx, cl_command_queue queue);

/* The context's queue, valid as long as the context. Fails if the context has no device. */
anyblas_status anyblas_opencl_queue(anyblas_context *ctx, cl_command_queue *queue);

/* All of `memory` as a buffer of `type`. It must belong to the queue's OpenCL context. It is
 * retained until anyblas_free, and gives read-only storage if it is CL_MEM_READ_ONLY. */
anyblas_status anyblas_opencl_wrap(anyblas_context *ctx, cl_mem memory, anyblas_type type,
                                   anyblas_storage *storage);

/* The cl_mem behind a buffer or a slice of one, and the element of it at which the storage starts.
 * It is valid as long as the buffer. Fails if the storage is in host memory. */
anyblas_status anyblas_opencl_memory(anyblas_storage storage, cl_mem *memory, int64_t *offset);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
