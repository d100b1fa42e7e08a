/* gemm on I8 factors, against sums in unsigned integers. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <string.h>

static anyblas_context *ctx;
static uint64_t seed;

typedef struct {
    int64_t m, n, k, count;
    int32_t alpha, beta;
    int64_t cap;
} shape;

/* A batch of matrices, with gaps between its lines and its members. */
typedef struct {
    anyblas_type type;
    int64_t rows, cols, count, ld, stride, length;
    bool row_major;
    void *data;
} matrix;

static matrix make(anyblas_type type, int64_t rows, int64_t cols, int64_t count, bool row_major)
{
    const int64_t ld = (row_major ? cols : rows) + 1 + (int64_t)(next_random(&seed) % 4);
    const int64_t stride = ld * (row_major ? rows : cols) + 4, length = stride * count;
    const size_t size = anyblas_type_size(type);
    unsigned char *data = allocate(length, size);

    for (size_t i = 0; i < (size_t)length * size; i++)
        data[i] = (unsigned char)next_random(&seed);
    return (matrix){type, rows, cols, count, ld, stride, length, row_major, data};
}

static int64_t place(const matrix *x, int64_t member, int64_t i, int64_t j)
{
    return member % x->count * x->stride + (x->row_major ? i * x->ld + j : i + j * x->ld);
}

static anyblas_matrix view(const matrix *x, anyblas_storage storage)
{
    const anyblas_matrix one = anyblas_with_ld(
        (x->row_major ? anyblas_row_major : anyblas_col_major)(storage, x->rows, x->cols), x->ld);
    return x->count > 1 ? anyblas_batch(one, x->count, x->stride) : one;
}

static uint32_t *expected(const shape *s, const matrix x[3])
{
    const int8_t *a = x[0].data, *b = x[1].data;
    uint32_t *c =
        memcpy(allocate(x[2].length, sizeof *c), x[2].data, (size_t)x[2].length * sizeof *c);

    for (int64_t at = 0; at < s->count * s->m * s->n; at++) {
        const int64_t member = at / s->m / s->n, i = at % s->m, j = at / s->m % s->n;
        uint32_t sum = 0, *to = &c[place(&x[2], member, i, j)];
        const int8_t *row = a + place(&x[0], member, i, 0), *col = b + place(&x[1], member, 0, j);
        for (int64_t e = 0; e < s->k; e++)
            sum += (uint32_t)(row[e * (x[0].row_major ? 1 : x[0].ld)] *
                              col[e * (x[1].row_major ? x[1].ld : 1)]);
        *to = (uint32_t)s->alpha * sum + (uint32_t)s->beta * *to;
    }
    return c;
}

/* The three lowest bits of `form` are the layouts. The next puts the operands in buffers. */
static bool is_right(const shape *s, int form)
{
    const matrix x[] = {make(ANYBLAS_I8, s->m, s->k, s->count, form & 1),
                        make(ANYBLAS_I8, s->k, s->n, form % 3 ? s->count : 1, form & 2),
                        make(ANYBLAS_I32, s->m, s->n, s->count, form & 4)};
    uint32_t *wanted = expected(s, x);
    anyblas_storage host[3], used[3];

    for (int i = 0; i < 3; i++) {
        used[i] = host[i] = anyblas_host_typed(x[i].data, x[i].type, x[i].length);
        if (form & 8)
            need(anyblas_alloc(ctx, x[i].type, x[i].length, &used[i]));
        need(anyblas_copy(ctx, host[i], used[i]));
    }
    need(anyblas_set_memory(ctx, s->cap));
    need(anyblas_gemm(ctx, s->alpha, view(&x[0], used[0]), view(&x[1], used[1]), s->beta,
                      view(&x[2], used[2])));
    job_route = anyblas_last_route();
    need(anyblas_set_memory(ctx, 0));
    need(anyblas_copy(ctx, used[2], host[2]));
    const bool right = same_bits(wanted, x[2].data, (size_t)x[2].length * sizeof *wanted);
    for (int i = 0; i < 3; i++)
        anyblas_free(&used[i]), free(x[i].data);
    free(wanted);
    return right;
}

