/* Each kernel family on an operand of more than 2^31 elements, which is generated in a buffer from
 * a few numbers. Every result is exact. */
#include "verify/huge.h"

#include <stdlib.h>
#include <unistd.h>

enum { N = 46400, PACKED_ORDER = 65600, WIDTH = 128, SPLIT_DEPTH = 512 };
#define SIZE ((int64_t)N * N)

struct huge_state {
    anyblas_context *ctx;
    anyblas_storage whole, spare; /* SIZE ones; and what a check takes besides */
    anyblas_matrix square;
    bool on_gpu;
    anyblas_status status; /* the first failure, after which results are not looked at */
    bool has_no_room;      /* that failure was for lack of memory for the check's own operands */
    anyblas_route route;
    int64_t wrong;
    FILE *report;
};

static void must(huge_state *g, anyblas_status status)
{
    if (status && !g->status)
        g->status = status, fputs(anyblas_last_error(), g->report);
}

/* For the status of an operand's allocation. No other lack of memory excuses a check. */
static void must_fit(huge_state *g, anyblas_status status)
{
    g->has_no_room |= status == ANYBLAS_ERROR_MEMORY && !g->status && !g->wrong;
    must(g, status);
}

static void under_test(huge_state *g, anyblas_status status)
{
    must(g, status);
    g->route = anyblas_last_route();
}

static void fill(huge_state *g, anyblas_vector x, double value)
{
    double complex element;

    put_element(x.storage.type, &element, 0, value);
    must(g,
         anyblas_copy(g->ctx,
                      anyblas_strided(anyblas_host_const(&element, x.storage.type, 1), x.n, 0), x));
}

/* x[i] = first + i step */
static void fill_line(huge_state *g, anyblas_vector x, double first, double step)
{
    void *line = allocate(x.n, anyblas_type_size(x.storage.type));

    for (int64_t i = 0; i < x.n; i++)
        put_element(x.storage.type, line, i, first + (double)i * step);
    must(g, anyblas_copy(g->ctx, anyblas_whole(anyblas_host_const(line, x.storage.type, x.n)), x));
    free(line);
}

static void expect_line(huge_state *g, anyblas_vector x, double first, double step)
{
    void *line = allocate(x.n, anyblas_type_size(x.storage.type));

    must(g, anyblas_copy(g->ctx, x, anyblas_whole(anyblas_host_typed(line, x.storage.type, x.n))));
    for (int64_t i = 0; i < x.n; i++)
        g->wrong += get_element(x.storage.type, line, i) != first + (double)i * step;
    free(line);
}

/* That a(i, j) = first + i down + j across, along its four edges. */
static void expect_plane(huge_state *g, anyblas_matrix a, double first, double down, double across)
{
    expect_line(g, anyblas_column(a, 0), first, down);
    expect_line(g, anyblas_row(a, 0), first, across);
    expect_line(g, anyblas_column(a, a.cols - 1), first + (double)(a.cols - 1) * across, down);
    expect_line(g, anyblas_row(a, a.rows - 1), first + (double)(a.rows - 1) * down, across);
}

static anyblas_vector tail_of(anyblas_storage s, int64_t count)
{
    return anyblas_whole(anyblas_slice(s, s.length - count, count));
}

/* A fresh matrix of ones. */
static anyblas_matrix take_spare(huge_state *g, anyblas_type type, int64_t rows, int64_t cols)
{
    anyblas_free(&g->spare);
    must_fit(g, anyblas_alloc(g->ctx, type, rows * cols, &g->spare));
    fill(g, anyblas_whole(g->spare), 1);
    return anyblas_col_major(g->spare, rows, cols);
}

static void check_map(huge_state *g)
{
    const anyblas_vector x = anyblas_whole(g->whole);

    fill_line(g, tail_of(g->whole, N), 1, 1);
    under_test(g, anyblas_axpy(g->ctx, 2, x, x));
    expect_line(g, tail_of(g->whole, N), 3, 3);
    expect_line(g, anyblas_row(anyblas_block(g->square, 0, 0, N, N - 1), 7), 3, 0);
}

