/* Eigenvalues, singular values and least squares of any rank under `anyblas run`. `rwork` and its
 * length are NULL in the real routines, which have none. */
#include "call/tridiagonal.h"
#include "dropin/lapack_entry.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The arrays of workspace of a call, as far as they have been taken. */
typedef struct {
    workspace arrays[3];
    int count;
} workspaces;

/* Returns an option's letter as a capital. */
static char take_letter(entry *t, const char *given, const char *letters)
{
    const char letter = (char)(*given & ~0x20);

    ab_is_first_wrong(&t->e, letter && strchr(letters, letter));
    return letter;
}

static ab_operand take_values(entry *t, void *values, int64_t n)
{
    return take_vector(t, ab_types[t->type].real, values, n);
}

/* Vectors that are not wanted are absent, but still have a leading dimension. */
static ab_operand take_vectors(entry *t, const char *ld_name, bool wanted, void *data, int64_t rows,
                               int64_t cols, const integer *ld)
{
    const ab_operand v = take_matrix(t, ld_name, data, wanted ? rows : 0, wanted ? cols : 0, ld, 0);

    return wanted ? v : (ab_operand){0};
}

static bool is_finite(const ab_operand *a)
{
    for (int64_t j = 0; j < a->cols; j++)
        for (ab_range rows = ab_stored_rows(a, j); rows.first < rows.end; rows.first++) {
            const anyblas_scalar x = ab_load(a->type, ab_address(a, rows.first, j));
            if (!isfinite(creal(x)) || !isfinite(cimag(x)))
                return false;
        }
    return true;
}

/* Returns whether AnyBLAS gave a result. A finite matrix fails only near overflow, and is then
 * still as it was. LAPACK would scale it first, so it goes to the provider. */
static bool solve(const entry *t, ab_call call, const workspaces *w, integer *info)
{
    if (!submit_with_workspace(t, call, NULL, w->arrays, w->count, info))
        return false;
    if (*info && ab_current_provider && is_finite(&call.a))
        ab_current_provider->declined = true;
    return !*info;
}

/* The three that syevd and syevr end with, given their least lengths. */
static workspaces take_three(entry *t, void *work, const integer *lwork, void *rwork,
                             const integer *lrwork, integer *iwork, const integer *liwork,
                             const int64_t least[3])
{
    workspaces w = {{take_workspace(t, "lwork", t->type, work, lwork, least[0])}, 1};

    if (lrwork)
        w.arrays[w.count++] =
            take_workspace(t, "lrwork", ab_types[t->type].real, rwork, lrwork, least[1]);
    w.arrays[w.count++] = take_workspace(t, "liwork", 0, iwork, liwork, least[2]);
    return w;
}

/* The arguments from uplo to lda. */
static ab_call take_hermitian(entry *t, const char *uplo, const integer *n, void *a,
                              const integer *lda)
{
    const unsigned flags = take_uplo(t, uplo) | AB_HERMITIAN;
    const int64_t order = take_size(t, "n", n);

    return (ab_call){.operation = AB_SYEV, .a = take_matrix(t, "lda", a, order, order, lda, flags)};
}

/* syevd, or with no `liwork` syev. */
static void syevd(entry *t, const char *jobz, const char *uplo, const integer *n, void *a,
                  const integer *lda, void *values, void *work, const integer *lwork, void *rwork,
                  const integer *lrwork, integer *iwork, const integer *liwork, integer *info)
{
    const bool wanted = take_letter(t, jobz, "NV") == 'V', is_complex = ab_is_complex(t->type);
    ab_call call = take_hermitian(t, uplo, n, a, lda);
    const int64_t order = call.a.rows, k = order > 1 ? order : 0, square = wanted ? k * k : 0;
    const int64_t reals = ab_saturate(2, square, wanted && k ? 5 * k + 1 : k);
    const int64_t least[] = {is_complex ? square + k + (wanted ? k : k > 0)
                                        : ab_saturate(1, reals, k + !wanted),
                             reals, wanted && k ? 5 * k + 3 : 1};
    workspaces w = {.count = 1};

    call.c = take_values(t, values, order);
    if (wanted)
        call.b = ab_inner_block(&call.a, 0, 0, order, order);
    if (liwork)
        w = take_three(t, work, lwork, rwork, lrwork, iwork, liwork, least);
    else
        w.arrays[0] =
            take_workspace(t, "lwork", t->type, work, lwork, (is_complex ? 2 : 3) * order - 1);
    solve(t, call, &w, info);
}

