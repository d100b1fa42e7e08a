/* Every operation and layout, by the checks of `anyblas verify`, each of which covers the device
 * and the CPU backend together. This is built four times: each program takes every fourth type,
 * starting at FIRST. */
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#ifndef FIRST
#define FIRST ANYBLAS_F32
#endif

/* The routines that reach each of a tier's own kernels. */
static void lower_tiers(suite s, anyblas_tier top)
{
    static const char *const routines[] = {"gemm", "trmm", "her2k", "trsv"};

    for (anyblas_tier tier = ANYBLAS_TIER_PORTABLE; tier < top; tier++) {
        heading("%s", tier_name(tier));
        need(anyblas_set_tier(s.ctx, tier));
        for (int i = 0; i < COUNT(routines); i++)
            s.routine = routines[i], run_suite(&s);
    }
    need(anyblas_set_tier(s.ctx, ANYBLAS_TIER_DEFAULT));
}

int main(void)
{
    suite s = {open_backend("opencl"), .on_result = report_check};
    anyblas_description about;

    if (!s.ctx)
        s.ctx = open_backend("cpu");
    need(anyblas_describe(s.ctx, &about));
    start_capture();
    for (s.type = FIRST; s.type <= ANYBLAS_I32; s.type += 4) {
        checks_need_device =
            about.device.units && (about.device.fp64 || real_type(s.type) != ANYBLAS_F64);
        heading("%s", about.backend);
        run_suite(&s);
        lower_tiers(s, about.tier);
    }
    /* A wrong kernel that fails its first check leaves the results right, and gives a warning. */
    const char *said = end_capture();
    fputs(said, stderr);
    heading("%s", about.backend);
    ok(!count_warnings(said), "no kernel was retired");
    anyblas_close(s.ctx);
    return done();
}
