/* Constructing plane rotations (rotg, rotmg) without overflow, and stating them as calls. */
#include "call/givens.h"

#include <math.h>

/* The power of two that brings `size` near 1, where squares and quotients keep all their digits. */
static int shift_for(double size)
{
    return isfinite(size) && size != 0 ? -ilogb(size) : 0;
}

ab_givens ab_real_givens(double a, double b)
{
    if (b == 0)
        return (ab_givens){.c = 1, .r = a};
    if (a == 0)
        return (ab_givens){.z = 1, .s = 1, .r = b};
    const bool a_leads = fabs(a) > fabs(b);
    const int shift = shift_for(a_leads ? a : b);
    const double x = ldexp(a, shift), y = ldexp(b, shift);
    const double r = copysign(hypot(x, y), a_leads ? a : b), c = x / r, s = y / r;
    return (ab_givens){.c = c,
                       .z = a_leads  ? s
                            : c != 0 ? 1 / c
                                     : 1,
                       .s = s,
                       .r = ldexp(r, -shift)};
}

static double larger_part(anyblas_scalar x)
{
    return fmax(fabs(creal(x)), fabs(cimag(x)));
}

static anyblas_scalar shifted(anyblas_scalar x, int shift)
{
    return ab_complex(ldexp(creal(x), shift), ldexp(cimag(x), shift));
}

ab_givens ab_complex_givens(anyblas_scalar a, anyblas_scalar b)
{
    if (b == 0)
        return (ab_givens){.c = 1, .r = a};
    const int shift = shift_for(fmax(larger_part(a), larger_part(b)));
    const anyblas_scalar x = shifted(a, shift), y = shifted(b, shift);
    const anyblas_scalar moderate = a == 0 ? 1 : shifted(a, shift_for(larger_part(a)));
    const anyblas_scalar phase = moderate / cabs(moderate);
    const double norm = hypot(cabs(x), cabs(y));
    return (ab_givens){
        .c = cabs(x) / norm, .s = phase * conj(y) / norm, .r = shifted(phase * norm, -shift)};
}

static void set_param(double *param, double flag, double h11, double h21, double h12, double h22)
{
    param[AB_FLAG] = flag;
    param[AB_H11] = h11, param[AB_H21] = h21, param[AB_H12] = h12, param[AB_H22] = h22;
}

/* Brings a weight within 4096^+-2, and returns the factor for its row of H. */
static double rescale(double *d)
{
    const double step = 4096;
    double factor = 1;

    if (*d == 0 || !isfinite(*d))
        return factor;
    while (fabs(*d) <= 1 / (step * step))
        *d *= step * step, factor /= step;
    while (fabs(*d) >= step * step)
        *d /= step * step, factor *= step;
    return factor;
}

void ab_modified_givens(double *d1, double *d2, double *x1, double y1, double param[AB_PARAM])
{
    const double p1 = *d1 * *x1, p2 = *d2 * y1, q1 = p1 * *x1, q2 = p2 * y1;
    const bool keeps_order = fabs(q1) > fabs(q2);

    if (*d1 >= 0 && p2 == 0) {
        set_param(param, -2, 1, 0, 0, 1);
        return;
    }
    const double u = keeps_order ? 1 + p2 / p1 * (y1 / *x1) : 1 + p1 / p2 * (*x1 / y1);
    if (*d1 < 0 || (keeps_order ? u <= 0 : q2 < 0)) {
        set_param(param, -1, 0, 0, 0, 0);
        *d1 = *d2 = *x1 = 0;
        return;
    }
    if (keeps_order) {
        set_param(param, 0, 1, -y1 / *x1, p2 / p1, 1);
        *d1 /= u, *d2 /= u, *x1 *= u;
    } else {
        const double first = *d2 / u;
        set_param(param, 1, p1 / p2, -1, 1, *x1 / y1);
        *d2 = *d1 / u, *d1 = first, *x1 = y1 * u;
    }
    const double top = rescale(d1), bottom = rescale(d2);
    if (top != 1 || bottom != 1)
        set_param(param, -1, param[AB_H11] * top, param[AB_H21] * bottom, param[AB_H12] * top,
                  param[AB_H22] * bottom);
    *x1 *= top;
}

void ab_set_rotation(ab_call *call, double c, anyblas_scalar s)
{
    call->operation = AB_ROTATE;
    call->gamma = c, call->delta = s;
    call->alpha = -conj(s), call->beta = c;
}

bool ab_set_modified_rotation(ab_call *call, const double param[AB_PARAM])
{
    const double flag = param[AB_FLAG];

    call->operation = AB_ROTATE;
    call->gamma = flag == 0 ? 1 : param[AB_H11], call->delta = flag > 0 ? 1 : param[AB_H12];
    call->alpha = flag > 0 ? -1 : param[AB_H21], call->beta = flag == 0 ? 1 : param[AB_H22];
    return flag != -2;
}
