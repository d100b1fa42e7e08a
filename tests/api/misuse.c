/* Bad input gets a status and a sentence, and nothing is written. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

static anyblas_context *ctx;
static float first[16], second[16], third[16];
static double doubles[16];
static float complex pairs[16];

#define X anyblas_host(first, 16)
#define Y anyblas_host(second, 16)
#define Z anyblas_host(third, 16)
#define ALL(storage) anyblas_whole(storage)
#define SQUARE(storage) anyblas_col_major(storage, 4, 4)

/* Copies from a view that is wrong in itself. */
static void bad_vector(anyblas_vector x, anyblas_status code, const char *sentence)
{
    refused(anyblas_copy(ctx, x, ALL(Y)), code, sentence);
}

static void bad_matrix(anyblas_matrix a, anyblas_status code, const char *sentence)
{
    refused(anyblas_copy(ctx, a, SQUARE(Y)), code, sentence);
}

static void storage(void)
{
    const anyblas_status argument = ANYBLAS_ERROR_ARGUMENT;
    anyblas_storage buffer;
    anyblas_context *other;

    refused(anyblas_scal(NULL, 2, ALL(X)), argument, "scal: ctx is NULL");
    bad_vector((anyblas_vector){.n = 0}, argument,
               "copy: x has no storage: it is zeroed, or was freed");
    bad_vector(ALL(anyblas_host((float *)NULL, 16)), argument,
               "copy: x's pointer is NULL, but its length is not 0");
    bad_vector(ALL(anyblas_host_typed((char *)first + 1, ANYBLAS_F32, 2)), argument,
               "copy: x's pointer is not aligned for its type");
    bad_vector(ALL(anyblas_host_typed(first, (anyblas_type)99, 2)), ANYBLAS_ERROR_TYPE,
               "copy: x's type, 99, is no anyblas_type");
    bad_vector(ALL(anyblas_host(first, -1)), argument, "copy: x has length=-1, which is negative");
    bad_vector(ALL(anyblas_slice(X, 10, 7)), ANYBLAS_ERROR_BOUNDS,
               "copy: x's storage holds 16 elements, but a slice of 7 from element 10 needs 17");
    refused(anyblas_scal(ctx, 2, ALL(anyblas_host((const float *)first, 16))), argument,
            "scal: x is an output, but its storage is read-only");
    refused(anyblas_alloc(ctx, ANYBLAS_F32, INT64_MAX, &buffer), ANYBLAS_ERROR_LIMIT,
            "alloc: the buffer has length=9223372036854775807, beyond the limit of 2^40");
    ok(anyblas_alloc(ctx, ANYBLAS_C32, ANYBLAS_MAX_LENGTH, &buffer) == ANYBLAS_ERROR_MEMORY &&
           !buffer.type,
       "alloc refuses 8 TiB");

    need(anyblas_open(&other, "cpu"));
    need(anyblas_alloc(other, ANYBLAS_F32, 16, &buffer));
    anyblas_close(other);
    bad_vector(ALL(buffer), argument, "copy: x is a buffer of another context");
    anyblas_free(&buffer);
    bad_vector(ALL(buffer), argument, "copy: x has no storage: it is zeroed, or was freed");
}

