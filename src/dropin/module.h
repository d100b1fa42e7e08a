/* What the preloaded library asks of libanyblas-run.so, the module that it opens when a call is to
 * be computed or logged. The module also exports the drop-in's functions, by their own names.
 * libanyblas-run64.so is the same module with 64-bit integers. */
#ifndef AB_DROPIN_MODULE_H
#define AB_DROPIN_MODULE_H

#include "base/log.h"
#include "call/call.h"

typedef struct {
    /* Reads the settings and loads what they need, unless `shared` is the other module's context.
     * The loader must be free. */
    anyblas_context *(*open)(anyblas_context *shared);
    /* Has `call_entry` call one of the drop-in's functions, with `provider` behind it or NULL. */
    void (*run)(void (*call_entry)(void *arguments), void *arguments, ab_provider *provider);
    /* Logs a call that went straight to its provider. With no `reason`, it was too small. */
    void (*log)(const ab_logged_call *call, const char *reason, double start);
    /* For the main thread to call as it exits, since another may have opened the module. */
    void (*note_exit)(void);
} ab_module;

AB_SHARED extern const ab_module ab_run_module;

#endif
