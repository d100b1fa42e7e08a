#define PICK(s, d, c, z) s
#include "blas/entries.inc"
