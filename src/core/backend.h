/* What core asks of the two backends. Their failures leave a sentence with no routine's name. */
#ifndef AB_BACKEND_H
#define AB_BACKEND_H

#include "core/call.h"
#include "core/settings.h"

/* Runs calls whose operands are all in host memory. */
typedef struct {
    /* Must succeed before `run`. Sets *description to a static string. */
    anyblas_status (*load)(const char **description);
    anyblas_status (*run)(const ab_call *call);
} ab_host_backend;

typedef struct ab_device ab_device;

/* Runs calls on operands in its own memory, the host's, or both. Threads may share a device. */
typedef struct {
    int (*count)(void);
    anyblas_status (*describe)(int index, anyblas_device *facts);
    /* Opens the device that `choice` asks for. Sets *reason to a static string. */
    anyblas_status (*open)(const ab_choice *choice, ab_device **device, anyblas_device *facts,
                           const char **reason);
    void (*close)(ab_device *device);
    anyblas_status (*allocate)(ab_device *device, int64_t bytes, void **memory);
    void (*release)(void *memory);
    /* Names what it ran in *kernel. If it fails, a call on host memory alone has written nothing.
     */
    anyblas_status (*run)(ab_device *device, const ab_call *call, const ab_settings *settings,
                          const char **kernel);
    anyblas_status (*wait)(ab_device *device);
    anyblas_status (*tune)(ab_device *device, const ab_settings *settings, double seconds,
                           FILE *report);
} ab_device_backend;

extern const ab_host_backend ab_cpu;
extern const ab_device_backend ab_opencl;

#endif
