/* The device leaves its process as it found it, under the native API and the drop-in. A driver
 * starts only once, so each case runs in a child of a process that never uses one. */
#include "tests/support/process.h"
#include "tests/support/shim.h"
#include "tests/support/tap.h"

#include <anyblas/cblas.h>
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { HANG_SECONDS = 300, MOST_VARIABLES = 4096, LONG = 1 << 20 /* for the copy threads */ };

static bool drop_in;
static anyblas_context *ctx;
static anyblas_storage buffer;
static double y[LONG];
static atomic_int signals_taken;

/* The steps of a program. For the drop-in, only those that compute do anything. */

static void list_devices(void)
{
    require(drop_in || anyblas_device_count() > 0, "there is a device");
}

static void open_device(void)
{
    need(drop_in ? ANYBLAS_OK : anyblas_open(&ctx, "opencl"));
}

static void take_buffer(void)
{
    need(drop_in ? ANYBLAS_OK : anyblas_alloc(ctx, ANYBLAS_F64, 4, &buffer));
}

static void solve(void)
{
    double a = 2, b[] = {4, 4, 4};
    const anyblas_matrix triangle = anyblas_upper(anyblas_col_major(anyblas_host(&a, 1), 1, 1));
    const anyblas_matrix x = anyblas_col_major(anyblas_host(b, 3), 3, 1);
    const int launches = seen.launches;

    if (drop_in)
        cblas_dtrsm(CblasColMajor, CblasRight, CblasUpper, CblasNoTrans, CblasNonUnit, 3, 1, 1, &a,
                    1, b, 3);
    else
        need(anyblas_trsm(ctx, 1, x, triangle, x));
    require(b[0] == 2 && b[1] == 2 && b[2] == 2 && seen.launches > launches, "the device solves");
}

/* y += x */
static void add(const double *x, int n)
{
    const int launches = seen.launches;

    if (drop_in)
        cblas_daxpy(n, 1, x, 1, y, 1);
    else
        need(anyblas_axpy(ctx, 1, anyblas_whole(anyblas_host(x, n)),
                          anyblas_whole(anyblas_host(y, n))));
    require(seen.launches > launches, "the device adds");
}

static void add_long_vectors(void)
{
    static double x[LONG];
    add(x, LONG);
}

static void wait_for_device(void)
{
    need(drop_in ? ANYBLAS_OK : anyblas_wait(ctx));
}

static void close_device(void)
{
    anyblas_free(&buffer), anyblas_close(ctx);
}

static void (*steps[])(void) = {list_devices,     open_device,     take_buffer, solve,
                                add_long_vectors, wait_for_device, close_device};

/* Signals and variables. */

typedef struct {
    struct sigaction actions[NSIG];
    sigset_t mask;
    stack_t stack;
    const char *variables[MOST_VARIABLES];
} state;

static state expected;

static void read_state(state *s)
{
    memset(s, 0, sizeof *s);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &s->actions[number]);
    pthread_sigmask(SIG_BLOCK, NULL, &s->mask);
    sigaltstack(NULL, &s->stack);
    for (int i = 0; i < MOST_VARIABLES && environ[i]; i++)
        s->variables[i] = environ[i];
}

static void require_expected_state(void)
{
    static state now;

    read_state(&now);
    for (int number = 1; number < NSIG; number++) {
        require(now.actions[number].sa_handler == expected.actions[number].sa_handler,
                "the dispositions are the same");
        require(sigismember(&now.mask, number) == sigismember(&expected.mask, number),
                "the signal mask is the same");
    }
    require(now.stack.ss_sp == expected.stack.ss_sp, "the signal stack is the same");
    require(!memcmp(now.variables, expected.variables, sizeof now.variables),
            "the variables are the same");
}

static void take_signal(int number)
{
    (void)number;
    signals_taken++;
}

static void keeps_state(void)
{
    sigset_t blocked;

    sigemptyset(&blocked), sigaddset(&blocked, SIGQUIT);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    signal(SIGUSR1, take_signal), signal(SIGHUP, SIG_IGN);
    read_state(&expected);
    for (int i = 0; i < COUNT(steps); i++)
        steps[i](), require_expected_state();
    raise(SIGHUP), raise(SIGUSR1);
    require(signals_taken == 1, "the handler runs");
}

/* PoCL then overwrites a variable, and leaves LLVM to install its handlers at a build. */
static void keeps_state_later(void)
{
    setenv("HWLOC_PLUGINS_PATH", "/nowhere", 1), setenv("POCL_SIGFPE_HANDLER", "0", 1);
    setenv("POCL_KERNEL_CACHE", "0", 1);
    keeps_state();
}

static void *change_state(void *nothing)
{
    signal(SIGUSR2, take_signal), signal(SIGTERM, SIG_IGN);
    setenv("SET_BY_THE_PROGRAM", "1", 1);
    return nothing;
}

static void change_state_in_a_thread(void)
{
    pthread_t thread;

    require(!pthread_create(&thread, NULL, change_state, NULL) && !pthread_join(thread, NULL),
            "a thread runs");
}

