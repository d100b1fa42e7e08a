/* Comparing what a trial left in memory with the expected result. */
#include "verify/harness.h"
#include "verify/lapack/factorizations.h"

#include <inttypes.h>
#include <string.h>

/* The most terms that the long double reference adds up for one product. Beyond that it computes
 * only a sample of the elements. */
#define REFERENCE_TERMS 1000000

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
    const test_operand *operands;
    outcome *outcomes;
    int count; /* of outcomes */
    FILE *report;
} comparison;

typedef struct {
    int output;
    int64_t i, j, k, at;
    bool sampled;
} element;

/* An element outside the sample must equal the last outcome's, which is the CPU's, since the data
 * are integers. In a solve they are not, and it must agree within 64 times the root of the
 * roundoff. With no device there is one outcome, and such an element need only be finite. */
static expectation expectation_for(const comparison *cmp, const element *e, const outcome *out)
{
    const trial *t = cmp->trial;
    test_operand s[OPERANDS];

    if (!e->sampled) {
        const wide x = get_element(t->forms[e->output].type,
                                   cmp->outcomes[cmp->count - 1].images[e->output], e->at);
        return (expectation){x, .slack = t->solves ? 64 * sqrt(roundoff(t->type)) * (1 + size_of(x))
                                                   : 0};
    }
    memcpy(s, cmp->operands, sizeof s);
    if (t->solves)
        s[C].image = out->images[C];
    expectation want = cmp->routine->expect(t, s, e->output, e->i, e->j, e->k);
    if (s[e->output].form.symmetry == HERMITIAN && e->i == e->j)
        want.value = creall(want.value);
    return want;
}

static bool check_element(const comparison *cmp, const element *e)
{
    const anyblas_type type = cmp->trial->forms[e->output].type;
    const bool residual = cmp->trial->solves && e->sampled;
    expectation want = {0};

    for (const outcome *out = cmp->outcomes; out < cmp->outcomes + cmp->count; out++) {
        if (residual || out == cmp->outcomes)
            want = expectation_for(cmp, e, out);
        const wide got = residual ? 0 : get_element(type, out->images[e->output], e->at);
        if (!is_near(cmp->trial, type, got, want)) {
            fprintf(cmp->report,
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
static bool restore_element(const comparison *cmp, const element *e)
{
    const test_operand *s = &cmp->operands[e->output];
    const size_t size = anyblas_type_size(s->form.type), start = (size_t)e->at * size;

    for (const outcome *out = cmp->outcomes; out < cmp->outcomes + cmp->count; out++)
        memcpy((char *)out->images[e->output] + start, (char *)s->image + start, size);
    return true;
}

static bool for_stored(const comparison *cmp, int output,
                       bool (*visit)(const comparison *, const element *))
{
    const test_operand *s = &cmp->operands[output];
    const form *f = &s->form;
    const int64_t inner = f->row_major ? f->cols : f->rows,
                  outer = f->row_major ? f->rows : f->cols;
    const bool samples =
        (cmp->trial->integers || cmp->trial->large) && cmp->routine->sizes >= PRODUCTS;
    const int64_t gap = samples ? (inner * outer * cmp->trial->k / REFERENCE_TERMS) | 1 : 1;

    for (int64_t line = 0, wait = 0; line < f->count * outer; line++)
        for (int64_t u = 0, v = line % outer, k = line / outer; u < inner; u++) {
            element e = {output, f->row_major ? v : u, f->row_major ? u : v, k, .sampled = !wait};
            wait = (wait ? wait : gap) - 1;
            e.at = place_of(s, e.i, e.j, k);
            if (e.at >= 0 && !visit(cmp, &e))
                return false;
        }
    return true;
}

static bool is_output(const trial *t, int operand)
{
    if (operand == A)
        return t->writes_a;
    if (operand == TAU && t->steps & QR)
        return t->steps == (QR | FACTORS);
    if (operand == PIVOTS)
        return (t->steps & FACTORS && t->steps & LU) || t->steps & SPECTRAL;
    return t->forms[operand].type && (t->steps || operand == C);
}

static bool check_factorization(const comparison *cmp, const outcome *out)
{
    test_operand after[OPERANDS];

    for (int i = A; i < OPERANDS; i++)
        after[i] = cmp->operands[i], after[i].image = out->images[i];
    return check_results(cmp->trial, cmp->operands, after, out->who, cmp->report);
}

bool check_outcomes(trial_run *a, int count, FILE *report)
{
    const trial *t = &a->trial;
    const comparison *cmp = &(comparison){a->routine, t, a->operands, a->outcomes, count, report};

    for (int i = 0; t->steps && i < count; i++)
        if (!check_factorization(cmp, &a->outcomes[i]))
            return false;
    for (int i = A; i < OPERANDS; i++)
        if (is_output(t, i) && !((t->steps || for_stored(cmp, i, check_element)) &&
                                 for_stored(cmp, i, restore_element)))
            return false;
    for (const outcome *out = cmp->outcomes; out < cmp->outcomes + cmp->count; out++)
        for (int i = A; i < OPERANDS; i++)
            if (out->images[i] &&
                memcmp(out->images[i], cmp->operands[i].image, bytes_of(&cmp->operands[i])) != 0) {
                fprintf(cmp->report, "%s: wrote outside the result, in %s's memory", out->who,
                        operand_name(i));
                return false;
            }
    return true;
}
