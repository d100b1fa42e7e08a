/* Conversion rounds once, to nearest even: at every 16-bit number, and halfway between each two. */
#include "tap.h"

#include <stdlib.h>

enum { CASES = 4 /* the number itself; just short of halfway to the next, at it, just past it */ };

static void every_half(anyblas_context *ctx, anyblas_type type, anyblas_type from,
                       uint16_t infinity)
{
    const int64_t n = 2 * (int64_t)infinity * CASES;
    const long double nudge = from == ANYBLAS_F32 ? 0x1p-12L : 0x1p-40L;
    void *values = allocate(n, sizeof(double)), *back = allocate(n, sizeof(double));
    uint16_t *expected = allocate(n, sizeof *expected), *got = allocate(n, sizeof *got);
    const anyblas_vector halves = anyblas_whole(anyblas_host_typed(got, type, n));
    int64_t wrong = 0;

    for (int64_t i = 0; i < n; i++) {
        const uint16_t low = (uint16_t)(i / CASES / 2), sign = (uint16_t)(i / CASES % 2 << 15);
        const uint16_t ends[] = {low, (uint16_t)(low + 1 == infinity ? low - 1 : low + 1)};
        const long double x = creall(get_element(type, ends, 0));
        const long double gap = fabsl(creall(get_element(type, ends, 1)) - x);
        const long double steps[CASES] = {0, 0.5 - nudge, 0.5, 0.5 + nudge};
        const int up[CASES] = {0, 0, low % 2, 1};
        put_element(from, values, i, (sign ? -1 : 1) * (x + gap * steps[i % CASES]));
        expected[i] = (uint16_t)(sign | (low + up[i % CASES]));
    }
    need(anyblas_convert(ctx, anyblas_whole(anyblas_host_typed(values, from, n)), halves));
    need(anyblas_convert(ctx, halves, anyblas_whole(anyblas_host_typed(back, from, n))));
    for (int64_t i = 0; i < n; i++)
        wrong += got[i] != expected[i] || get_element(from, back, i) != get_element(type, got, i);
    ok(!wrong, "%s to %s and back: %lld wrong", type_letters(from), type_letters(type),
       (long long)wrong);
    free(values), free(back), free(expected), free(got);
}

static void specials(anyblas_context *ctx, anyblas_type type, uint16_t infinity)
{
    const double x[] = {1e300, -INFINITY, 1e-300, -0.0, NAN};
    uint16_t y[COUNT(x)];

    need(anyblas_convert(ctx, anyblas_whole(anyblas_host(x, COUNT(x))),
                         anyblas_whole(anyblas_host_typed(y, type, COUNT(x)))));
    ok(y[0] == infinity && y[1] == (0x8000 | infinity) && y[2] == 0 && y[3] == 0x8000 &&
           (y[4] & 0x7fff) > infinity,
       "special values to %s", type_letters(type));
}

static void run(anyblas_context *ctx)
{
    for (anyblas_type type = ANYBLAS_F16; type <= ANYBLAS_BF16; type++) {
        const uint16_t infinity = type == ANYBLAS_F16 ? 0x7c00 : 0x7f80;
        every_half(ctx, type, ANYBLAS_F32, infinity);
        every_half(ctx, type, ANYBLAS_F64, infinity);
        specials(ctx, type, infinity);
    }
}

int main(void)
{
    on_both_backends(run);
    return done();
}
