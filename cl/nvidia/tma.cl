/* How a step of a matrix that is read where it lies is laid out in local memory.
 *
 * It is cut into lines of 128 bytes along the way that the matrix runs, and the eight chunks of
 * each line are swizzled by its number, as the copy engine does it. A matrix that runs ACROSS has a
 * box for each WIDE k, with a line for each row. One that runs DOWN has a box for each WIDE rows,
 * with a line for each k. A's boxes come first.
 *
 * Options: A_FORM and B_FORM, one of the names below. */
#include "product.cl"

#define PANELS 1 /* the form of pieces.cl */
#define DOWN 2
#define ACROSS 3

/* In elements: a line, and the rows of A and the k of a step. */
#if DOUBLE
#define WIDE (16 / PARTS)
#define A_ROWS (TILE_ROWS / PARTS)
#define STEP_K (TILE_DEPTH / PARTS)
#else
#define WIDE 64
#define A_ROWS TILE_ROWS
#define STEP_K TILE_DEPTH
#endif

#define LINES_OF(rows) ((rows)*STEP_K / WIDE)

/* The byte at which element (row, k) lies, in a step of a factor with `rows` rows. */
INLINE uint byte_of(int form, int rows, int row, int k)
{
    const int line = form == ACROSS ? k / WIDE * rows + row : row / WIDE * STEP_K + k;
    return line * 128 + ((form == ACROSS ? k : row) % WIDE * (128 / WIDE) ^ line % 8 * 16);
}
