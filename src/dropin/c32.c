/* The drop-in's entry points for C32. */
#define PICK(s, d, c, z) c
#include "dropin/entries.inc"
