/* Opening backends for a test, and reading a call's route. */
#ifndef TESTS_SUPPORT_BACKENDS_H
#define TESTS_SUPPORT_BACKENDS_H

#include "tests/support/tap.h"

/* Opens "cpu" or "opencl". Without an OpenCL device, reports a skip and returns NULL. */
anyblas_context *open_backend(const char *backend);

/* Calls `run` on the CPU backend and on OpenCL, each time under a heading that says which. */
void on_both_backends(void (*run)(anyblas_context *ctx));

/* Calls `run` on OpenCL at each tier that the device has, under a heading that says which. */
void at_each_tier(void (*run)(anyblas_context *ctx));

/* A suite's `on_result`, which reports each check as one test. The check must have used the device
 * if `checks_need_device` is set, and must not have otherwise. */
void report_check(const check_summary *v, int finished, int total);
extern bool checks_need_device;

/* If the latest call left a device getting ready in the background, waits for that. */
void await_warm_up(anyblas_context *ctx);

/* Whether a product ran on the INT8 kernel of this tier. */
bool ran_int8_at(anyblas_route route, anyblas_tier tier);

/* Tests that the latest call took this route. */
void routed(const char *backend, const char *reason);

#endif
