/* Grouped gemm on a device: its launches, and what it does when a kernel or the driver fails. */
#include "tests/support/shim.h"
#include "tests/support/tap.h"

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

int main(void)
{
    uint64_t random = 0;

    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    for (int i = 0; i < LENGTH; i++)
        given[i] = (float)(next_random(&random) % 5) - 2;
    launches();
    miscompiled();
    failures();
    return done();
}
