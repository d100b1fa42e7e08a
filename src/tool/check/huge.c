/* Operands of gigabytes, made on the device from a few numbers, with exact results. */
#include "tool/check/suite.h"

static anyblas_status fill(anyblas_context *ctx, anyblas_vector x, float value)
{
    return anyblas_copy(ctx, anyblas_strided(anyblas_host(&value, 1), x.n, 0), x);
}

static check_result conclude(anyblas_status status, int64_t wrong, FILE *report)
{
    if (status)
        fprintf(report, "%s", anyblas_last_error());
    else if (wrong)
        fprintf(report, "%lld elements are wrong", (long long)wrong);
    return status || wrong ? FAILED : PASSED;
}

/* A matrix of ones with 2 in its last row, and then 3 in its last column, both ways round. */
check_result check_past_2_31(anyblas_context *ctx, FILE *report)
{
    enum { M = 12347, N = 174000 };
    static float y[M], z[N];
    static const float one = 1;
    anyblas_storage buffer;
    int64_t wrong = 0;

    if (anyblas_alloc(ctx, ANYBLAS_F32, (int64_t)M * N, &buffer) == ANYBLAS_ERROR_MEMORY)
        return NO_ROOM;
    const anyblas_matrix a = anyblas_col_major(buffer, M, N);
    anyblas_status status = fill(ctx, anyblas_whole(buffer), 1);
    if (!status && !(status = fill(ctx, anyblas_row(a, M - 1), 2)))
        status = fill(ctx, anyblas_column(a, N - 1), 3);
    if (!status)
        status = anyblas_gemv(ctx, 1, a, anyblas_strided(anyblas_host(&one, 1), N, 0), 0,
                              anyblas_whole(anyblas_host(y, M)));
    if (!status)
        status = anyblas_gemv(ctx, 1, anyblas_transposed(a),
                              anyblas_strided(anyblas_host(&one, 1), M, 0), 0,
                              anyblas_whole(anyblas_host(z, N)));
    for (int i = 0; i < M; i++)
        wrong += y[i] != (float)(i < M - 1 ? N + 2 : 2 * N + 1);
    for (int j = 0; j < N; j++)
        wrong += z[j] != (float)(j < N - 1 ? M + 1 : 3 * M);
    anyblas_free(&buffer);
    return conclude(status, wrong, report);
}

/* A B^T, with a cap of a fiftieth of the operands. */
check_result check_long_sum(anyblas_context *ctx, FILE *report)
{
    enum { N = 400, K = 1100000, CAP = 64 << 20 };
    static float c[N * N];
    anyblas_storage a, b = {0};
    int64_t wrong = 0;

    if (anyblas_alloc(ctx, ANYBLAS_F32, (int64_t)N * K, &a) == ANYBLAS_ERROR_MEMORY ||
        anyblas_alloc(ctx, ANYBLAS_F32, (int64_t)N * K, &b) == ANYBLAS_ERROR_MEMORY) {
        anyblas_free(&a);
        return NO_ROOM;
    }
    anyblas_status status = anyblas_set_memory(ctx, CAP);
    if (!status && !(status = fill(ctx, anyblas_whole(a), 1)))
        status = fill(ctx, anyblas_whole(b), 2);
    if (!status)
        status = anyblas_gemm(ctx, 1, anyblas_col_major(a, N, K),
                              anyblas_transposed(anyblas_col_major(b, N, K)), 0,
                              anyblas_col_major(anyblas_host(c, COUNT(c)), N, N));
    for (int i = 0; i < COUNT(c); i++)
        wrong += c[i] != 2 * K;
    anyblas_free(&a), anyblas_free(&b);
    return conclude(status, wrong, report);
}
