/* The suite of checks: lists them, chooses the sizes of their trials, and runs them on threads. */
#include "verify/suite.h"

#include "tool/threads.h"
#include "verify/harness.h"
#include "verify/huge.h"
#include "verify/lapack/factorizations.h"

#include <string.h>
#include <strings.h>

/* Both lists have a prime length, so that sizes pair with the enumerated choices in every way. */
static const int64_t lengths[] = {0,   1,   2,    3,    5,    31,   255,  256,  257, 511,
                                  512, 513, 1023, 1024, 1025, 2047, 2048, 2049, 4099};
static const int64_t sides[] = {0,  1,  2,  3,  4,  5,  7,  8,   9,   15,  16, 17,
                                31, 32, 33, 63, 64, 65, 97, 127, 128, 129, 161};

/* Tile shapes that a product takes once it has about one of them for each compute unit. */
static const int64_t tiles[][2] = {{128, 128}, {128, 64}, {64, 64}};

/* Systems beyond `sides`: the rows for getrf, the order, and the right-hand sides. They pass the
 * chunks of row swaps, and those under a cap are large enough to leave pieces for the device. */
typedef enum { ALWAYS, IF_FULL, IF_FULL_ON_GPU } occasion;

static const struct {
    occasion when;
    int m, n, k;
    bool capped;
} systems[] = {{ALWAYS, 300, 257, 1, false},
               {ALWAYS, 385, 400, 70, true},
               {IF_FULL, 255, 255, 257, false},
               {IF_FULL, 256, 256, 256, false},
               {IF_FULL, 257, 383, 2, false},
               {IF_FULL, 4099, 33, 2049, false},
               {IF_FULL, 33, 511, 8, false},
               {IF_FULL, 512, 512, 9, false},
               {IF_FULL, 513, 513, 129, false},
               {IF_FULL, 1100, 640, 700, true},
               {IF_FULL, 1000, 1000, 1, true},
               {IF_FULL, 1025, 1025, 33, false},
               {IF_FULL_ON_GPU, 70001, 65, 3, false},
               {IF_FULL_ON_GPU, 65, 65, 20000, false},
               {IF_FULL_ON_GPU, 9000, 1023, 1025, false},
               {IF_FULL_ON_GPU, 2048, 2048, 512, false},
               {IF_FULL_ON_GPU, 2049, 2500, 300, true},
               {IF_FULL_ON_GPU, 3073, 3073, 1, false}};

enum {
    FULL_ROUNDS = 4,
    EDGES = 3,       /* one less, exact, one more */
    DEEP_TRIALS = 3, /* in each round */
    SETUP_TRIALS = 50
};

/* A line of the report: a routine's trials, or one of the two kinds of check that have none. */
typedef struct {
    const char *name;
    anyblas_type type;
    const routine *routine;
    bool (*setup)(anyblas_context *, anyblas_type, uint64_t *, FILE *);
    const huge_check *huge;
} check;

enum { MOST_CHECKS = 320 };

typedef struct {
    const suite *suite;
    harness harness;
    check checks[MOST_CHECKS];
    pthread_mutex_t lock; /* for the counts, and for the suite's `on_result` */
    int total, taken, done, failed;
} progress;

static void choose_small(trial *t, size_class sizes)
{
    const int64_t i = t->serial, lap = i / COUNT(sides);

    t->m = sides[i % COUNT(sides)];
    t->n = sizes == VECTORS ? lengths[i % COUNT(lengths)] : sides[(5 * i + 7 + lap) % COUNT(sides)];
    t->k = sides[(9 * i + 13 + 3 * lap) % COUNT(sides)];
    if (sizes >= PRODUCTS && i % 7 == 3) /* a sum long enough for split-k */
        t->k += 5 * (int64_t)DEEP, t->integers = true;
}

/* Sizes that fill the device. Trial i is at edge i % EDGES of tile i / EDGES. */
static void choose_large(trial *t, size_class sizes, int64_t i, int64_t units)
{
    const int64_t edge = i % EDGES - 1, *tile = tiles[i / EDGES % COUNT(tiles)];
    const int64_t down = (int64_t)sqrt((double)units), across = units / down;
    const int64_t parts = is_complex(t->type) ? 2 : 1, spare = edge > 0 && down > 1;

    t->large = t->integers = true;
    t->m = (down - spare) * tile[0] / parts + edge;
    t->n = (across - spare) * tile[1] + edge;
    t->k = sides[COUNT(sides) - 1 - any(t, 8)] + (i / EDGES % COUNT(tiles) ? 0 : DEEP);
    if (sizes == VECTORS)
        t->n = (units > 32 ? 32 : units) * 36000 + edge; /* short enough for exact float sums */
    if (sizes == MATRICES)
        t->m = 300 + any(t, 500), t->n = 300 + any(t, 500);
}

