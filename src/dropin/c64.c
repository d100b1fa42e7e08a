#define PICK(s, d, c, z) z
#include "blas/entries.inc"
