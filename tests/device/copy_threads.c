/* A call's thread limit holds for the threads that copy its operands. It is linked to the library's
 * objects, so as to set the limit directly and to pretend to more processors. */
#include "call/backend.h"
#include "tests/support/process.h"
#include "tests/support/tap.h"

#include <anyblas/cblas.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { PROCESSORS = 6, BYTES = 8 << 20, CHUNK = 64 << 10, HANG_SECONDS = 300 };

static char *operand;
static int expected; /* threads that are to read it */
static atomic_int readers, calls;

__attribute__((visibility("default"))) int __wrap_sched_getaffinity(pid_t process, size_t size,
                                                                    cpu_set_t *set);

int __wrap_sched_getaffinity(pid_t process, size_t size, cpu_set_t *set)
{
    (void)process;
    CPU_ZERO_S(size, set);
    for (size_t i = 0; i < PROCESSORS; i++)
        CPU_SET_S(i, size, set);
    return 0;
}

/* The first read of each chunk raises SIGSEGV, which this handles. The reader waits until all the
 * expected threads have arrived, and a moment more, so that any extra ones can too. */
static void count_reader(int number, siginfo_t *info, void *context)
{
    static _Thread_local int latest_call;
    const uintptr_t offset = (uintptr_t)info->si_addr - (uintptr_t)operand;

    (void)number, (void)context;
    if (offset >= BYTES)
        abort();
    readers += latest_call != calls;
    latest_call = calls;
    do
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    while (readers < expected);
    mprotect(operand + offset / CHUNK * CHUNK, CHUNK, PROT_READ);
}

static void upload(ab_device *device, void *memory, int limit)
{
    const int64_t n = BYTES / sizeof(float);
    const ab_operand from = ab_general(&(ab_operand){ANYBLAS_F32, .host = operand}, 0, n, 1, 1, n);
    const ab_operand to = ab_general(&(ab_operand){ANYBLAS_F32, .device = memory}, 0, n, 1, 1, n);
    const ab_call call = ab_copy_call(&from, &to);

    calls++;
    readers = 0;
    expected = limit && limit < PROCESSORS ? limit : PROCESSORS;
    mprotect(operand, BYTES, PROT_NONE);
    need(ab_opencl.run(device, &call, &(ab_settings){.threads = limit}, &(ab_outcome){0}));
    if (!ok(readers == expected, "with a limit of %d, %d copy", limit, expected))
        note("%d did", (int)readers);
}

int main(void)
{
    static const int limits[] = {3, 1, 0, 2, 1, 64, 4};
    static float y[BYTES / sizeof(float)];
    ab_device *device;
    anyblas_device facts;
    const char *reason;
    void *memory;

    if (!anyblas_device_count()) {
        skip("all", "there is no OpenCL device");
        return done();
    }
    alarm(HANG_SECONDS);
    operand = mmap(NULL, BYTES, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    setenv("OPENBLAS_NUM_THREADS", "1", 1), setenv("ANYBLAS_BACKEND", "opencl", 1);
    cblas_saxpy(COUNT(y), 1, (const float *)operand, 1, y, 1);
    ok(!count_threads(is_copy_thread),
       "the drop-in starts no thread if OpenBLAS may have only one");

    need(ab_opencl.open(&(ab_choice){.mode = AB_OPENCL}, &device, &facts, &reason));
    need(ab_opencl.allocate(device, BYTES, &memory));
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = count_reader, .sa_flags = SA_SIGINFO},
              NULL);
    upload(device, memory, 1);
    ok(!count_threads(is_copy_thread), "for which no thread is started");
    for (int i = 0; i < COUNT(limits); i++)
        upload(device, memory, limits[i]);
    ab_opencl.release(memory), ab_opencl.close(device);
    return done();
}
