/* Scenarios of fork, exit and long use, one for each run: see life.sh and flat_memory.sh. Each
 * exits with 0 on success. */
#include "tests/support/job.h"
#include "tests/support/process.h"

#include <anyblas/cblas.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A scenario that makes no progress for this long has hung, and SIGALRM ends it. */
enum { HANG_SECONDS = 120 };

static anyblas_context *ctx;
static anyblas_storage buffer, pinned;
static job product;
static float *array;

static bool ran_on(const char *backend)
{
    return !strcmp(anyblas_last_route().backend, backend);
}

static bool multiplies(anyblas_context *on)
{
    return !reset_and_run(on, &product, anyblas_host(array, product.length)) &&
           holds_result(&product, array);
}

static bool drop_in_works(void)
{
    double a[] = {1, 2, 3, 4}, c[4];

    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, a, 2, a, 2, 0, c, 2);
    return c[0] == 7 && c[3] == 22;
}

static void fill_buffer(void)
{
    need(anyblas_alloc(ctx, ANYBLAS_F32, product.length, &buffer));
    need(anyblas_copy(ctx, anyblas_host(product.given, product.length), buffer));
}

static bool buffer_holds_result(void)
{
    return !anyblas_copy(ctx, buffer, anyblas_host(array, product.length)) &&
           holds_result(&product, array);
}

/* The product is large enough for the copy threads. */
static void begin(void)
{
    product = make_job(GEMM, 320, 0);
    array = allocate(product.length, sizeof *array);
    need(anyblas_open(&ctx, "opencl"));
}

static void as_child(void)
{
    anyblas_description about;
    anyblas_context *other;
    anyblas_storage own;

    require(multiplies(ctx) && ran_on("cpu") && strstr(anyblas_last_route().reason, "forked"),
            "the CPU computes");
    require(drop_in_works(), "so does the drop-in");
    require(run_job(ctx, &product, buffer) == ANYBLAS_ERROR_NO_DEVICE &&
                !strcmp(anyblas_last_error(),
                        "gemm: a is a buffer of the process from which this one was forked"),
            "a buffer is refused");
    require(anyblas_axpy(ctx, 1, anyblas_strided(pinned, 1, 1),
                         anyblas_whole(anyblas_host(array, 1))) == ANYBLAS_ERROR_NO_DEVICE &&
                !anyblas_pointer(pinned),
            "so is pinned storage");
    require(!anyblas_describe(ctx, &about) && !strcmp(about.backend, "cpu") &&
                !anyblas_device_count(),
            "there is no device");
    require(anyblas_open(&other, "opencl") == ANYBLAS_ERROR_NO_DEVICE &&
                strstr(anyblas_last_error(), "forked"),
            "none opens");
    require(!anyblas_open(&other, "auto") && multiplies(other), "auto does");
    require(!anyblas_alloc(ctx, ANYBLAS_F32, 4, &own) && !anyblas_zero(ctx, anyblas_whole(own)) &&
                !anyblas_wait(ctx),
            "new buffers work");
    anyblas_free(&own), anyblas_free(&buffer), anyblas_free(&pinned);
    anyblas_close(other), anyblas_close(ctx);
}

static bool is_awake(pid_t thread, const char *stat)
{
    (void)thread;
    return !strstr(stat, ") S ");
}

/* The calling thread is always awake. */
static void in_child(void (*run)(void))
{
    while (getenv("FORK_WHEN_QUIET") && count_threads(is_awake) > 1)
        usleep(1000);
    require(passes_in_child(run, 60), "the child succeeds");
}

static void forking(void)
{
    begin();
    fill_buffer();
    need(anyblas_alloc_pinned(ctx, ANYBLAS_F32, 4, &pinned));
    require(multiplies(ctx) && drop_in_works(), "the parent computes");
    need(run_job(ctx, &product, buffer));
    in_child(as_child);
    require(buffer_holds_result() && multiplies(ctx) && ran_on("opencl"), "the parent goes on");
}

static void use_the_device(void)
{
    begin();
    require(multiplies(ctx) && ran_on("opencl"), "the device computes");
}

static void forking_early(void)
{
    anyblas_context *unused;

    need(anyblas_open(&unused, "auto"));
    in_child(use_the_device);
    anyblas_close(unused);
}

/* Multiplies until the exit stops it. It works on a buffer, because OpenBLAS cannot shut down while
 * a thread is inside it. */
static void *keep_multiplying(void *nothing)
{
    float *own = allocate(product.length, sizeof *own);

    while (!run_job(ctx, &product, buffer) &&
           !anyblas_copy(ctx, buffer, anyblas_host(own, product.length)))
        continue;
    require(strstr(anyblas_last_error(), "the process is exiting"), "only the exit stops a thread");
    free(own);
    return nothing;
}