/* Tall or wide, in turn, with enough thin tiles to fill the device. */
static void choose_thin(trial *t, int64_t i, int64_t units)
{
    const int64_t edge = i % EDGES - 1, length = 3 * units * 128 + edge, width = edge < 0 ? 15 : 16;

    t->large = t->integers = true;
    t->m = i % 2 ? length : width, t->n = i % 2 ? width : length;
    t->k = 32 + edge;
}

static void note_route(check_summary *v, const anyblas_route *route)
{
    int i = 0;

    v->trials++;
    if (strcmp(route->backend, "opencl") != 0)
        return;
    v->on_device++;
    while (i < MOST_KERNELS - 1 && v->kernels[i] && strcmp(v->kernels[i], route->kernel) != 0)
        i++;
    if (i < MOST_KERNELS - 1)
        v->kernels[i] = route->kernel;
}

static bool passes(progress *p, const routine *r, const trial *t, check_summary *v, FILE *report)
{
    trial_run a = {r, .trial = *t};

    if (!run_trial(&p->harness, &a, report))
        return false;
    note_route(v, &a.route);
    return true;
}

/* Each large system is sound in the quick run. A full run repeats it with a defect, if the routine
 * reports those. Under a cap, reflectors go to the CPU, and one system is enough to show that. */
static bool check_systems(progress *p, const routine *r, check_summary *v, FILE *report)
{
    const occasion now = !p->suite->full         ? ALWAYS
                         : p->harness.device.gpu ? IF_FULL_ON_GPU
                                                 : IF_FULL;

    for (int i = 0; i < COUNT(systems) && systems[i].when <= now; i++)
        for (int singular = 0; singular <= p->suite->full; singular++) {
            trial t = fresh_trial(v->type, 37 * (int64_t)(2 * i + singular) + i / 2 + v->type);
            t.m = systems[i].m, t.n = systems[i].n, t.k = systems[i].k, t.large = true;
            t.one_backend = systems[i].when != ALWAYS;
            r->draw(&t);
            if (singular && !t.forms[INFO].type)
                continue;
            t.singular = singular, t.memory = 0;
            if (systems[i].capped && !(t.steps & ORTHOGONAL && t.one_backend))
                cap_on_host(&t);
            if (!passes(p, r, &t, v, report))
                return false;
        }
    return true;
}

/* LAPACK's testers try each kind of matrix only at small orders, which reach neither a tall panel
 * nor a deep merge. */
static bool check_kinds(progress *p, const routine *r, check_summary *v, FILE *report)
{
    enum { ORDER_ON_GPU = 2100, ORDER = 520, MORE_ROWS = 77 };

    for (int kind = 0;; kind++) {
        trial t = fresh_trial(v->type, 41 * (int64_t)kind + v->type);
        t.n = (p->harness.device.gpu ? ORDER_ON_GPU : ORDER) + kind, t.m = t.n + MORE_ROWS;
        t.large = t.has_all_results = t.one_backend = true;
        r->draw(&t);
        if (kind >= count_kinds(&t))
            return true;
        t.flag = kind, t.singular = false, t.memory = 0;
        if (!passes(p, r, &t, v, report))
            return false;
    }
}

