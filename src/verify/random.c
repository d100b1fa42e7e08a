/* Random cases: the routine, type, sizes, forms, factors, placement and cap all follow from a
 * number. */
#include "tool/threads.h"
#include "verify/harness.h"
#include "verify/suite.h"

#include <stdlib.h>
#include <string.h>

enum { CASES_AT_ONCE = 64 /* for each taking of the lock */, MOST_KINDS = 320, RARE = 2000 };

typedef struct {
    const routine *routine;
    anyblas_type type;
} kind;

typedef struct {
    harness harness;
    kind kinds[MOST_KINDS];
    int kind_count;
    pthread_mutex_t lock; /* for the rest */
    int64_t next, end;
    draw_result *result;
} series;

/* Mostly small, since that is where the edge cases are; and sometimes within one of a tile's
 * side. */
static int64_t draw_size(trial *t)
{
    const int odds = any(t, 100);

    if (odds < 65)
        return any(t, 13);
    if (odds < 92)
        return any(t, 41);
    return odds < 96 ? (16 << any(t, 4)) + any(t, 3) - 1 : any(t, 170);
}

static void draw_sizes(trial *t, size_class sizes, int64_t units)
{
    t->m = draw_size(t), t->n = draw_size(t), t->k = draw_size(t);
    if (sizes == VECTORS && !any(t, 4))
        t->n = any(t, 2 << any(t, 14));
    if (sizes == MATRICES && !any(t, 200))
        t->m = any(t, 700), t->n = any(t, 700);
    if (sizes == SYSTEMS && !any(t, 1000))
        t->m = any(t, 600), t->n = any(t, 300);
    if (sizes >= PRODUCTS && !any(t, 20))
        t->k += any(t, 4 * DEEP), t->integers = true;
    if (sizes >= PRODUCTS && !any(t, RARE))
        choose_deep(t, sizes == ANY_PRODUCTS ? any(t, 12) : 1 + 3 * any(t, 4), units);
}

static bool has_doubles(const trial *t)
{
    for (int i = A; i <= C; i++)
        if (t->forms[i].type == ANYBLAS_F64 || t->forms[i].type == ANYBLAS_C64)
            return true;
    return false;
}

/* Below level 3, operands on the device need room for no more than a vector. But a device without
 * FP64 stages the operands of a call on doubles whole, to hand them to the CPU. */
static void draw_placement(trial *t, size_class sizes, const anyblas_device *device)
{
    const bool capped = sizes <= MATRICES && !t->memory && !t->shares_c[A] && !any(t, 8);

    for (int i = A; i < OPERANDS; i++) {
        t->forms[i].pinned = !any(t, 4);
        t->forms[i].on_device |= capped;
    }
    if (capped && !(device->units && !device->fp64 && has_doubles(t)))
        t->memory = ((sizes == VECTORS ? 0 : t->m) + 1 + any(t, 2000)) *
                    (int64_t)anyblas_type_size(t->type);
}

static void draw_case(const series *s, int64_t number, trial_run *a)
{
    uint64_t random = (uint64_t)number;
    const kind *k = &s->kinds[next_random(&random) % (uint64_t)s->kind_count];

    *a = (trial_run){k->routine,
                     .trial = fresh_trial(k->type, (int64_t)(next_random(&random) >> 9))};
    draw_sizes(&a->trial, k->routine->sizes, units_to_fill(&s->harness));
    k->routine->draw(&a->trial);
    draw_placement(&a->trial, k->routine->sizes, &s->harness.device);
}

static void finish_case(series *s, int64_t number, trial_run *a)
{
    char text[LONGEST_REPORT];
    FILE *report = fmemopen(text, sizeof text - 1, "w");

    fprintf(report, "%s %s: ", a->routine->name, type_letters(a->trial.type));
    const bool passed = finish_run(&s->harness, a, report);
    fclose(report);
    text[sizeof text - 1] = '\0';
    pthread_mutex_lock(&s->lock);
    s->result->passed += passed;
    if (!passed && (s->result->failed_case < 0 || number < s->result->failed_case)) {
        s->result->failed_case = number, s->end = 0;
        memcpy(s->result->failure, text, sizeof text);
    }
    pthread_mutex_unlock(&s->lock);
}

/* Returns how many cases, from *first on, are this thread's. */
static int take_cases(series *s, int64_t *first)
{
    pthread_mutex_lock(&s->lock);
    const int64_t left = s->end - s->next;
    const int count = left < 0 ? 0 : left < CASES_AT_ONCE ? (int)left : CASES_AT_ONCE;
    *first = s->next, s->next += count;
    pthread_mutex_unlock(&s->lock);
    return count;
}

static void *work(void *data)
{
    series *s = data;
    trial_run *runs = allocate(CASES_AT_ONCE, sizeof *runs);
    int64_t first;

    for (int count; (count = take_cases(s, &first));) {
        for (int i = 0; i < count; i++)
            draw_case(s, first + i, &runs[i]), prepare_run(&s->harness, &runs[i]);
        execute_runs(&s->harness, runs, count);
        for (int i = 0; i < count; i++)
            finish_case(s, first + i, &runs[i]);
    }
    free(runs);
    return NULL;
}

bool run_cases(const suite *wanted, int64_t first, int64_t count, draw_result *result)
{
    series s = {
        .lock = PTHREAD_MUTEX_INITIALIZER, .next = first, .end = first + count, .result = result};
    const routine *r;

    *result = (draw_result){.failed_case = -1};
    for (int i = 0; (r = routine_at(i)); i++)
        for (anyblas_type type = ANYBLAS_F32; type <= r->last_type && s.kind_count < MOST_KINDS;
             type++)
            if (selects(wanted, r->name, type))
                s.kinds[s.kind_count++] = (kind){r, type};
    if (!s.kind_count)
        return false;
    if (open_harness(&s.harness, wanted->ctx) != ANYBLAS_OK) {
        result->failed_case = first;
        snprintf(result->failure, sizeof result->failure, "%s", anyblas_last_error());
        return true;
    }
    s.harness.keeps_memory = true, s.harness.guard = wanted->guard;
    on_threads(wanted->threads, work, &s);
    close_harness(&s.harness);
    return true;
}

void print_repeat(FILE *stream, const suite *s, const anyblas_description *about, int64_t number)
{
    anyblas_device device;
    int index = 0;

    if (about->device.units) {
        while (!anyblas_get_device(index, &device) && strcmp(device.name, about->device.name) != 0)
            index++;
        fprintf(stream, "ANYBLAS_TIER=%s anyblas verify --backend opencl:%d",
                tier_name(about->tier), index);
    } else {
        fputs("anyblas verify --backend cpu", stream);
    }
    if (s->routine)
        fprintf(stream, " --routine %s", s->routine);
    if (s->type)
        fprintf(stream, " --type %s", type_letters(s->type));
    fprintf(stream, " --cases 1 --seed %lld\n", (long long)number);
}
