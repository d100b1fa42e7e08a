/* The table of traits. */
#include "call/operation.h"

enum { PRODUCT = AB_MULTIPLIES | AB_SCALES_C, UPDATE = PRODUCT | AB_OUT_OF_PLACE };

const ab_operation_facts ab_operations[AB_OPERATION_COUNT] = {
    [AB_COPY] = {1, AB_MAPS},
    [AB_CONVERT] = {1, AB_MAPS},
    [AB_SWAP] = {1, AB_MAPS | AB_WRITES_A},
    [AB_SCALE] = {1, AB_MAPS},
    [AB_AXPBY] = {1, AB_MAPS | AB_SCALES_C},
    [AB_ROTATE] = {1, AB_MAPS | AB_WRITES_A},
    [AB_DOT] = {1, AB_REDUCES | AB_SIZED_BY_A},
    [AB_ASUM] = {1, AB_REDUCES | AB_SIZED_BY_A},
    [AB_NRM2] = {1, AB_REDUCES | AB_SIZED_BY_A},
    [AB_IAMAX] = {1, AB_REDUCES | AB_SIZED_BY_A},
    [AB_GEAM] = {2, AB_REARRANGES},
    [AB_TRANSPOSE] = {2, AB_REARRANGES},
    [AB_DGMM] = {2, AB_REARRANGES},
    [AB_GEMV] = {2, PRODUCT | AB_SIZED_BY_A},
    [AB_TRSV] = {2, PRODUCT | AB_SIZED_BY_A | AB_TRIANGULAR},
    [AB_RANK1] = {2, UPDATE},
    [AB_RANK2] = {2, UPDATE | AB_ADDS_MIRROR},
    [AB_GEMM] = {3, UPDATE | AB_LEVEL3},
    [AB_SYRK] = {3, UPDATE | AB_LEVEL3},
    [AB_SYR2K] = {3, UPDATE | AB_LEVEL3 | AB_ADDS_MIRROR},
    [AB_TRMM] = {2, PRODUCT | AB_LEVEL3 | AB_TRIANGULAR},
    [AB_TRSM] = {2, PRODUCT | AB_LEVEL3 | AB_TRIANGULAR}};
