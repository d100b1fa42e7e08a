#define PICK(s, d, c, z) c
#include "dropin/entries.inc"
