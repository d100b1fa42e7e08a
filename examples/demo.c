/* A tour: five mistakes that a GPU BLAS invites and what AnyBLAS does about each, then one large
 * product, timed and verified. */
#include <anyblas.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

static anyblas_context *ctx;

static void expect(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "demo: %s\n", what);
    exit(EXIT_FAILURE);
}

static void must(anyblas_status status)
{
    expect(status == ANYBLAS_OK, anyblas_last_error());
}

static void show_refusal(anyblas_status status)
{
    expect(status != ANYBLAS_OK, "a wrong call was accepted");
    printf("refused: %s\n", anyblas_last_error());
}

static anyblas_storage upload(anyblas_storage host)
{
    anyblas_storage buffer;

    must(anyblas_alloc(ctx, host.type, host.length, &buffer));
    must(anyblas_copy(ctx, host, buffer));
    return buffer;
}

static void layout(void)
{
    float A[15], B[15], C[25];
    const anyblas_matrix c = anyblas_row_major(anyblas_host(C, 25), 5, 5);

    puts("\n1. C arrays are row-major, and each matrix says so. A 5x3 times a 3x5:");
    for (int i = 0; i < 15; i++)
        A[i] = (float)i, B[i] = (float)(25 - i);
    must(anyblas_gemm(ctx, 1, anyblas_row_major(anyblas_host(A, 15), 5, 3),
                      anyblas_row_major(anyblas_host(B, 15), 3, 5), 0, c));
    must(anyblas_print(ctx, stdout, c));
    expect(C[0] == 50 && C[4] == 38 && C[20] == 770 && C[24] == 614, "the product is wrong");
}

static void in_place(void)
{
    enum { M = 1200, N = 500, SIZE = M * N };
    static double A[SIZE];

    puts("\n2. A 1200x500 matrix transposed in its own buffer, with no room for a copy. Its "
         "corner:");
    for (int i = 0; i < SIZE; i++)
        A[i] = i;
    anyblas_storage buffer = upload(anyblas_host(A, SIZE));
    const anyblas_matrix transpose = anyblas_row_major(buffer, N, M);
    must(anyblas_set_memory(ctx, sizeof A / 8));
    must(anyblas_transpose(ctx, anyblas_row_major(buffer, M, N), transpose));
    must(anyblas_set_memory(ctx, 0));
    must(anyblas_print(ctx, stdout, anyblas_block(transpose, 0, 0, 2, 4)));
    must(anyblas_copy(ctx, buffer, anyblas_host(A, SIZE)));
    for (int i = 0; i < SIZE; i++)
        expect((int)A[i] == i % M * N + i / M, "the transpose is wrong");
    anyblas_free(&buffer);
}

static void types(void)
{
    const double ones[] = {1, 1, 1, 1};
    anyblas_storage buffer;
    float dot;

    puts("\n3. Four doubles copied into a float buffer:");
    must(anyblas_alloc(ctx, ANYBLAS_F32, 4, &buffer));
    const anyblas_vector from = anyblas_whole(anyblas_host(ones, 4)), x = anyblas_whole(buffer);
    show_refusal(anyblas_copy(ctx, from, x));
    must(anyblas_convert(ctx, from, x));
    must(anyblas_dot(ctx, x, x, anyblas_host(&dot, 1)));
    printf("after conversion, dot(x, x) = %g\n", dot);
    expect(dot == 4, "the dot product is wrong");
    anyblas_free(&buffer);
}

static void lengths(void)
{
    float X[] = {1, 2, 3, 4, 5, 6, 7, 8}, Y[] = {10, 10, 10, 10};
    const anyblas_storage x = anyblas_host(X, 8), y = anyblas_host(Y, 4);

    puts("\n4. axpy with a stride, given the array's length for n:");
    show_refusal(anyblas_axpy(ctx, 1, anyblas_strided(x, 8, 2), anyblas_strided(y, 8, 1)));
    must(anyblas_axpy(ctx, 1, anyblas_strided(x, 4, 2), anyblas_whole(y)));
    fputs("with n=4, y = ", stdout);
    must(anyblas_print(ctx, stdout, anyblas_whole(y)));
    expect(Y[0] == 11 && Y[3] == 17, "the sum is wrong");
}

