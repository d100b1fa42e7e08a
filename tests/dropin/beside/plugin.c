/* A plugin that calls the BLAS, and returns one number from each function. WIDE and F2C are as in
 * mock_blas.c. NATIVE multiplies through AnyBLAS's own API, and BY_HANDLE through the
 * dgemm_64_ that dlsym finds in the library of that path, as Julia does. With EAGER, the first call
 * comes from a thread that its constructor waits for, as it would for the workers of an OpenMP
 * loop. */
#include <complex.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef NATIVE
#include <anyblas.h>
#endif

typedef const void *in;
enum { ORDER = 200, SIZE = ORDER * ORDER };

/* Read as 32 bits, these have the same values. */
static const int64_t zero = 0, one = 1, two = 2, three = 3, order = ORDER;
static const double unit = 1, nothing = 0, numbers[] = {3, -4};
static double ones[SIZE], product[SIZE];

double dasum_(in n, in x, in incx);
void dgemm_(in transa, in transb, in m, in n, in k, in alpha, in a, in lda, in b, in ldb, in beta,
            void *c, in ldc, size_t transa_length, size_t transb_length);

/* This is compiled to a jump, which leaves no return address in the plugin. */
double asum(void)
{
    return dasum_(&two, numbers, &one);
}

static double multiply(const int64_t *n, const int64_t *k)
{
    for (int i = 0; i < SIZE; i++)
        ones[i] = 1;
#ifdef NATIVE
    const anyblas_storage factors = anyblas_host(ones, SIZE);
    anyblas_context *ctx;
    if (anyblas_open(&ctx, NULL) ||
        anyblas_gemm(ctx, 1, anyblas_col_major(factors, *n, *k), anyblas_col_major(factors, *k, *n),
                     0, anyblas_col_major(anyblas_host(product, SIZE), *n, *n)))
        product[0] = -1;
    anyblas_close(ctx);
#elif defined BY_HANDLE
    ((__typeof__(dgemm_) *)dlsym(dlopen(BY_HANDLE, RTLD_LAZY), "dgemm_64_"))(
        "N", "N", n, n, k, &unit, ones, n, ones, k, &nothing, product, n, 1, 1);
#else
    dgemm_("N", "N", n, n, k, &unit, ones, n, ones, k, &nothing, product, n, 1, 1);
#endif
    return product[0];
}

double small(void)
{
    return multiply(&three, &three);
}

double large(void)
{
    return multiply(&order, &order);
}

/* With k = 0, ldb is 0, which the standard forbids. */
double wrong(void)
{
    return multiply(&two, &zero);
}

#ifdef WIDE
/* Its factors would span more elements than AnyBLAS takes. The mock reads none. */
double vast(void)
{
    return multiply(&two, &(int64_t){INT64_C(1) << 50});
}
#endif

/* Enough large products for a device to be opened meanwhile. */
double some(void)
{
    for (int i = 0; i < 20; i++)
        large();
    return product[0];
}

/* Large products, until one is not the mock's. */
double many(void)
{
    for (int i = 0; i < 200 && large() != ORDER; i++)
        continue;
    return product[0];
}

#ifdef WIDE
typedef int64_t number;
#else
typedef int32_t number;
#endif

/* libblas.so.3 has no LAPACK. */
#pragma weak dgetrf_
#pragma weak dgetri_
void dgetrf_(in m, in n, void *a, in lda, number *ipiv, number *info);
void dgetri_(in n, void *a, in lda, in ipiv, double *work, in lwork, number *info);

/* Factors a matrix whose one 1 is in row 3 of the first column. Returns 1000 ipiv(1) + info, which
 * is rightly 3002. */
static double factor(int64_t n, int64_t lda)
{
    enum { LARGE = 300 };
    static double a[LARGE * LARGE];
    number ipiv[LARGE] = {0}, info = 99;

    memset(a, 0, sizeof a), a[2] = 1;
    dgetrf_(&n, &n, a, &lda, ipiv, &info);
    return (double)(1000 * ipiv[0] + info);
}