static void check_convert(huge_state *g)
{
    take_spare(g, ANYBLAS_BF16, N, N);
    fill_line(g, tail_of(g->whole, 200), 2, 1);
    under_test(g, anyblas_convert(g->ctx, anyblas_whole(g->whole), anyblas_whole(g->spare)));
    expect_line(g, tail_of(g->spare, 200), 2, 1);
}

/* Zeros, with 3 at the start and 4 at the end. */
static void check_reduce(huge_state *g)
{
    const anyblas_vector x = anyblas_whole(g->whole);
    float dot = 0, norm = 0, sum = 0;
    int64_t largest = 0;

    fill(g, x, 0), fill(g, anyblas_strided(g->whole, 1, 1), 3), fill(g, tail_of(g->whole, 1), 4);
    must(g, anyblas_dot(g->ctx, x, anyblas_strided(g->whole, SIZE, -1), anyblas_host(&dot, 1)));
    must(g, anyblas_nrm2(g->ctx, x, anyblas_host(&norm, 1)));
    must(g, anyblas_asum(g->ctx, x, anyblas_host(&sum, 1)));
    under_test(g, anyblas_iamax(g->ctx, x, anyblas_host(&largest, 1)));
    g->wrong += (dot != 24) + !(fabsf(norm - 5) < 1e-5F) + (sum != 7) + (largest != SIZE - 1);
}

/* Makes a(i, j) = 1 + i + 3 j, from ones. */
static void make_plane(huge_state *g, anyblas_matrix a)
{
    const anyblas_matrix lines = take_spare(g, g->whole.type, a.rows + a.cols, 2);
    const anyblas_matrix left = anyblas_block(lines, 0, 0, a.rows, 2),
                         right = anyblas_block(lines, a.rows, 0, a.cols, 2);

    fill_line(g, anyblas_column(left, 0), 0, 1), fill_line(g, anyblas_column(right, 1), 0, 3);
    for (int i = 0; i < 2; i++)
        under_test(g, anyblas_ger(g->ctx, 1, anyblas_column(left, i), anyblas_column(right, i), a));
}

static void check_rank(huge_state *g)
{
    make_plane(g, g->square);
    expect_plane(g, g->square, 1, 1, 3);
}

/* Under a cap, so that the square goes in strips, and the rectangle in tiles that are permuted. */
static void check_transpose(huge_state *g)
{
    must(g, anyblas_set_memory(g->ctx, INT64_C(1) << 30));
    for (int64_t rows = N; rows <= 2 * (int64_t)N; rows *= 2) {
        const anyblas_matrix a = anyblas_col_major(g->whole, rows, SIZE / rows);
        const anyblas_matrix b = anyblas_col_major(g->whole, SIZE / rows, rows);
        fill(g, anyblas_whole(g->whole), 1);
        make_plane(g, a);
        under_test(g, anyblas_transpose(g->ctx, a, b));
        expect_plane(g, b, 1, 3, 1);
    }
}

/* With 2 in the last row, and then 3 in the last column, both ways round. */
static void check_gemv(huge_state *g)
{
    enum { ROWS = 12347, COLS = 174000 };
    const anyblas_matrix a = anyblas_col_major(g->whole, ROWS, COLS),
                         two = take_spare(g, ANYBLAS_F32, COLS, 2);
    const anyblas_storage y = anyblas_column(two, 1).storage;

    fill(g, anyblas_row(a, ROWS - 1), 2), fill(g, anyblas_column(a, COLS - 1), 3);
    under_test(g,
               anyblas_gemv(g->ctx, 1, a, anyblas_column(two, 0), 0, anyblas_strided(y, ROWS, 1)));
    expect_line(g, anyblas_strided(y, ROWS - 1, 1), COLS + 2, 0);
    expect_line(g, tail_of(anyblas_slice(y, 0, ROWS), 1), 2 * COLS + 1, 0);
    must(g, anyblas_gemv(g->ctx, 1, anyblas_transposed(a), anyblas_strided(g->spare, ROWS, 1), 0,
                         anyblas_whole(y)));
    expect_line(g, anyblas_strided(y, COLS - 1, 1), ROWS + 1, 0);
    expect_line(g, tail_of(y, 1), 3 * ROWS, 0);
}

