#include "dropin/handler.h"

#include "dropin/arguments.h"

#include <string.h>

#define OPTIONAL __attribute__((weak, visibility("default")))

OPTIONAL void xerbla_(const char *name, const int *number, size_t length);
OPTIONAL extern int RowMajorStrg;
#pragma weak cblas_xerbla

/* A handler's arguments have no room for the reason, so it waits here. LAPACK's faults have none.
 */
static _Thread_local char reason[128];

void ab_refuse_option(ab_entry *e, const char *name, int value, ab_option option)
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

    if (e->fault)
        return;
    e->fault = e->taken;
    if (e->cblas || letter < ' ' || letter > '~')
        snprintf(reason, sizeof reason, "%s is %d, but must be %s", name, e->cblas ? value : letter,
                 rules[option][e->cblas]);
    else
        snprintf(reason, sizeof reason, "%s is '%c', but must be %s", name, letter,
                 rules[option][0]);
}

/* The only rule that 0 breaks with `least` 0 is an increment's. */
void ab_refuse_number(ab_entry *e, const char *name, int64_t value, int64_t least)
{
    if (e->fault)
        return;
    e->fault = e->taken;
    if (value == least)
        snprintf(reason, sizeof reason, "%s is 0, but must not be", name);
    else
        snprintf(reason, sizeof reason, "%s is %" PRId64 ", but must be at least %" PRId64, name,
                 value, least);
}

void ab_print_fault(const char *name, size_t length, int number)
{
    length = strnlen(name, length < 32 ? length : 32);
    while (length && name[length - 1] == ' ')
        length--;
    fprintf(stderr, "anyblas: %.*s: argument %d is wrong%s%s\n", (int)length, name, number,
            *reason ? ": " : "", reason);
    *reason = '\0';
}

void ab_report_entry(const ab_entry *e)
{
    char name[16] = "      "; /* Fortran's is in capitals, and at least six long */

    if (ab_current_provider) {
        ab_current_provider->declined = true, *reason = '\0';
        return;
    }
    for (size_t i = 0; !e->cblas && e->symbol[i] != '_'; i++)
        name[i] = (char)(e->symbol[i] >= 'a' ? e->symbol[i] - 'a' + 'A' : e->symbol[i]);
    /* Netlib's handlers renumber the arguments of a row-major call unless this is 0. */
    if (&RowMajorStrg)
        RowMajorStrg = 0;
    if (e->cblas && cblas_xerbla)
        cblas_xerbla(e->fault, e->symbol, "%s\n", reason);
    else if (!e->cblas && xerbla_)
        xerbla_(name, &e->fault, strlen(name));
    else
        ab_print_fault(e->cblas ? e->symbol : name, SIZE_MAX, e->fault);
    *reason = '\0';
}
