/* Running a trial: places its operands, makes the call on each backend, and fetches the results. */
#include "verify/harness.h"

#include "verify/lapack/factorizations.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

anyblas_status open_harness(harness *r, anyblas_context *ctx)
{
    anyblas_description about;

    *r = (harness){ctx, .lock = PTHREAD_MUTEX_INITIALIZER};
    const anyblas_status status = anyblas_describe(ctx, &about);
    r->device = about.device;
    return status || !about.device.units ? status : anyblas_open(&r->cpu, "cpu");
}

void close_harness(harness *r)
{
    for (int type = 0; type < COUNT(r->buffers); type++)
        for (int i = A; i < OPERANDS; i++)
            anyblas_free(&r->buffers[type][i]), anyblas_free(&r->pinned[type][i]);
    anyblas_close(r->cpu);
}

static bool has_memory(const trial *t, int i)
{
    return t->forms[i].type && !t->shares_c[i];
}

static int count_outcomes(const harness *r, const trial *t)
{
    return r->cpu && !t->one_backend ? 2 : 1;
}

void prepare_run(const harness *r, trial_run *a)
{
    trial *t = &a->trial;
    test_operand *s = a->operands;

    a->outcomes[0].who = r->cpu ? "the device" : "the CPU", a->outcomes[1].who = "the CPU";
    for (int i = OPERANDS - 1; i >= A; i--)
        if (t->forms[i].type)
            s[i] = t->shares_c[i] ? overlay(&t->forms[i], &s[C])
                                  : make_test_operand(&t->forms[i], t->integers, &t->random);
    if (t->steps)
        fill_inputs(t, s);
    for (int i = A; i < OPERANDS; i++)
        for (int j = 0; has_memory(t, i) && j < count_outcomes(r, t); j++)
            a->outcomes[j].images[i] =
                memcpy(allocate(1, bytes_of(&s[i])), s[i].image, bytes_of(&s[i]));
}

/* Finds the buffer or pinned memory that an operand's form asks for. `pool` is the harness if that
 * keeps memory between trials, and otherwise NULL. */
static anyblas_status place(anyblas_context *ctx, harness *pool, const test_operand *s, int i,
                            anyblas_storage *own, anyblas_storage *used)
{
    const form *f = &s->form;
    anyblas_storage *whole = !pool          ? own
                             : f->on_device ? &pool->buffers[f->type][i]
                                            : &pool->pinned[f->type][i];
    anyblas_status status = ANYBLAS_OK;

    if (whole->length < s->length) {
        anyblas_free(whole);
        status =
            (f->on_device ? anyblas_alloc : anyblas_alloc_pinned)(ctx, f->type, s->length, whole);
    }
    *used = anyblas_slice(*whole, 0, s->length);
    return status;
}

/* Copies an image between the host and the operand's memory. Pinned memory needs only memcpy. */
static anyblas_status copy_image(anyblas_context *ctx, const test_operand *s, anyblas_storage from,
                                 anyblas_storage to)
{
    if (s->form.on_device)
        return anyblas_copy(ctx, from, to);
    memcpy(anyblas_pointer(to), anyblas_pointer(from), bytes_of(s));
    return ANYBLAS_OK;
}

static void perform(anyblas_context *ctx, harness *pool, trial_run *a, const outcome *out)
{
    const trial *t = &a->trial;
    const test_operand *s = a->operands;
    anyblas_storage host[OPERANDS] = {0}, own[OPERANDS] = {0}, used[OPERANDS] = {0};
    anyblas_status status = ANYBLAS_OK;
    bool moved[OPERANDS];
    views v = {0};

    for (int i = OPERANDS - 1; i >= A; i--) {
        moved[i] = has_memory(t, i) && (s[i].form.on_device || (pool && s[i].form.pinned));
        used[i] = host[i] = anyblas_host_typed(out->images[i], s[i].form.type, s[i].length);
        if (moved[i] && !status && !(status = place(ctx, pool, &s[i], i, &own[i], &used[i])))
            status = copy_image(ctx, &s[i], host[i], used[i]);
        v.x[i] = vector_view(&s[i], used[t->shares_c[i] ? C : i]);
        v.a[i] = matrix_view(&s[i], used[t->shares_c[i] ? C : i]);
    }
    anyblas_set_memory(ctx, t->memory);
    anyblas_set_math(ctx, t->strict     ? ANYBLAS_MATH_STRICT
                          : t->emulated ? ANYBLAS_MATH_EMULATED
                                        : ANYBLAS_MATH_DEFAULT);
    if (!status)
        status = a->routine->call(ctx, t, &v);
    if (out == a->outcomes)
        a->route = anyblas_last_route();
    for (int i = A; i < OPERANDS; i++) {
        if (moved[i] && !status)
            status = copy_image(ctx, &s[i], used[i], host[i]);
        anyblas_free(&own[i]);
    }
    if (status)
        snprintf(a->error, sizeof a->error, "%s", anyblas_last_error());
}

