/* Inputs that other libraries' LU and Cholesky have got wrong, with their literal results: alone,
 * and at several places in a larger identity. Matrices are written by rows. */
#include "tests/support/literal.h"

#include <anyblas_lapack.h>

#include <stdlib.h>

enum { ORDER = 270, NANS = 10 };

/* Row and column i of an example are number first + i * step of a matrix of order n. */
typedef struct {
    int n, first, step;
    bool row_major;
} place;

typedef struct {
    const char *name;
    int order;
    wide given[9], factors[9];
    int pivots[3], info;
    int roundings;
} example;

static int index_of(place p, int i, int j)
{
    return p.row_major ? i * p.n + j : i + j * p.n;
}

/* The identity, with a block of `order` in its place. The caller frees it. */
static wide *embedded(place p, const wide *block, int order)
{
    wide *all = allocate((int64_t)p.n * p.n, sizeof *all);

    for (int i = 0; i < p.n; i++)
        all[index_of(p, i, i)] = 1;
    for (int e = 0; e < order * order; e++)
        all[index_of(p, p.first + e / order * p.step, p.first + e % order * p.step)] = block[e];
    return all;
}

static anyblas_matrix stored_matrix(place p, const wide *block, int order)
{
    wide *all = embedded(p, block, order);
    const anyblas_storage storage = stored(type, all, p.n * p.n);

    free(all);
    return (p.row_major ? anyblas_row_major : anyblas_col_major)(storage, p.n, p.n);
}

/* A host copy, which the caller frees. */
static void *fetch(anyblas_storage from)
{
    void *to = allocate(from.length, anyblas_type_size(from.type));

    need(anyblas_copy(ctx, from, anyblas_host_typed(to, from.type, from.length)));
    return to;
}

static bool has_factors(anyblas_matrix a, place p, const example *x)
{
    wide *want = embedded(p, x->factors, x->order);
    void *got = fetch(a.storage);
    const long double unit = x->roundings * roundoff(type);
    int e = 0;

    while (e < p.n * p.n && size_of(get_element(type, got, e) - want[e]) <= unit * size_of(want[e]))
        e++;
    if (e < p.n * p.n)
        note("element %d is %.17Lg%+.17Lgi", e, creall(get_element(type, got, e)),
             cimagl(get_element(type, got, e)));
    free(want), free(got);
    return e == p.n * p.n;
}

/* Returns the pivots, which the caller frees. */
static int64_t *factor(anyblas_matrix a, int64_t *info)
{
    const anyblas_storage pivots = stored(ANYBLAS_I64, (const wide[ORDER]){0}, (int)a.cols),
                          result = stored(ANYBLAS_I64, LIST(-1));

    need(anyblas_getrf(ctx, a, anyblas_whole(pivots), result));
    *info = (int64_t)creall(read_back(result, 0));
    return fetch(pivots);
}

static void check_at(place p, const example *x)
{
    const anyblas_matrix a = stored_matrix(p, x->given, x->order);
    int64_t info, *pivots = factor(a, &info);
    int right = 0;

    for (int i = 0, next = 0; i < p.n; i++) {
        const bool inside = next < x->order && i == p.first + next * p.step;
        right += pivots[i] == (inside ? p.first + x->pivots[next++] * p.step : i);
    }
    if (!ok(has_factors(a, p, x) && right == p.n &&
                info == (x->info ? p.first + (x->info - 1) * p.step + 1 : 0),
            "%s, from row %d of %d in steps of %d", x->name, p.first, p.n, p.step))
        note("info is %lld, and %d pivots are right", (long long)info, right);
    free(pivots);
}

/* Alone, across the edge of a leaf, spread over a tall panel, and in the last rows. */
enum { PLACES = 4 };

static place place_for(int order, int which)
{
    const place all[PLACES] = {{order, 0, 1, true},
                               {ORDER, 127, 1, false},
                               {ORDER, 3, (ORDER - 4) / (order - 1), false},
                               {ORDER, ORDER - order, 1, true}};
    return all[which];
}

static void check(const example *x)
{
    for (int i = 0; i < PLACES; i++)
        check_at(place_for(x->order, i), x);
}

