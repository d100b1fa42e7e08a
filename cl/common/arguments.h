/* The structs that the host passes to kernels by value. Both sides compile this file, and every
 * field is 64 bits wide, so they agree on the layout. */
#ifndef ANYBLAS_CL_ARGUMENTS_H
#define ANYBLAS_CL_ARGUMENTS_H

#ifdef __OPENCL_C_VERSION__
typedef long field;
#else
#include <stdint.h>
typedef int64_t field;
#endif

/* Element i is at offset + i*step. From `length` on, it reads as zero. */
typedef struct {
    field offset, step, length, conjugated, batch_step;
} vector_argument;

/* Core's `operand`, less its memory. */
typedef struct {
    field offset, rows, cols;
    field row_step, col_step, batch_step, row_bend, col_bend;
    field below, above;
    field conjugated, unit, symmetric, hermitian;
} matrix_argument;

/* Where pack writes. Counts are in reals. */
typedef struct {
    field first_row, first_k;  /* the corner of the part to pack, in the source's elements */
    field offset, rows, depth; /* of the packed copy, padding included */
    field batch_step;          /* from one member's packed copy to the next */
    field panel_shift, pitch;  /* a panel has 2^panel_shift rows, and its k lie `pitch` apart */
    field margin;              /* gemm reads no zero further than this outside the band */
    field doubled;             /* a complex row becomes two real ones */
} pack_argument;

/* What gemm computes. Counts are in reals: a complex C has twice its rows. */
typedef struct {
    field offset, ld, rows, cols; /* of C, which is column-major */
    field depth;                  /* in whole steps */
    field tiles;                  /* of C, over the whole batch */
    field tail, turns;            /* the last `tail` tiles are each summed in this many turns */
    field a_from, a_to;           /* row i of A is zero outside k = i + a_from .. i + a_to */
    field b_from, b_to;           /* likewise for a column of B */
    field c_step;                 /* from one member of the batch to the next */
    field share;                  /* if not 0, the members are shares of one sum, each this deep */
    field c_from, c_to;           /* column j of C has only its elements j + c_from .. j + c_to */
    field real_diagonal;          /* the first or the last of those must be real */
    field by_cols, backwards;     /* the order of tiles that starts the longest sums first */
} product_argument;

/* What the NVIDIA kernels keep on the device, which starts as zeros. The counts return to zero by
 * the end of each launch. Tensor maps must be aligned to their 128 bytes. */
typedef struct {
    field alarm;   /* the serial of the last product with floats that do not split well */
    field tickets; /* that groups have drawn */
    field unused[14];
} desk_argument;

/* One of these for each compute unit follows the desk. */
typedef struct {
    field maps[2][16]; /* of the group with this number */
    field turns[16];   /* that each warp has had at the tile of the tail with this number */
} drawer_argument;

#endif
