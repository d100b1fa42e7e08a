#define PICK(s, d, c, z) z
#include "dropin/entries.inc"