/* In full and in packed storage, with 2 in the last column of the upper triangle. */
static void check_symv(huge_state *g)
{
    for (int packed = 0; packed <= 1; packed++) {
        const int64_t n = packed ? PACKED_ORDER : N;
        const anyblas_storage used = anyblas_slice(g->whole, 0, packed ? n * (n + 1) / 2 : SIZE);
        const anyblas_matrix a = anyblas_symmetric(anyblas_upper(anyblas_col_major(used, n, n)));
        const anyblas_matrix two = take_spare(g, ANYBLAS_F32, n, 2);
        fill(g, tail_of(used, n), 2);
        under_test(g, anyblas_symv(g->ctx, 1, packed ? anyblas_packed(a) : a,
                                   anyblas_column(two, 0), 0, anyblas_column(two, 1)));
        expect_line(g, anyblas_whole(anyblas_slice(g->spare, n, n - 1)), (double)n + 1, 0);
        expect_line(g, tail_of(g->spare, 1), 2 * (double)n, 0);
    }
}

/* Puts 2 in the triangle's last row, checks a product there, and solves to get the ones back. */
static void check_triangles(huge_state *g)
{
    const anyblas_matrix a = anyblas_lower(g->square), x = take_spare(g, ANYBLAS_F32, N, WIDTH);
    const anyblas_vector last = anyblas_column(x, WIDTH - 1);

    fill(g, anyblas_row(g->square, N - 1), 2);
    must(g, anyblas_trmm(g->ctx, 1, a, x, x));
    expect_plane(g, anyblas_block(x, 0, 0, N - 1, WIDTH), 1, 1, 0);
    expect_line(g, anyblas_row(x, N - 1), 2 * N, 0);
    under_test(g, anyblas_trsm(g->ctx, 1, a, x, x));
    must(g, anyblas_trmv(g->ctx, a, last, last));
    expect_line(g, tail_of(g->spare, 1), 2 * N, 0);
    must(g, anyblas_trsv(g->ctx, a, last, last));
    expect_plane(g, x, 1, 0, 0);
}

/* The huge matrix is first a factor, whose last row and column hold only a 5, and then the
 * result. */
static void check_gemm(huge_state *g)
{
    const anyblas_matrix thin = take_spare(g, g->whole.type, N, SPLIT_DEPTH);
    const anyblas_matrix b = anyblas_block(thin, 0, 0, N, WIDTH),
                         c = anyblas_block(thin, 0, WIDTH, N, WIDTH);

    fill(g, anyblas_column(g->square, N - 1), 0);
    fill(g, anyblas_row(g->square, N - 1), 0), fill(g, tail_of(g->whole, 1), 5);
    must(g, anyblas_gemm(g->ctx, 1, g->square, b, 0, c));
    expect_line(g, anyblas_row(c, N - 1), 5, 0);
    must(g, anyblas_gemm(g->ctx, 2, anyblas_transposed(g->square), b, 0, c));
    expect_line(g, anyblas_row(c, N - 1), 10, 0);
    fill(g, anyblas_whole(g->spare), 1);
    under_test(g, anyblas_gemm(g->ctx, 1, thin, anyblas_transposed(thin), 0, g->square));
    expect_plane(g, g->square, SPLIT_DEPTH, 0, 0);
}

