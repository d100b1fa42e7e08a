/* Solves a x = b by conjugate gradients. The matrix, every vector and every factor stay in buffers,
 * so a step waits for the device only once, to test for convergence. */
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

static double fetch(anyblas_storage number)
{
    double value;

    must(anyblas_copy(ctx, number, anyblas_host(&value, 1)));
    return value;
}

/* quotient = top / bottom. Returns it repeated N times, ready to scale a vector. */
static anyblas_vector divide(anyblas_storage top, anyblas_storage bottom, anyblas_storage quotient)
{
    must(
        anyblas_div(ctx, 1, anyblas_whole(top), anyblas_whole(bottom), 0, anyblas_whole(quotient)));
    return anyblas_strided(quotient, N, 0);
}

/* r comes in as b, and leaves as the residual. `numbers` has room for three. Returns the number of
 * steps. */
static int solve(anyblas_matrix a, anyblas_vector x, anyblas_vector r, anyblas_vector p,
                 anyblas_vector q, anyblas_storage numbers)
{
    const anyblas_storage factor = anyblas_slice(numbers, 2, 1);
    int step = 0;

    must(anyblas_zero(ctx, x));
    must(anyblas_copy(ctx, r, p));
    must(anyblas_dot(ctx, r, r, numbers));
    const double goal = 1e-24 * fetch(anyblas_slice(numbers, 0, 1));
    for (; step < MOST_STEPS; step++) {
        /* The square of the residual's norm, before this step and after it. */
        const anyblas_storage before = anyblas_slice(numbers, step % 2, 1),
                              after = anyblas_slice(numbers, 1 - step % 2, 1);
        if (fetch(before) <= goal)
            break;
        must(anyblas_symv(ctx, 1, a, p, 0, q));
        must(anyblas_dot(ctx, p, q, factor));
        const anyblas_vector length = divide(before, factor, factor);
        must(anyblas_mul(ctx, 1, length, p, 1, x));
        must(anyblas_mul(ctx, -1, length, q, 1, r));
        must(anyblas_dot(ctx, r, r, after));
        must(anyblas_mul(ctx, 1, divide(after, before, factor), p, 0, p));
        must(anyblas_axpy(ctx, 1, r, p));
    }
    return step;
}

int main(void)
{
    static double band[N][2], host[N];
    anyblas_storage diagonals, vectors, numbers;
    double error = 0;

    /* 3 on the diagonal and -1 beside it, with the b that makes x all ones. */
    for (int i = 0; i < N; i++) {
        band[i][0] = 3, band[i][1] = -1;
        host[i] = i == 0 || i == N - 1 ? 2 : 1;
    }
    must(anyblas_open(&ctx, NULL));
    must(anyblas_alloc(ctx, ANYBLAS_F64, INT64_C(2) * N, &diagonals));
    must(anyblas_alloc(ctx, ANYBLAS_F64, INT64_C(4) * N, &vectors));
    must(anyblas_alloc(ctx, ANYBLAS_F64, 3, &numbers));
    const anyblas_matrix a = anyblas_banded(anyblas_col_major(diagonals, N, N), 1, 0);
    const anyblas_matrix four = anyblas_col_major(vectors, N, 4);
    const anyblas_vector x = anyblas_column(four, 0), r = anyblas_column(four, 1);

    must(anyblas_copy(ctx, anyblas_host(&band[0][0], INT64_C(2) * N), diagonals));
    must(anyblas_copy(ctx, anyblas_whole(anyblas_host(host, N)), r));
    const int steps = solve(anyblas_symmetric(anyblas_lower(a)), x, r, anyblas_column(four, 2),
                            anyblas_column(four, 3), numbers);
    must(anyblas_copy(ctx, x, anyblas_whole(anyblas_host(host, N))));

    for (int i = 0; i < N; i++)
        error += fabs(host[i] - 1);
    printf("%d steps, and an error of %.0e in all\n", steps, error);
    anyblas_free(&diagonals), anyblas_free(&vectors), anyblas_free(&numbers);
    anyblas_close(ctx);
    return error < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}
