/* libblas64.so.3 with integers beyond 32 bits. The arrays are sparse mappings, of which only a few
 * pages are touched. ilp64.sh runs this on each backend, and with these arguments:
 *
 *     long        calls on a vector of over 2^31 elements
 *     limit N     make the Nth of the calls that are beyond the limit */
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <anyblas/cblas64.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef const int64_t *integer;
int64_t isamax_(integer n, const float *x, integer incx);
void sger_(integer m, integer n, const float *alpha, const float *x, integer incx, const float *y,
           integer incy, float *a, integer lda);
void xerbla_array_(const char *name, integer length, integer number);
__attribute__((visibility("default"))) void xerbla_(const char *name, integer number,
                                                    size_t length);

#define INT(value) (&(int64_t){value})
#define TWO_31 (INT64_C(1) << 31)
#define TWO_32 (INT64_C(1) << 32)

static void *map(int64_t bytes, int advice)
{
    void *memory = mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (memory == MAP_FAILED) {
        perror("mmap");
        exit(EXIT_FAILURE);
    }
    madvise(memory, (size_t)bytes, advice);
    return memory;
}

/* Three arrays of N lines. As a vector, an array is the first element of each line. Narrowed, the
 * first and last of the far steps would be small, and the second negative. */
enum { N = 5, ARRAYS = 3 };
static const int64_t far_steps[ARRAYS] = {TWO_32 + N, TWO_31 + N, TWO_32 + N};
static float complex *arrays[ARRAYS];

/* In the order of call_routine's cases. */
static const char *const routines[] = {
    "copy",  "swap", "scal", "axpy", "rot",  "dotc",  "asum",  "iamax", "gemv", "gbmv",
    "hemv",  "hbmv", "trmv", "tbmv", "trsv", "tbsv",  "gerc",  "her",   "her2", "gemm",
    "gemmt", "symm", "hemm", "syrk", "herk", "syr2k", "her2k", "trmm",  "trsm", "omatcopy"};

enum { OPTIONS = 16 }; /* the combinations of four bits */

static void call_routine(int routine, int options, int64_t lda, int64_t ldb, int64_t ldc)
{
    const CBLAS_LAYOUT l = options & 1 ? CblasRowMajor : CblasColMajor;
    const CBLAS_UPLO u = options & 2 ? CblasUpper : CblasLower;
    const CBLAS_TRANSPOSE t = options & 4 ? CblasTrans : CblasNoTrans,
                          h = options & 4 ? CblasConjTrans : CblasNoTrans,
                          other = options & 8 ? CblasTrans : CblasNoTrans;
    const CBLAS_SIDE s = options & 8 ? CblasLeft : CblasRight;
    const int64_t incb = options & 8 ? -ldb : ldb, incc = options & 8 ? -ldc : ldc;
    const float complex alpha = 2 - I, beta = 3;
    float complex *a = arrays[0], *b = arrays[1], *c = arrays[2];

    /* clang-format off */
    switch (routine) {
    case 0: cblas_ccopy(N, b, incb, c, ldc); break;
    case 1: cblas_cswap(N, b, ldb, c, incc); break;
    case 2: cblas_cscal(N, &alpha, c, ldc); break;
    case 3: cblas_caxpy(N, &alpha, b, incb, c, ldc); break;
    case 4: cblas_csrot(N, b, incb, c, ldc, 2, 3); break;
    case 5: cblas_cdotc_sub(N, a, lda, b, incb, c); break;
    case 6: *c = cblas_scasum(N, a, lda); break;
    case 7: *c = (float)cblas_icamax(N, a, lda); break;
    case 8: cblas_cgemv(l, h, N, N, &alpha, a, lda, b, incb, &beta, c, incc); break;
    case 9: cblas_cgbmv(l, h, N, N, 1, 2, &alpha, a, lda, b, incb, &beta, c, incc); break;
    case 10: cblas_chemv(l, u, N, &alpha, a, lda, b, incb, &beta, c, incc); break;
    case 11: cblas_chbmv(l, u, N, 2, &alpha, a, lda, b, incb, &beta, c, incc); break;
    case 12: cblas_ctrmv(l, u, h, CblasNonUnit, N, a, lda, c, incc); break;
    case 13: cblas_ctbmv(l, u, h, CblasNonUnit, N, 2, a, lda, c, incc); break;
    case 14: cblas_ctrsv(l, u, h, CblasNonUnit, N, a, lda, c, incc); break;
    case 15: cblas_ctbsv(l, u, h, CblasUnit, N, 2, a, lda, c, incc); break;
    case 16: cblas_cgerc(l, N, N, &alpha, a, lda, b, incb, c, ldc); break;
    case 17: cblas_cher(l, u, N, 2, b, incb, c, ldc); break;
    case 18: cblas_cher2(l, u, N, &alpha, a, lda, b, incb, c, ldc); break;
    case 19: cblas_cgemm(l, h, other, N, 4, 3, &alpha, a, lda, b, ldb, &beta, c, ldc); break;
    case 20: cblas_cgemmt(l, u, h, other, N, 3, &alpha, a, lda, b, ldb, &beta, c, ldc); break;
    case 21: cblas_csymm(l, s, u, N, 4, &alpha, a, lda, b, ldb, &beta, c, ldc); break;
    case 22: cblas_chemm(l, s, u, N, 4, &alpha, a, lda, b, ldb, &beta, c, ldc); break;
    case 23: cblas_csyrk(l, u, t, N, 3, &alpha, a, lda, &beta, c, ldc); break;
    case 24: cblas_cherk(l, u, h, N, 3, 2, a, lda, 3, c, ldc); break;
    case 25: cblas_csyr2k(l, u, t, N, 3, &alpha, a, lda, b, ldb, &beta, c, ldc); break;
    case 26: cblas_cher2k(l, u, h, N, 3, &alpha, a, lda, b, ldb, 3, c, ldc); break;
    case 27: cblas_ctrmm(l, s, u, h, CblasNonUnit, N, 4, &alpha, a, lda, c, ldc); break;
    case 28: cblas_ctrsm(l, s, u, h, CblasNonUnit, N, 4, &alpha, a, lda, c, ldc); break;
    default: cblas_comatcopy(l, h, N, 4, &alpha, a, lda, c, ldc);
    }
    /* clang-format on */
}