static void vectors(void)
{
    const anyblas_storage eight = anyblas_host(first, 8), four = anyblas_host(second, 4);
    const anyblas_vector complexes = ALL(anyblas_host(pairs, 16));

    refused(anyblas_axpy(ctx, 1, anyblas_strided(eight, 8, 2), anyblas_strided(four, 8, 1)),
            ANYBLAS_ERROR_BOUNDS,
            "axpy: x's storage holds 8 elements, but n=8 with inc=2 needs 15");
    refused(anyblas_axpy(ctx, 1, ALL(eight), anyblas_strided(four, 8, 1)), ANYBLAS_ERROR_BOUNDS,
            "axpy: y's storage holds 4 elements, but n=8 with inc=1 needs 8");
    refused(anyblas_axpy(ctx, 1, ALL(eight), ALL(four)), ANYBLAS_ERROR_SHAPE,
            "axpy: x has 8 elements, but y has 4");
    bad_vector(anyblas_strided(X, -2, 1), ANYBLAS_ERROR_ARGUMENT,
               "copy: x has n=-2, which is negative");
    bad_vector(anyblas_strided(X, 2, INT64_MIN), ANYBLAS_ERROR_LIMIT,
               "copy: x has inc=-9223372036854775808, beyond the limit of 2^40");
    bad_vector(anyblas_strided(X, ANYBLAS_MAX_LENGTH, ANYBLAS_MAX_LENGTH), ANYBLAS_ERROR_BOUNDS,
               "copy: x's storage holds 16 elements, but n=1099511627776 with inc=1099511627776 "
               "needs over 9223372036854775807");
    refused(anyblas_scal(ctx, 2, anyblas_strided(X, 2, 0)), ANYBLAS_ERROR_ARGUMENT,
            "scal: x is an output, so it cannot have inc=0");
    refused(anyblas_scal(ctx, 2, anyblas_conjugated(complexes)), ANYBLAS_ERROR_ARGUMENT,
            "scal: x is an output, so it cannot be conjugated: conjugate the inputs");
    refused(anyblas_nrm2(ctx, ALL(X), anyblas_slice(Y, 16, 0)), ANYBLAS_ERROR_BOUNDS,
            "nrm2: result's storage holds 0 elements, but n=1 with inc=1 needs 1");
    refused(anyblas_rotm(ctx, ALL(X), ALL(Y), Z), ANYBLAS_ERROR_ARGUMENT,
            "rotm: param starts with the flag 7, which must be -2, -1, 0 or 1");
}

static void types(void)
{
    const anyblas_status type = ANYBLAS_ERROR_TYPE;
    const anyblas_vector wider = ALL(anyblas_host(doubles, 16)),
                         complexes = ALL(anyblas_host(pairs, 16));

    bad_vector(wider, type, "copy: x is F64, but y is F32: anyblas_convert changes a type");
    refused(anyblas_convert(ctx, complexes, wider), type,
            "convert: x is C32, but y is F64, which would lose the imaginary parts");
    refused(anyblas_scal(ctx, 1 + 2 * I, ALL(X)), type,
            "scal: alpha has the imaginary part 2, but x is F32");
    refused(anyblas_scal(ctx, 2, ALL(anyblas_host_typed(first, ANYBLAS_F16, 4))), type,
            "scal: x is F16, but must be F32, F64, C32 or C64");
    refused(anyblas_asum(ctx, complexes, wider.storage), type,
            "asum: result is F64, but must be F32, since x is C32");
    refused(anyblas_iamax(ctx, ALL(X), Y), type, "iamax: result is F32, but must be I64");
    refused(anyblas_dot(ctx, wider, wider, Y), type,
            "dot: result is F32, but x is F64: anyblas_convert changes a type");
}

static void matrices(void)
{
    const anyblas_status argument = ANYBLAS_ERROR_ARGUMENT, bounds = ANYBLAS_ERROR_BOUNDS;
    const anyblas_matrix a = SQUARE(X), wide_one = anyblas_row_major(X, 3, 5);

    bad_matrix(anyblas_row_major(X, 5, 4), bounds,
               "copy: a's storage holds 16 elements, but 5x4 with ld=4 needs 20");
    bad_matrix(anyblas_block(anyblas_row_major(X, 5, 4), 0, 0, 4, 4), bounds,
               "copy: a's storage holds 16 elements, but 5x4 with ld=4 needs 20");
    bad_matrix(anyblas_with_ld(wide_one, 3), argument,
               "copy: a has ld=3, less than the 5 elements of a row, and is row-major");
    bad_matrix(anyblas_block(a, 2, 0, 3, 1), bounds,
               "copy: a takes 3 rows from index 2 of a matrix with 4");
    bad_vector(anyblas_column(a, -1), bounds,
               "copy: x takes 1 columns from index -1 of a matrix with 4");
    bad_matrix(anyblas_block(anyblas_lower(a), 0, 0, 2, 2), argument,
               "copy: a is part of a matrix with a structure: take the part first");
    bad_matrix(anyblas_lower(anyblas_upper(a)), argument, "copy: a cannot be both lower and upper");
    bad_matrix(anyblas_symmetric(a), argument,
               "copy: a is symmetric, so it must also be anyblas_lower or anyblas_upper");
    bad_matrix(anyblas_packed(anyblas_lower(wide_one)), argument,
               "copy: a is packed, so it must be square, not 3x5");
    bad_matrix(anyblas_packed(anyblas_lower(anyblas_col_major(X, 6, 6))), bounds,
               "copy: a's storage holds 16 elements, but a packed 6x6 needs 21");
    bad_matrix(anyblas_banded(a, 3, 2), bounds,
               "copy: a's storage holds 16 elements, but 4x4 with ld=6 needs 21");
    bad_matrix(anyblas_batch(a, 2, 1), bounds,
               "copy: a's storage holds 16 elements, but count=2 with stride=1 needs 17");
    bad_matrix(anyblas_batch(a, 2, 0), ANYBLAS_ERROR_SHAPE, "copy: a is a batch of 2, but b of 1");
    bad_matrix(wide_one, ANYBLAS_ERROR_SHAPE, "copy: a is 3x5, but b is 4x4");
}

