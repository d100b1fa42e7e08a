/* The CPU backend under each set of OpenBLAS's kernels that this CPU can run, with operands against
 * unmapped pages: first the inputs that some kernels get wrong, and then random cases.
 *
 * OpenBLAS picks its kernels as it is loaded, so each set gets a child process. By hand, the first
 * argument is the number of random cases for each side, and the second the name of one set. */
#include "call/fast_path.h"
#include "cpu/openblas.h"
#include "tests/support/job.h"
#include "tests/support/process.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CASES = 1200, LONGEST = 80 };

static anyblas_context *ctx;
static int64_t cases = CASES, first_case;

/* Elements that are all 1, the last of which ends at an unmapped page. */
static guarded ones(anyblas_type type, int64_t n)
{
    double complex elements[LONGEST];

    for (int64_t i = 0; i < n; i++)
        put_element(type, elements, i, 1);
    return guarded_copy(elements, (size_t)n * anyblas_type_size(type), GUARD_AFTER);
}

static bool all_equal(anyblas_type type, const void *elements, int64_t n, wide value)
{
    while (n && get_element(type, elements, n - 1) == value)
        n--;
    return !n;
}

static anyblas_vector vector_of(anyblas_type type, guarded g, int64_t n, int64_t inc)
{
    return anyblas_strided(anyblas_host_typed(g.data, type, (n - 1) * inc + 1), n, inc);
}

static anyblas_matrix matrix_of(anyblas_type type, guarded g, int64_t rows, int64_t cols)
{
    return anyblas_col_major(anyblas_host_typed(g.data, type, rows * cols), rows, cols);
}

/* Of 1 - 2i, 3 - 4i and so on. For n = 9 the sum is 171. */
static bool asum_is_exact(void)
{
    float complex x[LONGEST];

    for (int n = 1; n <= LONGEST; n++) {
        double fast = 0;
        float sum = 0;
        x[n - 1] = (float)(2 * n - 1) - (float)(2 * n) * I;
        need(anyblas_asum(ctx, anyblas_whole(anyblas_host(x, n)), anyblas_host(&sum, 1)));
        ab_fast_paths_c32.measure(AB_ASUM, n, x, 1, &fast);
        if (sum != (float)(n * (2 * n + 1)) || fast != sum)
            return false;
    }
    return true;
}

/* The next two tests call both the fast path and the general one. gemv's fast path may decline. */
static bool gemv_stays_inside(void)
{
    bool right = true;

    for (anyblas_type type = ANYBLAS_C32; type <= ANYBLAS_C64; type++) {
        const guarded a = ones(type, 6), x = ones(type, 5), y = ones(type, 2);
        if (ab_fast_paths_of(type)->gemv(AB_CBLAS_NO_TRANS, &(ab_layout){2, 3, .ld = 2}, 1, a.data,
                                         x.data, 2, 0, y.data, 1))
            right &= all_equal(type, y.data, 2, 3);
        need(anyblas_gemv(ctx, 1, matrix_of(type, a, 2, 3), vector_of(type, x, 3, 2), 0,
                          vector_of(type, y, 2, 1)));
        right &= all_equal(type, y.data, 2, 3);
    }
    return right;
}

static bool dot_stays_inside(void)
{
    bool right = true;

    for (anyblas_type type = ANYBLAS_C32; type <= ANYBLAS_C64; type++)
        for (int64_t n = 1; n <= 8; n++) {
            const guarded x = ones(type, 2 * n - 1);
            anyblas_scalar fast = 0, sum;
            ab_fast_paths_of(type)->dot(AB_DOTC, n, x.data, 2, x.data, 2, &fast);
            need(anyblas_dot(ctx, vector_of(type, x, n, 2), vector_of(type, x, n, 2),
                             anyblas_host_typed(&sum, type, 1)));
            right &= fast == (double)n && get_element(type, &sum, 0) == n;
        }
    return right;
}

static bool hemv_stays_inside(void)
{
    bool right = true;

    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type++)
        for (int64_t n = 1; n <= 8; n++)
            for (int upper = 0; upper < 2; upper++) {
                const guarded a = ones(type, n * n), x = ones(type, n), y = ones(type, n);
                const anyblas_matrix half =
                    (upper ? anyblas_upper : anyblas_lower)(matrix_of(type, a, n, n));
                need(anyblas_hemv(ctx, 1, anyblas_hermitian(half), vector_of(type, x, n, 1), 0,
                                  vector_of(type, y, n, 1)));
                right &= all_equal(type, y.data, n, n);
            }
    return right;
}

/* The copy that keeps OpenBLAS from an unmapped page must not change how the sums are rounded. */
static bool gemv_ignores_the_address(void)
{
    enum { N = 7, SPAN = 2 * N - 1 };
    double complex a[N * N], y[2][N];
    uint64_t random = 1;

    for (int i = 0; i < COUNT(a); i++)
        a[i] = ab_complex(random_real(&random), 0.1);
    for (int i = 0; i < 2; i++) {
        const guarded x = guarded_copy(a, SPAN * sizeof *a, i ? GUARD_AFTER : GUARD_BEFORE);
        need(anyblas_gemv(ctx, 0.3 + 0.7 * I, anyblas_col_major(anyblas_host(a, COUNT(a)), N, N),
                          vector_of(ANYBLAS_C64, x, N, 2), 0,
                          anyblas_whole(anyblas_host(y[i], N))));
    }
    return same_bits(y[0], y[1], sizeof *y);
}

