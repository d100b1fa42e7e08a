/* anyblas run: executes a program with AnyBLAS preloaded. */
#include "tool/number.h"
#include "tool/tool.h"

#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127 }; /* as in the shell */

static const char usage[] =
    "usage: anyblas run [OPTION...] PROGRAM [ARGUMENT...]\n"
    "\n"
    "Runs a program with its BLAS calls on AnyBLAS. The exit status is the program's.\n"
    "\n" BACKEND_HELP "  --log L       as ANYBLAS_LOG: a comma list of calls, summary and check\n"
    "  --math M      as ANYBLAS_MATH: default, strict or emulated\n"
    "  --memory M    as ANYBLAS_MEMORY: the cap on device memory, such as 512M or 1.5G\n";

/* Under OMP_PROC_BIND, an OpenBLAS that is built with OpenMP binds this process to one processor as
 * it loads, and the program would inherit that. So the affinity is saved before any library's
 * constructor runs. If it cannot be read, it stays empty. */
static cpu_set_t first_affinity;

static void save_affinity(void)
{
    sched_getaffinity(0, sizeof first_affinity, &first_affinity);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const at_start)(void) = save_affinity;

char *preloaded_library(void)
{
    Dl_info found;
    char *own = dladdr(anyblas_version(), &found) ? realpath(found.dli_fname, NULL) : NULL, *path;

    if (!own || asprintf(&path, "%s/libanyblas-preload.so", dirname(own)) < 0)
        die(EXIT_FAILURE, "cannot tell where AnyBLAS is installed");
    free(own);
    return path;
}

static char *find_library(void)
{
    char *path = preloaded_library();

    if (access(path, R_OK))
        die(EXIT_FAILURE, "%s: %s; run needs the shared libraries", path, strerror(errno));
    if (strpbrk(path, " :"))
        die(EXIT_FAILURE, "%s cannot be preloaded: its path has a space or a colon", path);
    return path;
}

/* What is preloaded already stays first, as a sanitizer's runtime must. */
static void preload(const char *library)
{
    const char *others = getenv("LD_PRELOAD");
    char *list;

    if (asprintf(&list, "%s%s%s", others ? others : "", others && *others ? ":" : "", library) <
            0 ||
        setenv("LD_PRELOAD", list, 1))
        die(EXIT_FAILURE, "out of memory");
    free(list);
}

/* Each option sets a variable, which the program inherits. */
static void set_variables(int argc, char **argv)
{
    static const struct option options[] = {{"backend", required_argument, NULL, 0},
                                            {"log", required_argument, NULL, 1},
                                            {"math", required_argument, NULL, 2},
                                            {"memory", required_argument, NULL, 3},
                                            {0}};
    static const char *const variables[] = {"ANYBLAS_BACKEND", "ANYBLAS_LOG", "ANYBLAS_MATH",
                                            "ANYBLAS_MEMORY"};
    bool given[COUNT(variables)] = {0};
    anyblas_context *ctx;

    for (int i; (i = next_option(argc, argv, options, usage)) != -1; given[i] = true)
        setenv(variables[i], optarg, 1);
    if (optind == argc)
        die(EXIT_USAGE, "run needs a program; see anyblas run --help");

    /* A mistyped setting stops here. A missing device does not: the program warns, and goes on. */
    if (anyblas_open(&ctx, NULL) == ANYBLAS_ERROR_SETTING) {
        for (int i = 0; i < COUNT(variables); i++)
            if (given[i])
                blame_option(variables[i], options[i].name);
        die(EXIT_USAGE, "%s", anyblas_last_error());
    }
    anyblas_close(ctx);
}

static bool has_gpu(void)
{
    anyblas_device device;

    for (int i = anyblas_device_count(); i--;)
        if (anyblas_get_device(i, &device) == ANYBLAS_OK && device.gpu)
            return true;
    return false;
}

/* NVIDIA's driver takes a third of a second to list its devices, which no run should wait for. */
static bool expects_nvidia(void)
{
    const char *drivers = getenv("OCL_ICD_FILENAMES");

    return !access("/dev/nvidiactl", F_OK) && !getenv("OCL_ICD_VENDORS") &&
           (!access("/etc/OpenCL/vendors/nvidia.icd", F_OK) ||
            (drivers && strstr(drivers, "nvidia")));
}

/* Merely listing the devices loads every driver and starts its threads. A child does that here, so
 * that a program on a machine with no GPU never has to. */
static void look_for_gpu(void)
{
    enum { NO_GPU = 3 };
    const char *backend = getenv("ANYBLAS_BACKEND");
    struct utsname machine;
    int status;

    unsetenv("ANYBLAS_NO_GPU_ON");
    if ((backend && (strcasestr(backend, "cpu") || strcasestr(backend, "opencl"))) ||
        expects_nvidia())
        return;
    const pid_t child = fork();
    if (child == 0)
        _exit(has_gpu() ? EXIT_SUCCESS : NO_GPU);
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
        WEXITSTATUS(status) == NO_GPU && !uname(&machine))
        setenv("ANYBLAS_NO_GPU_ON", machine.nodename, 1);
}

/* The program inherits this process's ID. Only that process, and none of its children, reports that
 * no BLAS call arrived. */
static void name_process(void)
{
    char number[32];

    snprintf(number, sizeof number, "%ld", (long)getpid());
    setenv("ANYBLAS_RUN_PID", number, 1);
}

int run_command(int argc, char **argv)
{
    set_variables(argc, argv);
    char *library = find_library();
    look_for_gpu();
    name_process();
    preload(library);
    free(library);
    if (CPU_COUNT(&first_affinity))
        sched_setaffinity(0, sizeof first_affinity, &first_affinity);
    execvp(argv[optind], argv + optind);
    die(errno == ENOENT ? NOT_FOUND : CANNOT_EXECUTE, "%s: %s", argv[optind], strerror(errno));
}