static void products(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;
    const anyblas_matrix a = anyblas_row_major(X, 3, 5), b = SQUARE(Y), c = SQUARE(Z);

    refused(anyblas_transpose(ctx, a, a), shape, "transpose: a is 3x5, so b must be 5x3, not 3x5");
    refused(anyblas_gemm(ctx, 1, a, b, 0, c), shape,
            "gemm: a is 3x5 and b is 4x4, but a's columns must match b's rows");
    refused(anyblas_gemm(ctx, 1, b, b, 0, a), shape, "gemm: a times b is 4x4, but c is 3x5");
    refused(anyblas_gemm(ctx, 1, anyblas_lower(b), b, 0, c), shape,
            "gemm: a must be a general matrix, with no triangle or band");
    refused(anyblas_trmm(ctx, 1, b, b, c), shape,
            "trmm: either a or b must be anyblas_lower or anyblas_upper");
    refused(anyblas_trmm(ctx, 1, anyblas_upper(a), b, c), shape,
            "trmm: a must be square, and anyblas_lower or anyblas_upper");
    refused(anyblas_gemm(ctx, 1, anyblas_col_major(X, INT64_C(1) << 31, 0), b, 0, c),
            ANYBLAS_ERROR_LIMIT,
            "gemm: a has a dimension or an ld of 2147483648, beyond the limit of 2^31 - 1");
}

static void structures(void)
{
    const anyblas_status shape = ANYBLAS_ERROR_SHAPE;
    const anyblas_matrix a = SQUARE(X), lower = anyblas_lower(a), b = SQUARE(Y), c = SQUARE(Z);
    const anyblas_vector x = anyblas_strided(Y, 4, 1), y = anyblas_strided(Z, 4, 1);
    const anyblas_matrix complexes = anyblas_lower(SQUARE(anyblas_host(pairs, 16)));
    const anyblas_matrix halves = SQUARE(anyblas_host_typed(first, ANYBLAS_F16, 16));

    refused(anyblas_gemv(ctx, 1, anyblas_row_major(X, 4, 3), x, 0, y), shape,
            "gemv: x has 4 elements, but a is 4x3, so it must have 3");
    refused(anyblas_gemv(ctx, 1, lower, x, 0, y), shape,
            "gemv: a must be a general or a banded matrix");
    refused(anyblas_gemv(ctx, 1, a, y, 0, y), ANYBLAS_ERROR_OVERLAP,
            "gemv: y is an output, but shares elements with x");
    refused(anyblas_symv(ctx, 1, lower, x, 0, y), shape, "symv: a must be anyblas_symmetric");
    refused(anyblas_her(ctx, 1, x, anyblas_symmetric(complexes)), shape,
            "her: a must be anyblas_hermitian");
    refused(anyblas_syr(ctx, 1, x, anyblas_symmetric(anyblas_banded(lower, 1, 0))), shape,
            "syr: a cannot be banded");
    refused(anyblas_trsv(ctx, lower, x, anyblas_batch(y, 2, 4)), shape,
            "trsv: y cannot be a batch");
    refused(anyblas_trsm(ctx, 1, anyblas_packed(lower), b, c), shape,
            "trsm: a must be in full storage: anyblas_copy expands it");
    refused(anyblas_symm(ctx, 1, a, b, 0, c), shape,
            "symm: either a or b must be anyblas_symmetric");
    refused(anyblas_syrk(ctx, 1, b, 0, lower), shape, "syrk: c must be anyblas_symmetric");
    refused(anyblas_gemmt(ctx, 1, b, c, 0, anyblas_unit_diagonal(lower)), shape,
            "gemmt: c cannot have a unit diagonal");
    refused(anyblas_dgmm(ctx, ALL(Y), a, c), shape, "dgmm: x has 16 elements, but a has 4 rows");
    refused(anyblas_gemm(ctx, 1, halves, halves, 0, SQUARE(anyblas_host(doubles, 16))),
            ANYBLAS_ERROR_TYPE, "gemm: a is F16, but c is F64: anyblas_convert changes a type");
}

