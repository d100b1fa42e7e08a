/* Every entry point of the type that PICK picks. */
#include "blas/fast.h"
#include "core/pick.h"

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

#include "blas/cblas.inc"
#include "blas/fortran.inc"
#include "blas/numpy.inc"
#include "blas/results.inc"
