/* Telling the OpenCL drivers' shared libraries from the program's. */
#ifndef AB_OPENCL_RUNTIME_LIBRARIES_H
#define AB_OPENCL_RUNTIME_LIBRARIES_H

#include <stdbool.h>
#include <stdint.h>

int ab_count_libraries(void);

/* Takes all that were loaded after the first `count` to be a driver's. */
void ab_note_driver_libraries(int count);

bool ab_driver_has_address(uintptr_t address);

/* Whether a driver's constants hold the name of this environment variable. */
bool ab_driver_has_name(const char *name);

#endif
