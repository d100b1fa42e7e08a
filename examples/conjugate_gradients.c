/* Solves a x = b by conjugate gradients. The matrix and every vector stay in buffers, so a step
 * moves two numbers to the host and nothing else. */
#include <anyblas.h>

#include <math.h>
#include <stdlib.h>

enum { N = 100000, MOST_STEPS = 200 };

static anyblas_context *ctx;

static void must(anyblas_status status)
{
    if (status == ANYBLAS_OK)
        return;
    fprintf(stderr, "%s\n", anyblas_last_error());
    exit(EXIT_FAILURE);
}

static double dot(anyblas_vector x, anyblas_vector y)
{
    double sum;

    must(anyblas_dot(ctx, x, y, anyblas_host(&sum, 1)));
    return sum;
}

/* r comes in as b, and leaves as the residual. Returns the number of steps. */
static int solve(anyblas_matrix a, anyblas_vector x, anyblas_vector r, anyblas_vector p,
                 anyblas_vector q)
{
    double size = dot(r, r);
    const double goal = 1e-24 * size;
    int step = 0;

    must(anyblas_zero(ctx, x));
    must(anyblas_copy(ctx, r, p));
    for (; step < MOST_STEPS && size > goal; step++) {
        must(anyblas_symv(ctx, 1, a, p, 0, q));
        const double length = size / dot(p, q), before = size;
        must(anyblas_axpy(ctx, length, p, x));
        must(anyblas_axpy(ctx, -length, q, r));
        size = dot(r, r);
        must(anyblas_axpby(ctx, 1, r, size / before, p));
    }
    return step;
}

int main(void)
{
    static double band[N][2], host[N];
    anyblas_storage diagonals, vectors;
    double error = 0;

    /* 3 on the diagonal and -1 beside it, with the b that makes x all ones. */
    for (int i = 0; i < N; i++) {
        band[i][0] = 3, band[i][1] = -1;
        host[i] = i == 0 || i == N - 1 ? 2 : 1;
    }
    must(anyblas_open(&ctx, NULL));
    must(anyblas_alloc(ctx, ANYBLAS_F64, INT64_C(2) * N, &diagonals));
    must(anyblas_alloc(ctx, ANYBLAS_F64, INT64_C(4) * N, &vectors));
    const anyblas_matrix a = anyblas_banded(anyblas_col_major(diagonals, N, N), 1, 0);
    const anyblas_matrix four = anyblas_col_major(vectors, N, 4);
    const anyblas_vector x = anyblas_column(four, 0), r = anyblas_column(four, 1);

    must(anyblas_copy(ctx, anyblas_host(&band[0][0], INT64_C(2) * N), diagonals));
    must(anyblas_copy(ctx, anyblas_whole(anyblas_host(host, N)), r));
    const int steps = solve(anyblas_symmetric(anyblas_lower(a)), x, r, anyblas_column(four, 2),
                            anyblas_column(four, 3));
    must(anyblas_copy(ctx, x, anyblas_whole(anyblas_host(host, N))));

    for (int i = 0; i < N; i++)
        error += fabs(host[i] - 1);
    printf("%d steps, and an error of %.0e in all\n", steps, error);
    anyblas_free(&diagonals), anyblas_free(&vectors);
    anyblas_close(ctx);
    return error < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
