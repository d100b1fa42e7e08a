/* The structs that the host passes to kernels by value. Both sides compile this file, and no
 * struct has padding, so they agree on the layout. */
#ifndef ANYBLAS_CL_ARGUMENTS_H
#define ANYBLAS_CL_ARGUMENTS_H

#ifdef __OPENCL_C_VERSION__
typedef long field;
#else
#include <stdint.h>
typedef int64_t field;
#endif

/* Every kernel's first argument. A grid that would run for long is cut into several launches. The
 * fields are short, since each cache line of arguments delays the start of a kernel. */
typedef struct {
    int first, groups; /* the number of this launch's first group, and the groups of the grid */
} grid_argument;

/* Element i is at offset + i*step. From `length` on, it reads as zero. */
typedef struct {
    field offset, step, length, conjugated, batch_step;
} vector_argument;

/* The host's ab_operand without its memory. Element (i, j) is at offset + i row_step + j col_step +
 * (row_bend i(i+1) + col_bend j(j+1)) / 2, where the bends describe packed triangles. It is stored
 * if -above <= i - j <= below. */
typedef struct {
    field offset, rows, cols;
    field row_step, col_step, batch_step, row_bend, col_bend;
    field below, above;
    field conjugated, unit, symmetric, hermitian;
} matrix_argument;

/* How reduce divides its work, and where it writes. */
typedef struct {
    field count, interleaved; /* members; and whether they lie closer than a member's elements */
    field lanes, splits, merging;
    field offset, batch_step; /* of the results */
} reduce_argument;

/* How gemv divides its work. */
typedef struct {
    field rows, groups; /* over the whole batch; and the groups of one split */
    field height, lanes;
    field across; /* whether a row's lanes are adjacent work-items, rather than a lane's rows */
    field splits, merging;
} gemv_argument;

/* Where pack writes. Counts are in reals. */
typedef struct {
    field first_row, first_k;  /* the corner of the part to pack, in the source's elements */
    field offset, rows, depth; /* of the packed copy, padding included */
    field batch_step;          /* from one member's packed copy to the next */
    field panel_shift, pitch;  /* a panel has 2^panel_shift rows; pitch is from k to k + 1 */
    field margin;              /* gemm reads no zero further than this outside the band */
    field doubled;             /* a complex row becomes two real ones */
} pack_argument;

/* What gemm computes. Counts are in reals: a complex C has twice its rows. */
typedef struct {
    field offset, ld, rows, cols; /* of C, which is column-major */
    field depth;                  /* k, rounded up to TILE_DEPTH */
    field tiles;                  /* of C, over the whole batch */
    field stream_k_tiles;         /* this many tiles, the last ones, are cut along k */
    field stream_k_splits;        /* into this many parts each */
    field a_from, a_to;           /* row i of A is zero outside k = i + a_from .. i + a_to */
    field b_from, b_to;           /* likewise for a column of B */
    field c_step;                 /* from one member of the batch to the next */
    field split_k_parts;          /* if not 0, each tile's steps are cut into so many parts */
    field c_from, c_to;           /* column j of C is stored in rows j + c_from .. j + c_to */
    field real_diagonal;          /* the first or last of those must be real */
    field by_cols, backwards;     /* the tile order that starts the longest sums first */
    field diagonal_shift;         /* see gemm/structured.cl */
} product_argument;

/* Where pack_int8 writes. A plane is a whole matrix of bytes, in panels. */
typedef struct {
    field first_row, first_k; /* the corner of the part to pack, in the source's elements */
    field offset, plane_step; /* in bytes */
    field rows, depth;        /* of a plane, padding included */
    field panel_rows;
    field permuted; /* by place_of_row */
    field scales;   /* the index of the first row's scale, under emulation */
    field moduli;   /* their count, likewise */
} planes_argument;

/* One product of a group, in a table on the device. Counts are in elements. C is column-major, and
 * B is given transposed. */
typedef struct {
    field alpha[2], beta[2]; /* each starts with a scalar */
    field offsets[3], batch_steps[3];
    int row_steps[2], col_steps[2], conjugated[2]; /* of A and B */
    int rows, cols, depth, ld;
    int tiles;       /* over its whole batch */
    int first_group; /* of the grid, which rises through the table */
} grouped_product;

/* What the NVIDIA kernels keep in device memory between launches. It starts as zeros, and its
 * counters, like those of group_state, return to zero by the end of each launch. It is padded to
 * 128 bytes, the alignment of the tensor maps that follow. */
typedef struct {
    field fallback; /* the serial of the last product with floats that slices cannot hold */
    field tickets;  /* the tile scheduler's counter: the next work tile to hand out */
    field unused[14];
    field zeros[1024]; /* 64 lines; see nvidia/load_tma.cl */
} scheduler_state;

/* An array of these, one for each compute unit, follows the scheduler_state. */
typedef struct {
    field maps[4][16];         /* the tensor maps of A and B, of the group with this index */
    field splits_done[16];     /* for each warp, parts added to the stream-k tile with this index */
    field mailboxes[2][72][2]; /* two, of 72 messages each; see nvidia/mailbox.cl */
} group_state;

#endif
