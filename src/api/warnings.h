/* The warnings of ANYBLAS_LOG=check, about calls that are valid but probably not what was meant. */
#ifndef AB_LINT_H
#define AB_LINT_H

#include "core/door.h"

/* Warns if the triangle read is empty and the other one is not. */
void ab_lint_triangle(const ab_door *door, const ab_named *triangle);

#endif
