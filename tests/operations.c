/* Every operation and layout on BACKEND, by the checks of `anyblas verify`. It takes every STEP-th
 * type from FIRST, so that several copies can share the work. */
#include "tap.h"

#ifndef FIRST
#define BACKEND "cpu"
#define FIRST ANYBLAS_F32
#define STEP 1
#else
#define BACKEND "opencl"
#define STEP 4
#endif

int main(void)
{
    suite s = {open_backend(BACKEND), .hear = report_verdict};
    anyblas_description about;

    if (!s.ctx)
        return done();
    need(anyblas_describe(s.ctx, &about));
    for (s.type = FIRST; s.type <= ANYBLAS_I64; s.type += STEP) {
        verdicts_need_device =
            about.device.units && (about.device.fp64 || real_type(s.type) != ANYBLAS_F64);
        run_suite(&s);
    }
    anyblas_close(s.ctx);
    return done();
}
