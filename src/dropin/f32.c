/* The drop-in's entry points for F32. */
#define PICK(s, d, c, z) s
#include "dropin/entries.inc"
