/* What netlib's testers do not reach in libblas.so.3. drop_in.sh runs this on each backend. */
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <anyblas/cblas.h>
#include <stdlib.h>
#include <string.h>

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *);
void dgemmt_(const char *, const char *, const char *, const int *, const int *, const double *,
             const double *, const int *, const double *, const int *, const double *, double *,
             const int *);
void zimatcopy_(const char *, const char *, const int *, const int *, const void *, void *,
                const int *, const int *);
int idamax_(const int *, const double *, const int *);
double complex zdotc_(const int *, const void *, const int *, const void *, const int *);
void xerbla_array_(const char *, const int *, const int *);

#define INT(value) (&(int){value})
#define DOUBLE(value) (&(double){value})
#define SET(array, ...)                                                                            \
    memcpy(array, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))
#define HOLDS(what, array, ...)                                                                    \
    holds(what, array, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static double x[25], y[25], a[25];

static void holds(const char *what, const double *got, const double *want, int count)
{
    int i = 0;

    while (i < count && (got[i] == want[i] || (isnan(got[i]) && isnan(want[i]))))
        i++;
    if (!ok(i == count, "%s", what))
        note("element %d is %g", i, got[i]);
}

static void level1(void)
{
    SET(x, NAN, INFINITY);
    cblas_dscal(2, 0, x, 1);
    HOLDS("scal multiplies", x, NAN, NAN);
    SET(x, 3, 4);
    cblas_dscal(2, 5, x, -1);
    HOLDS("scal ignores a negative increment", x, 3, 4);
    ok(cblas_dnrm2(2, x, -1) == 5 && cblas_dasum(2, x, -1) == 0,
       "nrm2 takes one, and asum does not");
    SET(y, 1, 2, 3);
    cblas_daxpy(3, 1, DOUBLE(5), 0, y, 1);
    HOLDS("axpy broadcasts a zero increment", y, 6, 7, 8);
    cblas_daxpy(3, 1, y, 1, x, 0);
    HOLDS("axpy sums into a zero increment", x, 24, 4);
    cblas_dcopy(3, y, -1, x + 2, 0);
    HOLDS("copy leaves the last element in a zero increment", x + 2, 6);
    cblas_dswap(3, y, 1, y, 1);
    cblas_dcopy(2, y + 1, 1, y, 1);
    HOLDS("overlap is never refused", y, 7, 8, 8);
    cblas_daxpby(2, 2, x, 1, -1, y, -1);
    HOLDS("axpby", y, 1, 40, 8);
    SET(x, 8, -7, 9, 5, 9, 8, 7, 7);
    ok(idamax_(INT(8), x, INT(1)) == 3 && cblas_idamax(8, x, 1) == 2,
       "iamax takes the first of a tie");
    ok(idamax_(INT(5), a, INT(1)) == 1 && idamax_(INT(0), x, INT(1)) == 0,
       "of zeros and of nothing");
    SET(x, 5, NAN, INFINITY, 8, 9);
    ok(idamax_(INT(5), x, INT(1)) >= 1 && idamax_(INT(5), x, INT(1)) <= 5, "with a NaN");
    ok(cblas_snrm2(1, &(float){2e20F}, 1) == 2e20F &&
           fabsf(cblas_snrm2(1, &(float){2e-28F}, 1) / 2e-28F - 1) < 1e-6F,
       "nrm2 neither overflows nor underflows");
    SET(x, 1, 2, 3, 4);
    ok(zdotc_(INT(1), x, INT(1), x + 2, INT(1)) == 11 - 2 * I, "a complex result comes by value");
    SET(x, 1.6e9, 8e8, 8);
    cblas_drotmg(x, x + 1, x + 2, 7, x + 3);
    HOLDS("rotmg rescales both rows", x + 2, 45312, -1, 4096, -3584, 1792, 4096);
    SET(x, INFINITY, 1, 1, 7, 7, 7, 7, 7);
    cblas_drotmg(x, x + 1, x + 2, 1, x + 3);
    HOLDS("rotmg of Inf returns, and writes only what its flag needs", x + 3, 0, 7, -1, 0, 7);
}

static void products(void)
{
    SET(y, NAN, NAN, NAN, NAN, NAN);
    cblas_dgemv(CblasColMajor, CblasNoTrans, 5, 5, 1, a, 5, a, 1, 0, y, 1);
    HOLDS("beta = 0 does not read y", y, 0, 0, 0, 0, 0);
    SET(x, NAN, NAN, NAN, NAN), SET(y, 1, 2, 3, 4);
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 0, x, 2, x, 2, 2, y, 2);
    HOLDS("alpha = 0 does not read the factors", y, 2, 4, 6, 8);
    dgemm_("no", "t", INT(2), INT(2), INT(0), DOUBLE(1), NULL, INT(2), NULL, INT(2), DOUBLE(0.5), y,
           INT(2));
    HOLDS("an empty sum still scales", y, 1, 2, 3, 4);
    cblas_zgemv(CblasRowMajor, CblasConjTrans, 0, 2, y, NULL, 2, NULL, 1, y, y, 1);
    HOLDS("an empty gemv leaves y alone", y, 1, 2, 3, 4);
    SET(x, 1, 2), SET(y, 3, 99, 4);
    cblas_dsyr2(CblasColMajor, CblasUpper, 2, 1, x, 1, y, 2, a, 2);
    HOLDS("each vector has its own increment", a, 6, 0, 10, 16);
    SET(y, 3, 7);
    cblas_zherk(CblasColMajor, CblasLower, CblasNoTrans, 1, 1, 1, x, 1, 1, y, 1);
    HOLDS("a Hermitian diagonal is real", y, 8, 0);
    SET(a, 1, 2, 3, 0, -1, -2, 0, 0, 1), SET(y, -1, -1, 0.5);
    cblas_dtrsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 3, 1, 1, a, 3, y,
                3);
    HOLDS("a solve smaller than a block", y, -1, -1, 1.5);
}

