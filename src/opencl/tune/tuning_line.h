/* One line of the tuning file. */
#ifndef AB_OPENCL_TUNE_TUNING_LINE_H
#define AB_OPENCL_TUNE_TUNING_LINE_H

#include "opencl/gemm/variants.h"

enum { AB_TUNING_VERSION = 1, AB_LONGEST_LINE = 512, AB_MOST_RATE = 999999 };

/* In GFLOP/s and GB/s. The file's word for `bus` is "link". */
typedef struct {
    int cpu, bus, floats, doubles;
} ab_rates_entry;

typedef enum {
    AB_BLANK_LINE,
    AB_VERSION_LINE,
    AB_TILES_LINE,
    AB_RATES_LINE,
    AB_DAMAGED_LINE
} ab_line_kind;

typedef struct {
    ab_line_kind kind;
    int version;
    ab_tuned entry;
    ab_rates_entry rates;
    bool matches_device; /* the entry is for the device that was asked about */
    const char *problem; /* of a damaged line */
} ab_tuning_line;

ab_tuning_line ab_read_tuning_line(const char *text, size_t length, const char *device);

/* The first two print the start of an entry; the search's progress lines begin with ab_print_tuned
 * too. The last ends an entry's line with the device's name. */
void ab_print_tuned(FILE *stream, const ab_tuned *entry);
void ab_print_rates(FILE *stream, const ab_rates_entry *rates);
void ab_print_device(FILE *stream, const char *device);

#endif
