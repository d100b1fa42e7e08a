/* Each function on a small matrix, with literal results that pin the header's conventions. All
 * matrices are written by rows. */
#include "tests/support/literal.h"

#include <anyblas_lapack.h>

#define INTEGERS(...) stored(ANYBLAS_I64, LIST(__VA_ARGS__))
#define TWO(storage) anyblas_row_major(storage, 2, 2)
#define THREE(storage) anyblas_row_major(storage, 3, 3)
#define COLUMN(storage) anyblas_col_major(storage, (storage).length, 1)
#define THEN(what, storage, ...) GIVES(what, ANYBLAS_OK, storage, __VA_ARGS__)

/* Its rows go round in a cycle, so the order of the exchanges matters. */
#define GENERAL 2, 6, 4, -1, -1, 1, 4, 8, 4
#define ITS_FACTORS 4, 8, 4, 0.5, 2, 2, -0.25, 0.5, 1
#define SINGULAR TWO(NUMBERS(1, 2, 0, 0))

static void factors(void)
{
    anyblas_storage a = NUMBERS(GENERAL), pivots = INTEGERS(-1, -1, -1), info = INTEGERS(-1);

    GIVES("getrf", anyblas_getrf(ctx, THREE(a), anyblas_whole(pivots), info), a, ITS_FACTORS);
    THEN("pivots count from 0", pivots, 2, 2, 2);
    THEN("info is 0", info, 0);
    a = NUMBERS(1, 3, 2, 4, 4, 4), pivots = INTEGERS(-1, -1);
    GIVES("getrf of a tall matrix",
          anyblas_getrf(ctx, anyblas_row_major(a, 3, 2), anyblas_whole(pivots), info), a, 4, 4, 0.5,
          2, 0.25, 1);
    THEN("a later exchange leaves an earlier pivot", pivots, 2, 1);
    a = NUMBERS(1, 3, 5, 2, 4, 4);
    GIVES("getrf of a wide matrix",
          anyblas_getrf(ctx, anyblas_row_major(a, 2, 3), anyblas_whole(pivots), info), a, 2, 4, 4,
          0.5, 1, 3);
    info = INTEGERS(-1);
    GIVES("getrf of an empty matrix sets info",
          anyblas_getrf(ctx, anyblas_row_major(a, 3, 0), anyblas_strided(pivots, 0, 1), info), info,
          0);
}

static void solves(void)
{
    const anyblas_storage lu = NUMBERS(ITS_FACTORS), a = NUMBERS(GENERAL), info = INTEGERS(-1);
    const anyblas_vector pivots = anyblas_whole(INTEGERS(2, 2, 2)),
                         found = anyblas_whole(INTEGERS(-1, -1, -1));
    anyblas_storage b = NUMBERS(26, 0, 32);

    GIVES("getrs", anyblas_getrs(ctx, THREE(lu), pivots, COLUMN(b)), b, 1, 2, 3);
    b = NUMBERS(12, 28, 18);
    GIVES("getrs_transposed", anyblas_getrs_transposed(ctx, THREE(lu), pivots, COLUMN(b)), b, 1, 2,
          3);
    b = NUMBERS(26, 2, 0, -1, 32, 4);
    GIVES("gesv", anyblas_gesv(ctx, THREE(a), found, anyblas_row_major(b, 3, 2), info), b, 1, 1, 2,
          0, 3, 0);
    THEN("it leaves the factors", a, ITS_FACTORS);
    THEN("and the pivots", found.storage, 2, 2, 2);
    THEN("and info 0", info, 0);
    const anyblas_storage next_info = INTEGERS(-1);
    GIVES("getri takes those", anyblas_getri(ctx, THREE(a), found, next_info), a, -1.5, 1, 1.25, 1,
          -1, -0.75, -0.5, 1, 0.5);
    THEN("info is 0", next_info, 0);
}

/* The factors are those of [1 4+2i; 2 4i]. */
static void conjugates(void)
{
    const anyblas_matrix lu = TWO(NUMBERS(2, 4 * I, 0.5, 4));
    const anyblas_vector pivots = anyblas_whole(INTEGERS(1, 1));
    anyblas_storage b = NUMBERS(5, 4 + 10 * I);

    GIVES("getrs_transposed does not conjugate",
          anyblas_getrs_transposed(ctx, lu, pivots, COLUMN(b)), b, 1, 2);
    b = NUMBERS(5, 4 - 10 * I);
    GIVES("unless its factors are conjugated",
          anyblas_getrs_transposed(ctx, anyblas_conjugated(lu), pivots, COLUMN(b)), b, 1, 2);
}

