/* The CPU backend for C32. */
#define PICK(s, d, c, z) c
#include "cpu/routines.inc"
