/* The variables as people type them, and the log. */
#include "tests/support/backends.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <anyblas_lapack.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static anyblas_status open_with(anyblas_context **ctx, const char *variable, const char *value)
{
    setenv(variable, value, 1);
    const anyblas_status status = anyblas_open(ctx, NULL);
    unsetenv(variable);
    return status;
}

static void rejects(const char *variable, const char *value, const char *sentence)
{
    anyblas_context *ctx;
    refused(open_with(&ctx, variable, value), ANYBLAS_ERROR_SETTING, sentence);
}

/* What a 1x1 product writes on stderr. */
static const char *log_of_gemm(anyblas_context *ctx)
{
    double a = 2, c = 0;
    const anyblas_matrix in = anyblas_row_major(anyblas_host(&a, 1), 1, 1);

    start_capture();
    need(anyblas_gemm(ctx, 1, in, in, 0, anyblas_row_major(anyblas_host(&c, 1), 1, 1)));
    anyblas_close(ctx);
    return end_capture();
}

static void logs(const char *backend, const char *log, const char *expected)
{
    anyblas_context *ctx;

    setenv("ANYBLAS_LOG", log, 1);
    need(open_with(&ctx, "ANYBLAS_BACKEND", backend));
    unsetenv("ANYBLAS_LOG");
    const char *text = log_of_gemm(ctx);
    if (!ok(!fnmatch(expected, text, 0), "log: %.*s", (int)strcspn(expected, "\n"), expected))
        note("got %s", text);
}

static void wrong_values(void)
{
    anyblas_context *ctx;

    rejects("ANYBLAS_BACKEND", "%s%n cuda",
            "open: ANYBLAS_BACKEND cannot be \"%s%n cuda\": use auto, cpu, opencl, opencl:INDEX or "
            "opencl:PART-OF-NAME");
    rejects("ANYBLAS_BACKEND", "cpu:0",
            "open: ANYBLAS_BACKEND cannot be \"cpu:0\": use auto, cpu, opencl, opencl:INDEX or "
            "opencl:PART-OF-NAME");
    rejects("ANYBLAS_LOG", "calls, all",
            "open: ANYBLAS_LOG cannot be \"all\": use a comma list of calls, summary and check");
    rejects("ANYBLAS_MATH", "fast\r\n",
            "open: ANYBLAS_MATH cannot be \"fast\": use default, strict or emulated");
    rejects("ANYBLAS_TIER", "tensor",
            "open: ANYBLAS_TIER cannot be \"tensor\": use default, portable, mma or wgmma");
    const char *const sizes[] = {"512", "0M",   "-1G",   "1,5G",     "G",
                                 "2X",  "1e3M", "2 GBs", "99999999T"};
    for (int i = 0; i < COUNT(sizes); i++)
        ok(open_with(&ctx, "ANYBLAS_MEMORY", sizes[i]) == ANYBLAS_ERROR_SETTING && !ctx &&
               strstr(anyblas_last_error(), "such as 512M"),
           "ANYBLAS_MEMORY=%s is refused", sizes[i]);
    ok(anyblas_open(&ctx, "opencl:no such device") == ANYBLAS_ERROR_NO_DEVICE && !ctx, "%s",
       anyblas_last_error());

    need(anyblas_open(&ctx, "cpu"));
    ok(anyblas_set_log(ctx, 8) == ANYBLAS_ERROR_SETTING &&
           anyblas_set_math(ctx, (anyblas_math)3) == ANYBLAS_ERROR_SETTING &&
           anyblas_set_tier(ctx, (anyblas_tier)4) == ANYBLAS_ERROR_SETTING &&
           anyblas_set_memory(ctx, -1) == ANYBLAS_ERROR_SETTING,
       "the functions refuse wrong values");
    anyblas_close(ctx);
}

