#define PICK(s, d, c, z) s
#include "dropin/entries.inc"