static bool check_routine(progress *p, const routine *r, check_summary *v, FILE *report)
{
    const int64_t rounds = p->suite->full ? FULL_ROUNDS : 1;
    const int64_t units = units_to_fill(&p->harness);
    const int64_t each_way = (int64_t)EDGES * (r->sizes >= PRODUCTS ? COUNT(tiles) : 1);
    trial probe = fresh_trial(v->type, 0);

    r->draw(&probe);
    const int64_t least = 2 * (int64_t)COUNT(sides);
    const int64_t small = rounds * (probe.combinations > least ? probe.combinations : least);
    const int64_t large = r->sizes == SYSTEMS    ? 0
                          : p->suite->full       ? 2 * each_way
                          : r->sizes >= PRODUCTS ? COUNT(tiles)
                                                 : 2;
    const int64_t thin = p->suite->full && r->sizes == ANY_PRODUCTS ? 4 * EDGES : 0;
    const int64_t deep = r->sizes == ANY_PRODUCTS ? rounds * DEEP_TRIALS : 0;
    for (int64_t i = 0; i < small + large + thin + deep; i++) {
        trial t = fresh_trial(v->type, i < small ? i : 37 * i);
        if (i < small) {
            choose_small(&t, r->sizes);
        } else if (i >= small + large + thin) {
            choose_deep(&t, i, units);
        } else if (i >= small + large) {
            choose_thin(&t, i, units);
        } else {
            /* Without `full`, there is one edge of each tile. */
            choose_large(&t, r->sizes, (i - small) * (p->suite->full ? 1 : EDGES + 1), units);
            t.strict = false;
            t.aligned = p->suite->full ? (i - small) / each_way % 2 : i % 2;
        }
        r->draw(&t);
        if (!passes(p, r, &t, v, report))
            return false;
    }
    return r->sizes != SYSTEMS ||
           (check_systems(p, r, v, report) && (!p->suite->full || check_kinds(p, r, v, report)));
}

static check_result perform(progress *p, const check *c, check_summary *v, FILE *report)
{
    anyblas_context *ctx = p->suite->ctx;
    check_result result = PASSED;

    if (c->routine)
        return check_routine(p, c->routine, v, report) ? PASSED : FAILED;
    pthread_mutex_lock(&p->harness.lock);
    anyblas_set_memory(ctx, 0), anyblas_set_math(ctx, ANYBLAS_MATH_DEFAULT);
    for (uint64_t random = 0; result == PASSED && v->trials < (c->huge ? 1 : SETUP_TRIALS);) {
        anyblas_route route;
        if (c->huge)
            result = run_huge(c->huge, ctx, &route, report);
        else
            result = c->setup(ctx, v->type, &random, report) ? PASSED : FAILED,
            route = anyblas_last_route();
        note_route(v, &route);
    }
    pthread_mutex_unlock(&p->harness.lock);
    return result;
}

bool selects(const suite *s, const char *name, anyblas_type type)
{
    return (!s->routine || !strcasecmp(s->routine, name)) && (!s->type || s->type == type);
}

static void add(progress *p, check c)
{
    if (selects(p->suite, c.name, c.type) && p->total < MOST_CHECKS)
        p->checks[p->total++] = c;
}

static void list_checks(progress *p)
{
    const routine *r;

    for (const huge_check *h = huge_checks; p->suite->full && h->name; h++)
        add(p, (check){h->name, h->type, .huge = h});
    for (int i = 0; (r = routine_at(i)); i++)
        for (anyblas_type type = ANYBLAS_F32; type <= r->last_type; type++)
            add(p, (check){r->name, type, .routine = r});
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_C64; type++)
        add(p, (check){"rotg", type, .setup = check_rotg});
    for (anyblas_type type = ANYBLAS_F32; type <= ANYBLAS_F64; type++)
        add(p, (check){"rotmg", type, .setup = check_rotmg});
}

/* Several threads start with the last checks, which are the longest. */
static void *work(void *data)
{
    progress *p = data;

    pthread_mutex_lock(&p->lock);
    while (p->taken < p->total) {
        const int next = p->taken++;
        const check *c = &p->checks[p->suite->threads > 1 ? p->total - 1 - next : next];
        char text[LONGEST_REPORT] = "";
        FILE *report = fmemopen(text, sizeof text - 1, "w");
        check_summary v = {.routine = c->name, .type = c->type};
        pthread_mutex_unlock(&p->lock);
        v.result = perform(p, c, &v, report);
        fclose(report);
        v.failure = v.result == FAILED ? text : NULL;
        pthread_mutex_lock(&p->lock);
        p->failed += v.result == FAILED;
        p->suite->on_result(&v, ++p->done, p->total);
    }
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

int run_suite(const suite *s)
{
    progress p = {.suite = s, .lock = PTHREAD_MUTEX_INITIALIZER};

    if (open_harness(&p.harness, s->ctx) != ANYBLAS_OK) {
        s->on_result(
            &(check_summary){"all", ANYBLAS_F32, .result = FAILED, .failure = anyblas_last_error()},
            1, 1);
        return 1;
    }
    list_checks(&p);
    on_threads(s->threads, work, &p);
    close_harness(&p.harness);
    return p.total ? p.failed : -1;
}
