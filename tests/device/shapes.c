/* Shapes that have a kernel or a division of their own, in random layouts and structures. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"

enum { TRIALS = 4, GPU_TRIALS = 6 };

/* A length of LONG has enough rows or columns for every compute unit. */
enum { LONG = -1, LENGTH_A_UNIT = 131 };

typedef struct {
    const char *routine, *what;
    int64_t m, n, k;
    bool batched, aligned; /* the second in every trial, so that TMA can read the factors */
} shape;

static const shape shapes[] = {
    {"trsm", "a tiny triangle on the left", 3, LONG, 1, false, false},
    {"trsm", "a tiny triangle on the right", LONG, 13, 1, false, false},
    {"trsm", "a batch with few columns", 19, 2, 1, true, false},
    {"geam", "tall", 3001, 3, 1, false, false},
    {"geam", "flat", 13, 700, 1, true, false},
    {"dgmm", "of several tiles each way", 600, 9, 1, true, false},
    {"gemv", "with few long rows", 5, 70001, 1, false, false},
    {"gemv", "with many short rows", 70001, 5, 1, false, false},
    {"gemm", "a short sum into a large result", 601, 403, 5, false, false},
    {"gemm", "a flat result", 51, LONG, 70, false, false},
    {"gemm", "a batch of long sums", 9, 7, 5000, true, false},
    {"gemm", "a thin result, and a last step of k that is short", LONG, 27, 203, false, true},
    {"gemm", "a batch of results that fill no tile", 70, 9, 600, true, true},
    {"gemm", "a tiny matrix times a long one", 3, 9001, 4, false, false},
    {"gemm", "a long matrix times a tiny one", 9001, 7, 11, false, false},
    {"hemm", "a tiny order and a long other factor", 4, 1100, 1, false, false},
    {"trmm", "a tiny order and a wide other factor", 3, 1100, 1, false, false},
    {"trmm", "a tiny order and a tall other factor", 1100, 2, 1, false, false},
    {"trmm", "a batch of tiny triangles", 7, 5, 1, true, false},
    {"symm", "a thin other factor", 301, 9, 1, false, false},
    {"trmm", "a thin other factor", 9, 301, 1, false, false}};

static bool passes(harness *h, const shape *s, anyblas_type type, int64_t serial)
{
    const int64_t length = (int64_t)LENGTH_A_UNIT * h->device.units;
    trial_run a = {.routine = routine_named(s->routine)};
    trial *t = &a.trial;

    /* A triangle on the long side is drawn again. */
    do {
        *t = fresh_trial(type, serial++);
        t->m = s->m == LONG ? length : s->m, t->n = s->n == LONG ? length : s->n, t->k = s->k;
        t->integers = true, t->batched = s->batched, t->large = !s->batched;
        t->aligned |= s->aligned;
        a.routine->draw(t);
    } while (solves_with_order(t, length));
    t->memory = 0;
    return run_trial(h, &a, stderr);
}

int main(void)
{
    anyblas_context *ctx = open_backend("opencl");
    harness h;

    if (!ctx)
        return done();
    need(open_harness(&h, ctx));
    for (const shape *s = shapes; s < shapes + COUNT(shapes); s++) {
        bool right = true;
        for (anyblas_type type = ANYBLAS_F32; type <= routine_named(s->routine)->last_type; type++)
            for (int i = 0; i < (h.device.gpu ? GPU_TRIALS : TRIALS); i++)
                right &= passes(&h, s, type, 37 * (int64_t)i + type);
        ok(right, "%s: %s", s->routine, s->what);
    }
    close_harness(&h), anyblas_close(ctx);
    return done();
}
