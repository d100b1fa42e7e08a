#define PICK(s, d, c, z) z
#include "cpu/routines.inc"
