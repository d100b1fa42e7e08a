/* A blocked Cholesky factorisation, a = l l^T, of a matrix in a buffer. Only the small blocks on
 * the diagonal visit the host. */
#include <anyblas.h>

#include <math.h>
#include <stdlib.h>

enum { N = 1000, BLOCK = 128 };

static anyblas_context *ctx;

static void must(anyblas_status status)
{
    if (status == ANYBLAS_OK)
        return;
    fprintf(stderr, "%s\n", anyblas_last_error());
    exit(EXIT_FAILURE);
}

static void factor_on_host(anyblas_matrix corner)
{
    static double l[BLOCK][BLOCK];
    const int64_t n = corner.rows;
    const anyblas_matrix all =
        anyblas_row_major(anyblas_host(&l[0][0], (int64_t)BLOCK * BLOCK), BLOCK, BLOCK);
    const anyblas_matrix here = anyblas_lower(anyblas_block(all, 0, 0, n, n));

    must(anyblas_copy(ctx, corner, here));
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j <= i; j++) {
            for (int64_t k = 0; k < j; k++)
                l[i][j] -= l[i][k] * l[j][k];
            l[i][j] = i == j ? sqrt(l[i][j]) : l[i][j] / l[j][j];
        }
    must(anyblas_copy(ctx, here, corner));
}

/* Replaces the lower triangle of a by l. */
static void factor(anyblas_matrix a)
{
    for (int64_t k = 0; k < a.rows; k += BLOCK) {
        const int64_t width = a.rows - k < BLOCK ? a.rows - k : BLOCK;
        const int64_t next = k + width, rest = a.rows - next;
        const anyblas_matrix corner = anyblas_lower(anyblas_block(a, k, k, width, width));
        const anyblas_matrix panel = anyblas_block(a, next, k, rest, width);
        const anyblas_matrix trailing = anyblas_lower(anyblas_block(a, next, next, rest, rest));

        factor_on_host(corner);
        must(anyblas_trsm(ctx, 1, panel, anyblas_transposed(corner), panel));
        must(anyblas_syrk(ctx, -1, panel, 1, anyblas_symmetric(trailing)));
    }
}

int main(void)
{
    static double a[N][N];
    const anyblas_storage host = anyblas_host(&a[0][0], (int64_t)N * N);
    anyblas_storage buffer;
    double error = 0;

    /* The factor of this matrix is a triangle of ones. */
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            a[i][j] = 1 + (i < j ? i : j);
    must(anyblas_open(&ctx, NULL));
    must(anyblas_alloc(ctx, host.type, host.length, &buffer));
    must(anyblas_copy(ctx, host, buffer));
    factor(anyblas_row_major(buffer, N, N));
    must(anyblas_copy(ctx, buffer, host));

    for (int i = 0; i < N; i++)
        for (int j = 0; j <= i; j++)
            error += fabs(a[i][j] - 1);
    printf("order %d, and an error of %g in all\n", N, error);
    anyblas_free(&buffer);
    anyblas_close(ctx);
    return error < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
