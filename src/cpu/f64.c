#define PICK(s, d, c, z) d
#include "cpu/routines.inc"