/* The bits of `far` say which arrays have far steps. Small integers, and a diagonal of 2, make
 * every result exact. */
static void compute(int routine, int options, int far, float complex after[ARRAYS][N * N])
{
    int64_t ld[ARRAYS];

    for (int k = 0; k < ARRAYS; k++) {
        ld[k] = far >> k & 1 ? far_steps[k] : N;
        for (int i = 0; i < N * N; i++)
            arrays[k][i] = NAN; /* what a narrowed step would find */
        for (int i = 0; i < N * N; i++)
            arrays[k][i % N + i / N * ld[k]] =
                i % N == i / N ? 2 : (float)((i + k) % 4 - 1) + (float)((i + k) % 7 - 3) * I;
    }
    call_routine(routine, options, ld[0], ld[1], ld[2]);
    for (int k = 0; k < ARRAYS; k++)
        for (int i = 0; i < N * N; i++)
            after[k][i] = arrays[k][i % N + i / N * ld[k]];
}

static int count_differences(int routine, int options)
{
    float complex near[ARRAYS][N * N], got[ARRAYS][N * N];
    int differences = 0;

    compute(routine, options, 0, near);
    for (int far = 1; far < 1 << ARRAYS; far++) {
        compute(routine, options, far, got);
        for (int k = 0; k < ARRAYS; k++)
            for (int i = 0; i < N * N; i++)
                differences += got[k][i] != near[k][i];
    }
    return differences;
}

static void steps(void)
{
    for (int k = 0; k < ARRAYS; k++)
        arrays[k] = map(N * far_steps[k] * (int64_t)sizeof **arrays, MADV_NOHUGEPAGE);
    for (int routine = 0; routine < COUNT(routines); routine++) {
        int differences = 0;
        for (int options = 0; options < OPTIONS; options++)
            differences += count_differences(routine, options);
        ok(!differences, "%s gives the same with far steps as with near ones", routines[routine]);
    }
}

/* The upper band of the rows (1, 2) and (0, 4). Narrowed, its width would be 0. */
static void wide_bands(void)
{
    const int64_t k = TWO_32, ld = k + 1;
    float *a = map(2 * ld * (int64_t)sizeof *a, MADV_NOHUGEPAGE), x[] = {1, 10}, y[2];

    a[k] = 1, a[ld + k - 1] = 2, a[ld + k] = 4;
    cblas_sgbmv(CblasColMajor, CblasNoTrans, 2, 2, 0, k, 2, a, ld, x, 1, 0, y, 1);
    ok(y[0] == 42 && y[1] == 80, "gbmv with a wide band above");
    cblas_sgbmv(CblasRowMajor, CblasNoTrans, 2, 2, k, 0, 2, a, ld, x, 1, 0, y, 1);
    ok(y[0] == 2 && y[1] == 84, "and below");
    cblas_ssbmv(CblasColMajor, CblasUpper, 2, k, 1, a, ld, x, 1, 0, y, 1);
    ok(y[0] == 21 && y[1] == 42, "sbmv with a wide band");
    cblas_stbmv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, 2, k, a, ld, x, 1);
    ok(x[0] == 21 && x[1] == 40, "tbmv");
    cblas_stbsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, 2, k, a, ld, x, 1);
    ok(x[0] == 1 && x[1] == 10, "tbsv");
}

