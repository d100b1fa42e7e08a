/* OpenBLAS, reached through a private dlopen handle. A library that exports BLAS names itself would
 * otherwise call itself, and linking OpenBLAS would displace the program's own LAPACK. */
#ifndef AB_CPU_OPENBLAS_H
#define AB_CPU_OPENBLAS_H

#include <anyblas.h>
#include <anyblas/cblas.h>

/* The standard's prototypes and these stand in for OpenBLAS's own header, which may be missing or
 * belong to another build. An OpenBLAS with wider integers is refused when it is loaded. */
typedef int blasint;
char *openblas_get_config(void);
char *openblas_get_corename(void);
int openblas_get_num_threads(void);
void openblas_set_num_threads(int count);
int openblas_get_parallel(void);
enum { AB_SERIAL_BUILD, AB_PTHREADS_BUILD, AB_OPENMP_BUILD }; /* what that returns */

/* clang-format off */
#define AB_OPENBLAS_ROUTINES(X)                                                                    \
    X(openblas_get_config)      X(openblas_get_corename) X(openblas_get_parallel)                  \
    X(openblas_get_num_threads) X(openblas_set_num_threads)                                        \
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
    X(cblas_strmm)  X(cblas_dtrmm)  X(cblas_ctrmm)     X(cblas_ztrmm)                              \
    X(cblas_strsm)  X(cblas_dtrsm)  X(cblas_ctrsm)     X(cblas_ztrsm)                              \
    X(cblas_ssymm)  X(cblas_dsymm)  X(cblas_csymm)     X(cblas_zsymm)                              \
    X(cblas_ssyrk)  X(cblas_dsyrk)  X(cblas_csyrk)     X(cblas_zsyrk)                              \
    X(cblas_ssyr2k) X(cblas_dsyr2k) X(cblas_csyr2k)    X(cblas_zsyr2k)                             \
    X(cblas_sgemv)  X(cblas_dgemv)  X(cblas_cgemv)     X(cblas_zgemv)                              \
    X(cblas_sgbmv)  X(cblas_dgbmv)  X(cblas_cgbmv)     X(cblas_zgbmv)                              \
    X(cblas_strmv)  X(cblas_dtrmv)  X(cblas_ctrmv)     X(cblas_ztrmv)                              \
    X(cblas_stbmv)  X(cblas_dtbmv)  X(cblas_ctbmv)     X(cblas_ztbmv)                              \
    X(cblas_stpmv)  X(cblas_dtpmv)  X(cblas_ctpmv)     X(cblas_ztpmv)                              \
    X(cblas_strsv)  X(cblas_dtrsv)  X(cblas_ctrsv)     X(cblas_ztrsv)                              \
    X(cblas_stbsv)  X(cblas_dtbsv)  X(cblas_ctbsv)     X(cblas_ztbsv)                              \
    X(cblas_stpsv)  X(cblas_dtpsv)  X(cblas_ctpsv)     X(cblas_ztpsv)                              \
    X(cblas_ssymv)  X(cblas_dsymv)  X(cblas_chemv)     X(cblas_zhemv)                              \
    X(cblas_ssbmv)  X(cblas_dsbmv)  X(cblas_chbmv)     X(cblas_zhbmv)                              \
    X(cblas_sspmv)  X(cblas_dspmv)  X(cblas_chpmv)     X(cblas_zhpmv)                              \
    X(cblas_sger)   X(cblas_dger)   X(cblas_cgeru)     X(cblas_zgeru)                              \
    X(cblas_ssyr)   X(cblas_dsyr)   X(cblas_cher)      X(cblas_zher)                               \
    X(cblas_sspr)   X(cblas_dspr)   X(cblas_chpr)      X(cblas_zhpr)                               \
    X(cblas_ssyr2)  X(cblas_dsyr2)  X(cblas_cher2)     X(cblas_zher2)                              \
    X(cblas_sspr2)  X(cblas_dspr2)  X(cblas_chpr2)     X(cblas_zhpr2)                              \
                                    X(cblas_cgerc)     X(cblas_zgerc)                              \
                                    X(cblas_chemm)     X(cblas_zhemm)                              \
                                    X(cblas_cherk)     X(cblas_zherk)                              \
                                    X(cblas_cher2k)    X(cblas_zher2k)
/* clang-format on */

#define AB_POINTER_TO(routine) __typeof__(routine) *routine; /* NOLINT(*-parentheses) */

typedef struct {
    AB_OPENBLAS_ROUTINES(AB_POINTER_TO)
} ab_openblas_table;

/* Valid once ab_load_openblas has succeeded. */
extern ab_openblas_table ab_openblas;

/* The first only opens the library, for the second to find ready. */
void ab_preload_openblas(void);
anyblas_status ab_load_openblas(void);

/* Its version and build options. */
const char *ab_describe_openblas(void);

#endif