/* A refusal for want of room states the cap that was read. */
static void cap_is(const char *value, const char *bytes)
{
    static float x[1 << 20];
    anyblas_context *ctx;

    setenv("ANYBLAS_MEMORY", value, 1);
    need(anyblas_open(&ctx, "opencl"));
    unsetenv("ANYBLAS_MEMORY");
    x[0] = 1;
    const anyblas_status status = anyblas_scal(ctx, 2, anyblas_whole(anyblas_host(x, COUNT(x))));
    ok(status == ANYBLAS_ERROR_MEMORY && x[0] == 1 &&
           !strcmp(strrchr(anyblas_last_error(), ' ') + 1, bytes),
       "%s", anyblas_last_error());
    anyblas_close(ctx);
}

static void device_names(void)
{
    anyblas_device first;
    anyblas_description about;
    anyblas_context *ctx;
    char backend[160];

    need(anyblas_get_device(0, &first));
    for (int by_name = 0; by_name < 2; by_name++) {
        snprintf(backend, sizeof backend, " OpenCL : %.100s \r\n", by_name ? first.name + 2 : "0");
        for (char *letter = backend; *letter; letter++)
            *letter = (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
        need(anyblas_open(&ctx, backend));
        need(anyblas_describe(ctx, &about));
        ok(!strcmp(about.device.name, first.name), "a device by its %s",
           by_name ? "name" : "index");
        anyblas_close(ctx);
    }
    ok(anyblas_get_device(anyblas_device_count(), &first) == ANYBLAS_ERROR_NO_DEVICE, "%s",
       anyblas_last_error());
}

static void empty_triangle(anyblas_context *ctx)
{
    const float data[] = {1, 0, 0, 2, 3, 0, 4, 5, 6};
    float b[3] = {0};
    const anyblas_matrix column = anyblas_col_major(anyblas_host(b, 3), 3, 1);
    anyblas_storage a;

    need(anyblas_alloc(ctx, ANYBLAS_F32, 9, &a));
    need(anyblas_copy(ctx, anyblas_whole(anyblas_host(data, 9)), anyblas_whole(a)));
    start_capture();
    need(anyblas_trmm(ctx, 1, anyblas_lower(anyblas_col_major(a, 3, 3)), column, column));
    need(anyblas_set_log(ctx, ANYBLAS_LOG_CHECK));
    need(anyblas_trmm(ctx, 1, anyblas_lower(anyblas_row_major(a, 3, 3)), column, column));
    need(anyblas_trmm(ctx, 1, anyblas_lower(anyblas_col_major(a, 3, 3)), column, column));
    ok(!strcmp(end_capture(), "anyblas: warning: trmm: the lower triangle of a, which is read, is "
                              "empty, and the upper one is not; is its layout the right one?\n"),
       "check warns of an empty triangle, and only then");
    anyblas_free(&a);
}

static void empty_svd(anyblas_context *ctx)
{
    const anyblas_storage none = anyblas_host((double *)NULL, 0);
    int64_t info = -1;

    need(anyblas_set_log(ctx, ANYBLAS_LOG_CALLS));
    start_capture();
    need(anyblas_gesvd(ctx, anyblas_col_major(none, 3, 0), anyblas_whole(none), NULL, NULL,
                       anyblas_host(&info, 1)));
    const char *text = end_capture();
    ok(info == 0 && !fnmatch("anyblas: dgesvd *\n", text, 0) && !strchr(text, '\n')[1],
       "an empty SVD with no vectors is logged once");
}

int main(void)
{
    wrong_values();
    logs("", "", "");
    logs(" CPU\r\n", "\tCalls ,, CHECK,\r", "anyblas: dgemm 1x1x1 -> cpu (as asked)\n");
    logs("Auto", "calls", "anyblas: dgemm 1x1x1 -> cpu (too little work to move the operands)\n");
    on_both_backends(empty_triangle);
    on_both_backends(empty_svd);
    if (anyblas_device_count()) {
        setenv("ANYBLAS_MATH", " Strict ", 1);
        setenv("ANYBLAS_TIER", "Portable\r\n", 1);
        logs("opencl", "calls", "anyblas: dgemm 1x1x1 -> opencl (as asked; gemm direct *x*)\n");
        cap_is("512k", "524288");
        cap_is(" 1.5 MiB\r\n", "1572864");
        cap_is(".001GB", "1073741");
        device_names();
    } else {
        skip("a device's settings", "there is no OpenCL device");
    }
    return done();
}
