/* The operations that a backend can be asked for, and their traits. The order of the values means
 * nothing: code that treats a class of operations alike asks for a trait. */
#ifndef AB_CALL_OPERATION_H
#define AB_CALL_OPERATION_H

#include "base/export.h"

#include <stdbool.h>

/* c is always the result. An input whose factor is zero is absent by the time that a backend sees
 * the call, and counts as zeros; with beta = 0, c is not read. The rank updates have beta = 1, and
 * trmv and trsv have alpha = 1. */
typedef enum {
    AB_COPY,     /* c = a */
    AB_CONVERT,  /* c = a, in another type */
    AB_SWAP,     /* a, c = c, a */
    AB_SCALE,    /* c = alpha a, even for alpha = 0; a may be c */
    AB_AXPBY,    /* c = alpha a + beta c */
    AB_ROTATE,   /* a, c = gamma a + delta c, alpha a + beta c */
    AB_MULTIPLY, /* c = alpha a b + beta c, element by element */
    AB_DIVIDE,   /* c = alpha a / b + beta c, likewise */
    AB_SUM,
    AB_DOT, /* c = a . b */
    AB_ASUM,
    AB_NRM2,
    AB_IAMAX,
    AB_IAMIN,
    AB_FILL,      /* c = alpha, on a vector or a matrix */
    AB_GEAM,      /* c = alpha a + beta b, on matrices */
    AB_TRANSPOSE, /* c = a, where the two are opposite layouts of the same memory */
    AB_DGMM,      /* c = diag(b) a */

    /* Products. In level 2, an operand that is a vector is a column or a row as the product needs.
     */
    AB_GEMV,    /* c = alpha a b + beta c, for a of any structure; with a triangle, c may be b */
    AB_TRSV,    /* c = inverse(a) b, where c may be b */
    AB_RANK1,   /* c += alpha a b */
    AB_RANK2,   /* c += alpha a b, and its mirror image */
    AB_GEMM,    /* c = alpha a b + beta c; a or b may be mirrored, or c a triangle */
    AB_SYRK,    /* the same, where b is a's mirror image */
    AB_SYR2K,   /* c = alpha a b, and its mirror image, + beta c */
    AB_TRMM,    /* c = alpha a b, where one factor is a triangle, and c may be the other */
    AB_TRSM,    /* the same with the triangle inverted */
    AB_GROUPED, /* the call's `products`, which share its buffers if it is resident */

    /* LAPACK's routines, as anyblas_lapack.h states them. Each works in place on c, which is the
     * right-hand side if there is one; the matrix is then a. */
    AB_GETRF,
    AB_GETRS,
    AB_GETRS_TRANSPOSED,
    AB_GESV,
    AB_GETRI,
    AB_POTRF,
    AB_POTRS,
    AB_POSV,
    AB_POTRI,
    AB_TRTRS,
    AB_TRTRI, /* with no `info`, it does not look for a zero on the diagonal */

    /* Those of Householder reflectors. b has the reflectors' scalars, tau. */
    AB_GEQRF,
    AB_ORGQR,
    AB_ORMQR,
    AB_ORMQR_ADJOINT,
    AB_GELS,         /* a is not wide. If it is conjugated, its memory still gets its own factors */
    AB_GELS_ADJOINT, /* likewise, for the solution of least norm with a's adjoint */

    /* Those that find a spectrum. a is only read, and may share its memory with the vectors. */
    AB_SYEV,  /* c gets the values, and b the vectors if it is there */
    AB_GESVD, /* likewise, with b for u and d for v^H */
    AB_GELSD, /* c is the right-hand side, b gets the values, and alpha is rcond */

    /* Their steps. */
    AB_LATRD, /* ends a column of the reduction to a tridiagonal: see cl/lapack/latrd.cl */
    AB_LABRD, /* likewise for the reduction to a bidiagonal: see cl/lapack/labrd.cl */
    AB_LAED,  /* one level of divide and conquer: see call/secular.h. d has the values, a the
                 vectors, and b the subdiagonal. Blocks of the order `origin` are merged in pairs,
                 and c gets each pair's vectors in terms of a's */
    /* See cl/lapack/singular.cl. a has the eigenvalues, b any factors, and d the subdiagonal. alpha
     * is rcond, beta is 1 to invert, and gamma bounds the eigenvalues' error. */
    AB_SINGULAR_VALUES,
    AB_GEQRT, /* geqrf of a panel c, whose q is 1 - v t v^H. v goes to the lower triangle of a, with
                 its ones, and t to the upper one of b. The rest of each must hold zeros */
    AB_LAUUM, /* c = l^H l for a Hermitian c that holds l; c = u l for a general c that holds
                 getrf's factors */
    AB_LASWP, /* exchanges the rows of c as the pivots say, from the first to the last */
    AB_LASWP_BACKWARDS,
    AB_FIND_ZERO, /* c = the place of the first zero in the vector a, counted from 1; or 0 */
    AB_OPERATION_COUNT
} ab_operation;

typedef enum {
    AB_SIZED_BY_A = 1 << 0,     /* m and n are a's, rather than c's */
    AB_MAPS = 1 << 1,           /* each element of a vector c depends on the same one of a */
    AB_REDUCES = 1 << 2,        /* c is one number for each member */
    AB_REARRANGES = 1 << 3,     /* on matrices, with no more arithmetic than elements */
    AB_MULTIPLIES = 1 << 4,     /* a product of a and b, or a solve */
    AB_LEVEL3 = 1 << 5,         /* it can be cut into tiles, and may pay on a device */
    AB_TRIANGULAR = 1 << 6,     /* one factor is a triangle, which halves the work */
    AB_ADDS_MIRROR = 1 << 7,    /* it adds the product's mirror image too */
    AB_OUT_OF_PLACE = 1 << 8,   /* c can be no input */
    AB_SCALES_C = 1 << 9,       /* it reads c unless beta is 0 */
    AB_WRITES_A = 1 << 10,      /* it writes a too, and reads both a and c */
    AB_WRITES_PIVOTS = 1 << 11, /* it writes the pivots, or d, without reading them */
    AB_UPDATES_C = 1 << 12,     /* it always reads c */
    AB_LAPACK = 1 << 13,    /* the call's `algorithm` states it in steps; it may pay on a device */
    AB_RECURSIVE = 1 << 14, /* some of those steps are the same operation on a smaller block */
    AB_KEEPS_C_IF_SINGULAR = 1 << 15, /* c is to be left as it was unless `info` is 0 */
    AB_WRITES_B = 1 << 16,            /* it writes b without reading it */
    AB_NEEDS_WORKSPACE = 1 << 17,     /* see ab_call's `workspace`; it never runs in panels */
    AB_SPECTRAL = 1 << 18,     /* reduces a from both sides; b and d are kept whenever c is */
    AB_NO_ARITHMETIC = 1 << 19 /* a factorization's step that only exchanges or searches */
} ab_trait;

typedef struct {
    int dimensions; /* of its shape in the log: m, n and k, as far as they go */
    unsigned traits;
    /* Of AB_LAPACK, on a real matrix of order n: its floating-point operations over n^3, and those
     * for each right-hand side, or each line beyond a square, over n^2. Those that need
     * workspace have their own formulas, in ab_work_of. */
    double cubic, quadratic;
} ab_operation_facts;

AB_SHARED extern const ab_operation_facts ab_operations[AB_OPERATION_COUNT];

#endif
