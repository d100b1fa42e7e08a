/* Finding and reading the tuning file, and replacing it atomically. */
#include "opencl/tune/tuning.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 20, MOST_WARNINGS = 10 };

static const char heading[] = "# What `anyblas tune` found. Delete a line to undo it.\n";

typedef struct {
    char path[PATH_MAX];
    char *text;
    size_t size;
} tuning_file;

/* The XDG specification says to ignore a relative path. */
static bool find_path(char path[PATH_MAX])
{
    const char *config = secure_getenv("XDG_CONFIG_HOME"), *home = secure_getenv("HOME");

    if (config && *config == '/')
        return snprintf(path, PATH_MAX, "%s/anyblas/tuning", config) < PATH_MAX;
    return home && *home && snprintf(path, PATH_MAX, "%s/.config/anyblas/tuning", home) < PATH_MAX;
}

/* An absent file reads as empty. Returns what is wrong, or NULL. The caller frees the text. */
static const char *read_file(tuning_file *f)
{
    struct stat about;

    if (stat(f->path, &about) != 0)
        return errno == ENOENT || errno == ENOTDIR ? NULL : strerror(errno);
    if (!S_ISREG(about.st_mode) || about.st_size > MOST_BYTES)
        return "it is not a file of at most 1 MiB";
    f->text = malloc((size_t)about.st_size + 1);
    FILE *stream = f->text ? fopen(f->path, "re") : NULL;
    if (!stream)
        return strerror(errno);
    f->size = fread(f->text, 1, (size_t)about.st_size, stream);
    const bool failed = ferror(stream);
    fclose(stream);
    return failed ? "it cannot be read" : NULL;
}

/* The length of the line at `start`, with its LF, CRLF or CR. */
static size_t line_length(const tuning_file *f, size_t start)
{
    size_t end = start;

    while (end < f->size && f->text[end] != '\n' && f->text[end] != '\r')
        end++;
    end += end + 1 < f->size && f->text[end] == '\r' && f->text[end + 1] == '\n';
    return end + (end < f->size) - start;
}

/* What is wrong with the first line that is not blank, or NULL. Sets *number to that line's, or to
 * 0 if there is none. */
static const char *check_version(const tuning_file *f, int *number)
{
    *number = 1;
    for (size_t at = 0; at < f->size; at += line_length(f, at), ++*number) {
        const ab_tuning_line line = ab_read_tuning_line(f->text + at, line_length(f, at), "");
        if (memchr(f->text + at, '\0', line_length(f, at)))
            return line.problem;
        if (line.kind == AB_VERSION_LINE && line.version > AB_TUNING_VERSION)
            return "a later AnyBLAS wrote the file";
        if (line.kind != AB_BLANK_LINE)
            return line.kind == AB_VERSION_LINE && line.version
                       ? NULL
                       : "the file must start with version 1";
    }
    *number = 0;
    return NULL;
}

/* Each context reads the file, but a process warns of each problem only once. */
static bool is_first_warning(int line, const char *why)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct {
        int line;
        const char *why;
    } warned[4 * MOST_WARNINGS];
    static int count;
    int i = 0;

    pthread_mutex_lock(&lock);
    while (i < count && (warned[i].line != line || warned[i].why != why))
        i++;
    const bool first = i == count;
    if (first && count < AB_COUNT(warned))
        warned[count].line = line, warned[count++].why = why;
    pthread_mutex_unlock(&lock);
    return first;
}

static void warn(const char *path, int line, const char *why)
{
    char place[32] = "";

    if (line)
        snprintf(place, sizeof place, ", line %d", line);
    if (is_first_warning(line, why))
        fprintf(stderr, "anyblas: %s%s: %s; using the built-in values\n", path, place, why);
}

static void warn_of_entry(int line, const char *why)
{
    char path[PATH_MAX];
    warn(find_path(path) ? path : "the tuning file", line, why);
}

/* Returns why the device cannot use it, or NULL. */
static const char *load_entry(ab_device *device, const ab_tuning_line *line, int number)
{
    if (line->kind == AB_TILES_LINE)
        return ab_add_tuned(device->variants, &device->profile, &line->entry, number);
    device->profile.tuned.cpu = line->rates.cpu;
    device->profile.tuned.bus = line->rates.bus;
    device->profile.tuned.floats = line->rates.floats;
    device->profile.tuned.doubles = line->rates.doubles;
    return NULL;
}

static void load_entries(ab_device *device, const tuning_file *f, int version_line)
{
    int number = 1, warnings = 0;

    for (size_t at = 0; at < f->size; at += line_length(f, at), number++) {
        const ab_tuning_line line =
            ab_read_tuning_line(f->text + at, line_length(f, at), device->facts.name);
        const char *problem =
            line.matches_device ? load_entry(device, &line, number) : line.problem;
        if (line.kind == AB_VERSION_LINE && number != version_line)
            problem = "the version is given twice";
        if (problem && ++warnings <= MOST_WARNINGS)
            warn(f->path, number, problem);
    }
    if (warnings > MOST_WARNINGS)
        warn(f->path, 0, "still more lines are damaged");
}