/* The bytes of an operand's image that it, and those that alias it, may touch. */
static size_t owned_bytes(const trial_run *a, int i, size_t *start)
{
    const size_t size = anyblas_type_size(a->trial.forms[i].type);
    int64_t first, length = extent_of(&a->operands[i], &first), end = first + length;

    for (int j = A; i == C && j < C; j++)
        if (a->trial.shares_c[j]) {
            int64_t other;
            length = extent_of(&a->operands[j], &other);
            first = other < first ? other : first;
            end = other + length > end ? other + length : end;
        }
    *start = (size_t)first * size;
    return (size_t)(end - first) * size;
}

static void perform_guarded(const harness *r, trial_run *a)
{
    outcome *out = &a->outcomes[0], moved = {0};
    guarded copies[OPERANDS];
    size_t starts[OPERANDS], bytes[OPERANDS];

    for (int i = A; i < OPERANDS; i++)
        if (out->images[i]) {
            a->operands[i].form.on_device = false;
            bytes[i] = owned_bytes(a, i, &starts[i]);
            copies[i] = guarded_copy((char *)out->images[i] + starts[i], bytes[i], r->guard);
            moved.images[i] = copies[i].data - starts[i];
        }
    perform(r->ctx, NULL, a, &moved);
    for (int i = A; i < OPERANDS; i++)
        if (moved.images[i]) {
            memcpy((char *)out->images[i] + starts[i], copies[i].data, bytes[i]);
            free_guarded(&copies[i]);
        }
}

void execute_runs(harness *r, trial_run *runs, int count)
{
    pthread_mutex_lock(&r->lock);
    for (trial_run *a = runs; a < runs + count; a++)
        if (r->guard)
            perform_guarded(r, a);
        else
            perform(r->ctx, r->keeps_memory ? r : NULL, a, &a->outcomes[0]);
    pthread_mutex_unlock(&r->lock);
}

static void describe_trial(FILE *report, const trial *t)
{
    fprintf(report, " (trial %" PRId64 ": alpha %g%+gi, beta %g%+gi, memory %" PRId64 "%s",
            t->serial, creal(t->alpha), cimag(t->alpha), creal(t->beta), cimag(t->beta), t->memory,
            t->strict ? ", strict" : "");
    for (int i = A; i < OPERANDS; i++)
        if (t->forms[i].type) {
            fprintf(report, "; %s%s: ", operand_name(i), t->shares_c[i] ? ", over c" : "");
            describe_form(report, &t->forms[i]);
        }
    fprintf(report, ")");
}

bool finish_run(const harness *r, trial_run *a, FILE *report)
{
    const int outcomes = count_outcomes(r, &a->trial);

    if (outcomes == 2 && !*a->error)
        perform(r->cpu, NULL, a, &a->outcomes[1]);
    fputs(a->error, report);
    const bool passed = !*a->error && check_outcomes(a, outcomes, report);
    if (!passed)
        describe_trial(report, &a->trial);
    for (int i = A; i < OPERANDS; i++) {
        if (has_memory(&a->trial, i))
            free(a->operands[i].image);
        free(a->outcomes[0].images[i]), free(a->outcomes[1].images[i]);
    }
    return passed;
}

bool run_trial(harness *r, trial_run *a, FILE *report)
{
    prepare_run(r, a);
    execute_runs(r, a, 1);
    return finish_run(r, a, report);
}
