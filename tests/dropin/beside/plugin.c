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

/* Large products, until one is not the mock's. */
double many(void)
{
    for (int i = 0; i < 20 && large() != ORDER; i++)
        continue;
    return product[0];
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
