/* The drop-in's entry points for C64. */
#define PICK(s, d, c, z) z
#include "dropin/entries.inc"
