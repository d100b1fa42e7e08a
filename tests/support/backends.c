/* Opening backends for a test, and reading a call's route. */
#include "tests/support/backends.h"

#include <string.h>

bool checks_need_device;

anyblas_context *open_backend(const char *backend)
{
    anyblas_context *ctx;
    anyblas_description about;

    heading("%s", backend);
    if (!strcmp(backend, "opencl") && !anyblas_device_count()) {
        skip("all", "there is no OpenCL device");
        return NULL;
    }
    need(anyblas_open(&ctx, backend));
    need(anyblas_describe(ctx, &about));
    ok(!strcmp(about.backend, backend), "opened on %s",
       *about.device.name ? about.device.name : about.openblas);
    return ctx;
}

void on_both_backends(void (*run)(anyblas_context *ctx))
{
    static const char *const backends[] = {"cpu", "opencl"};

    for (int i = 0; i < COUNT(backends); i++) {
        anyblas_context *ctx = open_backend(backends[i]);
        if (ctx)
            run(ctx);
        anyblas_close(ctx);
    }
    heading("%s", "");
}

void at_each_tier(void (*run)(anyblas_context *ctx))
{
    anyblas_context *ctx = open_backend("opencl");
    anyblas_description about;

    if (!ctx)
        return;
    need(anyblas_describe(ctx, &about));
    for (anyblas_tier tier = about.tier; tier >= ANYBLAS_TIER_PORTABLE; tier--) {
        heading("%s", tier_name(tier));
        need(anyblas_set_tier(ctx, tier));
        run(ctx);
    }
    anyblas_close(ctx);
}

void report_check(const check_summary *v, int finished, int total)
{
    (void)finished, (void)total;
    if (!ok(!v->failure && (v->on_device > 0) == checks_need_device, "%s %s", v->routine,
            type_letters(v->type)))
        note("%s", v->failure ? v->failure : "it ran on the wrong backend");
}

bool ran_int8_at(anyblas_route route, anyblas_tier tier)
{
    char name[32];

    snprintf(name, sizeof name, "int8 %s",
             tier == ANYBLAS_TIER_PORTABLE ? "plain" : tier_name(tier));
    return strstr(route.kernel, name);
}

void await_warm_up(anyblas_context *ctx)
{
    const char *reason = anyblas_last_route().reason;
    anyblas_description unused;

    if (!strcmp(reason, "a GPU is being looked for") || !strcmp(reason, "the GPU is getting ready"))
        need(anyblas_describe(ctx, &unused));
}

void routed(const char *backend, const char *reason)
{
    const anyblas_route route = anyblas_last_route();

    if (!ok(!strcmp(route.backend, backend) && !strcmp(route.reason, reason), "%s (%s)", backend,
            reason))
        note("got %s (%s)", route.backend, route.reason);
}
