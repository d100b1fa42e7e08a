/* The operations beyond the standard BLAS, on special values and with literal results. */
#include "tests/support/literal.h"

static void element_wise(void)
{
    anyblas_storage z = NUMBERS(NAN, NAN, NAN);
    const anyblas_vector all = anyblas_whole(z);

    GIVES("fill reads nothing", anyblas_fill(ctx, 3, anyblas_strided(z, 2, -2)), z, 3, NAN, 3);
    GIVES("mul with beta = 0 does not read z",
          anyblas_mul(ctx, 2, VECTOR(1, 2, 3), VECTOR(4, 5, 6), 0, all), z, 8, 20, 36);
    GIVES("mul by 0 reads neither factor",
          anyblas_mul(ctx, 0, VECTOR(NAN, 1, 1), VECTOR(1, NAN, 1), 0.5, all), z, 4, 10, 18);
    GIVES("a repeated number divides in place",
          anyblas_div(ctx, 1, all, anyblas_strided(NUMBERS(2), 3, 0), 0, all), z, 2, 5, 9);
    GIVES("z may be both factors", anyblas_mul(ctx, 1, all, all, -1, all), z, 2, 20, 72);
    if (!is_complex(type)) {
        GIVES("division by zero", anyblas_div(ctx, 1, VECTOR(1, -1, 0), VECTOR(0, 0, 0), 0, all), z,
              INFINITY, -INFINITY, NAN);
        return;
    }
    const long double far = real_type(type) == ANYBLAS_F32 ? 0x1p100L : 0x1p900L;
    const anyblas_vector x = VECTOR(far * (4 + 2 * I), (4 + 2 * I) / far, 4 + 2 * I);
    NEARLY("a complex quotient squares nothing",
           anyblas_div(ctx, 1, x, VECTOR(far * (1 + I), (1 + I) / far, 2 * I), 0, all), z, 3 - I,
           3 - I, 1 - 2 * I);
}

static void indices(void)
{
    const anyblas_storage found = stored(ANYBLAS_I64, LIST(7));

    GIVES("iamin of infinities", anyblas_iamin(ctx, VECTOR(INFINITY, INFINITY), found), found, 0);
    GIVES("iamin takes the first of a tie", anyblas_iamin(ctx, VECTOR(3, -1, 2, 1), found), found,
          1);
    GIVES("also backwards", anyblas_iamin(ctx, anyblas_strided(NUMBERS(1, -1, 3, 2), 4, -1), found),
          found, 2);
    GIVES("and where each work-item meets many ties",
          anyblas_iamin(ctx, anyblas_strided(NUMBERS(1), 100000, 0), found), found, 0);
    GIVES("iamin of nothing", anyblas_iamin(ctx, anyblas_strided(NUMBERS(1), 0, 1), found), found,
          -1);
    need(anyblas_iamin(ctx, VECTOR(NAN, NAN, NAN), found));
    ok(creall(read_back(found, 0)) >= 0 && creall(read_back(found, 0)) < 3,
       "iamin of NaNs is an index");
}

static void lines(void)
{
    const anyblas_storage six = NUMBERS(3, 4, NAN, 5, 12, NAN), sums = NUMBERS(7, 7, 7),
                          norms = REALS(7, 7, 7);
    const anyblas_matrix a = anyblas_with_ld(anyblas_col_major(six, 2, 2), 3);

    NEARLY("column norms", anyblas_nrm2(ctx, anyblas_columns(a), norms), norms, 5, 13, 7);
    GIVES("row sums", anyblas_sum(ctx, anyblas_rows(a), sums), sums, 8, 16, 7);
    GIVES("one vector serves every member", anyblas_dot(ctx, VECTOR(1, -1), anyblas_rows(a), sums),
          sums, -2, -8, 7);
    GIVES("empty columns sum to 0",
          anyblas_sum(ctx, anyblas_columns(anyblas_col_major(six, 0, 3)), sums), sums, 0, 0, 0);
    GIVES("no columns give nothing",
          anyblas_asum(ctx, anyblas_columns(anyblas_col_major(six, 2, 0)),
                       anyblas_slice(norms, 2, 0)),
          anyblas_slice(norms, 2, 1), 7);
    GIVES("a vector is subtracted from every row",
          anyblas_axpy(ctx, -1, VECTOR(1, 2), anyblas_rows(a)), six, 2, 3, NAN, 3, 10, NAN);
}

static void group(void)
{
    const anyblas_storage factors = NUMBERS(1, 2, 3, 4), nans = NUMBERS(NAN, NAN),
                          c = NUMBERS(NAN, NAN, NAN, NAN, 1, 5, 6, 7);
    const anyblas_matrix a = anyblas_row_major(factors, 2, 2), row = anyblas_block(a, 1, 0, 1, 2),
                         unread = anyblas_row_major(nans, 1, 2);
#define ONE(at) anyblas_col_major(anyblas_slice(c, at, 1), 1, 1)
    const anyblas_product products[] = {
        {1, a, a, 0, anyblas_row_major(c, 2, 2)},
        {2, row, anyblas_transposed(row), -1, ONE(4)},
        {0, unread, anyblas_transposed(unread), 3, ONE(5)},
        {NAN, anyblas_block(a, 0, 0, 1, 0), anyblas_block(a, 0, 0, 0, 1), 2, ONE(6)},
        {1, anyblas_block(a, 0, 0, 0, 2), a, 0, anyblas_row_major(c, 0, 2)}};

    GIVES("each product of a group has its own shape and factors",
          anyblas_gemm_grouped(ctx, products, COUNT(products)), c, 7, 10, 15, 22, 49, 15, 12, 7);
}

static void run(void)
{
    element_wise();
    indices();
    lines();
    group();
}

int main(void)
{
    for_each_setting(run);
    return done();
}
