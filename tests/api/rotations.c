/* rotg and rotmg against OpenBLAS's, on numbers that need no rescaling. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <anyblas/cblas.h>
#include <dlfcn.h>

enum { TRIALS = 2000 };

static __typeof__(cblas_drotg) *their_rotg;
static __typeof__(cblas_drotmg) *their_rotmg;

static bool close_to(const double *got, const double *want, int count)
{
    for (int i = 0; i < count; i++)
        if (!(fabs(got[i] - want[i]) <= 8 * roundoff(ANYBLAS_F64) * fabs(want[i])))
            return false;
    return true;
}

#define AT(i) anyblas_host(&ours[i], 1)

static void run(anyblas_context *ctx)
{
    uint64_t seed = 0;
    int rotg_wrong = 0, rotmg_wrong = 0;

    for (int trial = 0; trial < TRIALS; trial++) {
        double ours[9], theirs[9] = {0};
        for (int i = 0; i < 4; i++)
            ours[i] = theirs[i] = random_real(&seed);
        need(anyblas_rotg(ctx, AT(0), AT(1), AT(2), AT(3)));
        their_rotg(&theirs[0], &theirs[1], &theirs[2], &theirs[3]);
        rotg_wrong += !close_to(ours, theirs, 4);

        for (int i = 0; i < 4; i++)
            ours[i] = theirs[i] = random_real(&seed) + (i < 2 ? 2 : 0);
        need(anyblas_rotmg(ctx, AT(0), AT(1), AT(2), AT(3), anyblas_host(&ours[4], 5)));
        their_rotmg(&theirs[0], &theirs[1], &theirs[2], theirs[3], &theirs[4]);
        if (theirs[4] == 0)
            theirs[5] = theirs[8] = 1;
        else
            theirs[6] = -1, theirs[7] = 1;
        rotmg_wrong += !close_to(ours, theirs, 9);
    }
    ok(!rotg_wrong, "rotg: %d differ", rotg_wrong);
    ok(!rotmg_wrong, "rotmg: %d differ", rotmg_wrong);
}

int main(void)
{
    void *openblas = dlopen(AB_OPENBLAS_PATH, RTLD_LAZY);

    their_rotg = (__typeof__(their_rotg))dlsym(openblas, "cblas_drotg");
    their_rotmg = (__typeof__(their_rotmg))dlsym(openblas, "cblas_drotmg");
    on_both_backends(run);
    return done();
}
