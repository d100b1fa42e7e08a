#include "tool/check/suite.h"

#include "tool/check/trial.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Both counts are prime, so that sizes and the counted choices meet in ever new pairs. */
static const int64_t lengths[] = {0,   1,   2,    3,    5,    31,   255,  256,  257, 511,
                                  512, 513, 1023, 1024, 1025, 2047, 2048, 2049, 4099};
static const int64_t sides[] = {0,  1,  2,  3,  4,  5,  7,  8,   9,   15,  16, 17,
                                31, 32, 33, 63, 64, 65, 97, 127, 128, 129, 161};

/* Tile shapes that a product takes once it has about one of them for each compute unit. */
static const int64_t tiles[][2] = {{128, 128}, {128, 64}, {64, 64}};

enum {
    FULL_ROUNDS = 4,
    EDGES = 3 /* one less, exact, one more */,
    DEEP = 512 /* some variants take no shorter sums */,
    DEEP_TRIALS = 3 /* a round */,
    SETUP_TRIALS = 50,
    REPORT = 2048
};

typedef struct {
    const suite *suite;
    anyblas_context *cpu;
    anyblas_device device;
    int done, total, failed;
} progress;

static void choose_small(trial *t, size_class sizes)
{
    const int64_t i = t->serial, lap = i / COUNT(sides);

    t->m = sides[i % COUNT(sides)];
    t->n = sizes == VECTORS ? lengths[i % COUNT(lengths)] : sides[(5 * i + 7 + lap) % COUNT(sides)];
    t->k = sides[(9 * i + 13 + 3 * lap) % COUNT(sides)];
    if (sizes >= PRODUCTS && i % 7 == 3) /* a sum long enough to be shared among groups */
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
        t->n =
            (units > 32 ? 32 : units) * 36000 + edge; /* yet few enough that float sums are exact */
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

/* Large enough for a last wave of groups that is partly empty, and deep enough to be cut along k;
 * or else a batch of middling members. */
static void choose_deep(trial *t, int64_t i, int64_t units)
{
    const int side = (int)sqrt((double)units) * (is_complex(t->type) ? 96 : 192);

    t->integers = true, t->large = i % 3, t->aligned = i % 4, t->strict = false;
    t->batched = !t->large;
    t->m = t->large ? side / 4 + any(t, side) : side / 4 + any(t, 9);
    t->n = t->large ? side / 4 + any(t, side) : side / 4 + any(t, 9);
    t->k = DEEP + any(t, 2 * DEEP);
}

static void note_route(verdict *v, const anyblas_route *route)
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

static trial fresh_trial(anyblas_type type, int64_t serial)
{
    trial t = {.type = type, .serial = serial, .combinations = 1};

    t.random = (uint64_t)serial << 8 | type;
    t.integers = !any(&t, 4);
    t.strict = !any(&t, 5);
    t.aligned = !any(&t, 3);
    return t;
}

static bool check_routine(const progress *p, const routine *r, verdict *v, FILE *report)
{
    const int64_t rounds = p->suite->full ? FULL_ROUNDS : 1;
    const int64_t units = p->device.units ? p->device.units : 4;
    const int64_t each_way = (int64_t)EDGES * (r->sizes >= PRODUCTS ? COUNT(tiles) : 1);
    trial probe = fresh_trial(v->type, 0);

    r->draw(&probe);
    const int64_t least = 2 * (int64_t)COUNT(sides);
    const int64_t small = rounds * (probe.combinations > least ? probe.combinations : least);
    const int64_t large = p->suite->full ? 2 * each_way : r->sizes >= PRODUCTS ? COUNT(tiles) : 2;
    const int64_t thin = p->suite->full && r->sizes == ANY_PRODUCTS ? 4 * EDGES : 0;
    const int64_t deep = r->sizes == ANY_PRODUCTS ? rounds * DEEP_TRIALS : 0;
    for (int64_t i = 0; i < small + large + thin + deep; i++) {
        trial t = fresh_trial(v->type, i < small ? i : 37 * i);
        anyblas_route route;
        if (i < small) {
            choose_small(&t, r->sizes);
        } else if (i >= small + large + thin) {
            choose_deep(&t, i, units);
        } else if (i >= small + large) {
            choose_thin(&t, i, units);
        } else {
            /* A quick run takes one edge of each tile. */
            choose_large(&t, r->sizes, (i - small) * (p->suite->full ? 1 : EDGES + 1), units);
            t.strict = false;
            t.aligned = p->suite->full ? (i - small) / each_way % 2 : i % 2;
        }
        r->draw(&t);
        if (!run_trial(r, &t, p->suite->ctx, p->cpu, &route, report))
            return false;
        note_route(v, &route);
    }
    return true;
}

/* A line of the report: a routine's trials, or one of the two kinds of check that have none. */
typedef struct {
    const char *name;
    anyblas_type last_type;
    const routine *routine;
    bool (*setup)(anyblas_context *, anyblas_type, uint64_t *, FILE *);
    check_result (*huge)(anyblas_context *, FILE *);
} check;

static check_result perform(const progress *p, const check *c, verdict *v, FILE *report)
{
    anyblas_context *ctx = p->suite->ctx;
    check_result result = PASSED;

    if (c->routine)
        return check_routine(p, c->routine, v, report) ? PASSED : FAILED;
    anyblas_set_memory(ctx, 0);
    for (uint64_t random = 0; result == PASSED && v->trials < (c->huge ? 1 : SETUP_TRIALS);) {
        result = c->huge                                   ? c->huge(ctx, report)
                 : c->setup(ctx, v->type, &random, report) ? PASSED
                                                           : FAILED;
        const anyblas_route route = anyblas_last_route();
        note_route(v, &route);
    }
    return result;
}

/* Runs the selected types of one check, or only counts them. */
static void visit(progress *p, const check *c, bool counting)
{
    const suite *s = p->suite;

    if ((c->huge && !s->full) || (s->routine && strcasecmp(s->routine, c->name) != 0))
        return;
    for (anyblas_type type = ANYBLAS_F32; type <= c->last_type; type++) {
        if (s->type && s->type != type)
            continue;
        p->total += counting;
        if (counting)
            continue;
        char text[REPORT] = "";
        FILE *report = fmemopen(text, sizeof text - 1, "w");
        verdict v = {.routine = c->name, .type = type};
        v.result = perform(p, c, &v, report);
        fclose(report);
        v.failure = v.result == FAILED ? text : NULL;
        p->failed += v.result == FAILED;
        s->hear(&v, ++p->done, p->total);
    }
}

int run_suite(const suite *s)
{
    static const routine *const lists[] = {vector_routines, matrix_routines, level2_routines,
                                           level3_routines};
    static const check others[] = {{"rotg", ANYBLAS_C64, .setup = check_rotg},
                                   {"rotmg", ANYBLAS_F64, .setup = check_rotmg},
                                   {"gemv-past-2^31", ANYBLAS_F32, .huge = check_past_2_31},
                                   {"gemm-long-sum", ANYBLAS_F32, .huge = check_long_sum}};
    anyblas_description about;
    progress p = {.suite = s};

    anyblas_describe(s->ctx, &about);
    p.device = about.device;
    if (about.device.units && anyblas_open(&p.cpu, "cpu") != ANYBLAS_OK)
        return 1;
    for (int counting = 1; counting >= 0; counting--) {
        for (int i = 0; i < COUNT(lists); i++)
            for (const routine *r = lists[i]; r->name; r++)
                visit(&p, &(check){r->name, r->last_type, .routine = r}, counting);
        for (int i = 0; i < COUNT(others); i++)
            visit(&p, &others[i], counting);
    }
    anyblas_close(p.cpu);
    return p.total ? p.failed : -1;
}
