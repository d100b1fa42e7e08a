/* Inputs that other libraries' QR, eigensolvers and SVD have got wrong, with their literal results.
 * Matrices are written by rows. */
#include "tests/support/literal.h"

#include <anyblas_lapack.h>

#include <stdlib.h>

/* A value may be out by this many roundings of the largest. */
enum { ROUNDINGS = 16 };

enum { ORDER = 300, SMALL = 35 /* more than a panel */ };

static anyblas_storage info;

/* Sets `info` to a value that no call gives. */
static anyblas_storage fresh_info(void)
{
    return info = stored(ANYBLAS_I64, LIST(-1));
}

static anyblas_storage filled(anyblas_type of, int count, wide value)
{
    wide *all = allocate(count, sizeof *all);

    for (int i = 0; i < count; i++)
        all[i] = value;
    const anyblas_storage storage = stored(of, all, count);
    free(all);
    return storage;
}

static anyblas_matrix matrix_of(int rows, int cols, wide value)
{
    return anyblas_row_major(filled(type, rows * cols, value), rows, cols);
}

static void set(anyblas_matrix a, int i, int j, wide value)
{
    need(anyblas_copy(ctx, NUMBERS(value), anyblas_slice(a.storage, i * a.cols + j, 1)));
}

/* Sets a diagonal of a square matrix: the main one, or with `below` the next. */
static void set_diagonal(anyblas_matrix a, int below, wide value)
{
    const anyblas_storage rest =
        anyblas_slice(a.storage, below * a.cols, (a.rows - below) * a.cols);

    need(anyblas_fill(ctx, (double)creall(value),
                      anyblas_strided(rest, a.rows - below, a.cols + 1)));
}

static bool is_near(anyblas_storage x, int64_t i, wide wanted, long double largest)
{
    const wide got = read_back(x, i);

    if (cabsl(got - wanted) <= ROUNDINGS * roundoff(type) * largest)
        return true;
    note("element %d is %.17Lg, not %.17Lg", (int)i, creall(got), creall(wanted));
    return false;
}

static bool are_all(anyblas_storage x, wide wanted)
{
    int64_t i = 0;

    while (i < x.length && is_near(x, i, wanted, cabsl(wanted)))
        i++;
    return i == x.length;
}

/* Whether a b is the identity. */
static bool are_inverses(anyblas_matrix a, anyblas_matrix b)
{
    const anyblas_matrix rest = matrix_of((int)a.rows, (int)a.rows, 0);
    const anyblas_storage norm = REALS(NAN);

    set_diagonal(rest, 0, 1);
    need(anyblas_gemm(ctx, 1, a, b, -1, rest));
    need(anyblas_nrm2(ctx, anyblas_whole(rest.storage), norm));
    return is_near(norm, 0, 0, (long double)a.rows);
}

static bool is_unitary(anyblas_matrix q)
{
    return are_inverses(q, anyblas_conjugated(anyblas_transposed(q)));
}

static void empty_sizes(void)
{
    const anyblas_matrix q = matrix_of(3, 2, NAN), b = anyblas_row_major(NUMBERS(1, 2, 3), 3, 1);

    GIVES("orgqr of no reflectors is the identity",
          anyblas_orgqr(ctx, q, anyblas_strided(NUMBERS(NAN), 0, 1)), q.storage, 1, 0, 0, 1, 0, 0);
    GIVES("gels of 3x0 gives zeros",
          anyblas_gels(ctx, anyblas_col_major(NUMBERS(NAN), 3, 0), b, info), b.storage, 0, 0, 0);
}

static void conventions(void)
{
    const anyblas_matrix a = anyblas_row_major(NUMBERS(3, 5, 4, 0), 2, 2);
    const anyblas_vector tau = VECTOR(NAN, NAN), values = anyblas_whole(REALS(NAN, NAN));
    const anyblas_matrix ones = matrix_of(2, 2, 1), b = anyblas_row_major(NUMBERS(1, 3), 2, 1);

    NEARLY("geqrf has LAPACK's signs", anyblas_geqrf(ctx, a, tau), a.storage, -5, -3, 0.5, -4);
    NEARLY("and a last reflector that does nothing", ANYBLAS_OK, tau.storage, 1.6L, 0);
    need(anyblas_gelsd(ctx, ones, b, 1e-3, values, info));
    ok(are_all(b.storage, 1) && is_near(values.storage, 0, 2, 2) &&
           is_near(values.storage, 1, 0, 2),
       "gelsd gives the solution of least norm");
}