static void extensions(void)
{
    const double complex one = 1;

    SET(x, 1, 2, 3, 4), SET(y, 1, 1, 1, 1);
    dgemmt_("U", "N", "N", INT(2), INT(2), DOUBLE(1), x, INT(2), x, INT(2), DOUBLE(2), y, INT(2));
    HOLDS("gemmt", y, 9, 1, 17, 24);
    cblas_dgemmtr(CblasRowMajor, CblasUpper, CblasTrans, CblasNoTrans, 2, 2, 1, x, 2, x, 2, 0, y,
                  2);
    HOLDS("gemmtr", y, 10, 14, 17, 20);
    SET(x, 1, 2, 3, 4, 5, 6), SET(y, 0, 0, 0, 0, 0, 0, 0);
    cblas_domatcopy(CblasRowMajor, CblasTrans, 3, 2, 2, x, 2, y, 4);
    HOLDS("omatcopy", y, 2, 6, 10, 0, 4, 8, 12);
    cblas_dimatcopy(CblasRowMajor, CblasTrans, 3, 2, 1, x, 2, 3);
    HOLDS("imatcopy of a rectangle", x, 1, 3, 5, 2, 4, 6);
    cblas_dimatcopy(CblasColMajor, CblasTrans, 3, 2, -1, x, 3, 2);
    HOLDS("and back, scaled", x, -1, -2, -3, -4, -5, -6);
    cblas_dimatcopy(CblasRowMajor, CblasNoTrans, 2, 2, -1, x, 2, 3);
    HOLDS("imatcopy to another leading dimension", x, 1, 2, -3, 3, 4, -6);
    SET(x, 1, 1, 2, 2, 3, 3, 4, 4);
    zimatcopy_("c", "c", INT(2), INT(2), &one, x, INT(2), INT(2));
    HOLDS("the conjugate transpose", x, 1, -1, 3, -3, 2, -2, 4, -4);
    zimatcopy_("R", "R", INT(2), INT(2), &one, x, INT(2), INT(2));
    HOLDS("the conjugate alone", x, 1, 1, 3, 3, 2, 2, 4, 4);
}

