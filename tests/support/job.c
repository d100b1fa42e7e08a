/* Making a job's operands and expected result, and calling its routine. */
#include "tests/support/job.h"

#include <anyblas_lapack.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 3, MEMBERS = 4 };

const char *const kind_names[] = {"axpy", "swap",      "convert", "mul",   "dot",  "sums",
                                  "geam", "transpose", "gemv",    "symv",  "ger",  "trsv",
                                  "gemm", "a batch",   "symm",    "gemmt", "syrk", "syr2k",
                                  "trmm", "trsm",      "gesv",    "getri", "posv", "potri"};

anyblas_route job_route;

static anyblas_matrix matrix(const job *j, anyblas_storage memory, int64_t which)
{
    const anyblas_storage own = anyblas_slice(memory, which * j->length / 3, j->length / 3);
    return anyblas_with_ld(
        (j->flags & ROW_MAJOR ? anyblas_row_major : anyblas_col_major)(own, j->n, j->n),
        j->n + GAP);
}

static anyblas_matrix half_of(const job *j, anyblas_matrix a)
{
    return (j->flags & UPPER_PART ? anyblas_upper : anyblas_lower)(a);
}

/* Strips of a matrix, side by side in memory. */
static anyblas_matrix strips(const job *j, anyblas_matrix a)
{
    const int64_t width = j->n / MEMBERS;
    const bool rows = j->flags & ROW_MAJOR;

    return anyblas_batch(anyblas_block(a, 0, 0, rows ? width : j->n, rows ? j->n : width), MEMBERS,
                         width * (j->n + GAP));
}

static anyblas_status run_level3(anyblas_context *ctx, const job *j, anyblas_matrix a,
                                 anyblas_matrix b, anyblas_matrix c)
{
    const double beta = j->flags & ZERO_BETA ? 0 : 2;
    const bool right = j->flags & ON_THE_RIGHT;
    const anyblas_matrix mirrored = anyblas_symmetric(half_of(j, a)), other = beta ? c : b;
    const anyblas_matrix triangle = anyblas_unit_diagonal(half_of(j, a));

    switch (j->kind) {
    case GEMM:
        return anyblas_gemm(ctx, -1, a, b, beta, c);
    case BATCH:
        return j->flags & ROW_MAJOR ? anyblas_gemm(ctx, -1, strips(j, a), b, beta, strips(j, c))
                                    : anyblas_gemm(ctx, -1, a, strips(j, b), beta, strips(j, c));
    case SYMM:
        return anyblas_symm(ctx, -1, right ? b : mirrored, right ? mirrored : b, beta, c);
    case GEMMT:
        return anyblas_gemmt(ctx, -1, a, b, beta, half_of(j, c));
    case SYRK:
        return anyblas_syrk(ctx, -1, a, beta, anyblas_symmetric(half_of(j, c)));
    case SYR2K:
        return anyblas_syr2k(ctx, -1, a, b, beta, anyblas_symmetric(half_of(j, c)));
    default:
        return (j->kind == TRMM ? anyblas_trmm : anyblas_trsm)(ctx, -2, right ? other : triangle,
                                                               right ? triangle : other, c);
    }
}

/* The solves take a and c, and the inverses c. The pivots and info are on the host, and info is not
 * 0 only if the factors are wrong too. */
static anyblas_status run_lapack(anyblas_context *ctx, const job *j, anyblas_matrix a,
                                 anyblas_matrix c)
{
    int64_t *indices = allocate(j->n + 1, sizeof *indices);
    const anyblas_vector pivots = anyblas_whole(anyblas_host(indices, j->n));
    const anyblas_storage info = anyblas_host(indices + j->n, 1);

    for (int64_t i = 0; i < j->n; i++)
        indices[i] = (i + j->n) / 2;
    const anyblas_status status = j->kind == GESV    ? anyblas_gesv(ctx, a, pivots, c, info)
                                  : j->kind == GETRI ? anyblas_getri(ctx, c, pivots, info)
                                  : j->kind == POSV
                                      ? anyblas_posv(ctx, anyblas_symmetric(half_of(j, a)), c, info)
                                      : anyblas_potri(ctx, half_of(j, c), info);
    free(indices);
    return status;
}

anyblas_status run_job(anyblas_context *ctx, const job *j, anyblas_storage memory)
{
    const anyblas_matrix a = matrix(j, memory, 0), b = matrix(j, memory, 1),
                         c = matrix(j, memory, 2);
    const anyblas_vector x = anyblas_column(b, 0), y = anyblas_column(c, 0);
    const anyblas_vector long_x = anyblas_whole(b.storage), long_y = anyblas_whole(c.storage);

    switch (j->kind) {
    case AXPY:
        return anyblas_axpy(ctx, 2, long_x, long_y);
    case SWAP:
        return anyblas_swap(ctx, long_x, long_y);
    case CONVERT:
        return anyblas_convert(
            ctx, anyblas_strided(anyblas_host_const(&(uint16_t){0x4000}, ANYBLAS_F16, 1), j->n, 0),
            y);
    case DOT:
        return anyblas_dot(ctx, anyblas_whole(a.storage), long_x, c.storage);
    case MUL:
        return anyblas_mul(ctx, 2, anyblas_rows(a), anyblas_columns(b), 3, anyblas_columns(c));
    case SUMS:
        return anyblas_sum(ctx, anyblas_rows(a), c.storage);
    case GEAM:
        return anyblas_geam(ctx, 2, anyblas_transposed(a), 3, c, c);
    case TRANSPOSE:
        return anyblas_transpose(ctx, anyblas_row_major(c.storage, j->n, j->n + GAP),
                                 anyblas_row_major(c.storage, j->n + GAP, j->n));
    case GEMV:
        return anyblas_gemv(ctx, -1, a, x, 2, y);
    case SYMV:
        return anyblas_symv(ctx, -1, anyblas_symmetric(half_of(j, a)), x, 2, y);
    case GER:
        return anyblas_ger(ctx, -1, x, anyblas_row(a, 0), c);
    case TRSV:
        return anyblas_trsv(ctx, anyblas_unit_diagonal(half_of(j, a)), y, y);
    default:
        return j->kind >= GESV ? run_lapack(ctx, j, a, c) : run_level3(ctx, j, a, b, c);
    }
}

