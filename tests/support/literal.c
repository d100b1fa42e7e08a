/* Placing literal operands on the host or in buffers, and comparing results with literals. */
#include "tests/support/literal.h"

#include "tests/support/backends.h"

#include <stdlib.h>

enum { MOST_OPERANDS = 512 };

anyblas_context *ctx;
anyblas_type type;

static void (*body)(void);
static bool in_buffers;
static anyblas_storage buffers[MOST_OPERANDS];
static void *arrays[MOST_OPERANDS];
static int operands;

static void run_on(anyblas_context *backend)
{
    anyblas_description about;

    ctx = backend;
    need(anyblas_describe(ctx, &about));
    for (type = ANYBLAS_F32; type <= ANYBLAS_C64; type++)
        for (int place = 0; place < (about.device.units ? 2 : 1); place++) {
            in_buffers = place;
            heading("%s %s %s", about.backend, type_letters(type), in_buffers ? "buffers" : "host");
            body();
            for (; operands; operands--) {
                anyblas_free(&buffers[operands - 1]);
                free(arrays[operands - 1]);
            }
        }
}

void for_each_setting(void (*run)(void))
{
    body = run;
    on_both_backends(run_on);
}

anyblas_storage stored(anyblas_type of, const wide *values, int count)
{
    if (operands == MOST_OPERANDS)
        abort();
    void *array = arrays[operands] = allocate(count, anyblas_type_size(of));
    anyblas_storage *buffer = &buffers[operands++], host = anyblas_host_typed(array, of, count);

    for (int i = 0; i < count; i++)
        put_element(of, array, i, values[i]);
    if (!in_buffers)
        return host;
    need(anyblas_alloc(ctx, of, count, buffer));
    need(anyblas_copy(ctx, anyblas_whole(host), anyblas_whole(*buffer)));
    return *buffer;
}

wide read_back(anyblas_storage storage, int64_t i)
{
    double complex element;

    need(anyblas_copy(ctx, anyblas_whole(anyblas_slice(storage, i, 1)),
                      anyblas_whole(anyblas_host_typed(&element, storage.type, 1))));
    return get_element(storage.type, &element, 0);
}

static bool matches(long double got, long double want, long double bound)
{
    return got == want || (isnan(got) && isnan(want)) ||
           (isfinite(want) && fabsl(got - want) <= bound);
}

void holds(const char *what, anyblas_status status, anyblas_storage storage, int roundings,
           const wide *values, int count)
{
    bool right = status == ANYBLAS_OK && storage.length == count;

    if (status != ANYBLAS_OK)
        note("%s", anyblas_last_error());
    for (int i = 0; right && i < count; i++) {
        const wide got = read_back(storage, i);
        const long double bound = roundings * roundoff(storage.type) * cabsl(values[i]);
        right = matches(creall(got), creall(values[i]), bound) &&
                matches(cimagl(got), cimagl(values[i]), bound);
        if (!right)
            note("element %d is %.17Lg%+.17Lgi", i, creall(got), cimagl(got));
    }
    ok(right, "%s", what);
}
