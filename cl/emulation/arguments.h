/* What the host and the emulation's kernels share. docs/emulation.md has the method, and the proof
 * of its bound. */
#ifndef ANYBLAS_CL_EMULATION_ARGUMENTS_H
#define ANYBLAS_CL_EMULATION_ARGUMENTS_H

#ifndef __OPENCL_C_VERSION__
#include <cl/common/arguments.h>
#endif

/* They are coprime. Each type takes the first few, and an update in doubles takes them all. */
#define ALL_MODULI 256, 255, 253, 251, 247, 241, 239, 233, 229, 227, 223, 217, 211, 199, 197
enum { FLOAT_MODULI = 7, DOUBLE_MODULI = 14, MOST_MODULI = 15 };

/* The planes for each modulus of a complex matrix: its real parts, its imaginary parts, and their
 * sums. Three products of those give the complex one. */
enum { COMPLEX_PLANES = 3 };

enum { LIMBS = 4, FRACTION_BITS = 20 };

/* The Chinese remainder theorem for the product P of the moduli. A number with the residues r[i] is
 * congruent to the sum of r[i] weights[i]. Long integers are in 32-bit limbs, the lowest first. */
typedef struct {
    unsigned weights[MOST_MODULI][LIMBS];
    unsigned fractions[MOST_MODULI]; /* weights[i] / P in fixed point, to the nearest */
    unsigned minus_product[LIMBS];   /* -P in two's complement */
    unsigned count;                  /* of the moduli */
} crt_argument;

typedef enum { GUARD_PASSED = 1, GUARD_REFUSED } guard_verdict;

/* A line is a row of A or a column of B, and a complex one counts as twice as many reals. These
 * are sums over some of a line's reals, in the units of emulation/line.cl. */
typedef struct {
    field exponent; /* the largest, biased; 0 if all are zero */
    field nonzeros;
    field sizes, squares; /* rounded up */
} line_sums;

/* What the verdict needs of a scaled line x. */
typedef struct {
    float mean;     /* of |x|, rounded up */
    float fullness; /* the mean of min(1, 2 |x| / mean), rounded down */
    float nonzeros; /* reals, over the parts of an element */
    float flatness; /* the mean of |x| over its root mean square */
} line_figures;

/* The guard's memory. It starts with the verdict, an int, and the rest are arrays over the lines of
 * both factors. Each line is measured in `splits` parts. */
typedef struct {
    field lines, splits;
    field reals, parts;       /* in a line, and in each of its elements */
    field first[2], count[2]; /* the lines of A and those of B, which may be the same */
    field scales;             /* the offset in bytes of an int for each line: a power of two */
    field figures;            /* of a line_figures for each line */
    field sums, clipped;      /* of a line_sums for each part, and of a field for each */
} guard_argument;

#endif
