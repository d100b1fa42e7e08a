/* Every operation and layout, by the checks of `anyblas verify`, each of which judges the device
 * and the CPU backend together. Four copies share the types: each takes every fourth from FIRST. */
#include "tap.h"

#ifndef FIRST
#define FIRST ANYBLAS_F32
#endif

int main(void)
{
    suite s = {open_backend("opencl"), .hear = report_verdict};
    anyblas_description about;

    if (!s.ctx)
        s.ctx = open_backend("cpu");
    need(anyblas_describe(s.ctx, &about));
    for (s.type = FIRST; s.type <= ANYBLAS_I64; s.type += 4) {
        verdicts_need_device =
            about.device.units && (about.device.fp64 || real_type(s.type) != ANYBLAS_F64);
        run_suite(&s);
    }
    anyblas_close(s.ctx);
    return done();
}
