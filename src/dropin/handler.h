/* Reporting a wrong argument. The program's own handlers come first. libblas.so.3 has the default
 * ones in xerbla.c, and the preloaded library has none, so as not to hide handlers that are loaded
 * later. */
#ifndef AB_DROPIN_HANDLER_H
#define AB_DROPIN_HANDLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A Fortran letter that means no option, as a value from which the message can recover it. */
#define AB_BAD_LETTER(letter) (-1 - (unsigned char)(letter))

/* The sets of values that an option may have. */
typedef enum {
    AB_LAYOUT,
    AB_TRANS,
    AB_TRANS_OR_CONJ,
    AB_NO_OR_TRANS,
    AB_NO_OR_CONJ,
    AB_UPLO,
    AB_DIAG,
    AB_SIDE
} ab_option;

/* Each records why an argument is wrong, for the report that follows. */
__attribute__((cold)) void ab_explain_option(bool cblas, const char *name, int value,
                                             ab_option option);
__attribute__((cold)) void ab_explain_number(const char *name, int64_t value, int64_t least);

/* Reports argument `number` to the program's handler, or leaves the call to its provider. */
__attribute__((cold)) void ab_report_argument(const char *symbol, bool cblas, int number);

/* For a valid call with an array beyond the limit. Leaves it to its provider, or with none aborts:
 * a handler may return, and the program would go on with no result. */
__attribute__((cold)) void ab_report_limit(const char *symbol);

/* What the default handlers print. `name` need not end in a NUL. */
void ab_print_wrong_argument(const char *name, size_t length, int64_t number);

#endif
