/* The tuning file as people edit it, and the search that writes it. */
#include "tests/support/backends.h"
#include "tests/support/job.h"
#include "tests/support/process.h"
#include "tests/support/shim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY "gemm f32 small tile 16x16x8 item 4x4 speed 900% on Model 7"
#define RATES "rates cpu 30 link 20 f32 9000 f64 400 on Model 7"
#define FOREIGN "gemm f64 large tile 64x32x8 item 4x4 speed 120% on model 70"

static char directory[] = "/tmp/anyblas-XXXXXX", folder[64], path[64];

static void write_file(const char *text, size_t length)
{
    FILE *file = fopen(path, "w");
    fwrite(text, 1, length, file);
    fclose(file);
}

static const char *read_file(void)
{
    static char text[4096];
    FILE *file = fopen(path, "r");

    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* Whether a small product on `ctx` is right, and ran on the tuned kernel or not, as expected. */
static bool multiplies(anyblas_context *ctx, bool tuned)
{
    const float a[] = {1, 2, 3, 4};
    float c[4] = {0};
    const anyblas_matrix in = anyblas_row_major(anyblas_host(a, 4), 2, 2);

    need(anyblas_gemm(ctx, 1, in, in, 0, anyblas_row_major(anyblas_host(c, 4), 2, 2)));
    return c[0] == 7 && c[1] == 10 && c[2] == 15 && c[3] == 22 &&
           !strcmp(anyblas_last_route().kernel, "gemm tuned small") == tuned;
}

/* Two contexts read the file. `warning` is what follows its path, or NULL for silence. */
static void reads(const char *title, const char *text, bool tuned, const char *warning)
{
    char expected[512] = "";
    bool right = true;

    if (text)
        write_file(text, strlen(text));
    if (warning)
        snprintf(expected, sizeof expected, "anyblas: %s%s; using the built-in values\n", path,
                 warning);
    start_capture();
    for (int i = 0; i < 2; i++) {
        anyblas_context *ctx;
        need(anyblas_open(&ctx, "opencl"));
        right &= multiplies(ctx, tuned);
        anyblas_close(ctx);
    }
    const char *said = end_capture();
    if (!ok(right && !strcmp(said, expected), "%s", title))
        note("it ran %s, and said: %s", anyblas_last_route().kernel, said);
}

static void clean_files(void)
{
    heading("clean");
    reads("no file", NULL, false, NULL);
    reads("an empty file", "", false, NULL);
    /* Every later version must read this text as it stands. */
    reads("version 1", "# A comment\nversion 1\n" FOREIGN "\n" ENTRY "\n" RATES "\n", true, NULL);
    reads("another device's entry", "version 1\n" ENTRY "0\n", false, NULL);
    reads("as people type",
          "\xef\xbb\xbf\r\n  VERSION\t1 \r\n\r\n\tGemm  F32 SMALL Tile 16 X 16 x 8 item 4X4 speed "
          "900 % ON  MODEL   7 # mine\r\n",
          true, NULL);
    reads("CR alone, and none at the end", "version 1\r" ENTRY, true, NULL);
    reads("the last entry wins",
          "version 1\ngemm f32 small tile 16x16x8 item 4x4 speed 1% on model 7\n" ENTRY, true,
          NULL);
}

static void damaged_files(void)
{
    heading("damaged");
    reads("no version", "\n" ENTRY, false, ", line 2: the file must start with version 1");
    reads("a later version", "version 2\n" ENTRY, false,
          ", line 1: a later AnyBLAS wrote the file");
    reads("one bad line among good", "version 1\r\n%s%n\r\n" ENTRY, true,
          ", line 2: it is not an entry, which starts with gemm or rates");
    reads("rates cut short", "version 1\nrates cpu 30 link 2.5", false,
          ", line 2: four whole numbers must follow, as in rates cpu 30 link 20 f32 9000 f64 400");
    reads("a rate of 0", "version 1\nrates cpu 30 link 0 f32 1 f64 1 on model 7", false,
          ", line 2: a rate must be from 1 to 999999");
    reads("cut short", "version 1\n\ngemm f32 small tile 16x16", false,
          ", line 3: a tile must follow the role, such as tile 64x64x8");
    reads("a huge number",
          "version 1\ngemm f32 small tile 16x16x8 item 99999999999x4 speed 900% on model 7", false,
          ", line 2: an item must follow the tile, such as item 8x4");
    reads("a side of 0", "version 1\ngemm f32 small tile 0x16x8 item 4x4 speed 900% on model 7",
          false,
          ", line 2: a tile's sides must be powers of two from 8 to 256, and its depth one from 2 "
          "to 64");
    reads("uneven loads", "version 1\ngemm f32 large tile 64x64x2 item 4x4 speed 900% on model 7",
          false, ", line 2: the work-items cannot share the loads of that tile evenly");
    shim.local_bytes = 32768;
    reads("too large for the device",
          "version 1\ngemm f32 small tile 128x128x32 item 8x8 speed 900% on model 7", false,
          ", line 2: the tile needs more work-items or local memory than the device has");
    shim.failing_build = "TILE_ROWS=16 -DTILE_COLS=16";
    reads("a kernel that does not build", "version 1\n" ENTRY, false,
          ", line 2: the F32 kernel \"gemm tuned small\" is no longer used: the driver cannot "
          "compile it properly");
    shim.failing_build = NULL;
    write_file("\xff\xfev\0e\0", 6);
    reads("UTF-16", NULL, false, ", line 1: it is not UTF-8 text");
    if (truncate(path, 2 << 20))
        ok(false, "the file can be lengthened");
    reads("too long", NULL, false, ": it is not a file of at most 1 MiB");
}

/* With next to no time, the search tries the built-in tiles alone. */
static void searches(void)
{
    static const char kept[] = "version 1\r\n# mine\r\n" FOREIGN "\r\n";
    char report[4096] = "";
    FILE *stream = fmemopen(report, sizeof report - 1, "w");
    anyblas_context *ctx;
    struct stat before, after;

    heading("the search");
    shim.no_fp64 = true;
    write_file("version 1\r\n" ENTRY "\r\n# mine\r\n" FOREIGN "\r\n", sizeof kept + sizeof ENTRY);
    stat(path, &before);
    need(anyblas_open(&ctx, "opencl"));
    shim.miscompiles.kernel = "void gemm(", shim.miscompiles.text = "+= f->a[i]";
    shim.miscompiles.replacement = "-= f->a[i]";
    ok(anyblas_tune(ctx, 1e-9, stream, NULL) == ANYBLAS_ERROR_DEVICE &&
           strstr(report, "rejected: the F32 gemm kernel gives a wrong result") &&
           strstr(read_file(), ENTRY),
       "wrong results are rejected, and the file is left alone");
    shim.miscompiles.kernel = NULL;
    ok(multiplies(ctx, true), "and the context keeps its tiles");
    need(anyblas_tune(ctx, 1e-9, NULL, NULL));
    stat(path, &after);
    const char *added = read_file() + strlen(kept);
    ok(!strncmp(read_file(), kept, strlen(kept)) && !strncmp(added, "rates cpu ", 10) &&
           !strcmp(strstr(added, " on "), " on model 7\n") && multiplies(ctx, false),
       "an old entry goes, the rates come, and every other line stays");
    ok(before.st_ino != after.st_ino && before.st_mode == after.st_mode,
       "a new file replaces the old");

    write_file("version 2\n", 10);
    ok(anyblas_tune(ctx, 100, NULL, NULL) == ANYBLAS_ERROR_OUTPUT &&
           !strcmp(read_file(), "version 2\n"),
       "%s", anyblas_last_error());
    refused(anyblas_tune(ctx, NAN, NULL, NULL), ANYBLAS_ERROR_ARGUMENT,
            "tune: seconds cannot be nan: use more than 0, and at most 86400");
    anyblas_close(ctx);
    fclose(stream);
}

/* The only built-in tile that fits such a device is made slow, so a neighbour of it must win. The
 * shim's clock counts launches. */
static void finds_a_winner(void)
{
    anyblas_context *ctx;

    unlink(path), rmdir(folder);
    shim.max_group = 64, shim.slow_group = 64;
    need(anyblas_open(&ctx, "opencl"));
    need(anyblas_tune(ctx, 7, NULL, NULL));
    ok(strstr(read_file(), "\ngemm f32 small tile ") && strstr(read_file(), "% on model 7\n") &&
           multiplies(ctx, true),
       "a faster tile is kept, and used at once");
    anyblas_close(ctx);
    reads("and by later contexts", NULL, true, NULL);
}

/* Whether `auto` ever takes the device under this tuning file. The shim's clock makes the CPU
 * slow. */
static bool takes_the_device(const char *text)
{
    job j = make_job(GEMM, 200, 0);
    anyblas_context *ctx;

    write_file(text, strlen(text));
    shim =
        (shim_config){CL_DEVICE_TYPE_GPU, .max_group = 64, .name = "Model 7", .cpu_seconds = 0.01};
    need(anyblas_open(&ctx, "auto"));
    bool taken = false;
    for (int i = 0; i < 500 && !taken; i++) {
        need(reset_and_run(ctx, &j, anyblas_host(j.wanted, j.length)));
        taken = !strcmp(anyblas_last_route().backend, "opencl");
        await_warm_up(ctx);
    }
    anyblas_close(ctx), free_job(&j);
    return taken;
}

int main(void)
{
    if (!anyblas_device_count()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    if (!mkdtemp(directory))
        return 1;
    setenv("XDG_CONFIG_HOME", directory, 1);
    snprintf(folder, sizeof folder, "%s/anyblas", directory);
    snprintf(path, sizeof path, "%s/anyblas/tuning", directory);
    mkdir(folder, 0700);
    shim.name = "Model 7";
    clean_files();
    damaged_files();
    searches();
    finds_a_winner();
    ok(takes_the_device("version 1\n" RATES) &&
           !takes_the_device("version 1\nRates CPU 30 link 20 f32 1 f64 400 on model 7"),
       "the rates weigh in auto's choice");
    ok(!unlink(path) && !rmdir(folder) && !rmdir(directory), "no other file is left");
    return done();
}