enum { SIDE = 75, ROOM = 2 * SIDE * SIDE };

/* Small integers, which the results hold exactly. */
static void number(anyblas_type type, void *array, int first)
{
    for (int i = 0; i < 2 * ROOM; i++)
        if (real_type(type) == ANYBLAS_F32)
            ((float *)array)[i] = (float)((first + i) % 1009);
        else
            ((double *)array)[i] = (first + i) % 1009;
}

static double complex from[ROOM], to[ROOM], old_from[ROOM], old_to[ROOM];

static void start_over(anyblas_type type)
{
    number(type, from, 1), number(type, to, 500);
    memcpy(old_from, from, sizeof from), memcpy(old_to, to, sizeof to);
}

static void matcopy(anyblas_type type, CBLAS_TRANSPOSE t, int m, int n, double complex alpha,
                    int lda, void *b, int ldb)
{
    const CBLAS_LAYOUT l = CblasColMajor;
    const float complex single = (float complex)alpha;

    if (b == from)
        type == ANYBLAS_F32   ? cblas_simatcopy(l, t, m, n, crealf(single), b, lda, ldb)
        : type == ANYBLAS_F64 ? cblas_dimatcopy(l, t, m, n, creal(alpha), b, lda, ldb)
        : type == ANYBLAS_C32 ? cblas_cimatcopy(l, t, m, n, &single, b, lda, ldb)
                              : cblas_zimatcopy(l, t, m, n, &alpha, b, lda, ldb);
    else
        type == ANYBLAS_F32
            ? cblas_somatcopy(l, t, m, n, crealf(single), (float *)from, lda, b, ldb)
        : type == ANYBLAS_F64
            ? cblas_domatcopy(l, t, m, n, creal(alpha), (double *)from, lda, b, ldb)
        : type == ANYBLAS_C32 ? cblas_comatcopy(l, t, m, n, &single, from, lda, b, ldb)
                              : cblas_zomatcopy(l, t, m, n, &alpha, from, lda, b, ldb);
}

/* The bits of `options` choose among the forms of the call. Gaps must keep what they held. */
static bool copies_matrix(anyblas_type type, int m, int n, int options)
{
    const bool transposes = options & 1, conjugates = options & 2, in_place = options & 4;
    const int rows = transposes ? n : m, cols = transposes ? m : n, lda = m + !!(options & 8),
              ldb = rows + !!(options & 16);
    const double complex alpha = !(options & 32)                    ? 1
                                 : !is_complex(type) || options & 8 ? -2
                                                                    : 2 - I;
    bool right = true;

    start_over(type);
    matcopy(type,
            transposes ? (conjugates ? CblasConjTrans : CblasTrans)
                       : (conjugates ? CblasConjNoTrans : CblasNoTrans),
            m, n, alpha, lda, in_place ? from : to, ldb);
    for (int at = 0; at < ROOM; at++) {
        const int i = at % ldb, j = at / ldb;
        wide want = get_element(type, in_place ? old_from : old_to, at);
        if (i < rows && j < cols) {
            want = get_element(type, old_from, transposes ? j + i * lda : i + j * lda);
            want = alpha * (conjugates ? conjl(want) : want);
        }
        right &= get_element(type, in_place ? from : to, at) == want;
    }
    return right;
}