static void triangle(void)
{
    const float A[] = {1, 0, 0, 2, 3, 0, 4, 5, 6}, B[] = {1, 4, 7, 2, 5, 8, 3, 6, 9};
    float C[9];
    const anyblas_storage a = anyblas_host(A, 9), b = anyblas_host(B, 9), c = anyblas_host(C, 9);

    puts("\n5. A row-major lower triangle times a matrix:");
    must(anyblas_trmm(ctx, 1, anyblas_lower(anyblas_row_major(a, 3, 3)), anyblas_row_major(b, 3, 3),
                      anyblas_row_major(c, 3, 3)));
    must(anyblas_print(ctx, stdout, anyblas_row_major(c, 3, 3)));
    expect(C[3] == 8 && C[8] == 122, "the triangular product is wrong");

    puts("Declared column-major by mistake, the triangle reads as");
    const anyblas_matrix mistaken = anyblas_lower(anyblas_col_major(a, 3, 3));
    must(anyblas_print(ctx, stdout, mistaken));
    puts("and ANYBLAS_LOG=check says so:");
    must(anyblas_set_log(ctx, ANYBLAS_LOG_CHECK));
    must(anyblas_trmm(ctx, 1, mistaken, anyblas_col_major(b, 3, 3), anyblas_col_major(c, 3, 3)));
    expect(C[1] == 12 && C[8] == 54, "the diagonal product is wrong");
}

static double now(void)
{
    struct timespec t;
    timespec_get(&t, TIME_UTC);
    return (double)t.tv_sec + 1e-9 * (double)t.tv_nsec;
}

/* The largest error among some elements, as a share of the sum of their terms' sizes. */
static double worst_error(const double *a, const double *c, int64_t n)
{
    long double worst = 0;

    for (int64_t i = 0; i < n; i += 7) {
        const int64_t j = i * 31 % n;
        long double sum = 0, size = 0;
        for (int64_t k = 0; k < n; k++) {
            const long double term = (long double)a[i * n + k] * a[k * n + j];
            sum += term, size += fabsl(term);
        }
        const long double error = fabsl(c[i * n + j] - sum) / size;
        worst = isnan(error) || error > worst ? error : worst;
    }
    return (double)worst;
}

static void speed(int64_t n)
{
    enum { CALLS = 3 };
    double *A = malloc((size_t)(n * n) * sizeof *A), *C = malloc((size_t)(n * n) * sizeof *C);
    anyblas_storage result;
    double start = 0;

    expect(A && C, "out of memory");
    for (int64_t i = 0; i < n * n; i++)
        A[i] = sin((double)i);
    anyblas_storage factor = upload(anyblas_host(A, n * n));
    must(anyblas_alloc(ctx, ANYBLAS_F64, n * n, &result));
    const anyblas_matrix a = anyblas_row_major(factor, n, n), c = anyblas_row_major(result, n, n);
    for (int call = 0; call <= CALLS; call++) {
        must(anyblas_gemm(ctx, 1, a, a, 0, c));
        must(anyblas_wait(ctx));
        start = call ? start : now(); /* the first call builds the kernels */
    }
    const double seconds = (now() - start) / CALLS;
    printf("\ndgemm of order %d on %s: %.2f ms, %.0f GFLOP/s\n", (int)n,
           anyblas_last_route().backend, 1e3 * seconds, 2e-9 * pow((double)n, 3) / seconds);

    must(anyblas_copy(ctx, c, anyblas_row_major(anyblas_host(C, n * n), n, n)));
    const double error = worst_error(A, C, n);
    expect(error <= (double)n * 0x1p-53, "the large product is wrong");
    printf("verified against long double: the error is %.1e\n", error);
    anyblas_free(&factor), anyblas_free(&result);
    free(A), free(C);
}

int main(void)
{
    anyblas_description about;

    setvbuf(stdout, NULL, _IOLBF, 0);
    must(anyblas_open(&ctx, NULL));
    must(anyblas_describe(ctx, &about));
    printf("Backend: %s (%s)\nDevice: %s\n", about.backend, about.reason,
           *about.device.name ? about.device.name : about.openblas);
    layout();
    in_place();
    types();
    lengths();
    triangle();
    speed(about.device.gpu ? 4096 : 1024);
    anyblas_close(ctx);
    return EXIT_SUCCESS;
}
