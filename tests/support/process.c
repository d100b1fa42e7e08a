/* A test's own process: its children, threads, memory and stderr. */
#include "tests/support/process.h"

#include "tests/support/tap.h"

#include <glob.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *captured;
static int real_stderr;

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "not so: %s (last route: %s; last error: %s)\n", what,
            anyblas_last_route().reason, anyblas_last_error());
    _exit(EXIT_FAILURE);
}

bool passes_in_child(void (*run)(void), unsigned seconds)
{
    int status = -1;
    const pid_t child = fork();

    if (!child) {
        alarm(seconds);
        run();
        exit(EXIT_SUCCESS);
    }
    if (waitpid(child, &status, 0) == child && WIFSIGNALED(status))
        note("the child was killed: %s", strsignal(WTERMSIG(status)));
    return !status;
}

static void finds_no_device(void)
{
    _exit(anyblas_device_count() > 0);
}

bool child_finds_no_device(void)
{
    return passes_in_child(finds_no_device, 300);
}

int count_threads(bool (*counts)(pid_t thread, const char *stat))
{
    glob_t threads;
    int count = 0;

    require(!glob("/proc/self/task/*/stat", 0, NULL, &threads), "the threads are listed");
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        FILE *file = fopen(threads.gl_pathv[i], "r");
        char stat[128];
        if (!file)
            continue; /* it has ended */
        count += fgets(stat, sizeof stat, file) && counts((pid_t)strtol(stat, NULL, 10), stat);
        fclose(file);
    }
    globfree(&threads);
    return count;
}

bool is_copy_thread(pid_t thread, const char *stat)
{
    (void)thread;
    return strstr(stat, "(anyblas-copy)");
}

long resident_bytes(void)
{
    char line[128];

    malloc_trim(0);
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file)) {
        puts("Bail out! /proc/self/statm cannot be read");
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return strtol(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

void start_capture(void)
{
    captured = tmpfile();
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
}

const char *end_capture(void)
{
    static char text[4096];

    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(captured);
    text[fread(text, 1, sizeof text - 1, captured)] = '\0';
    fclose(captured);
    return text;
}

int count_warnings(const char *text)
{
    int count = 0;

    for (; (text = strstr(text, "anyblas: warning: ")); text++)
        count++;
    return count;
}
