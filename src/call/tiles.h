/* A level 3 call cut into tiles of c, and each tile's sum into terms on blocks of the operands.
 *
 * Tiles are written in order, line by line: a line is a column, a row, or a member of a batch,
 * whichever is contiguous. The order is such that what is still to be computed never needs what has
 * been overwritten, so one backend can take over from another at any line. */
#ifndef AB_CALL_TILES_H
#define AB_CALL_TILES_H

#include "call/call.h"

/* No line of a block is longer, unless the result is 16-bit and so the sums cannot be cut. */
enum { AB_LINE_BYTES = 512 << 10 };

typedef struct {
    ab_call call;                /* transposed if need be, so that b is general */
    int64_t members, rows, cols; /* of a tile */
    int64_t depth;               /* of a term */
} ab_tiling;

typedef struct {
    ab_range members, rows, cols;
} ab_tile;

/* How far a call has got: the tiles before this one are written, and these lines of it. */
typedef struct {
    ab_tiling tiling;
    int64_t tile, lines;
} ab_progress;

/* Cuts a call so that no block has more than `bytes`, or else as finely as it can be cut. */
ab_tiling ab_tile_call(const ab_call *call, int64_t bytes);

int64_t ab_count_tiles(const ab_tiling *t);

/* Returns false for a tile outside c's triangle, which is to be skipped. */
bool ab_find_tile(const ab_tiling *t, int64_t index, ab_tile *tile);

ab_operand ab_result_block(const ab_tiling *t, const ab_tile *tile);

/* Whether the last line of a tile is written first. */
bool ab_writes_backwards(const ab_tiling *t);

/* Runs the terms of a tile in order. Each has the tile's block of c as its result. */
anyblas_status ab_run_terms(const ab_tiling *t, const ab_tile *tile, ab_runner runner);

/* Runs all that is still to be done. */
anyblas_status ab_run_rest(const ab_progress *progress, ab_runner runner);

#endif
