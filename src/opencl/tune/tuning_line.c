/* Parsing and printing the lines of the tuning file. */
#include "opencl/tune/tuning_line.h"

#include "base/integer.h"

#include <stdlib.h>
#include <string.h>

static const char *const types[] = {[ANYBLAS_F32] = "f32", [ANYBLAS_F64] = "f64"};
static const char *const roles[] = {[AB_LARGE] = "large", [AB_SMALL] = "small", [AB_THIN] = "thin"};

/* Lower case, with one space between words. Whatever is not printable ASCII counts as a space,
 * which takes care of tabs, CR, a byte order mark and a no-break space. */
static bool tidy(const char *text, size_t length, char tidied[AB_LONGEST_LINE])
{
    size_t used = 0;
    bool gap = false;

    for (const char *at = text; at < text + length && *at != '#'; at++) {
        if (*at <= ' ' || *at > '~') {
            gap = used;
            continue;
        }
        if (used + 3 > AB_LONGEST_LINE)
            return false;
        if (gap)
            tidied[used++] = ' ';
        tidied[used++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        gap = false;
    }
    tidied[used] = '\0';
    return true;
}

/* Each of these moves *at past what it finds, and past a space after that. */
static bool take(const char **at, const char *word)
{
    if (strncmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    *at += **at == ' ';
    return true;
}

static int take_one_of(const char **at, const char *const *words, int count)
{
    for (int i = 1; i < count; i++)
        if (take(at, words[i]))
            return i;
    return 0;
}

static bool take_number(const char **at, const char *before, int *number)
{
    if (!take(at, before))
        return false;
    const size_t digits = strspn(*at, "0123456789");
    if (!digits || digits > 6)
        return false;
    *number = (int)strtol(*at, NULL, 10);
    *at += digits;
    return take(at, "");
}

static const char *read_rates(const char **at, ab_rates_entry *r)
{
    if (!take_number(at, "cpu", &r->cpu) || !take_number(at, "link", &r->bus) ||
        !take_number(at, "f32", &r->floats) || !take_number(at, "f64", &r->doubles))
        return "four whole numbers must follow, as in rates cpu 30 link 20 f32 9000 f64 400";
    return r->cpu && r->bus && r->floats && r->doubles ? NULL : "a rate must be from 1 to 999999";
}

static const char *read_tiles(const char **at, ab_tuned *e)
{
    if (!take(at, "gemm"))
        return "it is not an entry, which starts with gemm or rates";
    if (!(e->type = (anyblas_type)take_one_of(at, types, AB_COUNT(types))))
        return "the type must be f32 or f64";
    if (!(e->role = (ab_tile_role)take_one_of(at, roles, AB_COUNT(roles))))
        return "the role must be large, small or thin";
    if (!take_number(at, "tile", &e->tile_rows) || !take_number(at, "x", &e->tile_cols) ||
        !take_number(at, "x", &e->tile_depth))
        return "a tile must follow the role, such as tile 64x64x8";
    if (!take_number(at, "item", &e->item_rows) || !take_number(at, "x", &e->item_cols))
        return "an item must follow the tile, such as item 8x4";
    if (!take_number(at, "speed", &e->percent) || !take(at, "%"))
        return "a speed must follow the item, such as speed 120%";
    return NULL;
}

ab_tuning_line ab_read_tuning_line(const char *text, size_t length, const char *device)
{
    char words[AB_LONGEST_LINE], name[AB_LONGEST_LINE];
    const char *at = words;
    ab_tuning_line line = {AB_DAMAGED_LINE, .problem = "it is too long"};

    if (memchr(text, '\0', length))
        return (ab_tuning_line){AB_DAMAGED_LINE, .problem = "it is not UTF-8 text"};
    if (!tidy(text, length, words) || !tidy(device, strlen(device), name))
        return line;
    if (!*words)
        return (ab_tuning_line){.kind = AB_BLANK_LINE};
    if (take_number(&at, "version", &line.version) && !*at)
        return (ab_tuning_line){AB_VERSION_LINE, .version = line.version};
    at = words;
    const bool rates = take(&at, "rates");
    line.problem = rates ? read_rates(&at, &line.rates) : read_tiles(&at, &line.entry);
    if (!line.problem && !take(&at, "on "))
        line.problem = "it must end with on and the name of a device";
    line.kind = line.problem ? AB_DAMAGED_LINE : rates ? AB_RATES_LINE : AB_TILES_LINE;
    line.matches_device = !line.problem && !strcmp(at, name);
    return line;
}

void ab_print_tuned(FILE *stream, const ab_tuned *e)
{
    fprintf(stream, "gemm %s %s tile %dx%dx%d item %dx%d", types[e->type], roles[e->role],
            e->tile_rows, e->tile_cols, e->tile_depth, e->item_rows, e->item_cols);
}

void ab_print_rates(FILE *stream, const ab_rates_entry *r)
{
    fprintf(stream, "rates cpu %d link %d f32 %d f64 %d", r->cpu, r->bus, r->floats, r->doubles);
}

void ab_print_device(FILE *stream, const char *device)
{
    char name[AB_LONGEST_LINE];

    tidy(device, strlen(device), name);
    fprintf(stream, " on %s\n", name);
}
