/* The local-memory layout of one step of a factor that is read as a matrix: that of TMA boxes with
 * the 128-byte swizzle. gemm_mma64.cl builds the same layout with cp.async.
 *
 * The step is cut into lines of 128 bytes along the contiguous dimension. The index of each 16-byte
 * chunk in a line is XORed with the line's number modulo 8. A K-major factor (ACROSS) has a TMA box
 * for each LINE_LEN values of k, with a line for each row. An MN-major one (DOWN) has a TMA box for
 * each LINE_LEN rows, with a line for each k. A's boxes come before B's.
 *
 * Options: those of forms.cl. */
#include "gemm/tiling.cl"
#include "nvidia/forms.cl"

/* In elements: the length of a line, the rows of A in a tile, and the depth of a step. */
#if DOUBLE
#define LINE_LEN (16 / PARTS)
#define A_ROWS (TILE_ROWS / PARTS)
#define STEP_K (TILE_DEPTH / PARTS)
#else
#define LINE_LEN 64
#define A_ROWS TILE_ROWS
#define STEP_K TILE_DEPTH
#endif

#define LINES_OF(rows) ((rows)*STEP_K / LINE_LEN)

/* The byte offset of element (row, k), in a step of a factor with `rows` rows. */
INLINE uint byte_of(int form, int rows, int row, int k)
{
    const int line = form == ACROSS ? k / LINE_LEN * rows + row : row / LINE_LEN * STEP_K + k;
    return line * 128 + ((form == ACROSS ? k : row) % LINE_LEN * (128 / LINE_LEN) ^ line % 8 * 16);
}