void ab_load_tuning(ab_device *device)
{
    tuning_file f = {0};
    int line = 0;

    ab_list_variants(device->variants, &device->profile);
    device->variants->warn_of_entry = warn_of_entry;
    if (!find_path(f.path))
        return;
    const char *problem = read_file(&f);
    problem = problem ? problem : check_version(&f, &line);
    if (problem)
        warn(f.path, line, problem);
    else
        load_entries(device, &f, line);
    free(f.text);
}

static anyblas_status cannot_write(const char *path, const char *why)
{
    return ab_fail(ANYBLAS_ERROR_OUTPUT, "cannot write %s: %s", path, why);
}

/* Makes the file's directory and locks it, so that two searches do not lose each other's entries.
 * The caller closes *lock, and frees the text. A symbolic link is followed, so that it is not
 * replaced by a file. */
static anyblas_status open_for_writing(tuning_file *f, int *lock, int *version_line)
{
    char path[PATH_MAX];

    if (!find_path(path))
        return cannot_write("the tuning file",
                            "neither XDG_CONFIG_HOME nor HOME names a directory");
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path, 0700) != 0 && access(path, F_OK) != 0)
            return cannot_write(path, strerror(errno == ENOENT ? EACCES : errno));
    }
    if (!realpath(path, f->path))
        memcpy(f->path, path, sizeof path);
    memcpy(path, f->path, sizeof path);
    *strrchr(path, '/') = '\0';
    *lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0 || access(path, W_OK) != 0)
        return cannot_write(f->path, strerror(errno));
    flock(*lock, LOCK_EX);
    const char *problem = read_file(f);
    problem = problem ? problem : check_version(f, version_line);
    return problem ? ab_fail(ANYBLAS_ERROR_OUTPUT, "%s is left as it is: %s; mend or remove it",
                             f->path, problem)
                   : ANYBLAS_OK;
}

static void write_results(FILE *stream, const char *device, const ab_tuning_results *found)
{
    for (int i = 0; i < found->count; i++) {
        ab_print_tuned(stream, &found->tiles[i]);
        fprintf(stream, " speed %d%%", found->tiles[i].percent);
        ab_print_device(stream, device);
    }
    ab_print_rates(stream, &found->rates);
    ab_print_device(stream, device);
}

static void write_lines(FILE *stream, const tuning_file *f, bool has_version, const char *device,
                        const ab_tuning_results *found)
{
    for (size_t at = 0; at < f->size; at += line_length(f, at)) {
        const size_t length = line_length(f, at);
        if (ab_read_tuning_line(f->text + at, length, device).matches_device)
            continue;
        fwrite(f->text + at, 1, length, stream);
        if (f->text[at + length - 1] != '\n')
            fputc('\n', stream);
    }
    if (!has_version)
        fprintf(stream, "%sversion %d\n", heading, AB_TUNING_VERSION);
    write_results(stream, device, found);
}

static anyblas_status replace(const tuning_file *f, bool has_version, const char *device,
                              const ab_tuning_results *found)
{
    char draft[PATH_MAX + 8];
    struct stat about = {.st_mode = 0644};

    snprintf(draft, sizeof draft, "%s.XXXXXX", f->path);
    const int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return cannot_write(f->path, strerror(errno));
    FILE *stream = fdopen(file, "w");
    if (!stream) {
        const anyblas_status status = cannot_write(f->path, strerror(errno));
        close(file), unlink(draft);
        return status;
    }
    stat(f->path, &about);
    write_lines(stream, f, has_version, device, found);
    const bool written =
        !fflush(stream) && !ferror(stream) && !fchmod(file, about.st_mode & 0777) && !fsync(file);
    if (!fclose(stream) && written && !rename(draft, f->path))
        return ANYBLAS_OK;
    const anyblas_status status = cannot_write(f->path, strerror(errno));
    unlink(draft);
    return status;
}

static anyblas_status close_after(anyblas_status status, tuning_file *f, int lock)
{
    if (lock >= 0)
        close(lock);
    free(f->text);
    return status;
}

anyblas_status ab_check_tuning_file(void)
{
    tuning_file f = {0};
    int lock = -1, version_line = 0;
    const anyblas_status status = open_for_writing(&f, &lock, &version_line);

    return close_after(status, &f, lock);
}

anyblas_status ab_save_tuning(const ab_device *device, const ab_tuning_results *found, FILE *report)
{
    tuning_file f = {0};
    int lock = -1, version_line = 0;
    anyblas_status status = open_for_writing(&f, &lock, &version_line);

    if (!status)
        status = replace(&f, version_line, device->facts.name, found);
    if (!status && report) {
        fprintf(report, "Kept in %s:\n", f.path);
        write_results(report, device->facts.name, found);
    }
    return close_after(status, &f, lock);
}