/* A request for part of the spectrum counts as a wrong `range`, and so goes to the provider. isuppz
 * tells which rows of each vector may be nonzero, which here is all of them. */
static void syevr(entry *t, const char *jobz, const char *range, const char *uplo, const integer *n,
                  void *a, const integer *lda, const integer *il, const integer *iu, integer *found,
                  void *values, void *z, const integer *ldz, integer *isuppz, void *work,
                  const integer *lwork, void *rwork, const integer *lrwork, integer *iwork,
                  const integer *liwork, integer *info)
{
    const bool wanted = take_letter(t, jobz, "NV") == 'V';

    take_letter(t, range, (*range & ~0x20) == 'I' && *il == 1 && *iu == *n ? "I" : "A");
    ab_call call = take_hermitian(t, uplo, n, a, lda);
    const int64_t order = call.a.rows;
    const int64_t least[] = {(lrwork ? 2 : 26) * order, 24 * order, 10 * order};
    ab_skip(&t->e, 6);
    call.c = take_values(t, values, order);
    call.b = take_vectors(t, "ldz", wanted, z, order, order, ldz);
    ab_skip(&t->e, 1);
    const workspaces w = take_three(t, work, lwork, rwork, lrwork, iwork, liwork, least);
    if (!solve(t, call, &w, info))
        return;
    *found = *n;
    for (int64_t i = 0; wanted && i < order; i++)
        isuppz[2 * i] = 1, isuppz[2 * i + 1] = *n;
}

/* The arguments from m on, with the jobs as gesvd spells them. LAPACK's least lwork depends on the
 * jobs and the version, so the bound here is below all of those. */
static void svd(entry *t, char jobu, char jobvt, const integer *m, const integer *n, void *a,
                const integer *lda, void *values, void *u, const integer *ldu, void *vt,
                const integer *ldvt, void *work, const integer *lwork, integer *info)
{
    const int64_t rows = take_size(t, "m", m), cols = take_size(t, "n", n),
                  order = ab_min(rows, cols);
    ab_call call = {.operation = AB_GESVD, .a = take_matrix(t, "lda", a, rows, cols, lda, 0)};

    call.c = take_values(t, values, order);
    call.b = take_vectors(t, "ldu", jobu == 'A' || jobu == 'S', u, rows, jobu == 'A' ? rows : order,
                          ldu);
    call.d = take_vectors(t, "ldvt", jobvt == 'A' || jobvt == 'S', vt, jobvt == 'A' ? cols : order,
                          cols, ldvt);
    if (jobu == 'O')
        call.b = ab_block(&call.a, 0, 0, rows, order);
    if (jobvt == 'O')
        call.d = ab_block(&call.a, 0, 0, order, cols);
    solve(t, call, &(workspaces){{take_workspace(t, "lwork", t->type, work, lwork, 3 * order)}, 1},
          info);
}

static void gesvd(entry *t, const char *jobu, const char *jobvt, const integer *m, const integer *n,
                  void *a, const integer *lda, void *values, void *u, const integer *ldu, void *vt,
                  const integer *ldvt, void *work, const integer *lwork, integer *info)
{
    const char left = take_letter(t, jobu, "ASON"),
               right = take_letter(t, jobvt, left == 'O' ? "ASN" : "ASON");

    svd(t, left, right, m, n, a, lda, values, u, ldu, vt, ldvt, work, lwork, info);
}

