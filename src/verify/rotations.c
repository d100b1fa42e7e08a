/* rotg and rotmg, on buffers: the rotation that each finds must zero the second of its numbers, and
 * keep their norm. */
#include "verify/suite.h"

enum { NUMBERS = 12, SLACK = 16 /* roundings, in finding a rotation and in applying it */ };

typedef struct {
    anyblas_context *ctx;
    anyblas_storage buffer;
    double complex host[NUMBERS];
    anyblas_status status;
} bank;

static anyblas_storage at(const bank *b, int64_t i)
{
    return anyblas_slice(b->buffer, i, 1);
}

static bank upload(anyblas_context *ctx, anyblas_type type, const wide values[NUMBERS])
{
    bank b = {.ctx = ctx};

    for (int i = 0; i < NUMBERS; i++)
        put_element(type, b.host, i, values[i]);
    if (!(b.status = anyblas_alloc(ctx, type, NUMBERS, &b.buffer)))
        b.status = anyblas_copy(ctx, anyblas_whole(anyblas_host_typed(b.host, type, NUMBERS)),
                                anyblas_whole(b.buffer));
    return b;
}

static void download(bank *b, wide values[NUMBERS])
{
    const anyblas_type type = b->buffer.type;

    if (!b->status)
        b->status = anyblas_copy(b->ctx, anyblas_whole(b->buffer),
                                 anyblas_whole(anyblas_host_typed(b->host, type, NUMBERS)));
    for (int i = 0; !b->status && i < NUMBERS; i++)
        values[i] = get_element(type, b->host, i);
}

/* Over forty binades, so that rotmg has to rescale. */
static long double scattered(uint64_t *random)
{
    const double digits = random_real(random);
    return (float)ldexp(digits, (int)(next_random(random) % 41) - 20);
}

static bool conclude(bank *b, anyblas_type type, long double norm, const wide misses[3],
                     FILE *report)
{
    bool passed = !b->status;

    if (b->status)
        fprintf(report, "%s", anyblas_last_error());
    for (int i = 0; passed && i < 3; i++)
        if (!(passed = cabsl(misses[i]) <= SLACK * roundoff(type) * norm))
            fprintf(report, "rule %d is off by %Lg, for a norm of %Lg", i, cabsl(misses[i]), norm);
    anyblas_free(&b->buffer);
    return passed;
}

bool check_rotg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report)
{
    enum { R, Z, S, X, Y };
    wide v[NUMBERS] = {0};
    double c = 0;

    for (int i = 0; i < 2; i++) {
        const long double re = scattered(random);
        v[R + i] = v[X + i] = make_wide(re, is_complex(type) ? scattered(random) : 0);
    }
    const long double norm = hypotl(cabsl(v[X]), cabsl(v[Y]));
    bank b = upload(ctx, type, v);
    if (!b.status)
        b.status = anyblas_rotg(ctx, at(&b, R), at(&b, Z),
                                anyblas_host_typed(&c, real_type(type), 1), at(&b, S));
    download(&b, v);
    if (!b.status)
        b.status = anyblas_rot(ctx, anyblas_whole(at(&b, X)), anyblas_whole(at(&b, Y)),
                               (double)get_element(real_type(type), &c, 0), (anyblas_scalar)v[S]);
    download(&b, v);
    return conclude(&b, type, norm, (wide[]){v[Y], v[X] - v[R], cabsl(v[R]) - norm}, report);
}

bool check_rotmg(anyblas_context *ctx, anyblas_type type, uint64_t *random, FILE *report)
{
    enum { D1, D2, X1, Y1, X, Y, PARAM };
    wide v[NUMBERS] = {0};

    for (int i = 0; i < 2; i++) {
        v[D1 + i] = ldexpl(fabsl(scattered(random)), (int)(next_random(random) % 41) - 20);
        v[X1 + i] = v[X + i] = scattered(random);
    }
    const long double norm = sqrtl(creall(v[D1] * v[X] * v[X] + v[D2] * v[Y] * v[Y]));
    bank b = upload(ctx, type, v);
    const anyblas_storage param = anyblas_slice(b.buffer, PARAM, 5);
    if (!b.status)
        b.status = anyblas_rotmg(ctx, at(&b, D1), at(&b, D2), at(&b, X1), at(&b, Y1), param);
    if (!b.status)
        b.status = anyblas_rotm(ctx, anyblas_whole(at(&b, X)), anyblas_whole(at(&b, Y)), param);
    download(&b, v);
    const wide first = csqrtl(v[D1]), second = csqrtl(v[D2]);
    return conclude(&b, type, norm,
                    (wide[]){second * v[Y], first * (v[X] - v[X1]), cabsl(first * v[X1]) - norm},
                    report);
}
