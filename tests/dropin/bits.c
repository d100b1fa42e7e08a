/* Prints a hash of the results of many small calls on inexact numbers, through both interfaces. Any
 * change in the order of a sum changes it. */
#include "tool/number.h"

#include <anyblas/cblas.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST = 40, SIZE = MOST * MOST, CALLS = 400 };

static float a[SIZE], b[SIZE], c[SIZE];
static uint64_t state = 1, hash;

static int draw_size(void)
{
    return next_random(&state) % 3 ? 1 + (int)(next_random(&state) % MOST) : 1;
}

/* Adds c to the hash, and draws all three again. */
static void next_operands(void)
{
    for (size_t i = 0; i < sizeof c; i++)
        hash = 31 * hash + ((const unsigned char *)c)[i];
    for (int i = 0; i < SIZE; i++)
        a[i] = (float)random_real(&state), b[i] = (float)random_real(&state),
        c[i] = (float)random_real(&state);
}

static anyblas_matrix view(float *data, int rows, int cols)
{
    return (next_random(&state) % 2 ? anyblas_row_major
                                    : anyblas_col_major)(anyblas_host(data, SIZE), rows, cols);
}

int main(void)
{
    anyblas_context *ctx;

    if (anyblas_open(&ctx, NULL))
        return EXIT_FAILURE;
    for (int i = 0; i < CALLS; i++) {
        const int m = draw_size(), n = draw_size(), k = draw_size();
        const CBLAS_LAYOUT layout = i % 2 ? CblasRowMajor : CblasColMajor;
        const CBLAS_TRANSPOSE trans = i % 4 / 2 ? CblasTrans : CblasNoTrans;
        const anyblas_matrix x = view(a, m, k), y = view(b, k, n), z = view(c, m, n);

        next_operands();
        cblas_sgemm(layout, trans, CblasNoTrans, m, n, k, 0.3F, a, MOST, b, MOST, 0.7F, c, MOST);
        next_operands();
        cblas_sgemv(layout, trans, m, n, 0.3F, a, MOST, b, 1, 0.7F, c, 1);
        next_operands();
        cblas_strmm(layout, CblasLeft, CblasLower, trans, CblasNonUnit, m, n, 0.3F, a, MOST, c,
                    MOST);
        next_operands();
        if (anyblas_gemm(ctx, 0.3, x, y, 0.7, z))
            return EXIT_FAILURE;
        next_operands();
        if (anyblas_trmm(ctx, 0.3, anyblas_lower(view(a, m, m)), z, z))
            return EXIT_FAILURE;
    }
    anyblas_close(ctx);
    printf("hash %" PRIx64 "\n", hash);
    return EXIT_SUCCESS;
}