static void extremes(void)
{
    float x[] = {3, 4, 5}, y[] = {1, 1, 1};

    cblas_saxpy(1, 2, x, INT64_MIN, y, INT64_MAX);
    ok(y[0] == 7 && cblas_snrm2(1, x, INT64_MIN) == 3, "one element may have any increment");
    cblas_sscal(INT64_MIN + 3, 0, x, 1);
    ok(x[0] == 3 && !isamax_(INT(3 - TWO_32), x, INT(1)), "a negative length does nothing");
    cblas_scopy(TWO_32, x, 0, y, 0);
    ok(y[0] == 3, "a length of 2^32 is not 0");
}

static int64_t reported;

void xerbla_(const char *name, integer number, size_t length)
{
    (void)name, (void)length;
    reported = *number;
}

static void errors(void)
{
    float x[] = {1, 2, 3, 4};

    sger_(INT(TWO_32 + 2), INT(2), x, x, INT(1), x, INT(1), x, INT(2));
    ok(reported == 9, "xerbla_ gets a 64-bit number");
    xerbla_array_("DGETRF", INT(6), INT(TWO_32 + 4));
    ok(reported == TWO_32 + 4, "from xerbla_array_ too");
    start_capture();
    cblas_sgemv(CblasColMajor, CblasNoTrans, 2, 2 - TWO_32, 1, x, 2, x, 1, 0, x, 1);
    cblas_sgbmv(CblasColMajor, CblasNoTrans, 1, 1, INT64_MAX, INT64_MAX, 1, x, 4, x, 1, 0, x, 1);
    cblas_sgbmv(CblasColMajor, CblasNoTrans, 1, 1, INT64_MIN, INT64_MIN, 1, x, 4, x, 1, 0, x, 1);
    const char *text = end_capture();
    if (!ok(!strcmp(text, "anyblas: cblas_sgemv: argument 4 is wrong: n is -4294967294, but must "
                          "be at least 0\n"
                          "anyblas: cblas_sgbmv: argument 9 is wrong: lda is 4, but must be at "
                          "least 9223372036854775807\n"
                          "anyblas: cblas_sgbmv: argument 5 is wrong: kl is -9223372036854775808, "
                          "but must be at least 0\n"),
            "wrong arguments are judged in 64 bits"))
        note("%s", text);
}

/* Pages that are only read take no memory, and huge ones few faults. */
static void long_vector(void)
{
    const int64_t n = TWO_31 + 8;
    float *x = map(n * (int64_t)sizeof *x, MADV_HUGEPAGE);

    x[2] = 1, x[n - 2] = -2;
    ok(isamax_(&n, x, INT(1)) == n - 1, "isamax gives an index beyond 2^31");
    cblas_sgemv(CblasColMajor, CblasTrans, n, 1, 0, x, n, x, 1, 3, x + 2, 1);
    ok(x[2] == 3, "gemv accepts that length");
}

static void exceed_limit(long which)
{
    const CBLAS_LAYOUT l = CblasColMajor;
    const CBLAS_TRANSPOSE t = CblasNoTrans;
    float x[4] = {0};

    if (which == 1)
        cblas_scopy(INT64_MAX, x, INT64_MAX, x, 0);
    if (which == 2)
        cblas_sdot(2, x, 1, x, INT64_MIN);
    if (which == 3)
        cblas_isamax(ANYBLAS_MAX_LENGTH + 1, x, 1);
    if (which == 4)
        cblas_sgbmv(l, t, 1, 1, INT64_MAX, INT64_MAX, 1, x, INT64_MAX, x, 1, 0, x, 1);
    if (which == 5)
        cblas_sspr(l, CblasUpper, TWO_32, 1, x, 1, x);
    if (which == 6)
        cblas_sgemm(l, t, t, TWO_32, TWO_32, 0, 1, x, TWO_32, x, 1, 0, x, TWO_32);
    if (which == 7)
        cblas_simatcopy(l, CblasTrans, 2, 2, 1, x, 2, INT64_MAX);
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        exceed_limit(strtol(argv[2], NULL, 10));
    } else if (argc == 2) {
        long_vector();
    } else {
        steps();
        wide_bands();
        extremes();
        errors();
    }
    return done();
}
