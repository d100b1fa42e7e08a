/* The table of traits. */
#include "call/operation.h"

enum { PRODUCT = AB_MULTIPLIES | AB_SCALES_C, UPDATE = PRODUCT | AB_OUT_OF_PLACE };
enum { LAPACK = AB_LAPACK | AB_UPDATES_C, INVERSE = LAPACK | AB_KEEPS_C_IF_SINGULAR };
enum { REFLECTS = LAPACK | AB_NEEDS_WORKSPACE, FITS = REFLECTS | INVERSE | AB_WRITES_A };
enum {
    SPECTRAL = AB_LAPACK | AB_NEEDS_WORKSPACE | AB_SPECTRAL | AB_KEEPS_C_IF_SINGULAR | AB_WRITES_B |
               AB_SIZED_BY_A
};

const ab_operation_facts ab_operations[AB_OPERATION_COUNT] = {
    [AB_COPY] = {1, .traits = AB_MAPS},
    [AB_CONVERT] = {1, .traits = AB_MAPS},
    [AB_SWAP] = {1, .traits = AB_MAPS | AB_WRITES_A},
    [AB_SCALE] = {1, .traits = AB_MAPS},
    [AB_AXPBY] = {1, .traits = AB_MAPS | AB_SCALES_C},
    [AB_ROTATE] = {1, .traits = AB_MAPS | AB_WRITES_A},
    [AB_MULTIPLY] = {1, .traits = AB_MAPS | AB_SCALES_C},
    [AB_DIVIDE] = {1, .traits = AB_MAPS | AB_SCALES_C},
    [AB_SUM] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_DOT] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_ASUM] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_NRM2] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_IAMAX] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_IAMIN] = {1, .traits = AB_REDUCES | AB_SIZED_BY_A},
    [AB_FILL] = {2, .traits = AB_REARRANGES},
    [AB_GEAM] = {2, .traits = AB_REARRANGES},
    [AB_TRANSPOSE] = {2, .traits = AB_REARRANGES},
    [AB_DGMM] = {2, .traits = AB_REARRANGES},
    [AB_GEMV] = {2, .traits = PRODUCT | AB_SIZED_BY_A},
    [AB_TRSV] = {2, .traits = PRODUCT | AB_SIZED_BY_A | AB_TRIANGULAR},
    [AB_RANK1] = {2, .traits = UPDATE},
    [AB_RANK2] = {2, .traits = UPDATE | AB_ADDS_MIRROR},
    [AB_GEMM] = {3, .traits = UPDATE | AB_LEVEL3},
    [AB_SYRK] = {3, .traits = UPDATE | AB_LEVEL3},
    [AB_SYR2K] = {3, .traits = UPDATE | AB_LEVEL3 | AB_ADDS_MIRROR},
    [AB_TRMM] = {2, .traits = PRODUCT | AB_LEVEL3 | AB_TRIANGULAR},
    [AB_TRSM] = {2, .traits = PRODUCT | AB_LEVEL3 | AB_TRIANGULAR},
    [AB_GROUPED] = {0, .traits = 0},
    [AB_GETRF] = {2, LAPACK | AB_RECURSIVE | AB_WRITES_PIVOTS, 2 / 3.0, 1},
    [AB_GETRS] = {2, LAPACK, 0, 2},
    [AB_GETRS_TRANSPOSED] = {2, LAPACK, 0, 2},
    [AB_GESV] = {2, INVERSE | AB_WRITES_A | AB_WRITES_PIVOTS, 2 / 3.0, 2},
    [AB_GETRI] = {2, INVERSE, 4 / 3.0, 0},
    [AB_POTRF] = {2, LAPACK | AB_RECURSIVE, 1 / 3.0, 0},
    [AB_POTRS] = {2, LAPACK, 0, 2},
    [AB_POSV] = {2, INVERSE | AB_WRITES_A, 1 / 3.0, 2},
    [AB_POTRI] = {2, INVERSE, 2 / 3.0, 0},
    [AB_TRTRS] = {2, INVERSE, 0, 1},
    [AB_TRTRI] = {2, INVERSE | AB_RECURSIVE, 1 / 3.0, 0},
    [AB_GEQRF] = {2, .traits = REFLECTS | AB_WRITES_B},
    [AB_ORGQR] = {2, .traits = REFLECTS},
    [AB_ORMQR] = {3, .traits = REFLECTS},
    [AB_ORMQR_ADJOINT] = {3, .traits = REFLECTS},
    [AB_GELS] = {2, .traits = FITS | AB_SIZED_BY_A},
    [AB_GELS_ADJOINT] = {2, .traits = FITS | AB_SIZED_BY_A},
    [AB_SYEV] = {2, .traits = SPECTRAL},
    [AB_GESVD] = {2, .traits = SPECTRAL | AB_WRITES_PIVOTS},
    [AB_GELSD] = {2, .traits = SPECTRAL | AB_UPDATES_C},
    [AB_LATRD] = {2, .traits = AB_UPDATES_C | AB_WRITES_A},
    [AB_LABRD] = {2, .traits = AB_UPDATES_C | AB_WRITES_A},
    [AB_LAED] = {2, .traits = 0},
    [AB_SINGULAR_VALUES] = {1, .traits = 0},
    [AB_GEQRT] = {2, LAPACK | AB_RECURSIVE | AB_WRITES_A | AB_WRITES_B, 5 / 3.0, 3},
    [AB_LAUUM] = {2, LAPACK | AB_RECURSIVE, 1 / 3.0, 0},
    [AB_LASWP] = {2, .traits = AB_NO_ARITHMETIC | AB_UPDATES_C},
    [AB_LASWP_BACKWARDS] = {2, .traits = AB_NO_ARITHMETIC | AB_UPDATES_C},
    [AB_FIND_ZERO] = {1, .traits = AB_NO_ARITHMETIC | AB_REDUCES | AB_SIZED_BY_A}};