static void start_another_thread(void)
{
    pthread_t thread;

    fill_buffer();
    pthread_create(&thread, NULL, keep_multiplying, NULL);
    pthread_detach(thread);
}

static void multiply_on_the_cpu(void)
{
    require(multiplies(ctx) && ran_on("cpu"), "the CPU computes");
}

static void forking_while_busy(void)
{
    use_the_device();
    start_another_thread();
    for (int i = 0; i < 5; i++)
        in_child(multiply_on_the_cpu);
}

/* An exit handler. The kernel for its trsm has never been built. */
static void at_the_end(void)
{
    job solve = make_job(TRSM, 40, 0);

    require(!reset_and_run(ctx, &solve, anyblas_host(array, solve.length)) &&
                holds_result(&solve, array),
            "a new routine works");
    require(drop_in_works() && multiplies(ctx), "so do old ones");
    require(buffer_holds_result(), "a buffer can be read");
    const anyblas_status status = run_job(ctx, &product, buffer);
    require(!status || strstr(anyblas_last_error(), "the process is exiting"),
            "work on it is done, or refused");
    require(run_job(ctx, &solve, buffer) && strstr(anyblas_last_error(), "the process is exiting"),
            "a new kernel is refused");
    anyblas_free(&buffer), anyblas_close(ctx), free_job(&solve);
    puts("the handler ran");
}

static void queue_work(void)
{
    fill_buffer();
    need(run_job(ctx, &product, buffer));
}

static void early_handler(void)
{
    atexit(at_the_end);
    begin();
    queue_work();
}

static void late_handler(void)
{
    begin();
    atexit(at_the_end);
    require(drop_in_works(), "the drop-in computes");
    queue_work();
}

static void leaving_work(void)
{
    begin();
    queue_work();
    for (int i = 0; i < 50; i++)
        need(run_job(ctx, &product, buffer));
}

static void leaving_a_thread(void)
{
    use_the_device();
    start_another_thread();
    require(multiplies(ctx), "this thread computes too");
}

/* Work on two buffers, of which the input is freed at once, and the result after the context. */
static void freeing_early(void)
{
    anyblas_storage input;

    begin();
    queue_work();
    input = buffer;
    need(anyblas_alloc(ctx, ANYBLAS_F32, product.length, &buffer));
    need(anyblas_copy(ctx, input, buffer));
    anyblas_free(&input);
    need(anyblas_alloc(ctx, ANYBLAS_F32, product.length, &input));
    need(anyblas_zero(ctx, anyblas_whole(input)));
    require(buffer_holds_result(), "queued work still had its input");
    need(anyblas_alloc_pinned(ctx, ANYBLAS_F32, 4, &pinned));
    need(run_job(ctx, &product, buffer));
    anyblas_close(ctx);
    anyblas_free(&input), anyblas_free(&pinned), anyblas_free(&buffer);
}

/* Fails if memory grows by more than `slack` after the first tenth of the steps. */
static void stays_flat(void (*step)(int), int steps, long slack)
{
    long early = 0;

    for (int i = 0; i < steps; i++) {
        if (i == steps / 10)
            early = resident_bytes();
        if (i % (steps / 200) == 0)
            alarm(HANG_SECONDS);
        step(i);
    }
    const long growth = resident_bytes() - early;
    fprintf(stderr, "it grew by %ld KiB\n", growth / 1024);
    require(growth < slack, "memory is flat");
}

static void reopen(int step)
{
    anyblas_context *fresh;

    (void)step;
    need(anyblas_open(&fresh, "opencl"));
    require(multiplies(fresh), "a fresh context computes");
    anyblas_close(fresh);
}

static void reopening(void)
{
    begin();
    stays_flat(reopen, 200, 8 << 20);
}

/* Most calls are queued. Every hundredth has a host operand, and so waits. */
static void call_once(int step)
{
    const anyblas_vector x = anyblas_strided(buffer, 8, 1);

    need(step % 100 ? anyblas_scal(ctx, -1, x) : anyblas_asum(ctx, x, anyblas_host(array, 1)));
}

static void calling(void)
{
    begin();
    fill_buffer();
    stays_flat(call_once, 1000000, 4 << 20);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"fork", forking},
                     {"fork-early", forking_early},
                     {"fork-busy", forking_while_busy},
                     {"early-handler", early_handler},
                     {"late-handler", late_handler},
                     {"exit-queued", leaving_work},
                     {"exit-busy", leaving_a_thread},
                     {"free", freeing_early},
                     {"reopen", reopening},
                     {"calls", calling}};

    alarm(HANG_SECONDS);
    setenv("ANYBLAS_BACKEND", "opencl", 1);
    for (int i = 0; argc == 2 && i < COUNT(scenarios); i++)
        if (!strcmp(argv[1], scenarios[i].name)) {
            scenarios[i].run();
            puts("the scenario is over");
            return EXIT_SUCCESS;
        }
    return EXIT_FAILURE;
}
