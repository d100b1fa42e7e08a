#define PICK(s, d, c, z) c
#include "blas/entries.inc"
