/* The error message, one sentence, that a failed call leaves for anyblas_last_error in its
 * thread. */
#ifndef AB_BASE_ERROR_H
#define AB_BASE_ERROR_H

#include <anyblas.h>

#include <inttypes.h>

#define AB_PRINTF(text, first) __attribute__((format(printf, text, first), cold))

enum { AB_SENTENCE = 512 };

/* Records the sentence. The arguments may include anyblas_last_error(). */
void ab_say(const char *format, ...) AB_PRINTF(1, 2);

/* Records the sentence, and has the value `status`. */
#define ab_fail(status, ...) (ab_say(__VA_ARGS__), (status))

/* Refuses the null argument `name` of the public function `function`. */
#define ab_null(function, name) ab_fail(ANYBLAS_ERROR_ARGUMENT, "%s: %s is NULL", function, name)

/* Puts the name of a public function before the sentence of a failure. Returns `status`. */
static inline anyblas_status ab_from(const char *function, anyblas_status status)
{
    if (status != ANYBLAS_OK)
        ab_say("%s: %s", function, anyblas_last_error());
    return status;
}

/* Returns from the enclosing function if `call` fails. */
#define AB_TRY(call)                                                                               \
    do {                                                                                           \
        const anyblas_status status_ = (call);                                                     \
        if (status_ != ANYBLAS_OK)                                                                 \
            return status_;                                                                        \
    } while (0)

#endif