static void keeps_changes(void)
{
    shim.during_build = change_state_in_a_thread;
    open_device(), solve();
    require(signal(SIGUSR2, SIG_DFL) == take_signal && signal(SIGTERM, SIG_DFL) == SIG_IGN,
            "the new dispositions stay");
    require(getenv("SET_BY_THE_PROGRAM"), "the new variable stays");
}

static bool send_signal(pid_t thread, const char *stat)
{
    (void)stat;
    return !tgkill(getpid(), thread, SIGUSR1);
}

/* A thread that does not block a signal takes it before it does any more work. */
static void leaves_signals_to_the_program(void)
{
    open_device(), solve(), add_long_vectors();
    signal(SIGUSR1, take_signal);
    count_threads(send_signal);
    add_long_vectors(), close_device();
    require(signals_taken == 1, "only this thread takes the signal");
}

static void keeps_errno(void)
{
    open_device(), solve();
    errno = EDOM;
    add_long_vectors();
    require(errno == EDOM, "errno is the same");
    close_device();
}

/* Cancellation. */

static int steps_done;

static void *step_while_cancelled(void *nothing)
{
    pthread_cancel(pthread_self());
    steps[steps_done]();
    steps_done++;
    pthread_testcancel();
    return nothing;
}

static void defers_cancellation(void)
{
    for (int i = 0; i < COUNT(steps); i++) {
        pthread_t thread;
        void *result = NULL;
        require(!pthread_create(&thread, NULL, step_while_cancelled, NULL) &&
                    !pthread_join(thread, &result),
                "a thread runs");
        require(steps_done == i + 1, "the call returns");
        require(result == PTHREAD_CANCELED, "the thread is cancelled afterwards");
    }
}

/* The floating-point environment. */

static void enables_traps(void)
{
    _exit(feenableexcept(FE_OVERFLOW) == -1);
}

static void survives_traps(void)
{
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const int traps = fegetexcept();
    for (int i = 0; i < COUNT(steps); i++)
        steps[i]();
    require(fegetexcept() == traps, "the traps stay on");
}

static void keeps_flags(void)
{
    double a[] = {1, 2, 3, 4}, c[4];
    const anyblas_matrix in = anyblas_col_major(anyblas_host(a, 4), 2, 2);

    feclearexcept(FE_ALL_EXCEPT);
    feraiseexcept(FE_DIVBYZERO);
    open_device();
    if (drop_in)
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, a, 2, a, 2, 0, c, 2);
    else
        need(anyblas_gemm(ctx, 1, in, in, 0, anyblas_col_major(anyblas_host(c, 4), 2, 2)));
    require(fetestexcept(FE_ALL_EXCEPT) == FE_DIVBYZERO, "an exact product changes no flag");
    close_device();
}

static void ignores_modes(void)
{
    static const double x[] = {0x1p-80, 0x1p-1060}, sums[] = {1, 0x1p-1060};
    fenv_t usual;

    fegetenv(&usual);
    fesetround(FE_UPWARD);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040); /* flush to zero, and denormals are zero */
    const unsigned modes = _mm_getcsr();
#endif
    y[0] = 1;
    open_device(), add(x, COUNT(x));
#ifdef __x86_64__
    require(_mm_getcsr() == modes, "the modes stay");
#endif
    require(fegetround() == FE_UPWARD, "the rounding mode stays");
    fesetenv(&usual);
    require(y[0] == sums[0] && y[1] == sums[1], "the device rounds to nearest, with subnormals");
    close_device();
}

int main(void)
{
    /* OpenBLAS's threads would take signals. */
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    setenv("ANYBLAS_BACKEND", "opencl", 1);
    if (child_finds_no_device()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    for (int i = 0; i < 2; i++) {
        drop_in = i;
        heading(drop_in ? "the drop-in" : "the native API");
        ok(passes_in_child(keeps_state, HANG_SECONDS), "signals and variables stay as they were");
        ok(passes_in_child(keeps_state_later, HANG_SECONDS),
           "also if the driver overwrites one, or waits for a build");
        ok(passes_in_child(keeps_changes, HANG_SECONDS), "another thread's changes are not undone");
        ok(passes_in_child(leaves_signals_to_the_program, HANG_SECONDS),
           "the driver's threads take no signals");
        ok(passes_in_child(keeps_errno, HANG_SECONDS), "errno stays");
        ok(passes_in_child(defers_cancellation, HANG_SECONDS),
           "a cancelled thread finishes its call, and others follow");
        if (passes_in_child(enables_traps, HANG_SECONDS))
            ok(passes_in_child(survives_traps, HANG_SECONDS), "nothing traps");
        else
            skip("nothing traps", "the processor has no traps");
        ok(passes_in_child(keeps_flags, HANG_SECONDS), "exception flags stay");
        ok(passes_in_child(ignores_modes, HANG_SECONDS),
           "the caller's floating-point modes stay, and change no result");
    }
    return done();
}
