/* Under the drop-in, a device's overflows and invalid operations show in the caller's flags. */
#include "tests/support/shim.h"
#include "tests/support/tap.h"

#include <anyblas/cblas.h>
#include <fenv.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

/* A small call's operands are uploaded whole. A large one goes through the pipeline, in tiles. */
enum { SMALL = 7, LARGE = 401, LD = LARGE + 1, SIZE = LD * LARGE };
enum { REPORTED = FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO };

static double a[SIZE], b[SIZE], c[SIZE];
static int n, last; /* the order, and the place of element (n - 1, n - 1) */
static int launches;

static void start(void)
{
    launches = seen.launches;
    feclearexcept(FE_ALL_EXCEPT);
}

/* Identity matrices, but for their last elements. The padding is NaN, which must not count. */
static void fill(double in_a, double in_b, double in_c)
{
    for (int i = 0; i < SIZE; i++)
        a[i] = b[i] = c[i] = i % LD >= n ? NAN : (double)(i % (LD + 1) == 0);
    a[last] = in_a, b[last] = in_b, c[last] = in_c;
    start();
}

static void raised(int wanted, const char *what)
{
    const int flags = fetestexcept(REPORTED);

    if (!ok(flags == wanted && seen.launches > launches, "%s", what))
        note("the flags are %#x, not %#x", (unsigned)flags, (unsigned)wanted);
}

static void gemm(double alpha, double beta)
{
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, alpha, a, LD, b, LD, beta, c,
                LD);
}

static void trsm(void)
{
    cblas_dtrsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, a, LD, c,
                LD);
}

static void products(int order)
{
    heading("order %d", order);
    n = order, last = (n - 1) * (LD + 1);
    fill(1e200, 1e100, 1), gemm(1, 1), raised(0, "a large result raises nothing");
    fill(1e200, -1e200, NAN), gemm(1, 0), raised(FE_OVERFLOW, "an overflow, whatever C held");
    fill(1, 1, 1e308), gemm(1, 2), raised(FE_OVERFLOW, "an overflow of beta C");
    fill(1, 1, INFINITY), gemm(1, 1), raised(0, "an infinity in C is none");
    fill(1, 1, NAN), gemm(1, 1), raised(0, "nor is a NaN in C");
    fill(NAN, 1, 1), gemm(1, 0), raised(0, "or in A");
    fill(1, 1, 1), gemm(NAN, 0), raised(0, "or in alpha");
    fill(1, INFINITY, 1), gemm(1, 0), raised(FE_INVALID, "an infinity times 0 is invalid");

    fill(1e200, 1, 1e200), a[LD] = NAN;
    cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, n, n, 1, a, LD,
                c, LD);
    raised(FE_OVERFLOW, "an overflow in place, whatever the other triangle holds");
    fill(1, 1, NAN), trsm(), raised(0, "a NaN that a solve overwrites raises nothing");
    fill(0, 1, 1), trsm(), raised(FE_DIVBYZERO | FE_INVALID, "a singular triangle divides by zero");
}

static void vectors(void)
{
    float x[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, y[COUNT(x)];
    int overflows = 0;

    heading("vectors");
    for (int i = 0; i < COUNT(x); i++) {
        for (int j = 0; j < COUNT(x); j++)
            x[j] = j == i ? 3e38F : 1;
        start(), cblas_csscal(COUNT(x) / 2, 2, x, 1);
        overflows += fetestexcept(REPORTED) == FE_OVERFLOW;
    }
    ok(overflows == COUNT(x), "an overflow in any part of any element");
    start(), cblas_scopy(COUNT(x) / 2, x + 1, -2, y, 1),
        raised(0, "a copy of infinity raises nothing");
    start(), cblas_sdot(COUNT(x) / 2, x + 1, -2, x, 2), raised(0, "nor does a sum with it");
    x[0] = 1e30F;
    start(), cblas_sdot(COUNT(x) / 2, x, 2, x, 2),
        raised(FE_OVERFLOW, "but one that strides past it overflows");
}

static sigjmp_buf before_call;

static void leave_call(int number)
{
    siglongjmp(before_call, number);
}

static void trap(void)
{
    heading("with a trap");
    n = SMALL, last = 0;
    fill(1e200, 1e200, 1);
    signal(SIGFPE, leave_call);
    if (feenableexcept(FE_OVERFLOW) == -1) {
        skip("all", "the processor has no traps");
        return;
    }
    if (!sigsetjmp(before_call, true))
        gemm(1, 0), ok(false, "an overflow traps");
    fedisableexcept(FE_OVERFLOW);
    fill(1e200, 1e200, 1), gemm(1, 0),
        raised(FE_OVERFLOW, "the device works after the handler has jumped out");
}

int main(void)
{
    if (!anyblas_device_count()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    setenv("ANYBLAS_BACKEND", "opencl", 1), setenv("ANYBLAS_MEMORY", "6M", 1);
    products(SMALL), products(LARGE);
    vectors();
    trap();
    return done();
}
