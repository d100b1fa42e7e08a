/* Matrix inputs that other BLAS libraries have got wrong, with their literal results. */
#include "literal.h"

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

static void run(void)
{
    products();
    layouts();
    transposes();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
