/* The message for a wrong argument, and the call of the handler that reports it. */
#include "dropin/handler.h"

#include "dropin/context.h"

#include <anyblas/cblas.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OPTIONAL __attribute__((weak, visibility("default")))

OPTIONAL void xerbla_(const char *name, const CBLAS_INT *number, size_t length);
OPTIONAL extern int RowMajorStrg;
#pragma weak cblas_xerbla

/* Why the argument is wrong. A handler has no parameter for that, so the default ones read it here.
 * It is empty when LAPACK calls them. */
static _Thread_local char reason[128];

void ab_explain_option(bool cblas, const char *name, int value, ab_option option)
{
    static const char *const rules[][2] = {
        [AB_LAYOUT] = {"'R' or 'C'", "CblasRowMajor or CblasColMajor"},
        [AB_TRANS] = {"'N', 'T' or 'C'", "CblasNoTrans, CblasTrans or CblasConjTrans"},
        [AB_TRANS_OR_CONJ] = {"'N', 'T', 'C' or 'R'", "a CBLAS_TRANSPOSE"},
        [AB_NO_OR_TRANS] = {"'N' or 'T'", "CblasNoTrans or CblasTrans"},
        [AB_NO_OR_CONJ] = {"'N' or 'C'", "CblasNoTrans or CblasConjTrans"},
        [AB_UPLO] = {"'U' or 'L'", "CblasUpper or CblasLower"},
        [AB_DIAG] = {"'N' or 'U'", "CblasNonUnit or CblasUnit"},
        [AB_SIDE] = {"'L' or 'R'", "CblasLeft or CblasRight"}};
    const int letter = value < 0                 ? -1 - value
                       : value == CblasTrans     ? 'T'
                       : value == CblasConjTrans ? 'C'
                                                 : 'R';

    if (cblas || letter < ' ' || letter > '~')
        snprintf(reason, sizeof reason, "%s is %d, but must be %s", name, cblas ? value : letter,
                 rules[option][cblas]);
    else
        snprintf(reason, sizeof reason, "%s is '%c', but must be %s", name, letter,
                 rules[option][0]);
}

/* A `value` and a `least` that are both 0 stand for an increment of 0. */
void ab_explain_number(const char *name, int64_t value, int64_t least)
{
    if (value == least)
        snprintf(reason, sizeof reason, "%s is 0, but must not be", name);
    else
        snprintf(reason, sizeof reason, "%s is %" PRId64 ", but must be at least %" PRId64, name,
                 value, least);
}

void ab_print_wrong_argument(const char *name, size_t length, int64_t number)
{
    length = strnlen(name, length < 32 ? length : 32);
    while (length && name[length - 1] == ' ')
        length--;
    fprintf(stderr, "anyblas: %.*s: argument %" PRId64 " is wrong%s%s\n", (int)length, name, number,
            *reason ? ": " : "", reason);
    *reason = '\0';
}

void ab_report_argument(const char *symbol, bool cblas, int number)
{
    char name[16] = "      "; /* Fortran's is in capitals, and at least six long */

    if (ab_current_provider) {
        ab_current_provider->declined = true, *reason = '\0';
        return;
    }
    for (size_t i = 0; !cblas && symbol[i] != '_'; i++)
        name[i] = (char)(symbol[i] >= 'a' ? symbol[i] - 'a' + 'A' : symbol[i]);
    /* Netlib's handlers renumber the arguments of a row-major call unless this is 0. */
    if (&RowMajorStrg)
        RowMajorStrg = 0;
    if (cblas && cblas_xerbla)
        cblas_xerbla(number, symbol, "%s\n", reason);
    else if (!cblas && xerbla_)
        xerbla_(name, &(CBLAS_INT){number}, strlen(name));
    else
        ab_print_wrong_argument(cblas ? symbol : name, SIZE_MAX, number);
    *reason = '\0';
}

void ab_report_limit(const char *symbol)
{
    if (ab_current_provider) {
        ab_current_provider->declined = true;
        return;
    }
    fprintf(stderr, "anyblas: %s: an array spans more than the limit of 2^40 elements\n", symbol);
    abort();
}