static void batches(void)
{
    const anyblas_vector columns = anyblas_columns(SQUARE(X)), four = anyblas_strided(Y, 4, 1);

    refused(anyblas_nrm2(ctx, columns, anyblas_slice(Y, 0, 3)), ANYBLAS_ERROR_BOUNDS,
            "nrm2: result has 3 elements, but the batch has 4 members");
    refused(anyblas_dot(ctx, columns, anyblas_batch(four, 2, 4), Z), ANYBLAS_ERROR_SHAPE,
            "dot: y is a batch of 2, but x of 4");
    refused(anyblas_axpy(ctx, 1, columns, four), ANYBLAS_ERROR_SHAPE,
            "axpy: x is a batch of 4, but y of 1");
    refused(anyblas_scal(ctx, 2, anyblas_batch(anyblas_strided(X, 3, 2), 3, 1)),
            ANYBLAS_ERROR_OVERLAP, "scal: x is an output, but its members overlap with stride=1");
    refused(anyblas_axpy(ctx, 1, anyblas_column(SQUARE(X), 2), anyblas_rows(SQUARE(X))),
            ANYBLAS_ERROR_OVERLAP,
            "axpy: y is an output, and shares elements with x without being the same view");
    refused(anyblas_sum(ctx, anyblas_rows(SQUARE(X)), anyblas_slice(X, 9, 4)),
            ANYBLAS_ERROR_OVERLAP, "sum: result is an output, but shares elements with x");
    refused(anyblas_sum(ctx, anyblas_rows(anyblas_row_major(X, 2, 9)), Y), ANYBLAS_ERROR_BOUNDS,
            "sum: x's storage holds 16 elements, but 2x9 with ld=9 needs 18");
    refused(anyblas_sum(ctx, anyblas_rows(anyblas_with_ld(anyblas_row_major(X, 2, 5), 3)), Y),
            ANYBLAS_ERROR_ARGUMENT,
            "sum: x has ld=3, less than the 5 elements of a row, and is row-major");
    refused(anyblas_swap(ctx, columns, anyblas_columns(SQUARE(Y))), ANYBLAS_ERROR_SHAPE,
            "swap: x cannot be a batch");
    refused(anyblas_mul(ctx, 1, four, ALL(X), 0, ALL(Z)), ANYBLAS_ERROR_SHAPE,
            "mul: x has 4 elements, but z has 16");
    refused(anyblas_iamin(ctx, four, Z), ANYBLAS_ERROR_TYPE,
            "iamin: result is F32, but must be I64");
    refused(anyblas_fill(ctx, I, four), ANYBLAS_ERROR_TYPE,
            "fill: value has the imaginary part 1, but x is F32");
    refused(anyblas_fill(ctx, 1, ALL(anyblas_host_typed(doubles, ANYBLAS_I64, 16))),
            ANYBLAS_ERROR_TYPE, "fill: x is I64, but must be of a floating-point type");
}

