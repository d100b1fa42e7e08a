/* The entry points that return a number. Each Fortran function has a *sub_ form that stores its
 * result, which the reference CBLAS exports. Complex results come back by value, as gfortran has
 * it. */

ENTRY(real, PICK(snrm2_, dnrm2_, scnrm2_, dznrm2_), const integer *n, const scalar *x,
      const integer *incx)
{
    return (real)blas_measure(FORTRAN, AB_NRM2, *n, x, *incx);
}

ENTRY(void, PICK(snrm2sub_, dnrm2sub_, scnrm2sub_, dznrm2sub_), const integer *n, const scalar *x,
      const integer *incx, real *result)
{
    *result = PICK(snrm2_, dnrm2_, scnrm2_, dznrm2_)(n, x, incx);
}

real PICK(cblas_snrm2, cblas_dnrm2, cblas_scnrm2, cblas_dznrm2)(integer n, const element *x,
                                                                integer incx)
{
    return (real)blas_measure(CBLAS, AB_NRM2, n, x, incx);
}

ENTRY(real, PICK(sasum_, dasum_, scasum_, dzasum_), const integer *n, const scalar *x,
      const integer *incx)
{
    return (real)blas_measure(FORTRAN, AB_ASUM, *n, x, *incx);
}

ENTRY(void, PICK(sasumsub_, dasumsub_, scasumsub_, dzasumsub_), const integer *n, const scalar *x,
      const integer *incx, real *result)
{
    *result = PICK(sasum_, dasum_, scasum_, dzasum_)(n, x, incx);
}

real PICK(cblas_sasum, cblas_dasum, cblas_scasum, cblas_dzasum)(integer n, const element *x,
                                                                integer incx)
{
    return (real)blas_measure(CBLAS, AB_ASUM, n, x, incx);
}

ENTRY(integer, PICK(isamax_, idamax_, icamax_, izamax_), const integer *n, const scalar *x,
      const integer *incx)
{
    return (integer)blas_measure(FORTRAN, AB_IAMAX, *n, x, *incx);
}

ENTRY(void, PICK(isamaxsub_, idamaxsub_, icamaxsub_, izamaxsub_), const integer *n, const scalar *x,
      const integer *incx, integer *result)
{
    *result = PICK(isamax_, idamax_, icamax_, izamax_)(n, x, incx);
}

size_t PICK(cblas_isamax, cblas_idamax, cblas_icamax, cblas_izamax)(integer n, const element *x,
                                                                    integer incx)
{
    return (size_t)fmax(0, blas_measure(CBLAS, AB_IAMAX, n, x, incx) - 1);
}

ENTRY(scalar, PICK(sdot_, ddot_, cdotu_, zdotu_), const integer *n, const scalar *x,
      const integer *incx, const scalar *y, const integer *incy)
{
    return (scalar)blas_dot(FORTRAN, AB_DOTU, *n, x, *incx, y, *incy);
}

ENTRY(void, PICK(sdotsub_, ddotsub_, cdotusub_, zdotusub_), const integer *n, const scalar *x,
      const integer *incx, const scalar *y, const integer *incy, scalar *result)
{
    *result = PICK(sdot_, ddot_, cdotu_, zdotu_)(n, x, incx, y, incy);
}

#if COMPLEX
ENTRY(scalar, PICK(, , cdotc_, zdotc_), const integer *n, const scalar *x, const integer *incx,
      const scalar *y, const integer *incy)
{
    return (scalar)blas_dot(FORTRAN, AB_DOTC, *n, x, *incx, y, *incy);
}

ENTRY(void, PICK(, , cdotcsub_, zdotcsub_), const integer *n, const scalar *x, const integer *incx,
      const scalar *y, const integer *incy, scalar *result)
{
    *result = PICK(, , cdotc_, zdotc_)(n, x, incx, y, incy);
}

void PICK(, , cblas_cdotu_sub, cblas_zdotu_sub)(integer n, const element *x, integer incx,
                                                const element *y, integer incy, void *result)
{
    *(scalar *)result = (scalar)blas_dot(CBLAS, AB_DOTU, n, x, incx, y, incy);
}

void PICK(, , cblas_cdotc_sub, cblas_zdotc_sub)(integer n, const element *x, integer incx,
                                                const element *y, integer incy, void *result)
{
    *(scalar *)result = (scalar)blas_dot(CBLAS, AB_DOTC, n, x, incx, y, incy);
}

ENTRY(real, PICK(, , scabs1_, dcabs1_), const scalar *z)
{
    return (real)(fabs(creal(*z)) + fabs(cimag(*z)));
}

ENTRY(void, PICK(, , scabs1sub_, dcabs1sub_), const scalar *z, real *result)
{
    *result = PICK(, , scabs1_, dcabs1_)(z);
}

real PICK(, , cblas_scabs1, cblas_dcabs1)(const void *z)
{
    return PICK(, , scabs1_, dcabs1_)(z);
}
#else
real PICK(cblas_sdot, cblas_ddot, , )(integer n, const element *x, integer incx, const element *y,
                                      integer incy)
{
    return (real)blas_dot(CBLAS, AB_DOTU, n, x, incx, y, incy);
}
#endif

#if PICK(1, 0, 0, 0)
ENTRY(double, dsdot_, const integer *n, const scalar *x, const integer *incx, const scalar *y,
      const integer *incy)
{
    return creal(blas_dot(FORTRAN, AB_DSDOT, *n, x, *incx, y, *incy));
}

ENTRY(void, dsdotsub_, const integer *n, const scalar *x, const integer *incx, const scalar *y,
      const integer *incy, double *result)
{
    *result = dsdot_(n, x, incx, y, incy);
}

double cblas_dsdot(integer n, const element *x, integer incx, const element *y, integer incy)
{
    return creal(blas_dot(CBLAS, AB_DSDOT, n, x, incx, y, incy));
}

ENTRY(float, sdsdot_, const integer *n, const float *start, const scalar *x, const integer *incx,
      const scalar *y, const integer *incy)
{
    return (float)(*start + blas_dot(FORTRAN, AB_DSDOT, *n, x, *incx, y, *incy));
}

ENTRY(void, sdsdotsub_, const integer *n, const float *start, const scalar *x, const integer *incx,
      const scalar *y, const integer *incy, float *result)
{
    *result = sdsdot_(n, start, x, incx, y, incy);
}

float cblas_sdsdot(integer n, float start, const element *x, integer incx, const element *y,
                   integer incy)
{
    return (float)(start + blas_dot(CBLAS, AB_DSDOT, n, x, incx, y, incy));
}
#endif
