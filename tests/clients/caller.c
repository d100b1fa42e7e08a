/* Checks the routines that show a BLAS's integer width and its way of returning results.
 *
 *     caller 32|64 [set-layer]
 *
 * The number is the width of the library's integers. Built with -DMKL it takes complex results
 * through a hidden first argument, and set-layer then asks MKL for 64-bit integers. */
#include <complex.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef union {
    int32_t narrow[2];
    int64_t wide;
} integer;

#define VECTORS                                                                                    \
    const integer *n, const void *x, const integer *incx, const void *y, const integer *incy

float sdot_(VECTORS);
void dgemm_(const char *transa, const char *transb, const integer *m, const integer *n,
            const integer *k, const double *alpha, const double *a, const integer *lda,
            const double *b, const integer *ldb, const double *beta, double *c, const integer *ldc);
#ifdef MKL
enum { MKL_INTERFACE_ILP64 = 1 };
int MKL_Set_Interface_Layer(int layer);
void cdotc_(float complex *result, VECTORS);
void zdotc_(double complex *result, VECTORS);
#define CALL(result, function, ...) function(&(result), __VA_ARGS__)
#else
float complex cdotc_(VECTORS);
double complex zdotc_(VECTORS);
#define CALL(result, function, ...) ((result) = function(__VA_ARGS__))
#endif

static bool wide, wrong;

/* A 32-bit integer is followed by other bits, so that reading 64 gives another number. */
static integer integer_of(int64_t value)
{
    return wide ? (integer){.wide = value} : (integer){.narrow = {(int32_t)value, -1}};
}

static void expect(const char *what, double complex result, double complex right)
{
    if (result != right) {
        printf("%s gives %g%+gi\n", what, creal(result), cimag(result));
        wrong = true;
    }
}

static void dots(void)
{
    const integer one = integer_of(1), three = integer_of(3);
    const float s[] = {1, 2, 3};
    const float complex c[] = {1 + I, 1 + I, 1 + I};
    const double complex z[] = {1 + I, 1 + I, 1 + I};
    float complex c_dot = 0;
    double complex z_dot = 0;

    expect("sdot", sdot_(&three, s, &one, s, &one), 14);
    CALL(c_dot, cdotc_, &three, c, &one, c, &one);
    expect("cdotc", c_dot, 6);
    CALL(z_dot, zdotc_, &three, z, &one, z, &one);
    expect("zdotc", z_dot, 6);
}

static void product(void)
{
    const integer two = integer_of(2);
    const double one = 1, zero = 0, a[] = {1, 2, 3, 4}, square[] = {7, 10, 15, 22};
    double c[4] = {0};

    dgemm_("N", "N", &two, &two, &two, &one, a, &two, a, &two, &zero, c, &two);
    for (int i = 0; i < 4; i++)
        expect("dgemm", c[i], square[i]);
}

/* Its length is negative as a 32-bit integer. Pages that are only read take no memory. */
static void long_dot(void)
{
    const integer one = integer_of(1), n = integer_of((INT64_C(1) << 31) + 8);
    const size_t bytes = (size_t)n.wide * sizeof(float);
    float *x = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (x == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
    madvise(x, bytes, MADV_HUGEPAGE); /* for fewer page faults */
    x[0] = 1, x[1] = 2, x[n.wide - 1] = 3;
    expect("a long sdot", sdot_(&n, x, &one, x, &one), 14);
    munmap(x, bytes);
}

int main(int argc, char **argv)
{
    wide = argc > 1 && strcmp(argv[1], "64") == 0;
#ifdef MKL
    if (argc > 2)
        MKL_Set_Interface_Layer(MKL_INTERFACE_ILP64);
#endif
    dots();
    product();
    if (wide)
        long_dot();
    puts(wrong ? "wrong" : "right");
    return wrong;
}
