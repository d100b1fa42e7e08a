/* How a step of a matrix that is read where it lies is laid out in local memory.
 *
 * It is cut into lines of 128 bytes along the way that the matrix runs, and the eight chunks of
 * each line are swizzled by its number, as the copy engine does it. A matrix that runs ACROSS has a
 * line for each row. One that runs DOWN has a square box for each WIDE rows, with a line for each
 * k. Either way a slab of WIDE k has as many lines as rows, and a step is SLABS of those.
 *
 * Options: A_FORM and B_FORM, one of the names below. */
#include "product.cl"

#define PANELS 1 /* the form of pieces.cl */
#define DOWN 2
#define ACROSS 3

#if DOUBLE
#define WIDE (16 / PARTS)
#define A_ROWS (TILE_ROWS / PARTS)
#define SLABS (TILE_DEPTH / 16)
#define STAGE (SLABS * 8 * (A_ROWS + TILE_COLS)) /* in chunks */
#else
#define WIDE 64
#define A_ROWS TILE_ROWS
#define SLABS 1
#endif

/* The chunk of a slab that holds element (row, k). */
INLINE int chunk_of(int form, int row, int k)
{
    const int line = form == ACROSS ? row : row / WIDE * WIDE + k;
    return line * 8 + ((form == ACROSS ? k : row % WIDE) / (WIDE / 8) ^ line % 8);
}
