/* The default error handlers, which print and return, and the other names that the reference
 * BLAS exports besides its routines. */
#include "dropin/handler.h"

#include <anyblas/cblas.h>
#include <string.h>

#pragma GCC visibility push(default)
int RowMajorStrg, CBLAS_CallFromC;
void xerbla_(const char *name, const CBLAS_INT *number, size_t length);
void xerbla_array_(const char *name, const CBLAS_INT *length, const CBLAS_INT *number);
CBLAS_INT lsame_(const char *x, const char *y);
#pragma GCC visibility pop

void xerbla_(const char *name, const CBLAS_INT *number, size_t length)
{
    ab_print_wrong_argument(name, length, *number);
}

void xerbla_array_(const char *name, const CBLAS_INT *length, const CBLAS_INT *number)
{
    char padded[32];

    memset(padded, ' ', sizeof padded);
    for (int i = 0; i < *length && i < (int)sizeof padded; i++)
        padded[i] = name[i];
    xerbla_(padded, number, sizeof padded);
}

void cblas_xerbla(CBLAS_INT number, const char *routine, const char *format, ...)
{
    (void)format;
    ab_print_wrong_argument(routine, strlen(routine), number);
}

static int upper(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

CBLAS_INT lsame_(const char *x, const char *y)
{
    return upper(*x) == upper(*y);
}
