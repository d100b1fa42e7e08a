/* Conversion rounds once, to nearest even: at every 16-bit number, and halfway between each two;
 * and whatever the rounding mode is. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <fenv.h>
#include <float.h>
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

/* Each double, and the float nearest to it. */
static const double to_floats[][2] = {{1 + 0x1p-40, 1},
                                      {1 - 0x1p-40, 1},
                                      {1 + 0x1p-24, 1},
                                      {1 + 0x3p-24, 1 + 0x1p-22},
                                      {0x1p-150, 0},
                                      {0x1.0001p-150, 0x1p-149},
                                      {0x3p-150, 0x1p-148},
                                      {0x1.ffffffp-127, FLT_MIN},
                                      {1e-300, 0},
                                      {0x1.fffffefp127, FLT_MAX},
                                      {0x1.ffffffp127, INFINITY},
                                      {DBL_MAX, INFINITY}};

static wide converted(anyblas_context *ctx, double complex x, anyblas_type to)
{
    double complex y;

    need(anyblas_convert(
        ctx, anyblas_whole(anyblas_host_typed(&x, is_complex(to) ? ANYBLAS_C64 : ANYBLAS_F64, 1)),
        anyblas_whole(anyblas_host_typed(&y, to, 1))));
    return get_element(to, &y, 0);
}

static void under_mode(anyblas_context *ctx, int mode, const char *name)
{
    int wrong = 0;

    fesetround(mode);
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < COUNT(to_floats); i++) {
            const double x = sign * to_floats[i][0], y = sign * to_floats[i][1];
            wrong += converted(ctx, x, ANYBLAS_F32) != y;
            wrong +=
                converted(ctx, (double complex)make_wide(x, -x), ANYBLAS_C32) != make_wide(y, -y);
        }
        for (anyblas_type type = ANYBLAS_F16; type <= ANYBLAS_BF16; type++)
            for (int i = 0; i < 2; i++)
                wrong += converted(ctx, sign * to_floats[i][0], type) != sign;
    }
    const bool kept = fegetround() == mode;
    fesetround(FE_TONEAREST);
    ok(!wrong && kept, "under %s: %d wrong", name, wrong);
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
    anyblas_context *ctx = open_backend("cpu");
    under_mode(ctx, FE_TONEAREST, "FE_TONEAREST");
    under_mode(ctx, FE_UPWARD, "FE_UPWARD");
    under_mode(ctx, FE_DOWNWARD, "FE_DOWNWARD");
    under_mode(ctx, FE_TOWARDZERO, "FE_TOWARDZERO");
    anyblas_close(ctx);
    return done();
}
