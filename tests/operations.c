/* Every operation, type and layout on BACKEND, by the checks of `anyblas verify`. */
#include "tap.h"

int main(void)
{
    suite s = {open_backend(BACKEND), .hear = report_verdict};
    anyblas_description about;

    if (!s.ctx)
        return done();
    need(anyblas_describe(s.ctx, &about));
    for (s.type = ANYBLAS_F32; s.type <= ANYBLAS_I64; s.type++) {
        verdicts_need_device =
            about.device.units && (about.device.fp64 || real_type(s.type) != ANYBLAS_F64);
        run_suite(&s);
    }
    anyblas_close(s.ctx);
    return done();
}
