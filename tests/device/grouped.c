/* Grouped gemm on a device: its launches, its refusals, and what it does when a kernel or the
 * driver fails. */
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"
#include "tests/support/tap.h"

#include <complex.h>
#include <stdlib.h>
#include <string.h>

enum { A, B, C, MOST = 300, SIDE = 24, ROOM = SIDE * SIDE, LENGTH = MOST * ROOM };

static anyblas_context *ctx;
static float given[LENGTH], wanted[LENGTH], got[LENGTH];

/* Product i has the room from i ROOM in each array. With `mixed`, its layouts follow from i. */
static anyblas_status multiply(anyblas_context *on, const anyblas_storage arrays[3], int count,
                               bool mixed)
{
    anyblas_product *products = allocate(count, sizeof *products);
    uint64_t random = 1;

    for (int64_t i = 0; i < count; i++) {
        int64_t sizes[3];
        anyblas_matrix views[3];
        for (int s = 0; s < COUNT(sizes); s++)
            sizes[s] = 2 + (int64_t)(next_random(&random) % (SIDE - 1));
        for (int s = A; s <= C; s++)
            views[s] = (mixed && i >> s & 1 ? anyblas_row_major : anyblas_col_major)(
                anyblas_slice(arrays[s], i * ROOM, ROOM), sizes[s == B ? 2 : 0],
                sizes[s == A ? 2 : 1]);
        products[i] =
            (anyblas_product){(double)(i % 5), views[A], views[B], (double)(i % 3), views[C]};
    }
    const anyblas_status status = anyblas_gemm_grouped(on, products, count);
    free(products);
    return status;
}

typedef struct {
    anyblas_status status;
    bool right;
    int launches, calls, leaks;
    anyblas_route route;
} outcome;

/* On a fresh context. The OpenCL call with the number `failing_call` fails, unless that is 0. */
static outcome run(shim_config config, int count, bool mixed, int failing_call)
{
    const anyblas_storage input = anyblas_host(given, LENGTH);
    anyblas_storage buffers[3];
    anyblas_context *cpu;
    outcome o = {.right = true};

    need(anyblas_open(&cpu, "cpu"));
    memcpy(wanted, given, sizeof given);
    need(multiply(cpu, (anyblas_storage[]){input, input, anyblas_host(wanted, LENGTH)}, count,
                  mixed));
    anyblas_close(cpu), anyblas_close(ctx);
    shim = config, shim.reuses_objects = true;
    o.leaks = -seen.objects;
    need(anyblas_open(&ctx, "opencl"));
    for (int s = A; s <= C; s++)
        need(anyblas_alloc(ctx, ANYBLAS_F32, LENGTH, &buffers[s])),
            need(anyblas_copy(ctx, input, buffers[s]));
    seen.launches = 0;
    seen.calls = 0;
    shim.failing_call = failing_call;
    o.status = multiply(ctx, buffers, count, mixed);
    o.launches = seen.launches, o.calls = seen.calls, o.route = anyblas_last_route();
    shim.failing_call = 0;
    need(anyblas_copy(ctx, buffers[C], anyblas_host(got, LENGTH)));
    for (int i = 0; i < LENGTH; i++)
        o.right &= got[i] == wanted[i];
    for (int s = A; s <= C; s++)
        anyblas_free(&buffers[s]);
    anyblas_close(ctx), ctx = NULL;
    o.leaks += seen.objects;
    return o;
}

static void launches(void)
{
    const outcome few = run((shim_config){0}, 3, false, 0),
                  many = run((shim_config){0}, MOST, false, 0),
                  mixed = run((shim_config){0}, MOST, true, 0);

    ok(few.right && many.right && few.launches == 1 && many.launches == 1,
       "%d launch for 3 products, and %d for %d", few.launches, many.launches, MOST);
    ok(mixed.right && mixed.launches <= 8, "%d for every layout", mixed.launches);
}

static void miscompiled(void)
{
    start_capture();
    outcome o = run((shim_config){.miscompiles = {"void gemm(", "count -= lower;", "count = 0;"}},
                    9, true, 0);
    ok(o.right && !strcmp(o.route.backend, "opencl") && count_warnings(end_capture()) == 1,
       "with a wrong search of the table, the products run one by one");
    start_capture();
    o = run((shim_config){.max_group = 64,
                          .miscompiles = {"void gemm(", "(uint)get_group_id(0) + (uint)grid.first",
                                          "0"}},
            9, true, 0);
    ok(o.right && !strcmp(o.route.backend, "cpu") && count_warnings(end_capture()) == 1,
       "with no sound gemm, they run on the CPU");
}

/* A failure before the first launch is mended by another variant. */
static void failures(void)
{
    const int calls = run((shim_config){0}, 9, true, 0).calls;
    int mended = 0, reported = 0;

    start_capture();
    for (int call = 1; call <= calls; call++) {
        const outcome o = run((shim_config){0}, 9, true, call);
        mended += !o.status && o.right && !o.leaks,
            reported += names_the_cause(o.status) && !o.leaks;
    }
    end_capture();
    ok(mended && reported && mended + reported == calls,
       "of %d failures, %d are mended and %d reported", calls, mended, reported);
}

