/* The CPU backend for C64. */
#define PICK(s, d, c, z) z
#include "cpu/routines.inc"
