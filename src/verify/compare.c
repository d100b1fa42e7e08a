/* Judging what a trial left in memory. */
#include "verify/rig.h"

#include <inttypes.h>
#include <string.h>

/* The terms that the wide loop may spend on one product. Beyond that it visits a sample. */
#define WIDE_BUDGET 1000000

/* The usual bound for a sum of products, taken on each part. A complex product rounds twice. */
static bool is_near(const trial *t, anyblas_type type, wide got, expectation want)
{
    const double unit = roundoff(type == ANYBLAS_F16 || type == ANYBLAS_BF16 ? ANYBLAS_F32 : type);
    const long double roundings =
        t->integers ? 0 : (long double)want.roundings * (is_complex(t->type) ? 2 : 1);
    const long double bound = roundings * unit * want.magnitude + want.slack;
    return fabsl(creall(got - want.value)) <= bound && fabsl(cimagl(got - want.value)) <= bound;
}

typedef struct {
    const routine *routine;
    const trial *trial;
    const specimen *specimens;
    outcome *outcomes;
    int count; /* of outcomes */
    FILE *report;
} jury;

typedef struct {
    int output;
    int64_t i, j, k, at;
    bool by_loop;
} element;

/* An element that the wide loop skips must equal the last outcome's, since the data are integers.
 * In a solve they are not, and it must agree to half of its digits. */
static expectation expectation_for(const jury *by, const element *e, const outcome *out)
{
    const trial *t = by->trial;
    specimen s[OPERANDS];

    if (!e->by_loop) {
        const wide x = get_element(t->forms[e->output].type,
                                   by->outcomes[by->count - 1].images[e->output], e->at);
        return (expectation){x, .slack = t->solves ? 64 * sqrt(roundoff(t->type)) * (1 + size_of(x))
                                                   : 0};
    }
    memcpy(s, by->specimens, sizeof s);
    if (t->solves)
        s[C].image = out->images[C];
    expectation want = by->routine->expect(t, s, e->output, e->i, e->j, e->k);
    if (s[e->output].form.symmetry == HERMITIAN && e->i == e->j)
        want.value = creall(want.value);
    return want;
}

static bool judge_element(const jury *by, const element *e)
{
    const anyblas_type type = by->trial->forms[e->output].type;
    const bool residual = by->trial->solves && e->by_loop;
    expectation want = {0};

    for (const outcome *out = by->outcomes; out < by->outcomes + by->count; out++) {
        if (residual || out == by->outcomes)
            want = expectation_for(by, e, out);
        const wide got = residual ? 0 : get_element(type, out->images[e->output], e->at);
        if (!is_near(by->trial, type, got, want)) {
            fprintf(by->report,
                    "%s: element (%" PRId64 ", %" PRId64 ") of member %" PRId64
                    " of %c has %.17Lg%+.17Lgi for %.17Lg%+.17Lgi%s",
                    out->who, e->i, e->j, e->k, 'a' + e->output, creall(got), cimagl(got),
                    creall(want.value), cimagl(want.value), residual ? ", its residual" : "");
            return false;
        }
    }
    return true;
}

/* Puts back what an element held, so that whatever still differs is a stray write. */
static bool restore_element(const jury *by, const element *e)
{
    const specimen *s = &by->specimens[e->output];
    const size_t size = anyblas_type_size(s->form.type), start = (size_t)e->at * size;

    for (const outcome *out = by->outcomes; out < by->outcomes + by->count; out++)
        memcpy((char *)out->images[e->output] + start, (char *)s->image + start, size);
    return true;
}

static bool for_stored(const jury *by, int output, bool (*visit)(const jury *, const element *))
{
    const specimen *s = &by->specimens[output];
    const form *f = &s->form;
    const int64_t inner = f->row_major ? f->cols : f->rows,
                  outer = f->row_major ? f->rows : f->cols;
    const bool samples =
        (by->trial->integers || by->trial->large) && by->routine->sizes >= PRODUCTS;
    const int64_t gap = samples ? (inner * outer * by->trial->k / WIDE_BUDGET) | 1 : 1;

    for (int64_t line = 0, wait = 0; line < f->count * outer; line++)
        for (int64_t u = 0, v = line % outer, k = line / outer; u < inner; u++) {
            element e = {output, f->row_major ? v : u, f->row_major ? u : v, k, .by_loop = !wait};
            wait = (wait ? wait : gap) - 1;
            e.at = place_of(s, e.i, e.j, k);
            if (e.at >= 0 && !visit(by, &e))
                return false;
        }
    return true;
}

bool judge_attempt(attempt *a, int count, FILE *report)
{
    const jury *by = &(jury){a->routine, &a->trial, a->specimens, a->outcomes, count, report};

    for (int i = A; i <= C; i++)
        if ((i == C || (i == A && by->trial->writes_a)) &&
            !(for_stored(by, i, judge_element) && for_stored(by, i, restore_element)))
            return false;
    for (const outcome *out = by->outcomes; out < by->outcomes + by->count; out++)
        for (int i = A; i <= C; i++)
            if (out->images[i] &&
                memcmp(out->images[i], by->specimens[i].image, bytes_of(&by->specimens[i])) != 0) {
                fprintf(by->report, "%s: wrote outside the result, in %c's memory", out->who,
                        'a' + i);
                return false;
            }
    return true;
}