/* The squares of its elements are out of range. */
static void scaled_tridiagonal(int exponent)
{
    const long double c = ldexpl(1, exponent);
    const anyblas_matrix a = matrix_of(ORDER, ORDER, 0);
    const anyblas_storage values = filled(real_type(type), ORDER, NAN);
    int k = 1;

    set_diagonal(a, 0, 2 * c), set_diagonal(a, 1, -c);
    need(anyblas_syev(ctx, anyblas_hermitian(anyblas_lower(a)), anyblas_whole(values), NULL,
                      fresh_info()));
    while (k <= ORDER && is_near(values, k - 1, c * (2 - 2 * cosl(k * M_PIl / (ORDER + 1))), 4 * c))
        k++;
    ok(k > ORDER && read_back(info, 0) == 0, "the eigenvalues of a tridiagonal times 2^%d",
       exponent);
}

/* A tridiagonal needs no reflector, and this does. Its eigenvalues are 1, 1 and 4, times c. */
static void scaled_dense(int exponent)
{
    const long double c = ldexpl(1, exponent);
    const anyblas_matrix a = matrix_of(3, 3, c);
    const anyblas_storage values = filled(real_type(type), 3, NAN);

    set_diagonal(a, 0, 2 * c);
    need(anyblas_syev(ctx, anyblas_hermitian(anyblas_lower(a)), anyblas_whole(values), NULL,
                      fresh_info()));
    ok(read_back(info, 0) == 0 && is_near(values, 0, c, 4 * c) && is_near(values, 1, c, 4 * c) &&
           is_near(values, 2, 4 * c, 4 * c),
       "the eigenvalues of a dense matrix times 2^%d", exponent);
}

static void nothing_to_do(int value)
{
    const anyblas_matrix a = matrix_of(SMALL, SMALL, 0), u = matrix_of(SMALL, SMALL, NAN),
                         vh = matrix_of(SMALL, SMALL, NAN);
    const anyblas_storage values = filled(real_type(type), SMALL, NAN);

    set_diagonal(a, 0, value);
    need(anyblas_gesvd(ctx, a, anyblas_whole(values), &u, &vh, fresh_info()));
    ok(read_back(info, 0) == 0 && are_all(values, value) && is_unitary(u) && is_unitary(vh) &&
           (!value || are_inverses(u, vh)),
       "the SVD of %d times the identity", value);
}

/* Each of the three reports a matrix of ones that has `bad` at (i, j), on or below the diagonal. */
static bool is_reported(int n, int i, int j, wide bad)
{
    const anyblas_matrix a = matrix_of(n, n, 1), u = matrix_of(n, n, 0), vh = matrix_of(n, n, 0);
    const anyblas_vector values = anyblas_whole(filled(real_type(type), n, 0));
    const anyblas_storage infos = filled(ANYBLAS_I64, 3, -1);

    set(a, i, j, bad);
    need(anyblas_gesvd(ctx, a, values, &u, &vh, infos));
    need(anyblas_gelsd(ctx, a, u, 0, values, anyblas_slice(infos, 1, 1)));
    need(anyblas_syev(ctx, anyblas_hermitian(anyblas_lower(a)), values, &u,
                      anyblas_slice(infos, 2, 1)));
    return read_back(infos, 0) == 1 && read_back(infos, 1) == 1 && read_back(infos, 2) == 1;
}

static void iterations_end(wide bad, const char *name)
{
    int reported = 0;

    for (int i = 0; i < 3; i++)
        for (int j = 0; j <= i; j++)
            reported += is_reported(3, i, j, bad);
    ok(reported == 6, "%s is reported from each place of 3x3 ones", name);
    ok(is_reported(1, 0, 0, bad) && is_reported(SMALL, SMALL - 1, SMALL - 2, bad),
       "and alone, and beyond the first panel");
}

static void run(void)
{
    const int exponent = real_type(type) == ANYBLAS_F32 ? 90 : 900;

    fresh_info();
    empty_sizes();
    conventions();
    scaled_tridiagonal(-exponent), scaled_tridiagonal(exponent);
    scaled_dense(-exponent), scaled_dense(exponent);
    nothing_to_do(1), nothing_to_do(0);
    iterations_end(INFINITY, "Inf"), iterations_end(NAN, "NaN");
}

int main(void)
{
    for_each_setting(run);
    return done();
}
