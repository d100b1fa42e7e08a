/* The warnings of ANYBLAS_LOG=check, about calls that are valid but probably not what was meant. */
#ifndef AB_API_WARNINGS_H
#define AB_API_WARNINGS_H

#include "api/checks.h"

/* Warns if the triangle read is empty and the other one is not. */
void ab_warn_of_empty_triangle(const ab_checks *checks, const ab_named *triangle);

#endif