/* Several calls are queued at once, each with a table that takes more than one pinned slot. */
static void long_tables(int64_t cap, int count, const char *what)
{
    enum { CALLS = 5 };
    anyblas_product *products = allocate(count, sizeof *products);
    anyblas_storage in, out;
    bool right = true;

    shim = (shim_config){.reuses_objects = true};
    need(anyblas_open(&ctx, "opencl"));
    need(anyblas_alloc(ctx, ANYBLAS_F32, LENGTH, &in));
    need(anyblas_alloc(ctx, ANYBLAS_F32, LENGTH, &out));
    need(anyblas_copy(ctx, anyblas_host(given, LENGTH), in));
    need(anyblas_copy(ctx, in, out));
    need(anyblas_set_memory(ctx, cap));
    memcpy(wanted, given, sizeof given);
    for (int call = 1; call <= CALLS; call++) {
        for (int i = 0; i < count; i++) {
            products[i] =
                (anyblas_product){call + i % 7, anyblas_col_major(anyblas_slice(in, i, 1), 1, 1),
                                  anyblas_col_major(anyblas_slice(in, i + call, 2), 1, 2), 1,
                                  (i % 3 ? anyblas_col_major
                                         : anyblas_row_major)(anyblas_slice(out, 2L * i, 2), 1, 2)};
            for (int j = 0; j < 2; j++)
                wanted[2 * i + j] += (float)(call + i % 7) * given[i] * given[i + call + j];
        }
        right &= !anyblas_gemm_grouped(ctx, products, count);
    }
    need(anyblas_copy(ctx, out, anyblas_host(got, LENGTH)));
    for (int i = 0; i < LENGTH; i++)
        right &= got[i] == wanted[i];
    ok(right, "%s", what);
    anyblas_free(&in), anyblas_free(&out), free(products);
    anyblas_close(ctx), ctx = NULL;
}

static anyblas_matrix square(anyblas_storage s, int64_t first)
{
    return anyblas_col_major(anyblas_slice(s, first, 4), 2, 2);
}

/* A product after the first in its buffers takes a shorter way through the checks. */
static void refusals(anyblas_storage s)
{
    const anyblas_matrix a = square(s, 0), c = square(s, 8),
                         oblong = anyblas_col_major(anyblas_slice(s, 12, 6), 2, 3);
    const anyblas_product wrong[] = {
        {1, oblong, a, 0, c},
        {1, a, oblong, 0, c},
        {I, a, a, 0, c},
        {1, a, a, I, c},
        {1, anyblas_lower(a), a, 0, c},
        {1, a, anyblas_with_ld(a, 3), 0, c},
        {1, a, a, 0, anyblas_with_ld(c, 1)},
        {1, a, a, 0, square(s, s.length - 3)},
        {1, anyblas_batch(a, 2, 0), a, 0, c},
        {1, a, a, 0, anyblas_batch(c, 2, 0)},
        {1, square(s, 5), a, 0, c},
        {1, a, square(s, 11), 0, c},
        {1, a, anyblas_with_ld(anyblas_block(a, 0, 0, 2, 1), ANYBLAS_MAX_ORDER + 1), 0,
         anyblas_block(c, 0, 0, 2, 1)}};

    for (const anyblas_product *p = wrong; p < wrong + COUNT(wrong); p++) {
        const anyblas_status alone = anyblas_gemm(ctx, p->alpha, p->a, p->b, p->beta, p->c);
        char sentence[256];
        snprintf(sentence, sizeof sentence, "gemm_grouped: product 1: %s",
                 anyblas_last_error() + strlen("gemm: "));
        ok(alone &&
               anyblas_gemm_grouped(ctx, (anyblas_product[]){{1, a, a, 0, square(s, 4)}, *p}, 2) ==
                   alone &&
               !strcmp(anyblas_last_error(), sentence),
           "%s", sentence);
    }
}

/* Each row has the first elements of a, b and c in three products. */
static void overlaps(anyblas_storage s)
{
    static const struct {
        int firsts[3][3];
        const char *sentence;
    } cases[] = {
        {{{0, 0, 8}, {0, 0, 12}, {0, 0, 15}}, "c of product 1 shares elements with c of product 2"},
        {{{0, 0, 8}, {0, 0, 16}, {0, 0, 5}}, "c of product 2 shares elements with c of product 0"},
        {{{0, 0, 8}, {0, 0, 12}, {5, 0, 16}}, "c of product 0 shares elements with a of product 2"},
        {{{0, 19, 8}, {0, 0, 12}, {0, 0, 16}},
         "c of product 2 shares elements with b of product 0"},
        {{{0, 12, 16}, {20, 0, 8}, {12, 20, 4}}, NULL}};

    for (int i = 0; i < COUNT(cases); i++) {
        anyblas_product products[3];
        for (int k = 0; k < COUNT(products); k++) {
            const int *at = cases[i].firsts[k];
            products[k] =
                (anyblas_product){1, square(s, at[A]), square(s, at[B]), 0, square(s, at[C])};
        }
        const anyblas_status status = anyblas_gemm_grouped(ctx, products, COUNT(products));
        if (cases[i].sentence)
            ok(status == ANYBLAS_ERROR_OVERLAP && strstr(anyblas_last_error(), cases[i].sentence),
               "%s", cases[i].sentence);
        else
            ok(!status, "results may lie among the inputs, in any order");
    }
}

int main(void)
{
    uint64_t random = 0;

    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    for (int i = 0; i < LENGTH; i++)
        given[i] = (float)(next_random(&random) % 5) - 2;
    anyblas_storage buffer;
    need(anyblas_alloc(ctx, ANYBLAS_F32, ROOM, &buffer));
    need(anyblas_copy(ctx, anyblas_host(given, ROOM), buffer));
    refusals(buffer);
    overlaps(buffer);
    anyblas_free(&buffer);
    launches();
    miscompiled();
    failures();
    long_tables(0, 20000, "long tables, queued one after another");
    long_tables(64 << 10, 600, "with no room for the table, the products run one by one");
    return done();
}