/* copy, axpby and rot of C32, whose loops are those of every type. */
static bool maps_vectors(int n, int incx, int incy, float complex alpha, float complex beta)
{
    bool right = true;

    for (int routine = 0; routine < 3; routine++) {
        start_over(ANYBLAS_C32);
        routine == 0   ? cblas_ccopy(n, from, incx, to, incy)
        : routine == 1 ? cblas_caxpby(n, &alpha, from, incx, &beta, to, incy)
                       : cblas_csrot(n, from, incx, to, incy, 2, 3);
        for (int k = 0; k < n; k++) {
            const int i = (incx < 0 ? k + 1 - n : k) * incx, j = (incy < 0 ? k + 1 - n : k) * incy;
            float complex *u = (float complex *)old_from + i, *v = (float complex *)old_to + j;
            const float complex given = *u;
            *u = routine == 2 ? 2 * *u + 3 * *v : *u;
            *v = routine == 0   ? given
                 : routine == 1 ? alpha * given + beta * *v
                                : 2 * *v - 3 * given;
        }
        for (int i = 0; i < ROOM; i++)
            right &= get_element(ANYBLAS_C32, from, i) == get_element(ANYBLAS_C32, old_from, i) &&
                     get_element(ANYBLAS_C32, to, i) == get_element(ANYBLAS_C32, old_to, i);
    }
    return right;
}

/* The CPU's own loops, at sizes around their packets and tiles. */
static void loops(void)
{
    static const int sizes[] = {1, 3, 8, 13, 70}, steps[] = {1, -1, 2, -3};
    static const float complex factors[] = {0, 1, -2, 2 - I};
    bool right = true;

    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type++, right = true) {
        for (int i = 0; i < COUNT(sizes) * COUNT(sizes); i++)
            for (int options = 0; options < 64; options++)
                right &=
                    copies_matrix(type, sizes[i / COUNT(sizes)], sizes[i % COUNT(sizes)], options);
        ok(right, "%comatcopy and %cimatcopy", "sdcz"[type], "sdcz"[type]);
    }
    for (int i = 0; i < COUNT(sizes); i++)
        for (int k = 0; k < 256; k++)
            right &= maps_vectors(sizes[i], steps[k % 4], steps[k / 4 % 4], factors[k / 16 % 4],
                                  factors[k / 64]);
    ok(right, "ccopy, caxpby and csrot, forwards and backwards");
}

static void errors(void)
{
    SET(y, 1, 2, 3, 4);
    start_capture();
    dgemm_("N", "x", INT(2), INT(2), INT(2), DOUBLE(1), x, INT(2), x, INT(2), DOUBLE(0), y, INT(2));
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 3, 1, x, 2, x, 2, 0, y, 2);
    cblas_dger(CblasColMajor, 2, 2, 1, x, 1, x, 0, y, 2);
    cblas_dimatcopy(CblasColMajor, CblasTrans, 1, 2, 1, y, 1, 1);
    cblas_dsyrk(CblasColMajor, (CBLAS_UPLO)0, CblasNoTrans, -1, 1, 1, x, 1, 0, y, 1);
    xerbla_array_("DGETRF%s", INT(8), INT(4));
    const char *text = end_capture();
    if (!ok(!strcmp(
                text,
                "anyblas: DGEMM: argument 2 is wrong: transb is 'x', but must be 'N', 'T' or 'C'\n"
                "anyblas: cblas_dgemm: argument 9 is wrong: lda is 2, but must be at least 3\n"
                "anyblas: cblas_dger: argument 8 is wrong: incy is 0, but must not be\n"
                "anyblas: cblas_dimatcopy: argument 8 is wrong: ldb is 1, but must be at least 2\n"
                "anyblas: cblas_dsyrk: argument 2 is wrong: uplo is 0, but must be CblasUpper or "
                "CblasLower\n"
                "anyblas: DGETRF%s: argument 4 is wrong\n"),
            "the default handlers name the argument, its value and the rule"))
        note("%s", text);
    HOLDS("and nothing is written", y, 1, 2, 3, 4);
}

int main(int argc, char **argv)
{
    if (argc > 1 && !strcmp(argv[1], "loops")) {
        loops();
        return done();
    }
    level1();
    products();
    extensions();
    errors();
    return done();
}
