/* The mark on what libanyblas shares with libblas.so.3 and the module of `anyblas run`, which are
 * built and installed with it. Such symbols have the version ANYBLAS_PRIVATE, and are no API. */
#ifndef AB_BASE_EXPORT_H
#define AB_BASE_EXPORT_H

#define AB_SHARED __attribute__((visibility("default")))

#endif
