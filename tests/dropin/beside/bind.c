/* Preloaded, this binds the `anyblas` command to one processor as it starts. So does an OpenBLAS
 * that is built with OpenMP, under OMP_PROC_BIND. */
#include <errno.h>
#include <sched.h>
#include <string.h>

__attribute__((constructor)) static void bind_to_one(void)
{
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    if (strstr(program_invocation_short_name, "anyblas"))
        sched_setaffinity(0, sizeof one, &one);
}