static bool cases_pass(guard_side side)
{
    draw_result result;

    run_cases(&(suite){ctx, .guard = side}, first_case + (side == GUARD_AFTER) * cases, cases,
              &result);
    if (result.passed != cases)
        note("case %lld: %s", (long long)result.failed_case, result.failure);
    return result.passed == cases;
}

static bool cases_pass_after_a_guard(void)
{
    return cases_pass(GUARD_BEFORE);
}

static bool cases_pass_before_a_guard(void)
{
    return cases_pass(GUARD_AFTER);
}

/* OpenBLAS 0.3.21 picks its kernels for Cooper Lake by itself, but ignores their name in
 * OPENBLAS_CORETYPE. So this makes their table the current one. Only the table that OpenBLAS picked
 * has its block sizes set, and they are copied from there. */
static void switch_to_cooperlake(void)
{
    Dl_info place;
    void *library = NULL;
    const ElfW(Sym) *symbol = NULL;

    dladdr1((void *)ab_openblas.cblas_sgemm, &place, &library, RTLD_DL_LINKMAP);
    int **current = dlsym(library, "gotoblas"), *table = dlsym(library, "gotoblas_COOPERLAKE");
    if (!current || !table || !dladdr1(table, &place, (void **)&symbol, RTLD_DL_SYMENT))
        return;
    for (size_t i = 0; i < symbol->st_size / sizeof *table; i++)
        table[i] = table[i] ? table[i] : (*current)[i];
    *current = table;
}

/* Runs a check in a child, and reports how that ended. */
static void check_in_child(const char *core, const char *what, bool (*check)(void))
{
    int status = -1;
    const pid_t child = fork();

    if (!child) {
        if (*core)
            setenv("OPENBLAS_CORETYPE", core, 1);
        need(anyblas_open(&ctx, "cpu"));
        if (!strcmp(core, "Cooperlake") && !strstr(ab_openblas.openblas_get_config(), core))
            switch_to_cooperlake();
        if (check == asum_is_exact)
            note("%s", ab_openblas.openblas_get_config());
        _exit(!check());
    }
    waitpid(child, &status, 0);
    if (!ok(!status, "%s: %s", *core ? core : "OpenBLAS's choice", what) && WIFSIGNALED(status))
        note("%s", strsignal(WTERMSIG(status)));
}

/* Only a build of OpenBLAS for many processors heeds OPENBLAS_CORETYPE. */
static void has_one_core(void)
{
    need(anyblas_open(&ctx, "cpu"));
    _exit(strstr(ab_openblas.openblas_get_config(), "DYNAMIC_ARCH") != NULL);
}

static void check_core(const char *core)
{
    check_in_child(core, "scasum is exact", asum_is_exact);
    check_in_child(core, "gemv reads nothing past x", gemv_stays_inside);
    check_in_child(core, "gemv gives the same bits there", gemv_ignores_the_address);
    check_in_child(core, "dot reads nothing past x", dot_stays_inside);
    check_in_child(core, "hemv reads nothing past its operands", hemv_stays_inside);
    check_in_child(core, "random cases that start at an unmapped page", cases_pass_after_a_guard);
    check_in_child(core, "random cases that end at one", cases_pass_before_a_guard);
    first_case += 2 * cases;
}

static void check_x86_cores(void)
{
#ifdef __x86_64__
#define HAS __builtin_cpu_supports
    const bool avx2 = HAS("avx2") && HAS("fma"), avx512 = HAS("avx512vl") && HAS("avx512bw");
    const struct {
        const char *name;
        bool runs;
    } cores[] = {{"Prescott", HAS("sse3")},
                 {"Core2", HAS("ssse3")},
                 {"Atom", HAS("ssse3")},
                 {"Nano", HAS("ssse3")},
                 {"Penryn", HAS("sse4.1")},
                 {"Dunnington", HAS("sse4.1")},
                 {"Nehalem", HAS("sse4.2")},
                 {"Sandybridge", HAS("avx")},
                 {"Haswell", avx2},
                 {"Zen", avx2},
                 {"SkylakeX", avx512},
                 {"Cooperlake", avx512},
                 {"Barcelona", avx2 || HAS("sse4a")},
                 {"Bobcat", avx2 || HAS("sse4a")},
                 {"Bulldozer", HAS("fma4")},
                 {"Piledriver", HAS("fma4") && HAS("fma")},
                 {"Steamroller", HAS("fma4") && HAS("fma")},
                 {"Excavator", HAS("fma4") && avx2}};

    for (int i = 0; i < COUNT(cores); i++)
        if (cores[i].runs)
            check_core(cores[i].name);
#endif
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cases = strtoll(argv[1], NULL, 10);
    check_core(argc > 2 ? argv[2] : "");
    if (argc > 2)
        return done();
    if (passes_in_child(has_one_core, 60))
        skip("other cores", "this OpenBLAS has the kernels of one");
    else
        check_x86_cores();
    return done();
}
