/* What the subcommands of `anyblas` share. */
#ifndef TOOL_TOOL_H
#define TOOL_TOOL_H

#include <anyblas.h>

#include <getopt.h>

enum { EXIT_USAGE = 2 };

/* The line of --help for the option that most commands have. */
#define BACKEND_HELP                                                                               \
    "  --backend B   as ANYBLAS_BACKEND: auto, cpu, opencl, opencl:INDEX or opencl:PART-OF-NAME\n"

/* Each takes the arguments from its own name on, and returns the exit status. */
int info_command(int argc, char **argv);
int verify_command(int argc, char **argv);
int bench_command(int argc, char **argv);
int tune_command(int argc, char **argv);
int run_command(int argc, char **argv);

/* Prints "anyblas: " and the message on stderr, and exits. */
_Noreturn void die(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Exits with the library's sentence if a call failed. */
void must(anyblas_status status);

/* Exits if a write to stdout has failed. A long command calls it after each line. */
void check_output(void);

/* Exits if the library's last error is about the value of `setting`, and adds the
 * option that gave that value, such as "backend". */
void blame_option(const char *setting, const char *option);

/* Prints `usage` and exits, if the word is --help or -h. */
void help_if_asked(const char *word, const char *usage);

/* The `val` of the next option, or -1 after the last. Exits on an unknown one, and on --help. */
int next_option(int argc, char **argv, const struct option *options, const char *usage);

/* An option's value, which must be a whole number from `least` to 2^60. */
int64_t read_count(const char *option, const char *text, int64_t least);

/* Exits if any argument is left after the options. */
void refuse_operands(int argc, char **argv);

/* Opens `backend` as anyblas_open does, except that `auto` sends every call to its choice. */
anyblas_context *open_fixed(const char *backend, anyblas_description *about);

/* The path of the library that `run` preloads, beside the one that this command runs on. The caller
 * frees it. */
char *preloaded_library(void);

/* The device's name, or the OpenBLAS in use. */
const char *processor_of(const anyblas_description *about);

#endif
