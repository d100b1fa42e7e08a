/* Every entry point of the type that PICK picks. It is compiled twice: with 32-bit integers, and
 * with ANYBLAS_ILP64 for 64-bit ones. */
#include "base/pick.h"
#include "call/fast_path.h"
#include "call/givens.h"
#include "dropin/arguments.h"
#include "dropin/context.h"
#include "dropin/limit.h"

#include <math.h>
#include <stdlib.h>

/* An exported function that no header declares. */
#define ENTRY(result, name, ...)                                                                   \
    __attribute__((visibility("default"))) result name(__VA_ARGS__);                               \
    result name(__VA_ARGS__)

#define FORTRAN (&(ab_entry){.symbol = __func__})
#define CBLAS (&(ab_entry){.symbol = __func__, .cblas = true})
#define CBLAS_IN(layout) ab_with_layout(CBLAS, layout)

typedef CBLAS_INT integer;

/* How CBLAS passes arrays and factors. */
#if COMPLEX
typedef void element;
typedef const void *factor;
#define VALUE(alpha) (*(const scalar *)(alpha))
#else
typedef scalar element;
typedef scalar factor;
#define VALUE(alpha) (alpha)
#endif

/* The routines, which serve both languages. Each checks its arguments, tries its fast path if it
 * has one, and otherwise submits a call record. Arguments keep the standard's order. `flags` picks
 * the member of a family: AB_BANDED or AB_PACKED, or else AB_SYMMETRIC or AB_HERMITIAN. A routine
 * ignores the arguments that its member does not have. */
#include "dropin/submit.inc"

#include "dropin/level1.inc"
#include "dropin/level2.inc"
#include "dropin/level3.inc"

/* The exported names. */
#include "dropin/cblas.inc"
#include "dropin/fortran.inc"
#include "dropin/results.inc"
