/* The CPU backend for F64. */
#define PICK(s, d, c, z) d
#include "cpu/routines.inc"
