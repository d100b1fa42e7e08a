#define PICK(s, d, c, z) d
#include "blas/entries.inc"
