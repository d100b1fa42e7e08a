/* Matrix inputs that other BLAS libraries have got wrong, with their literal results. */
#include "tests/support/literal.h"

#define SQUARE(storage) anyblas_col_major(storage, 2, 2)

static void products(void)
{
    const anyblas_matrix nans = SQUARE(NUMBERS(NAN, NAN, NAN, NAN)),
                         a = SQUARE(NUMBERS(1, 2, 3, 4));
    const anyblas_storage nothing = anyblas_host_const(NULL, type, 0);
    anyblas_storage c = NUMBERS(1, 2, 3, 4);

    GIVES("alpha = 0 does not read the factors", anyblas_gemm(ctx, 0, nans, nans, 2, SQUARE(c)), c,
          2, 4, 6, 8);
    GIVES("an empty sum still scales",
          anyblas_gemm(ctx, 1, anyblas_col_major(nothing, 2, 0), anyblas_col_major(nothing, 0, 2),
                       0.5, SQUARE(c)),
          c, 1, 2, 3, 4);
    c = NUMBERS(NAN, NAN, NAN, NAN);
    GIVES("beta = 0 does not read c", anyblas_gemm(ctx, 1, a, a, 0, SQUARE(c)), c, 7, 10, 15, 22);
    c = NUMBERS(NAN, NAN, NAN, NAN);
    GIVES("trmm by 0 reads nothing",
          anyblas_trmm(ctx, 0, anyblas_lower(nans), SQUARE(c), SQUARE(c)), c, 0, 0, 0, 0);
}

