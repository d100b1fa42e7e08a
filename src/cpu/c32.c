#define PICK(s, d, c, z) c
#include "cpu/routines.inc"
