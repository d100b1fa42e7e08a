/* What can be wrong with storage or a view on its own, and the sentence for each thing. */
#ifndef AB_API_FAULT_H
#define AB_API_FAULT_H

#include "call/layout.h"

/* Each comment lists the fault's values. */
typedef enum {
    AB_SOUND,
    AB_NO_STORAGE,
    AB_BAD_TYPE, /* type */
    AB_NULL_DATA,
    AB_MISALIGNED,
    AB_NEGATIVE,     /* which, value */
    AB_TOO_LARGE,    /* which, value */
    AB_BAD_SLICE,    /* first, count */
    AB_SHORT_VECTOR, /* n, inc, needed */
    AB_SHORT_MATRIX, /* rows, cols, ld, needed */
    AB_SHORT_BATCH,  /* count, stride, needed */
    AB_SMALL_LD,     /* ld, least, flags */
    AB_BAD_ROWS,     /* first, count, of */
    AB_BAD_COLS,     /* first, count, of */
    AB_PART_OF_STRUCTURE,
    AB_NESTED_BATCH,
    AB_CONTRADICTION, /* two flags */
    AB_NO_TRIANGLE,   /* a flag */
    AB_NOT_SQUARE     /* a flag, rows, cols */
} ab_fault_code;

/* The fault that each carries, or else the first that it has. */
anyblas_fault ab_storage_fault(const anyblas_storage *storage);
anyblas_fault ab_vector_fault(const anyblas_vector *x);
anyblas_fault ab_matrix_fault(const anyblas_matrix *a);

/* The leading dimension of a matrix with no fault in its sizes, whether given or implied. */
int64_t ab_ld_of(const anyblas_matrix *a);

/* Leaves the sentence for a fault of the operand `name`, which lies in `storage`. */
anyblas_status ab_report_fault(const char *name, const anyblas_storage *storage,
                               const anyblas_fault *fault);

#endif