/* With O, the vectors that fit take the place of a. */
static void gesdd(entry *t, const char *jobz, const integer *m, const integer *n, void *a,
                  const integer *lda, void *values, void *u, const integer *ldu, void *vt,
                  const integer *ldvt, void *work, const integer *lwork, integer *info)
{
    const char job = take_letter(t, jobz, "ASON"), other = (char)(job == 'O' ? 'A' : job);

    svd(t, (char)(*m >= *n ? job : other), (char)(*m >= *n ? other : job), m, n, a, lda, values, u,
        ldu, vt, ldvt, work, lwork, info);
}

/* gelsd is not told the lengths of iwork and rwork, but reports what they must be. These are the
 * formulas of LAPACK's manual, whose divide and conquer ends in blocks of SMLSIZ. */
enum { SMLSIZ = 25 };

static int64_t gelsd_levels(int64_t order)
{
    int64_t levels = 1;

    while ((order /= 2) > SMLSIZ)
        levels++;
    return levels;
}

static int64_t gelsd_liwork(int64_t order)
{
    return ab_saturate(order, 3 * gelsd_levels(order) + 11, !order);
}

static int64_t gelsd_lrwork(int64_t order, int64_t cols, int64_t sides)
{
    const int64_t last = ab_saturate(cols, sides, ab_saturate(2, sides, cols));

    return ab_saturate(order, 10 + 2 * SMLSIZ + 8 * gelsd_levels(order),
                       ab_saturate(sides, INT64_C(3) * SMLSIZ,
                                   ab_max(last, (SMLSIZ + INT64_C(1)) * (SMLSIZ + 1))));
}

/* As in LAPACK's lalsd, an rcond that is not between 0 and 1 stands for the roundoff. */
static void gelsd(entry *t, const integer *m, const integer *n, const integer *nrhs, void *a,
                  const integer *lda, void *b, const integer *ldb, void *values, const void *rcond,
                  integer *rank, void *work, const integer *lwork, void *rwork, integer *iwork,
                  integer *info)
{
    const anyblas_type real = ab_types[t->type].real;
    const int64_t rows = take_size(t, "m", m), cols = take_size(t, "n", n);
    const int64_t sides = take_size(t, "nrhs", nrhs), order = ab_min(rows, cols);
    const double given = creal(ab_load(real, rcond));
    const double least = isgreater(given, 0) && isless(given, 1)
                             ? given
                             : (real == ANYBLAS_F32 ? FLT_EPSILON : DBL_EPSILON) / 2;
    ab_call call = {
        .operation = AB_GELSD, .alpha = least, .a = take_matrix(t, "lda", a, rows, cols, lda, 0)};

    call.c = take_matrix(t, "ldb", b, ab_max(rows, cols), sides, ldb, 0);
    call.b = take_values(t, values, order);
    ab_skip(&t->e, 2);
    const workspaces w = {{take_workspace(t, "lwork", t->type, work, lwork, 2 * order),
                           {0, iwork, gelsd_liwork(order)},
                           {real, rwork, gelsd_lrwork(order, cols, sides)}},
                          rwork ? 3 : 2};
    /* A large element of a needs no search: an overflow sets `info`, and `solve` declines. */
    if (decline_if_badly_scaled(t, call.a, false) ||
        decline_if_badly_scaled(t, ab_block(&call.c, 0, 0, rows, sides), true) ||
        !solve(t, call, &w, info))
        return;
    for (*rank = 0; *rank < order; ++*rank)
        if (!ab_is_significant(real, creal(ab_load(real, ab_address(&call.b, *rank, 0))), least,
                               creal(ab_load(real, values))))
            break;
}

/* The real pair of names or the complex one, where their parameters differ. */
#define REAL_ENTRIES(s, d, parameters, statement)                                                  \
    ENTRY(s, ANYBLAS_F32, parameters, statement) ENTRY(d, ANYBLAS_F64, parameters, statement)
