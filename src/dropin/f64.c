/* The drop-in's entry points for F64. */
#define PICK(s, d, c, z) d
#include "dropin/entries.inc"
