#define PICK(s, d, c, z) d
#include "dropin/entries.inc"
