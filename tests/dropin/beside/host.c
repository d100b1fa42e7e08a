/* A program that knows nothing of AnyBLAS, and loads plugins. Its arguments come in pairs:
 *
 *     now FILE, lazy FILE, global FILE   load it with that flag; or if it is loaded, select it
 *     call FUNCTION                      print what that function of the latest plugin returns
 *     swap FILE                          load it, call its asum and unload it, 2000 times
 *     fork FUNCTION                      as call, in a child
 *     wait SECONDS                       sleep
 *     maps TEXT                          print whether the name of a mapped file has that text */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void *found(void *handle)
{
    if (handle)
        return handle;
    puts(dlerror());
    exit(EXIT_FAILURE);
}

/* Every call comes from this one place. */
__attribute__((noinline)) static double call(void *plugin, const char *function)
{
    const volatile double result = ((double (*)(void))found(dlsym(plugin, function)))();
    return result;
}

static double reload(const char *file)
{
    double sum = 0;

    for (int i = 0; i < 2000; i++) {
        void *plugin = found(dlopen(file, RTLD_NOW));
        sum += call(plugin, "asum");
        dlclose(plugin);
    }
    return sum;
}

static void call_in_child(void *plugin, const char *function)
{
    fflush(stdout);
    if (fork() == 0) {
        printf("%g ", call(plugin, function));
        fflush(stdout);
        _exit(EXIT_SUCCESS);
    }
    wait(NULL);
}

static const char *is_mapped(const char *text)
{
    FILE *maps = found(fopen("/proc/self/maps", "r"));
    char line[4096];
    const char *answer = "no";

    while (fgets(line, sizeof line, maps))
        answer = strstr(line, text) ? "yes" : answer;
    fclose(maps);
    return answer;
}

int main(int argc, char **argv)
{
    void *plugin = NULL;

    for (int i = 1; i + 1 < argc; i += 2) {
        const char *verb = argv[i], *object = argv[i + 1];
        if (!strcmp(verb, "call"))
            printf("%g ", call(plugin, object));
        else if (!strcmp(verb, "swap"))
            printf("%g ", reload(object));
        else if (!strcmp(verb, "fork"))
            call_in_child(plugin, object);
        else if (!strcmp(verb, "wait"))
            sleep((unsigned)strtoul(object, NULL, 10));
        else if (!strcmp(verb, "maps"))
            printf("%s ", is_mapped(object));
        else
            plugin = found(dlopen(object, !strcmp(verb, "lazy")     ? RTLD_LAZY
                                          : !strcmp(verb, "global") ? RTLD_NOW | RTLD_GLOBAL
                                                                    : RTLD_NOW));
    }
    puts("end");
    return EXIT_SUCCESS;
}
