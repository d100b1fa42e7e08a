/* A copy of a host matrix, so that results can be downloaded straight over it and a failure can
 * still be undone. The copy threads make it while the device computes. */
#ifndef AB_OPENCL_TRANSFER_BACKUP_H
#define AB_OPENCL_TRANSFER_BACKUP_H

#include "opencl/transfer/copy_threads.h"

enum { AB_BACKUP_JOBS = 3 * AB_MOST_COPY_THREADS };

typedef struct {
    ab_copy_pool *pool;
    char *memory;
    ab_job jobs[AB_BACKUP_JOBS];
    int count;
    atomic_int unfinished;
} ab_backup;

/* The matrix is in full storage, and is no batch. After a failure *backup is NULL. */
anyblas_status ab_start_backup(ab_copy_pool *pool, const ab_operand *matrix, ab_backup **backup);

/* These two do nothing for NULL. The pool is free for other work after the first. The second frees
 * the backup, and may first write it back. */
void ab_finish_backup(ab_backup *backup);
void ab_drop_backup(ab_backup *backup, bool restores);

#endif
