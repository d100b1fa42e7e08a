#include <anyblas.h>

int main(void)
{
    float A[] = {1, 2, 3, 4, 5, 6}, B[] = {7, 8, 9, 10, 11, 12}, C[4];
    anyblas_matrix a = anyblas_row_major(anyblas_host(A, 6), 2, 3);
    anyblas_matrix b = anyblas_row_major(anyblas_host(B, 6), 3, 2);
    anyblas_matrix c = anyblas_row_major(anyblas_host(C, 4), 2, 2);
    anyblas_context *ctx;

    bool failed = anyblas_open(&ctx, NULL) || anyblas_gemm(ctx, 1.0, a, b, 0.0, c) ||
                  anyblas_print(ctx, stdout, c);
    if (failed)
        fprintf(stderr, "%s\n", anyblas_last_error());
    anyblas_close(ctx);
    return failed;
}
