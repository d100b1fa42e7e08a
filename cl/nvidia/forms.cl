/* How a tensor-core kernel finds a factor in memory.
 *
 * Options: A_FORM and B_FORM, each one of the names below. */
#define PANELS 1 /* packed as in slices.cl */
#define DOWN 2   /* a matrix whose rows are adjacent: MN-major */
#define ACROSS 3 /* one whose k are: K-major */
