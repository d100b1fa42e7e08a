/* OpenBLAS, reached through a private dlopen handle. A library that exports BLAS names itself would
 * otherwise call itself, and linking OpenBLAS would displace the program's own LAPACK. */
#ifndef AB_OPENBLAS_H
#define AB_OPENBLAS_H

#include <anyblas.h>

#include <cblas.h>

/* clang-format off */
#define AB_OPENBLAS_ROUTINES(X)                                                                    \
    X(openblas_get_config)                                                                         \
    X(cblas_sswap)  X(cblas_dswap)  X(cblas_cswap)     X(cblas_zswap)                              \
    X(cblas_sscal)  X(cblas_dscal)  X(cblas_cscal)     X(cblas_zscal)                              \
    X(cblas_saxpy)  X(cblas_daxpy)  X(cblas_caxpy)     X(cblas_zaxpy)                              \
    X(cblas_srot)   X(cblas_drot)                                                                  \
    X(cblas_sdot)   X(cblas_ddot)   X(cblas_cdotu_sub) X(cblas_zdotu_sub)                          \
                                    X(cblas_cdotc_sub) X(cblas_zdotc_sub)                          \
    X(cblas_sasum)  X(cblas_dasum)  X(cblas_scasum)    X(cblas_dzasum)                             \
    X(cblas_snrm2)  X(cblas_dnrm2)  X(cblas_scnrm2)    X(cblas_dznrm2)                             \
    X(cblas_isamax) X(cblas_idamax) X(cblas_icamax)    X(cblas_izamax)                             \
    X(cblas_sgemm)  X(cblas_dgemm)  X(cblas_cgemm)     X(cblas_zgemm)                              \
    X(cblas_strmm)  X(cblas_dtrmm)  X(cblas_ctrmm)     X(cblas_ztrmm)
/* clang-format on */

#define AB_POINTER_TO(routine) __typeof__(routine) *routine; /* NOLINT(*-parentheses) */

typedef struct {
    AB_OPENBLAS_ROUTINES(AB_POINTER_TO)
} ab_openblas_table;

/* Valid once ab_load_openblas has succeeded. */
extern ab_openblas_table ab_openblas;

anyblas_status ab_load_openblas(const char **description);

#endif
