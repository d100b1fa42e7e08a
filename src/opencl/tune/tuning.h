/* The tuning file, whose format docs/tuning.md gives. */
#ifndef AB_OPENCL_TUNE_TUNING_H
#define AB_OPENCL_TUNE_TUNING_H

#include "opencl/runtime/device.h"
#include "opencl/tune/tuning_line.h"

typedef struct {
    ab_tuned tiles[2 * AB_THIN];
    int count;
    ab_rates_entry rates;
} ab_tuning_results;

/* Gives the device the built-in variants, and the file's entries for it. The file may be missing.
 * Any other problem gets a warning on stderr, and the entries that it affects are ignored. */
void ab_load_tuning(ab_device *device);

/* Fails if ab_save_tuning is sure to fail, so that a search is not wasted. */
anyblas_status ab_check_tuning_file(void);

/* Replaces the device's entries in one step, and keeps every other line. Names the file and the
 * entries on `report`, unless that is NULL. */
anyblas_status ab_save_tuning(const ab_device *device, const ab_tuning_results *found,
                              FILE *report);

#endif
