/* gemm's checks, which its grouped form shares. */
#ifndef AB_API_LEVEL3_H
#define AB_API_LEVEL3_H

#include "api/checks.h"

/* Sets *call, which means nothing if the product is refused. */
void ab_take_gemm(ab_checks *checks, const anyblas_product *given, ab_call *call);

#endif