static void pivoting(void)
{
    const wide l = (5 - 5 * (wide)I) / 6;
    const long double s = 0x1p-1030L;
    int64_t info;

    check(&(example){"a zero pivot is reported, and LU goes on",
                     2,
                     {0, 1, 0, 0},
                     {0, 1, 0, 0},
                     {0, 1},
                     .info = 1});
    check(&(example){"ties go to the first",
                     3,
                     {1, 1, 1, 1, 1, 1, 1, 1, 1},
                     {1, 1, 1, 1, 0, 0, 1, 0, 0},
                     {0, 1, 2},
                     .info = 2});
    if (real_type(type) == ANYBLAS_F64)
        check(&(example){
            "a tiny pivot divides", 2, {2 * s, 1, s, 1}, {2 * s, 1, 0.5, 0.5}, {0, 1}, .info = 0});
    if (!is_complex(type))
        return;
    check(&(example){"a size is |re| + |im|",
                     2,
                     {5, 0, 3 + 3 * I, 1},
                     {3 + 3 * I, 1, l, -l},
                     {1, 1},
                     .roundings = 8});
    int64_t *pivots = factor(anyblas_col_major(NUMBERS(5, 3 + 3 * I), 2, 1), &info);
    ok(pivots[0] == 1 && info == 0, "also in a single column");
    free(pivots);
}

static void lu_of_nans(void)
{
    wide nans[NANS * NANS];

    for (int e = 0; e < COUNT(nans); e++)
        nans[e] = NAN;
    for (int i = 0; i < PLACES; i++) {
        const place p = place_for(NANS, i);
        int64_t info, *pivots = factor(stored_matrix(p, nans, NANS), &info);
        int right = 0;
        for (int k = 0; k < p.n; k++)
            right += k <= pivots[k] && pivots[k] < p.n;
        ok(right == p.n, "NaN keeps pivots in range, from row %d of %d", p.first, p.n);
        free(pivots);
    }
}

/* Several work-groups share a panel of this height. */
static void tall_panels(void)
{
    enum { TALL = 3000, WIDE = 3, FIRST = 700, SECOND = 2900 };
    wide *all = allocate((int64_t)TALL * WIDE, sizeof *all);
    int64_t info;

    all[FIRST] = -2, all[SECOND] = 2, all[TALL + SECOND] = 1;
    int64_t *pivots = factor(anyblas_col_major(stored(type, all, TALL * WIDE), TALL, WIDE), &info);
    ok(pivots[0] == FIRST && pivots[1] == SECOND && pivots[2] == 2 && info == 3,
       "in a tall panel, ties go to the first, and a zero pivot is reported");
    free(pivots);

    for (int e = FIRST; e < TALL * WIDE; e += FIRST)
        all[e] = NAN;
    pivots = factor(anyblas_col_major(stored(type, all, TALL * WIDE), TALL, WIDE), &info);
    int right = 0;
    for (int k = 0; k < WIDE; k++)
        right += k <= pivots[k] && pivots[k] < TALL;
    ok(right == WIDE, "and NaN keeps its pivots in range");
    free(pivots), free(all);
}

static void cholesky_of_nans(void)
{
    static const place places[] = {{200, 130, 60, false},
                                   {ORDER, 0, 1, true},
                                   {ORDER, 31, 1, false},
                                   {ORDER, 128, 100, true},
                                   {ORDER, ORDER - 2, 1, false}};

    for (int i = 0; i < 2 * COUNT(places); i++) {
        const place p = places[i / 2];
        const anyblas_matrix a = stored_matrix(p, (const wide[]){NAN, 0, 0, NAN}, 2);
        const anyblas_storage info = stored(ANYBLAS_I64, LIST(-1));
        need(anyblas_potrf(ctx, anyblas_hermitian(i % 2 ? anyblas_upper(a) : anyblas_lower(a)),
                           info));
        ok(read_back(info, 0) == p.first + 1, "NaN is not positive, in row %d of %d, %s", p.first,
           p.n, i % 2 ? "upper" : "lower");
    }
}

static void run(void)
{
    pivoting();
    lu_of_nans();
    tall_panels();
    cholesky_of_nans();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