/* The matrix is [4 2w*; 2w 17], where |w| = 1. A device's square root need not be exact. */
static void cholesky(wide w)
{
    const anyblas_storage info = INTEGERS(-1), lower = NUMBERS(4, NAN, 2 * w, 17),
                          upper = NUMBERS(4, 2 * conjl(w), NAN, 17);
    const anyblas_matrix l = anyblas_lower(TWO(lower)), u = anyblas_upper(TWO(upper));
    anyblas_storage b = NUMBERS(6, 19 * w);

    NEARLY("potrf gives l", anyblas_potrf(ctx, anyblas_hermitian(l), info), lower, 2, NAN, w, 4);
    THEN("info is 0", info, 0);
    NEARLY("potrs", anyblas_potrs(ctx, l, COLUMN(b)), b, 1, w);
    b = NUMBERS(6, 19 * w);
    NEARLY("posv", anyblas_posv(ctx, anyblas_hermitian(u), COLUMN(b), info), b, 1, w);
    NEARLY("it leaves u", ANYBLAS_OK, upper, 2, conjl(w), NAN, 4);
    NEARLY("potri of l", anyblas_potri(ctx, l, info), lower, 17. / 64, NAN, -w / 32, 1. / 16);
    NEARLY("potri of u", anyblas_potri(ctx, u, info), upper, 17. / 64, -conjl(w) / 32, NAN,
           1. / 16);
}

static void triangles(void)
{
    const anyblas_storage info = INTEGERS(-1), a = NUMBERS(2, NAN, 3, 4), b = NUMBERS(2, 11),
                          unit = NUMBERS(0, 3, NAN, 0);

    GIVES("trtrs", anyblas_trtrs(ctx, anyblas_lower(TWO(a)), COLUMN(b), info), b, 1, 2);
    THEN("info is 0", info, 0);
    GIVES("trtri", anyblas_trtri(ctx, anyblas_lower(TWO(a)), info), a, 0.5, NAN, -0.375, 0.25);
    GIVES("trtri of a unit triangle",
          anyblas_trtri(ctx, anyblas_unit_diagonal(anyblas_upper(TWO(unit))), info), unit, 0, -3,
          NAN, 0);
    THEN("the zeros under its diagonal are not reported", info, 0);
}

/* info counts from 1. It is reset for the next call. */
static void reports(const char *what, anyblas_status status, anyblas_storage info)
{
    GIVES(what, status, info, 2);
    need(anyblas_copy(ctx, INTEGERS(-1), info));
}

static void defects(void)
{
    const anyblas_storage info = INTEGERS(-1), b = NUMBERS(5, 7), indefinite = NUMBERS(4, 0, 6, 1);
    const anyblas_vector pivots = anyblas_whole(INTEGERS(0, 1));
    const bool on_host = anyblas_pointer(b);

    reports("gesv of a singular matrix", anyblas_gesv(ctx, SINGULAR, pivots, COLUMN(b), info),
            info);
    reports("getri", anyblas_getri(ctx, SINGULAR, pivots, info), info);
    reports("potri", anyblas_potri(ctx, anyblas_upper(SINGULAR), info), info);
    reports("trtri", anyblas_trtri(ctx, anyblas_upper(SINGULAR), info), info);
    reports("trtrs", anyblas_trtrs(ctx, anyblas_upper(SINGULAR), COLUMN(b), info), info);
    reports("posv of an indefinite one",
            anyblas_posv(ctx, anyblas_hermitian(anyblas_lower(TWO(indefinite))), COLUMN(b), info),
            info);
    NEARLY("the block before is factored", ANYBLAS_OK, anyblas_slice(indefinite, 0, 1), 2);
    if (on_host)
        THEN("b is unchanged on the host", b, 5, 7);
}

static void batches(void)
{
    const anyblas_storage a = NUMBERS(1, 3, 2, 4, 2, 4, 1, 2), pivots = INTEGERS(-1, -1, -1, -1),
                          info = INTEGERS(-1, -1), b = NUMBERS(7, 10, 1, 2);
    const anyblas_vector first = anyblas_strided(pivots, 2, 1);

    GIVES("a batch",
          anyblas_getrf(ctx, anyblas_batch(TWO(a), 2, 4), anyblas_batch(first, 2, 2), info), a, 2,
          4, 0.5, 1, 2, 4, 0.5, 0);
    THEN("each member has its pivots", pivots, 1, 1, 0, 1);
    THEN("and its info", info, 0, 2);
    GIVES("one member's factors serve a batch",
          anyblas_getrs(ctx, TWO(a), first, anyblas_batch(anyblas_col_major(b, 2, 1), 2, 2)), b, 1,
          2, 1, 0);
}

static void run(void)
{
    factors();
    solves();
    if (is_complex(type))
        conjugates();
    cholesky(is_complex(type) ? I : 1);
    triangles();
    defects();
    batches();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
