/* The CPU backend for F32. */
#define PICK(s, d, c, z) s
#include "cpu/routines.inc"
