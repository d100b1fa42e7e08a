/* Whether a loaded library is an OpenBLAS that the CPU backend can call. configure asks this of
 * each file that it considers, and the library asks again, since the file may have been replaced.
 */
#ifndef AB_CPU_OPENBLAS_CHECK_H
#define AB_CPU_OPENBLAS_CHECK_H

#include <dlfcn.h>
#include <string.h>

/* NULL if it is; otherwise the reason, worded to follow the file's name. */
static inline const char *ab_check_openblas(void *library)
{
    void *symbol = dlsym(library, "openblas_get_config");
    char *(*get_config)(void);

    memcpy(&get_config, &symbol, sizeof get_config);
    if (get_config ? strstr(get_config(), "USE64BITINT") != NULL
                   : dlsym(library, "openblas_get_config64_") ||
                         dlsym(library, "openblas_get_config_64") ||
                         dlsym(library, "scipy_openblas_get_config64_"))
        return "is an OpenBLAS with 64-bit integers (ILP64), and AnyBLAS needs the 32-bit build";
    if (!get_config)
        return "is not an OpenBLAS with the standard names: it has no openblas_get_config";
    return dlsym(library, "cblas_dgemm") ? NULL : "is an OpenBLAS that was built without CBLAS";
}

#endif