/* The right side of a solve is the triangle times small integers, so that it stays exact. */
static void make_solvable(anyblas_context *cpu, const job *j)
{
    const anyblas_storage given = anyblas_host(j->given, j->length);
    job product = *j;

    product.kind = TRMM, product.flags &= ~(unsigned)ZERO_BETA;
    need(run_job(cpu, &product, given));
    need(anyblas_copy(cpu, matrix(j, given, 2), matrix(j, given, 1)));
}

/* Makes a pair of triangles with ones on the diagonal. Their other elements are halves, and lie
 * only where an odd row or column meets an earlier even one, which keeps their inverses as small.
 * An inverse takes them as its factors, and a solve their product: for LU with the rows reversed,
 * so that it must pivot. */
static void make_factorable(anyblas_context *cpu, const job *j)
{
    const anyblas_storage given = anyblas_host(j->given, j->length);
    const anyblas_matrix a = matrix(j, given, 0), b = matrix(j, given, 1);
    const anyblas_matrix l = anyblas_lower(a), u = anyblas_upper(a);

    for (int64_t line = 0; line < j->n; line++)
        for (int64_t i = 0; i < j->n; i++) {
            float *x = &j->given[line * (j->n + GAP) + i];
            const int64_t later = i > line ? i : line;
            *x = i == line ? 1 : later % 2 && (i + line) % 2 ? *x / 2 : 0;
        }
    if (j->kind == GETRI || j->kind == POTRI) {
        need(anyblas_copy(cpu, a, matrix(j, given, 2)));
        return;
    }
    need(anyblas_copy(cpu, j->kind == GESV ? u : anyblas_transposed(l), b));
    need(anyblas_trmm(cpu, 1, l, b, b));
    for (int64_t i = 0; i < j->n; i++)
        need(anyblas_copy(cpu, anyblas_row(b, i),
                          anyblas_row(a, j->kind == GESV ? j->n - 1 - i : i)));
}

job make_job(kind which, int64_t n, unsigned flags)
{
    job j = {which, flags, n, .length = 3 * n * (n + GAP)};
    uint64_t random = which;
    anyblas_context *cpu;

    j.given = allocate(j.length, sizeof(float)), j.wanted = allocate(j.length, sizeof(float));
    for (int64_t i = 0; i < j.length; i++)
        j.given[i] = (float)(next_random(&random) % 3) - 1;
    need(anyblas_open(&cpu, "cpu"));
    if (which == TRSV || which == TRSM)
        make_solvable(cpu, &j);
    if (which >= GESV)
        make_factorable(cpu, &j);
    need(reset_and_run(cpu, &j, anyblas_host(j.wanted, j.length)));
    anyblas_close(cpu);
    return j;
}

void make_inexact(job *j, uint64_t *random)
{
    for (int64_t i = 0; i < j->length; i++)
        j->given[i] = (float)(random_real(random) / sqrt((double)j->n));
    /* A matrix that is not pivoted must be well conditioned. */
    for (int64_t i = 0; i < j->n && j->kind > GESV; i++)
        j->given[(j->kind == POSV ? 0 : j->length / 3 * 2) + i * (j->n + GAP + 1)] = 2;
}

void free_job(job *j)
{
    free(j->given), free(j->wanted);
}

anyblas_status reset_and_run(anyblas_context *ctx, const job *j, anyblas_storage memory)
{
    memcpy(anyblas_pointer(memory), j->given, (size_t)j->length * sizeof(float));
    return run_job(ctx, j, memory);
}

bool same_bits(const void *x, const void *y, size_t bytes)
{
    return !memcmp(x, y, bytes);
}

static bool are_equal(const float *x, const float *y, int64_t count)
{
    int64_t same = 0;

    for (int64_t i = 0; i < count; i++)
        same += x[i] == y[i];
    return same == count;
}

bool holds_result(const job *j, const float *array)
{
    return are_equal(array, j->wanted, j->length);
}

bool is_untouched(const job *j, const float *array)
{
    return are_equal(array, j->given, j->length);
}

bool job_succeeds(anyblas_context *ctx, const job *j, bool in_buffer)
{
    float *array = allocate(j->length, sizeof *array);
    const anyblas_storage host = anyblas_host(array, j->length);
    anyblas_storage memory = host;

    memcpy(array, j->given, (size_t)j->length * sizeof *array);
    if (in_buffer)
        need(anyblas_alloc(ctx, ANYBLAS_F32, j->length, &memory)),
            need(anyblas_copy(ctx, host, memory));
    const anyblas_status status = run_job(ctx, j, memory);
    job_route = anyblas_last_route();
    if (status)
        note("%s", anyblas_last_error());
    if (in_buffer)
        need(anyblas_copy(ctx, memory, host)), anyblas_free(&memory);
    const bool right = !status && holds_result(j, array);
    free(array);
    return right;
}
