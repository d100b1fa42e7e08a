/* When a failing kernel is retired, and the warning that says so. Kernels run only to be checked.
 */
#include "cl/common/arguments.h"
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"
#include "tests/support/tap.h"

#include <stddef.h>
#include <string.h>

enum { ORDER = 64, SIZE = ORDER * ORDER };

/* It stands in for NVIDIA's kernel on any device. Its first work-item does the whole solve. */
static const char plain_chain[] =
    "typedef struct { long offset, rows, cols, down, across, unused[4], above, flags[4]; } matrix;"
    "typedef struct { int first, groups; } grid;\n"
    "#define AT(p, m, i, j) p[m.offset + (i) * m.down + (j) * m.across]\n"
    "kernel void chain(grid g, global float *a, matrix am, global float *x, matrix xm,"
    "                  global float *exchange, uint systems) {"
    "    for (long s = 0; !get_global_id(0) && s < xm.rows * xm.cols; s++) {"
    "        long i = am.above ? xm.rows - 1 - s % xm.rows : s % xm.rows, j = s / xm.rows;"
    "        for (long k = am.above ? i + 1 : 0; k < (am.above ? xm.rows : i); k++)"
    "            AT(x, xm, i, j) -= AT(a, am, i, k) * AT(x, xm, k, j);"
    "        AT(x, xm, i, j) /= AT(a, am, i, i);"
    "}}";

/* PoCL takes an argument of the wrong size, which other drivers refuse. */
_Static_assert(sizeof(grid_argument) == 2 * sizeof(int) &&
                   sizeof(matrix_argument) == 14 * sizeof(field) &&
                   offsetof(matrix_argument, above) == 9 * sizeof(field),
               "plain_chain must declare the structs as the library does");

static anyblas_context *ctx;
static anyblas_storage memory;
static bool solves;

static void reopen(void)
{
    anyblas_free(&memory), anyblas_close(ctx);
    shim = (shim_config){
        .capability = solves ? 80 : 0, .units = 8, .idle = true, .chain_source = plain_chain};
    need(anyblas_open(&ctx, "opencl"));
    need(anyblas_alloc(ctx, ANYBLAS_F32, (int64_t)2 * SIZE, &memory));
}

/* Makes a call whose first few launches fail. Returns the kernel that it ended with, or "". A
 * packed triangle leaves the chain kernel only the plain one to give way to. */
static const char *call(int failures)
{
    const anyblas_matrix a = anyblas_col_major(memory, ORDER, ORDER);
    const anyblas_matrix c = anyblas_col_major(anyblas_slice(memory, SIZE, SIZE), ORDER, ORDER);
    const anyblas_vector x = anyblas_column(c, 0);

    shim.failing_launches = failures;
    const anyblas_status status = solves ? anyblas_trsv(ctx, anyblas_packed(anyblas_lower(a)), x, x)
                                         : anyblas_gemm(ctx, 1, a, a, 0, c);
    return status ? "" : anyblas_last_route().kernel;
}

/* For each character, makes a call: '+' must use `best`; '-' must use another; 'x' fails its first
 * launch and must use another; 'X' fails every launch. `why` is of the one warning, or NULL. */
static void expect(const char *calls, const char *best, const char *why, const char *what)
{
    char warning[256] = "";
    bool right = true;

    start_capture();
    for (const char *c = calls; *c; c++) {
        const char *used = call(*c == 'X' ? 1000 : *c == 'x');
        right &= !*used == (*c == 'X') && !strcmp(used, best) == (*c == '+');
    }
    const char *ours = strstr(end_capture(), "anyblas:"); /* a compiler may speak first */
    if (why)
        snprintf(warning, sizeof warning,
                 "anyblas: warning: the F32 kernel \"%s\" is no longer used: %s\n", best, why);
    if (!ok(right && !strcmp(ours ? ours : "", warning), "%s", what))
        note("%s", ours ? ours : "there was no warning");
}

static void failures(void)
{
    reopen();
    const char *best = call(0);
    heading("%s", best);
    expect("x+xx+xx+", best, NULL, "a failed launch falls back for that call only");
    expect("XXXX+", best, NULL, "a device on which nothing works retires nothing");
    expect("xxx---", best, "it failed in several calls in a row", "repeated failures retire it");

    reopen();
    if (solves)
        shim.chain_source = "#error";
    else
        shim.failing_build = "TILE_ROWS=32 -DTILE_COLS=32 -DTILE_DEPTH=32";
    expect("-", best, "the driver cannot compile it properly", "so does a failed build");
    shim.failing_build = NULL, shim.chain_source = plain_chain;
    expect("--", best, NULL, "which is not tried again");
}

int main(void)
{
    ctx = open_backend("opencl");
    if (!ctx)
        return done();
    failures();
    solves = true;
    failures();
    anyblas_free(&memory), anyblas_close(ctx);
    return done();
}
