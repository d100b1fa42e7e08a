/* Uploading and multiplying a product's factors, and comparing the result with exact sums. */
#include "tests/emulation/product.h"

#include "tests/emulation/exact.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

int64_t parts_of(anyblas_type type)
{
    return is_complex(type) ? 2 : 1;
}

double rounded(anyblas_type type, double x)
{
    return real_type(type) == ANYBLAS_F32 ? (float)x : x;
}

product make_product(anyblas_type type, int64_t n, int64_t k)
{
    const int64_t length = k * parts_of(type);

    return (product){type,
                     n,
                     length,
                     {allocate(n * length, sizeof(double)), allocate(n * length, sizeof(double))},
                     allocate(n * n, anyblas_type_size(type)),
                     .verdict = NOT_JUDGED};
}

void free_product(product *p)
{
    free(p->sides[0]), free(p->sides[1]), free(p->c);
}

static anyblas_storage upload(anyblas_context *ctx, const product *p, double *reals)
{
    const int64_t count = p->n * p->length / parts_of(p->type);
    void *typed = allocate(count, anyblas_type_size(p->type));
    anyblas_storage buffer;

    for (int64_t e = 0; e < p->n * p->length; e++)
        put_element(real_type(p->type), typed, e, reals[e] = rounded(p->type, reals[e]));
    need(anyblas_alloc(ctx, p->type, count, &buffer));
    need(anyblas_copy(ctx, anyblas_host_typed(typed, p->type, count), buffer));
    free(typed);
    return buffer;
}

void multiply(anyblas_context *ctx, product *p, anyblas_math math)
{
    const int64_t n = p->n, k = p->length / parts_of(p->type);
    anyblas_storage a = upload(ctx, p, p->sides[0]), b = upload(ctx, p, p->sides[1]), c;

    need(anyblas_alloc(ctx, p->type, n * n, &c));
    need(anyblas_fill(ctx, p->is_update ? 0 : NAN, anyblas_whole(c)));
    need(anyblas_set_math(ctx, math)), need(anyblas_set_log(ctx, ANYBLAS_LOG_CALLS));
    start_capture();
    const anyblas_status status =
        anyblas_gemm(ctx, p->is_update ? -1 : 1, anyblas_row_major(a, n, k),
                     anyblas_col_major(b, k, n), p->is_update, anyblas_col_major(c, n, n));
    const char *log = end_capture();
    p->route = anyblas_last_route();
    need(status), need(anyblas_set_log(ctx, 0));
    if (count_warnings(log))
        ok(false, "%s", log);
    p->verdict = strstr(log, "; emulated)")            ? EMULATED
                 : strstr(log, "; emulation refused)") ? REFUSED
                                                       : NOT_JUDGED;
    need(anyblas_copy(ctx, c, anyblas_host_typed(p->c, p->type, n * n)));
    anyblas_free(&a), anyblas_free(&b), anyblas_free(&c);
}

/* Each part of a complex element is judged as a real sum of its own, which is stricter than the
 * documented bound. NaN counts as an infinite error. */
errors errors_of(const product *p)
{
    static exact_sum exact;
    const int64_t parts = parts_of(p->type), count = p->n * p->n * parts;
    errors all = {0};

    for (int64_t at = 0; at < count; at++) {
        const double *a = p->sides[0] + at / parts % p->n * p->length,
                     *b = p->sides[1] + at / parts / p->n * p->length;
        const double got =
            (p->is_update ? -1 : 1) * (double)creall(get_element(real_type(p->type), p->c, at));
        long double size = 0;
        double plain = 0;
        for (int64_t e = 0; e < p->length; e++) {
            const double y = at % parts ? b[e ^ 1] : e % parts ? -b[e] : b[e];
            add_exactly(&exact, a[e], y), size += fabsl((long double)a[e] * y);
            plain = rounded(p->type, plain + rounded(p->type, a[e] * y));
        }
        add_exactly(&exact, isfinite(got) ? got : 0, -1);
        const long double miss = take_exact(&exact),
                          unit = fmaxl(size * roundoff(p->type), LDBL_MIN);
        const double error = isfinite(got) ? (double)(fabsl(miss) / unit) : INFINITY;
        all.worst = fmax(all.worst, error), all.typical += error * error;
        all.typical_plain += pow((double)((miss + ((long double)got - plain)) / unit), 2);
    }
    return (errors){all.worst, sqrt(all.typical / (double)count),
                    sqrt(all.typical_plain / (double)count)};
}

/* The guard holds each part of a complex sum to the bound of a real one. */
int64_t terms_allowed(const product *p)
{
    return p->verdict == EMULATED ? p->length / parts_of(p->type) : p->length;
}

bool is_within_bound(const product *p, errors e)
{
    return e.worst <= (double)terms_allowed(p);
}
