/* Random cases, on the device and the CPU backend together. `anyblas verify --cases` runs more. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

enum { CASES = 10000, THREADS = 2 };

int main(void)
{
    suite s = {open_backend("opencl"), .threads = THREADS};
    anyblas_description about;
    draw_result result;

    if (!s.ctx)
        s.ctx = open_backend("cpu");
    need(anyblas_describe(s.ctx, &about));
    if (!ok(run_cases(&s, 0, CASES, &result) && result.passed == CASES, "%d random cases", CASES)) {
        note("%s", result.failure);
        fputs("# ", stdout);
        print_repeat(stdout, &s, &about, result.failed_case);
    }
    anyblas_close(s.ctx);
    return done();
}
