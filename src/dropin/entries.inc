/* Every entry point of the type that PICK picks. */
#include "base/pick.h"
#include "dropin/fast_path.h"

#include <math.h>

/* An exported function that no header declares. */
#define ENTRY(result, name, ...)                                                                   \
    __attribute__((visibility("default"))) result name(__VA_ARGS__);                               \
    result name(__VA_ARGS__)

#define FORTRAN (&(ab_entry){.symbol = __func__, .type = TYPE})
#define CBLAS (&(ab_entry){.symbol = __func__, .type = TYPE, .cblas = true})
#define CBLAS_IN(layout) ab_with_layout(CBLAS, layout)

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

#include "dropin/cblas.inc"
#include "dropin/fortran.inc"
#include "dropin/numpy.inc"
#include "dropin/results.inc"
