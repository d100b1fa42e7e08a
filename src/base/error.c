/* Each thread's last error message. */
#include "base/error.h"

#include <stdarg.h>
#include <string.h>

static _Thread_local char sentence[AB_SENTENCE];

const char *anyblas_last_error(void)
{
    return sentence;
}

void ab_say(const char *format, ...)
{
    char fresh[AB_SENTENCE];
    va_list values;

    va_start(values, format);
    vsnprintf(fresh, sizeof fresh, format, values);
    va_end(values);
    memcpy(sentence, fresh, strlen(fresh) + 1);
}
