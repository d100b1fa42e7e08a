#define PICK(s, d, c, z) s
#include "cpu/routines.inc"