static void shapes(void)
{
    static const shape all[] = {{1, 1, 1, 1, 1, 0, 0},
                                {64, 32, 64, 1, 1, 0, 0},
                                {17, 5, 0, 1, 3, -7, 0},
                                {17, 5, 9, 2, 0, 0, 0},
                                {67, 35, 130, 3, -1, 1, 0},
                                {259, 131, 700, 1, INT32_MIN + 1, INT32_MAX, 0},
                                {530, 520, 600, 1, 2, -3, 400 << 10},
                                {9, 7, 20, 300, 1, 2, 400 << 10},
                                {3, 2, 70000, 1, 1, 5, 0}};
    anyblas_description about;

    need(anyblas_describe(ctx, &about));
    for (const shape *s = all; s < all + COUNT(all); s++) {
        bool right = true;
        const int step = s->m > 500 ? 5 : 1;
        for (int form = 0; form < 16; form += step)
            right &=
                is_right(s, form) && (!*about.device.name || ran_int8_at(job_route, about.tier));
        ok(right, "%lld of %lldx%lldx%lld%s", (long long)s->count, (long long)s->m, (long long)s->n,
           (long long)s->k, s->cap ? ", under a cap" : "");
    }
}

/* 2^17 + 1 terms of 2^14. */
static void wraps(void)
{
    enum { K = (1 << 17) + 1 };
    int8_t *x = memset(allocate(K, 1), INT8_MIN, K);
    int32_t c = 7;

    need(anyblas_gemm(ctx, 1, anyblas_row_major(anyblas_host(x, K), 1, K),
                      anyblas_col_major(anyblas_host(x, K), K, 1), 0,
                      anyblas_col_major(anyblas_host(&c, 1), 1, 1)));
    ok(c == INT32_MIN + (1 << 14), "a sum wraps modulo 2^32");
    free(x);
}

static void refusals(void)
{
    int8_t bytes[] = {1, 2};
    int32_t words[] = {3, -2000000001};
    float real = 0;
    const anyblas_matrix a = anyblas_col_major(anyblas_host(bytes, 1), 1, 1),
                         b = anyblas_col_major(anyblas_host(bytes + 1, 1), 1, 1),
                         c = anyblas_col_major(anyblas_host(words, 1), 1, 1);

    refused(anyblas_gemm(ctx, 1, a, a, 0, b), ANYBLAS_ERROR_TYPE,
            "gemm: a is I8, so c must be I32, not I8");
    refused(anyblas_gemm(ctx, 1, c, c, 0, c), ANYBLAS_ERROR_TYPE,
            "gemm: a is I32, but must be F32, F64, C32 or C64");
    refused(anyblas_gemm(ctx, 0.5, a, b, 0, c), ANYBLAS_ERROR_TYPE,
            "gemm: alpha is 0.5, but c is I32, which cannot hold that");
    refused(anyblas_gemm(ctx, 1, a, b, 0x1p31, c), ANYBLAS_ERROR_TYPE,
            "gemm: beta is 2147483648, but c is I32, which cannot hold that");
    refused(anyblas_gemm_grouped(ctx, &(anyblas_product){1, a, b, 0, c}, 1), ANYBLAS_ERROR_TYPE,
            "gemm_grouped: product 0: a is I8, but must be of a floating-point type");
    refused(anyblas_fill(ctx, 1, c), ANYBLAS_ERROR_TYPE,
            "fill: a is I32, but must be of a floating-point type");
    refused(anyblas_convert(ctx, anyblas_whole(a.storage), anyblas_whole(anyblas_host(&real, 1))),
            ANYBLAS_ERROR_TYPE, "convert: x is I8 and y is F32, but I8 has no conversions");
    start_capture();
    need(anyblas_print(ctx, stderr, anyblas_whole(anyblas_host(words, 2))));
    ok(!strcmp(end_capture(), "          3 -2000000001\n"), "I32 prints whole");
}

static void run(anyblas_context *opened)
{
    ctx = opened;
    shapes();
    wraps();
}

int main(void)
{
    anyblas_context *cpu = open_backend("cpu");

    run(cpu);
    refusals();
    anyblas_close(cpu);
    at_each_tier(run);
    return done();
}
