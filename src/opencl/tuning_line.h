/* One line of the tuning file. */
#ifndef AB_TUNING_LINE_H
#define AB_TUNING_LINE_H

#include "opencl/variants.h"

enum { AB_TUNING_VERSION = 1, AB_LONGEST_LINE = 512 };

typedef enum { AB_BLANK_LINE, AB_VERSION_LINE, AB_ENTRY_LINE, AB_DAMAGED_LINE } ab_line_kind;

typedef struct {
    ab_line_kind kind;
    int version;
    ab_tuned entry;
    bool is_ours;      /* the entry is for the device that was asked about */
    const char *fault; /* of a damaged line */
} ab_tuning_line;

ab_tuning_line ab_read_tuning_line(const char *text, size_t length, const char *device);

/* An entry up to the name of its device, and the whole line. */
void ab_print_tuned(FILE *stream, const ab_tuned *entry);
void ab_write_tuning_line(FILE *stream, const ab_tuned *entry, const char *device);

#endif