/* The first product of each group is valid, and must not run. */
static void groups(void)
{
    const anyblas_matrix a = anyblas_block(SQUARE(X), 0, 0, 2, 2),
                         top = anyblas_block(SQUARE(Z), 0, 0, 2, 2),
                         middle = anyblas_block(SQUARE(Z), 1, 1, 2, 2),
                         apart = anyblas_block(SQUARE(Y), 0, 0, 2, 2),
                         twice = anyblas_col_major(anyblas_host(doubles, 4), 2, 2),
                         twice_apart = anyblas_col_major(anyblas_host(doubles + 4, 4), 2, 2);
    const struct {
        anyblas_product second;
        anyblas_status code;
        const char *sentence;
    } wrong[] = {{{1, a, a, 0, SQUARE(Y)},
                  ANYBLAS_ERROR_SHAPE,
                  "gemm_grouped: product 1: a times b is 2x2, but c is 4x4"},
                 {{1, twice, twice, 0, twice_apart},
                  ANYBLAS_ERROR_TYPE,
                  "gemm_grouped: product 1: a is F64, but in product 0 it is F32"},
                 {{1, a, a, 0, middle},
                  ANYBLAS_ERROR_OVERLAP,
                  "gemm_grouped: c of product 0 shares elements with c of product 1"},
                 {{1, a, middle, 0, apart},
                  ANYBLAS_ERROR_OVERLAP,
                  "gemm_grouped: c of product 0 shares elements with b of product 1"},
                 {{1, apart, apart, 0, a},
                  ANYBLAS_ERROR_OVERLAP,
                  "gemm_grouped: c of product 1 shares elements with a of product 0"}};

    for (int i = 0; i < COUNT(wrong); i++)
        refused(
            anyblas_gemm_grouped(ctx, (anyblas_product[]){{1, a, a, 0, top}, wrong[i].second}, 2),
            wrong[i].code, wrong[i].sentence);
    refused(anyblas_gemm_grouped(ctx, NULL, 2), ANYBLAS_ERROR_ARGUMENT,
            "gemm_grouped: products is NULL");
    refused(anyblas_gemm_grouped(ctx, &wrong->second, -1), ANYBLAS_ERROR_ARGUMENT,
            "gemm_grouped: count is -1");
    refused(anyblas_gemm_grouped(ctx, &wrong->second, INT64_MAX), ANYBLAS_ERROR_MEMORY,
            "gemm_grouped: the host has no memory to list 9223372036854775807 products");
    ok(!anyblas_gemm_grouped(ctx, NULL, 0), "a group may be empty");
}

static void overlaps(void)
{
    const anyblas_status overlap = ANYBLAS_ERROR_OVERLAP;
    const anyblas_matrix a = SQUARE(X), tall = anyblas_with_ld(anyblas_col_major(X, 3, 2), 4);

    refused(anyblas_gemm(ctx, 1, a, SQUARE(Y), 0, a), overlap,
            "gemm: c is an output, but shares elements with a");
    refused(anyblas_rot(ctx, ALL(X), ALL(X), 0, 1), overlap,
            "rot: y is an output, but shares elements with x");
    refused(anyblas_nrm2(ctx, ALL(X), anyblas_slice(X, 9, 1)), overlap,
            "nrm2: result is an output, but shares elements with x");
    refused(anyblas_copy(ctx, ALL(X), anyblas_strided(X, 16, -1)), overlap,
            "copy: y is an output, and shares elements with x without being the same view");
    refused(anyblas_geam(ctx, 1, a, 1, anyblas_transposed(a), a), overlap,
            "geam: c is an output, and shares elements with b without being the same view");
    refused(anyblas_copy(ctx, anyblas_symmetric(anyblas_lower(a)), a), overlap,
            "copy: b would overwrite elements that a reads across its diagonal");
    refused(anyblas_copy(ctx, anyblas_col_major(Y, 2, 2),
                         anyblas_batch(anyblas_col_major(X, 2, 2), 2, 3)),
            overlap, "copy: b is an output, but its members overlap with stride=3");
    refused(anyblas_transpose(ctx, tall, anyblas_col_major(X, 2, 3)), overlap,
            "transpose: b shares elements with a; to work in place, both must start at the same "
            "element and have no gaps, or be square with the same ld");
}

static void run(anyblas_context *backend)
{
    bool untouched = true;

    ctx = backend;
    for (int i = 0; i < 16; i++) {
        first[i] = second[i] = third[i] = (float)i + 7;
        doubles[i] = first[i], pairs[i] = first[i];
    }
    storage();
    vectors();
    types();
    matrices();
    products();
    structures();
    batches();
    groups();
    overlaps();
    for (int i = 0; i < 16; i++) {
        const float was = (float)i + 7;
        untouched &= first[i] == was && second[i] == was && third[i] == was && doubles[i] == was &&
                     pairs[i] == was;
    }
    ok(untouched, "nothing was written");
}

int main(void)
{
    on_both_backends(run);
    return done();
}
