/* Each kind of view, as anyblas_print shows it. */
#include "tests/support/literal.h"

#include <string.h>

static char text[512];
static FILE *stream;

static void compare(anyblas_status status, const char *view, const char *expected)
{
    fclose(stream);
    if (!ok(status == ANYBLAS_OK && !strcmp(text, expected), "%s", view))
        note("printed \"%s\": %s", text, anyblas_last_error());
}

#define SHOWS(view, expected)                                                                      \
    (*text = '\0', stream = fmemopen(text, sizeof text, "w"),                                      \
     compare(anyblas_print(ctx, stream, view), #view, expected))

static void real_views(void)
{
    const anyblas_storage s = NUMBERS(1, 2, 3, 4, 5, 6, 7, 8, 9);
    const anyblas_matrix a = anyblas_row_major(s, 3, 3), by_columns = anyblas_col_major(s, 3, 3);

    SHOWS(VECTOR(0.5, -10, 3), "0.5 -10   3\n");
    SHOWS(anyblas_strided(s, 3, -3), "7 4 1\n");
    SHOWS(anyblas_strided(s, 0, 1), "");
    SHOWS(anyblas_whole(anyblas_slice(anyblas_slice(s, 2, 5), 1, 2)), "4 5\n");
    SHOWS(anyblas_row_major(s, 2, 3), "1 2 3\n4 5 6\n");
    SHOWS(anyblas_col_major(s, 2, 3), "1 3 5\n2 4 6\n");
    SHOWS(anyblas_with_ld(anyblas_row_major(s, 2, 2), 7), "1 2\n8 9\n");
    SHOWS(anyblas_block(a, 1, 1, 2, 2), "5 6\n8 9\n");
    SHOWS(anyblas_block(anyblas_transposed(a), 0, 1, 1, 2), "4 7\n");
    SHOWS(anyblas_row(by_columns, 1), "2 5 8\n");
    SHOWS(anyblas_column(a, 2), "3 6 9\n");
    SHOWS(anyblas_diagonal(anyblas_block(a, 0, 1, 3, 2)), "2 6\n");
    SHOWS(anyblas_lower(a), "1 0 0\n4 5 0\n7 8 9\n");
    SHOWS(anyblas_transposed(anyblas_unit_diagonal(anyblas_lower(a))), "1 4 7\n0 1 8\n0 0 1\n");
    SHOWS(anyblas_symmetric(anyblas_upper(a)), "1 2 3\n2 5 6\n3 6 9\n");
    SHOWS(anyblas_banded(by_columns, 1, 1), "2 4 0\n3 5 7\n0 6 8\n");
    SHOWS(anyblas_transposed(anyblas_banded(a, 0, 1)), "1 0 0\n2 3 0\n0 4 5\n");
    SHOWS(anyblas_packed(anyblas_lower(by_columns)), "1 0 0\n2 4 0\n3 5 6\n");
    SHOWS(anyblas_packed(anyblas_lower(a)), "1 0 0\n2 3 0\n4 5 6\n");
    SHOWS(anyblas_batch(anyblas_row_major(s, 1, 2), 2, 4), "1 2\n\n5 6\n");
    SHOWS(anyblas_whole(stored(ANYBLAS_F16, LIST(0.25, -2))), "0.25   -2\n");
    SHOWS(anyblas_whole(stored(ANYBLAS_I64, LIST(9007199254740993.0L))), "9007199254740993\n");
}

static void complex_views(void)
{
    const anyblas_matrix a =
        anyblas_row_major(NUMBERS(1 + I, 2 + 2 * I, 3 + 3 * I, 4 + 4 * I), 2, 2);

    SHOWS(anyblas_row(anyblas_conjugated(a), 1), "3-3i 4-4i\n");
    SHOWS(anyblas_hermitian(anyblas_lower(a)), "1+0i 3-3i\n3+3i 4+0i\n");
    SHOWS(anyblas_transposed(anyblas_hermitian(anyblas_lower(a))), "1+0i 3+3i\n3-3i 4+0i\n");
}

static void run(void)
{
    if (is_complex(type))
        complex_views();
    else
        real_views();
    stream = fmemopen(text, sizeof text, "r");
    ok(anyblas_print(ctx, stream, VECTOR(1)) == ANYBLAS_ERROR_OUTPUT, "a failed write is reported");
    fclose(stream);
}

int main(void)
{
    for_each_setting(run);
    return done();
}