static void layouts(void)
{
    const anyblas_storage a = NUMBERS(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
    const anyblas_storage b = NUMBERS(25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11);
    const anyblas_storage c = stored(type, (const wide[25]){0}, 25);
    const anyblas_storage triangle = NUMBERS(1, 0, 0, 2, 3, 0, 4, 5, 6);
    anyblas_storage x = NUMBERS(1, 4, 7, 2, 5, 8, 3, 6, 9);

    GIVES("a row-major product's first row",
          anyblas_gemm(ctx, 1, anyblas_row_major(a, 5, 3), anyblas_row_major(b, 3, 5), 0,
                       anyblas_row_major(c, 5, 5)),
          anyblas_slice(c, 0, 5), 50, 47, 44, 41, 38);
    GIVES("its last row", ANYBLAS_OK, anyblas_slice(c, 20, 5), 770, 731, 692, 653, 614);
    GIVES("a row-major triangle",
          anyblas_trmm(ctx, 1, anyblas_lower(anyblas_row_major(triangle, 3, 3)),
                       anyblas_row_major(x, 3, 3), anyblas_row_major(x, 3, 3)),
          x, 1, 4, 7, 8, 23, 38, 32, 77, 122);
    x = NUMBERS(1, 4, 7, 2, 5, 8, 3, 6, 9);
    GIVES("the same arrays as column-major",
          anyblas_trmm(ctx, 1, anyblas_lower(anyblas_col_major(triangle, 3, 3)),
                       anyblas_col_major(x, 3, 3), anyblas_col_major(x, 3, 3)),
          x, 1, 12, 42, 2, 15, 48, 3, 18, 54);
}

static void transposes(void)
{
    anyblas_storage a = NUMBERS(1, 2, 3, 4, 5, 6);

    GIVES("a rectangle in place",
          anyblas_transpose(ctx, anyblas_row_major(a, 3, 2), anyblas_row_major(a, 2, 3)), a, 1, 3,
          5, 2, 4, 6);
    GIVES("a change of layout in place",
          anyblas_copy(ctx, anyblas_row_major(a, 2, 3), anyblas_col_major(a, 2, 3)), a, 1, 2, 3, 4,
          5, 6);
    a = NUMBERS(INFINITY, NAN, -INFINITY, 0);
    GIVES("special values pass through", anyblas_transpose(ctx, SQUARE(a), SQUARE(a)), a, INFINITY,
          -INFINITY, NAN, 0);
    if (!is_complex(type))
        return;
    a = NUMBERS(1 + I, 2 + 2 * I, 3 + 3 * I, 4 + 4 * I);
    GIVES("the conjugate transpose",
          anyblas_transpose(ctx, anyblas_conjugated(SQUARE(a)), SQUARE(a)), a, 1 - I, 3 - 3 * I,
          2 - 2 * I, 4 - 4 * I);
}

static void level2(void)
{
    const anyblas_storage zeros = stored(type, (const wide[25]){0}, 25),
                          nothing = anyblas_host_const(NULL, type, 0);
    anyblas_storage y = NUMBERS(NAN, NAN, NAN, NAN, NAN), a = NUMBERS(0, 7, 0, 0);

    GIVES("gemv with beta = 0 does not read y",
          anyblas_gemv(ctx, 1, anyblas_col_major(zeros, 5, 5), anyblas_strided(zeros, 5, 1), 0,
                       anyblas_whole(y)),
          y, 0, 0, 0, 0, 0);
    y = NUMBERS(1, 2);
    GIVES("an empty gemv leaves y alone",
          anyblas_gemv(ctx, 1,
                       anyblas_conjugated(anyblas_transposed(anyblas_row_major(nothing, 0, 2))),
                       anyblas_whole(nothing), 2, anyblas_whole(y)),
          y, 1, 2);
    GIVES("each vector has its own increment",
          anyblas_syr2(ctx, 1, VECTOR(1, 2), anyblas_strided(NUMBERS(3, 99, 4), 2, 2),
                       anyblas_symmetric(anyblas_upper(SQUARE(a)))),
          a, 6, 7, 10, 16);
    a = stored(type, (const wide[28]){0}, 28);
    for (int offset = 1; offset <= 3; offset++) {
        const anyblas_vector x =
            anyblas_whole(anyblas_slice(NUMBERS(1, 1, 1, 1, 1, 1, 1, 1), offset, 5));
        need(anyblas_ger(ctx, 1, x, x, anyblas_col_major(anyblas_slice(a, offset, 25), 5, 5)));
    }
    GIVES("nothing is aligned", ANYBLAS_OK, anyblas_slice(a, 23, 5), 3, 3, 3, 2, 1);
    if (is_complex(type))
        return;
    y = NUMBERS(1, INFINITY);
    GIVES("an infinity does not meet the other triangle",
          anyblas_trmv(ctx, anyblas_lower(SQUARE(NUMBERS(2, 1, NAN, 1))), anyblas_whole(y),
                       anyblas_whole(y)),
          y, 2, INFINITY);
}

static void level3(void)
{
    const anyblas_matrix a =
        anyblas_lower(anyblas_col_major(NUMBERS(1, 2, 3, 0, -1, -2, 0, 0, 1), 3, 3));
    anyblas_storage b = NUMBERS(-1, -1, 0.5);
    anyblas_matrix x = anyblas_col_major(b, 3, 1);
    anyblas_description about;

    GIVES("a solve smaller than a block", anyblas_trsm(ctx, 1, a, x, x), b, -1, -1, 1.5);
    need(anyblas_describe(ctx, &about));
    if (type == ANYBLAS_F32) {
        x = anyblas_col_major(NUMBERS(1e-39), 1, 1);
        need(anyblas_trsm(ctx, 1, anyblas_lower(anyblas_col_major(NUMBERS(1e-40), 1, 1)), x, x));
        const long double got = creall(read_back(x.storage, 0));
        ok(fabsl(got - 10) < 1e-3 || (!about.device.units && isinf(got)),
           "a tiny diagonal gives %Lg", got);
    }
    if (!is_complex(type))
        return;
    b = NUMBERS(3 + 7 * I);
    GIVES("a Hermitian diagonal is real",
          anyblas_herk(ctx, 1, anyblas_col_major(NUMBERS(1 + 2 * I), 1, 1), 1,
                       anyblas_hermitian(anyblas_lower(anyblas_col_major(b, 1, 1)))),
          b, 8);
}

/* In 16 bits, the ones would be lost against 4096. */
static void halves(void)
{
    wide row[41] = {64};

    for (int i = 1; i < COUNT(row); i++)
        row[i] = i <= 32;
    for (anyblas_type half = ANYBLAS_F16; type == ANYBLAS_F32 && half <= ANYBLAS_BF16; half++) {
        const anyblas_matrix a = anyblas_row_major(stored(half, row, COUNT(row)), 1, COUNT(row));
        const anyblas_storage c = stored(half, LIST(NAN));
        GIVES("16-bit factors are summed in F32",
              anyblas_gemm(ctx, 1, a, anyblas_transposed(a), 0, anyblas_col_major(c, 1, 1)), c,
              4128);
    }
}

static void run(void)
{
    level2();
    level3();
    halves();
    products();
    layouts();
    transposes();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