/* With room to spare, since the system may promise memory that it does not have. */
static bool fits_host(anyblas_type type)
{
    return 5 * SIZE * (int64_t)anyblas_type_size(type) / 2 <=
           sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

/* The result is on the host, and the buffer is not used. */
static void check_host(huge_state *g)
{
    const anyblas_matrix thin = take_spare(g, ANYBLAS_F32, N, 2);

    anyblas_free(&g->whole);
    float *c = fits_host(ANYBLAS_F32) ? malloc((size_t)SIZE * sizeof *c) : NULL;
    if (!c) {
        must_fit(g, ANYBLAS_ERROR_MEMORY);
        return;
    }
    const anyblas_matrix square = anyblas_col_major(anyblas_host(c, SIZE), N, N);
    fill_line(g, anyblas_column(thin, 0), 0, 1);
    const anyblas_matrix ones = anyblas_block(thin, 0, 1, N, 1);
    under_test(g, anyblas_gemm(g->ctx, 1, ones, anyblas_transposed(anyblas_block(thin, 0, 0, N, 1)),
                               0, square));
    for (int64_t j = 0; !g->status && j < N; j++)
        g->wrong += c[j * N] != (float)j || c[j * N + N - 1] != (float)j;
    free(c);
}

/* More products than a launch has groups. A CPU would take minutes, so it gets fewer. */
static void check_batch(huge_state *g)
{
    const anyblas_storage c = anyblas_slice(g->whole, 0, g->on_gpu ? SIZE : SIZE / 512);
    const anyblas_matrix one = take_spare(g, ANYBLAS_F32, 1, 1);
    under_test(g, anyblas_gemm(g->ctx, 2, one, one, 1,
                               anyblas_batch(anyblas_col_major(c, 1, 1), c.length, 1)));
    expect_line(g, tail_of(c, N), 3, 0);
    expect_line(g, anyblas_strided(c, c.length / N, N), 3, 0);
}

/* A B^T, with a cap of a fiftieth of the operands. */
static void check_long_sum(huge_state *g)
{
    enum { SIDE = 400, K = 1100000 };
    const anyblas_matrix c = take_spare(g, ANYBLAS_F32, SIDE, SIDE);
    const anyblas_storage b = tail_of(g->whole, (int64_t)SIDE * K).storage;

    fill(g, anyblas_whole(b), 2);
    must(g, anyblas_set_memory(g->ctx, 64 << 20));
    under_test(g, anyblas_gemm(g->ctx, 1, anyblas_col_major(g->whole, SIDE, K),
                               anyblas_row_major(b, K, SIDE), 0, c));
    expect_line(g, anyblas_whole(g->spare), 2 * K, 0);
}

const huge_check huge_checks[] = {{"huge-axpy", ANYBLAS_F32, check_map},
                                  {"huge-convert", ANYBLAS_F32, check_convert},
                                  {"huge-sums", ANYBLAS_F32, check_reduce},
                                  {"huge-ger", ANYBLAS_F32, check_rank},
                                  {"huge-transpose", ANYBLAS_F32, check_transpose},
                                  {"huge-gemv", ANYBLAS_F32, check_gemv},
                                  {"huge-symv", ANYBLAS_F32, check_symv},
                                  {"huge-triangles", ANYBLAS_F32, check_triangles},
                                  {"huge-gemm", ANYBLAS_F32, check_gemm},
                                  {"huge-gemm", ANYBLAS_F64, check_gemm},
                                  {"huge-gemm", ANYBLAS_F16, check_gemm},
                                  {"huge-host", ANYBLAS_F32, check_host},
                                  {"huge-batch", ANYBLAS_F32, check_batch},
                                  {"huge-long-sum", ANYBLAS_F32, check_long_sum},
                                  {0}};

check_result run_huge(const huge_check *check, anyblas_context *ctx, anyblas_route *route,
                      FILE *report)
{
    huge_state g = {ctx, .route = {"none", "", .kernel = ""}, .report = report};
    anyblas_description about = {0};

    must(&g, anyblas_describe(ctx, &about));
    g.on_gpu = about.device.gpu;
    if (g.on_gpu || fits_host(check->type))
        must_fit(&g, anyblas_alloc(ctx, check->type, SIZE, &g.whole));
    else
        must_fit(&g, ANYBLAS_ERROR_MEMORY);
    if (!g.status) {
        g.square = anyblas_col_major(g.whole, N, N);
        fill(&g, anyblas_whole(g.whole), 1);
        check->run(&g);
    }
    anyblas_free(&g.whole), anyblas_free(&g.spare);
    *route = g.route;
    if (!g.status && g.wrong)
        fprintf(report, "%lld elements are wrong", (long long)g.wrong);
    return g.has_no_room ? NO_ROOM : g.status || g.wrong ? FAILED : PASSED;
}
