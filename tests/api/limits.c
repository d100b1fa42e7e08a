/* Absurd sizes are refused at once, under a cap on memory and time; and sizes that only look absurd
 * cost what their stored elements do. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

enum { SECONDS = 120 /* of CPU time, enough for cold kernel builds too */, DRAWS = 20000 };
enum { MOST_KIB = 3 << 20 /* with a driver and its compiler */ };
#define MOST ANYBLAS_MAX_LENGTH

static float small[64], other[64];

static int64_t draw_size(uint64_t *random)
{
    static const int64_t sizes[] = {INT64_MIN,
                                    -MOST - 1,
                                    -MOST,
                                    -1,
                                    0,
                                    1,
                                    1,
                                    1,
                                    2,
                                    2,
                                    3,
                                    4,
                                    8,
                                    INT32_MAX,
                                    INT64_C(1) << 31,
                                    INT64_C(1) << 32,
                                    MOST,
                                    MOST + 1,
                                    INT64_C(1) << 62,
                                    INT64_MAX};
    return sizes[next_random(random) % COUNT(sizes)];
}

static anyblas_matrix draw_view(anyblas_storage storage, uint64_t *random)
{
    const uint64_t ways = next_random(random);
    const int64_t rows = draw_size(random), cols = ways & 1 ? rows : draw_size(random);
    const int64_t x = draw_size(random), y = draw_size(random);
    anyblas_matrix a = (ways & 2 ? anyblas_row_major : anyblas_col_major)(storage, rows, cols);

    a = ways & 4 ? anyblas_with_ld(a, draw_size(random)) : a;
    switch (ways / 8 % 8) {
    case 0:
        return anyblas_block(a, x, y, draw_size(random), draw_size(random));
    case 1:
        return anyblas_banded(a, x, y);
    case 2:
        return anyblas_packed(anyblas_lower(a));
    case 3:
        return anyblas_batch(a, x, y);
    case 4:
        return anyblas_unit_diagonal(anyblas_upper(anyblas_batch(a, x, y)));
    default:
        return a;
    }
}

/* A sanitizer sees any overflow on the way, and any access outside the two arrays. */
static void drawn_views(anyblas_context *ctx)
{
    uint64_t random = 1;
    int accepted = 0, refused_as_absurd = 0;

    for (int i = 0; i < DRAWS; i++) {
        uint64_t again = random;
        const anyblas_matrix a = draw_view(anyblas_host(small, 64), &random);
        const anyblas_matrix c = draw_view(anyblas_host(other, 64), i % 2 ? &again : &random);
        const anyblas_status statuses[] = {
            anyblas_geam(ctx, 1, a, 0, a, c), anyblas_gemm(ctx, 1, a, a, 0, c),
            anyblas_gemv(ctx, 1, a, anyblas_row(a, 0), 0, anyblas_column(c, 0)),
            anyblas_scal(ctx, 1, anyblas_diagonal(c))};
        for (int j = 0; j < COUNT(statuses); j++)
            accepted += !statuses[j], refused_as_absurd += statuses[j] == ANYBLAS_ERROR_LIMIT;
    }
    ok(accepted > DRAWS / 100 && refused_as_absurd > DRAWS / 10,
       "%d calls accepted, and %d beyond a limit", accepted, refused_as_absurd);
}

static void absurd_memory(anyblas_context *ctx)
{
    anyblas_storage storage;

    ok(anyblas_alloc(ctx, ANYBLAS_C64, MOST, &storage) == ANYBLAS_ERROR_MEMORY &&
           anyblas_alloc_pinned(ctx, ANYBLAS_C64, MOST, &storage) == ANYBLAS_ERROR_MEMORY,
       "%s", anyblas_last_error());
    ok(anyblas_print(ctx, stdout, anyblas_strided(anyblas_host(small, 1), MOST, 0)) ==
           ANYBLAS_ERROR_MEMORY,
       "%s", anyblas_last_error());
}

static void huge_and_empty(anyblas_context *ctx)
{
    const anyblas_matrix a =
        anyblas_banded(anyblas_col_major(anyblas_host(small, 64), MOST, 2), 1, 0);
    const anyblas_matrix c =
        anyblas_banded(anyblas_col_major(anyblas_host(other, 64), MOST, 2), 1, 0);

    small[3] = 7;
    need(anyblas_copy(ctx, a, c));
    ok(other[3] == 7, "a band with 2^40 rows and two columns");
}

/* Steps beyond OpenBLAS's int, in memory of which a few pages are touched. */
static void far_apart(anyblas_context *ctx)
{
    const int64_t far = (INT64_C(1) << 31) + 7, length = 2 * far + 4;
    float *memory = mmap(NULL, (size_t)length * sizeof *memory, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    float y[3] = {1, 1, 1}, dot = 0, norm = 0;
    int64_t largest = 0;

    if (memory == MAP_FAILED) {
        skip("increments beyond 2^31", "the system maps no 16 GiB");
        return;
    }
    const anyblas_vector x = anyblas_strided(anyblas_host(memory, length), 3, far),
                         near = anyblas_whole(anyblas_host(y, 3));
    memory[0] = 1, memory[far] = 2, memory[2 * far] = -3;
    need(anyblas_axpy(ctx, 1, near, x));
    need(anyblas_dot(ctx, x, near, anyblas_host(&dot, 1)));
    need(anyblas_nrm2(ctx, x, anyblas_host(&norm, 1)));
    need(anyblas_iamax(ctx, x, anyblas_host(&largest, 1)));
    need(anyblas_gemv(ctx, 1, anyblas_row_major(anyblas_host(y, 3), 1, 3), x, 0,
                      anyblas_whole(anyblas_host(other, 1))));
    ok(memory[2 * far] == -2 && dot == 3 && fabsf(norm * norm - 17) < 1e-4F && largest == 1 &&
           other[0] == 3,
       "increments beyond 2^31");
    munmap(memory, (size_t)length * sizeof *memory);
}

static void run(anyblas_context *ctx)
{
    far_apart(ctx);
    drawn_views(ctx);
    absurd_memory(ctx);
    huge_and_empty(ctx);
}

/* A limit on the address space would make malloc fail, and so hide a missing refusal. */
static void *cap_memory(void *nothing)
{
    struct rusage usage;

    while (!getrusage(RUSAGE_SELF, &usage) && usage.ru_maxrss < MOST_KIB)
        nanosleep(&(struct timespec){0, 50000000}, NULL);
    puts("Bail out! it took too much memory");
    abort();
    return nothing;
}

int main(void)
{
    pthread_t watchdog;

    setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS});
    pthread_create(&watchdog, NULL, cap_memory, NULL);
    on_both_backends(run);
    return done();
}