#define COMPLEX_ENTRIES(c, z, parameters, statement)                                               \
    ENTRY(c, ANYBLAS_C32, parameters, statement) ENTRY(z, ANYBLAS_C64, parameters, statement)

#define UNUSED __attribute__((unused))

/* The parameters that the two pairs have in common. */
#define SYEV option jobz, option uplo, size n, void *a, size lda, void *w, void *work, size lwork
#define SYEVR                                                                                      \
    option jobz, option range, option uplo, size n, void *a, size lda, UNUSED void *vl,            \
        UNUSED void *vu, size il, size iu, UNUSED void *abstol, integer *m, void *w, void *z,      \
        size ldz, integer *isuppz, void *work, size lwork
#define SVD                                                                                        \
    size m, size n, void *a, size lda, void *s, void *u, size ldu, void *vt, size ldvt,            \
        void *work, size lwork
#define GELSD                                                                                      \
    size m, size n, size nrhs, void *a, size lda, void *b, size ldb, void *s, const void *rcond,   \
        integer *rank, void *work, size lwork

REAL_ENTRIES(ssyev_, dsyev_, (SYEV, integer *info),
             syevd(t, jobz, uplo, n, a, lda, w, work, lwork, NULL, NULL, NULL, NULL, info))
COMPLEX_ENTRIES(cheev_, zheev_, (SYEV, UNUSED void *rwork, integer *info),
                syevd(t, jobz, uplo, n, a, lda, w, work, lwork, NULL, NULL, NULL, NULL, info))
REAL_ENTRIES(ssyevd_, dsyevd_, (SYEV, integer *iwork, size liwork, integer *info),
             syevd(t, jobz, uplo, n, a, lda, w, work, lwork, NULL, NULL, iwork, liwork, info))
COMPLEX_ENTRIES(cheevd_, zheevd_,
                (SYEV, void *rwork, size lrwork, integer *iwork, size liwork, integer *info),
                syevd(t, jobz, uplo, n, a, lda, w, work, lwork, rwork, lrwork, iwork, liwork, info))
REAL_ENTRIES(ssyevr_, dsyevr_, (SYEVR, integer *iwork, size liwork, integer *info),
             syevr(t, jobz, range, uplo, n, a, lda, il, iu, m, w, z, ldz, isuppz, work, lwork, NULL,
                   NULL, iwork, liwork, info))
COMPLEX_ENTRIES(cheevr_, zheevr_,
                (SYEVR, void *rwork, size lrwork, integer *iwork, size liwork, integer *info),
                syevr(t, jobz, range, uplo, n, a, lda, il, iu, m, w, z, ldz, isuppz, work, lwork,
                      rwork, lrwork, iwork, liwork, info))
REAL_ENTRIES(sgesvd_, dgesvd_, (option jobu, option jobvt, SVD, integer *info),
             gesvd(t, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info))
COMPLEX_ENTRIES(cgesvd_, zgesvd_,
                (option jobu, option jobvt, SVD, UNUSED void *rwork, integer *info),
                gesvd(t, jobu, jobvt, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info))
REAL_ENTRIES(sgesdd_, dgesdd_, (option jobz, SVD, UNUSED integer *iwork, integer *info),
             gesdd(t, jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info))
COMPLEX_ENTRIES(cgesdd_, zgesdd_,
                (option jobz, SVD, UNUSED void *rwork, UNUSED integer *iwork, integer *info),
                gesdd(t, jobz, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info))
REAL_ENTRIES(sgelsd_, dgelsd_, (GELSD, integer *iwork, integer *info),
             gelsd(t, m, n, nrhs, a, lda, b, ldb, s, rcond, rank, work, lwork, NULL, iwork, info))
COMPLEX_ENTRIES(cgelsd_, zgelsd_, (GELSD, void *rwork, integer *iwork, integer *info),
                gelsd(t, m, n, nrhs, a, lda, b, ldb, s, rcond, rank, work, lwork, rwork, iwork,
                      info))