double small_lu(void)
{
    return factor(3, 3);
}

double large_lu(void)
{
    return factor(300, 300);
}

double wrong_lu(void)
{
    return factor(300, 2);
}

/* Large ones, until one is not the mock's. */
double many_lu(void)
{
    double result = 0;

    for (int i = 0; i < 200 && result != 3002; i++)
        result = large_lu();
    return result;
}

/* The workspace that dgetri_ asks for; or else what it leaves there, given pivots from 0. */
static double invert(int64_t lwork)
{
    static const number ipiv[ORDER];
    number info = 99;

    ones[0] = 0;
    dgetri_(&order, product, &order, ipiv, ones, &lwork, &info);
    return info ? (double)info : ones[0];
}

double query(void)
{
    return invert(-1);
}

double wrong_pivots(void)
{
    return invert(ORDER);
}

#pragma weak sgesdd_
#pragma weak zgelsd_
void sgesdd_(in jobz, in m, in n, void *a, in lda, void *s, void *u, in ldu, void *vt, in ldvt,
             float *work, in lwork, number *iwork, number *info, size_t jobz_length);
void zgelsd_(in m, in n, in nrhs, void *a, in lda, void *b, in ldb, void *s, in rcond, number *rank,
             double complex *work, in lwork, double *rwork, number *iwork, number *info);

/* How far beyond 2^24 the length is that sgesdd_ recommends, after a call with 2^24 + 1. The next
 * float is 2^24 + 2. */
double svd_length(void)
{
    enum { EXACT = 1 << 24 };
    static float work[EXACT + 1];
    float a = 2, s, u, vt;
    number iwork[8], info;

    sgesdd_("A", &one, &one, &a, &one, &s, &u, &one, &vt, &one, work, &(int64_t){EXACT + 1}, iwork,
            &info, 1);
    return work[0] - EXACT;
}

/* The lengths that zgelsd_ reports for 52 x 60 and one right-hand side. Reference LAPACK's are 884
 * integers and 4703 reals. */
static double fit(int gives_reals)
{
    static const int64_t m = 52, n = 60, lwork = SIZE;
    static double complex a[52 * 60], b[60], work[SIZE];
    static double s[52], rwork[SIZE];
    static number iwork[SIZE];
    number rank, info;

    zgelsd_(&m, &n, &one, a, &m, b, &n, s, &nothing, &rank, work, &lwork, rwork, iwork, &info);
    return gives_reals ? rwork[0] : (double)iwork[0];
}

double fit_integers(void)
{
    return fit(0);
}

double fit_reals(void)
{
    return fit(1);
}

#ifdef F2C
double sdot_(in n, in x, in incx, in y, in incy);
void zdotc_(double complex *result, in n, in x, in incx, in y, in incy);
#else
float sdot_(in n, in x, in incx, in y, in incy);
double complex zdotc_(in n, in x, in incx, in y, in incy);
#endif

double dot(void)
{
    static const float x[] = {1, 2, 3};
#ifdef WIDE
    static const int64_t n = (INT64_C(1) << 31) + 8;
#else
    static const int64_t n = 3;
#endif
    return sdot_(&n, x, &one, x, &one);
}

double dotc(void)
{
    static const double complex x[] = {1 + I, 1 + I, 1 + I};
    double complex result = 0;

#ifdef F2C
    zdotc_(&result, &three, x, &one, x, &one);
#else
    result = zdotc_(&three, x, &one, x, &one);
#endif
    return creal(result);
}

#ifdef EAGER
static void *work(void *result)
{
    *(double *)result = large();
    return NULL;
}

static double at_loading;

__attribute__((constructor)) static void start(void)
{
    pthread_t worker;

    pthread_create(&worker, NULL, work, &at_loading);
    pthread_join(worker, NULL);
}

double early(void)
{
    return at_loading;
}
#endif
