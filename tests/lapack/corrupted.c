/* The harness's checks of the factorizations can fail: they notice a result that is spoiled after
 * the call. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "tests/support/trials.h"
#include "verify/harness.h"
#include "verify/lapack/factorizations.h"

#include <string.h>

/* Element (i, j) of an operand becomes `value`, or has it added. Negative indices count from the
 * end. */
typedef struct {
    const char *routine;
    int operand, i, j;
    float value;
    const char *complaint;
    bool adds, singular;
    bool negates; /* all of column j instead */
    bool tall;    /* the matrix has one more row */
} corruption;

static const corruption corruptions[] = {
    {"getrf", A, 1, -2, 1e-6F, "ratio of the factors", .adds = true},
    {"getrf", A, -2, 1, 1e-6F, "ratio of the factors", .adds = true},
    {"getrf", A, 1, -2, NAN, "ratio of the factors", .adds = false},
    {"getrf", A, -2, 1, 1.5F, "is too large", .adds = false},
    {"getrf", PIVOTS, 1, 0, 0, "pivot 1 is row 0", .adds = false},
    {"getrf", PIVOTS, 1, 0, 1000, "pivot 1 is row 1000", .adds = false},
    {"getrf", INFO, 0, 0, 1, "info is 1 for 0", .adds = false},
    {"getrf", INFO, 0, 0, 0, "info is 0 for", .singular = true},
    {"getrf", INFO, 1, 0, 0, "wrote outside the result, in info's", .adds = false},
    {"getrs", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"getrs", A, 1, 1, 1e-6F, "wrote outside the result, in a's", .adds = true},
    {"getrs", PIVOTS, 1, 0, 1, "wrote outside the result, in pivots's", .adds = true},
    {"getrs-transposed", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"gesv", A, 1, -2, 1e-6F, "ratio of the factors", .adds = true},
    {"gesv", B, 1, 1, NAN, "ratio of the solution", .adds = false},
    {"gesv", B, 1, 1, 2, "b changed", .singular = true},
    {"getri", A, 1, -2, 1e-4F, "ratio of the inverse", .adds = true},
    {"potrf", A, -2, 1, 1e-6F, "ratio of the factor", .adds = true},
    {"potrf", A, 1, 1, -1, "element 1 of the diagonal", .adds = false},
    {"potrf", A, 1, -2, 0, "wrote outside the result, in a's", .adds = false},
    {"potrs", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"posv", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"potri", A, -2, 1, 1e-4F, "ratio of the inverse", .adds = true},
    {"trtrs", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"trtri", A, -2, 1, 1e-6F, "ratio of the inverse", .adds = true},
    {"trtri", A, -2, 1, 2, "a changed", .singular = true},
    {"geqrf", A, 1, -2, 1e-6F, "ratio of the factors", .adds = true},
    {"geqrf", TAU, -1, 0, 1e-6F, "ratio of the factors", .adds = true},
    {"orgqr", A, 1, -2, 1e-6F, "ratio of the columns of q", .adds = true},
    {"ormqr", B, 1, 1, 1e-6F, "ratio of the product", .adds = true},
    {"ormqr-adjoint", B, 1, 1, 1e-6F, "ratio of the product", .adds = true},
    {"gels", A, 1, -2, 1e-4F, "ratio of the factor", .adds = true},
    {"gels", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true},
    {"gels", B, -1, 1, 1, "ratio of the residual's norm", .adds = true, .tall = true},
    {"syev", VALUES, -1, 0, 1e-6F, "ratio of the values", .adds = true},
    {"syev", VECTORS_OR_U, 1, -2, 1e-6F, "ratio of the vectors' orthogonality", .adds = true},
    {"syev", INFO, 0, 0, 0, "info is 0 for 1", .singular = true},
    {"syev", VALUES, 1, 0, 2, "changed, although", .singular = true},
    {"gesvd", VALUES, 0, 0, 1e-6F, "ratio of the values", .adds = true},
    {"gesvd", VECTORS_OR_U, 1, -2, 1e-6F, "ratio of the vectors' orthogonality", .adds = true},
    {"gesvd", VH, 1, -2, 1e-6F, "ratio of the vectors' orthogonality", .adds = true},
    {"gesvd", VECTORS_OR_U, 0, -2, 0, "ratio of the decomposition", .negates = true},
    {"gelsd", VALUES, 0, 0, 1e-6F, "ratio of the values", .adds = true},
    {"gelsd", B, 1, 1, 1e-6F, "ratio of the solution", .adds = true}};

static const routine *genuine;
static const corruption *planned; /* or NULL */

/* The operands are on the host and column-major, with no gaps. */
static anyblas_status call_and_spoil(anyblas_context *ctx, const trial *t, const views *v)
{
    const anyblas_status status = genuine->call(ctx, t, v);
    const corruption *c = planned;

    if (c) {
        const form *f = &t->forms[c->operand];
        void *data = anyblas_pointer(v->x[c->operand].storage);
        const int64_t at =
            c->i + (c->i < 0 ? f->rows : 0) + (c->j + (c->j < 0 ? f->cols : 0)) * f->rows;
        for (int64_t i = 0; c->negates && i < f->rows; i++)
            put_element(f->type, data, at + i, -get_element(f->type, data, at + i));
        if (!c->negates)
            put_element(f->type, data, at,
                        c->value + (c->adds ? get_element(f->type, data, at) : 0));
    }
    return status;
}

static bool passes(harness *h, anyblas_type type, int64_t n, const corruption *c, char *text)
{
    routine spoiler = *genuine;
    trial_run a = {&spoiler, .trial = fresh_trial(type, 0)};
    trial *t = &a.trial;
    FILE *report = fmemopen(text, LONGEST_REPORT - 1, "w");

    spoiler.call = call_and_spoil;
    t->m = n + c->tall, t->n = t->k = n, t->large = t->has_all_results = true;
    spoiler.draw(t);
    t->singular = c->singular, t->memory = 0;
    t->flag = count_kinds(t) ? RANDOM : t->flag;
    for (form *f = t->forms; f < t->forms + OPERANDS; f++) {
        f->on_device = f->row_major = false, f->ld_gap = 0, f->inc = 1;
        f->part = f->part == WHOLE ? WHOLE : LOWER;
        f->symmetry = f->symmetry == UNIT ? PLAIN : f->symmetry;
    }
    const bool passed = run_trial(h, &a, report);
    fclose(report);
    return passed;
}

static void check(harness *h, const corruption *c, anyblas_type type, int64_t n)
{
    char text[LONGEST_REPORT] = "";

    genuine = routine_named(c->routine);
    planned = NULL;
    const bool sound = passes(h, type, n, c, text);
    planned = c;
    if (!ok(sound && !passes(h, type, n, c, text) && strstr(text, c->complaint),
            "%s%s of order %d: %s", type_letters(type), c->routine, (int)n, c->complaint))
        note("%s", text);
}

/* The ratios of the larger order are estimates, whose sampled columns miss the spoiled one. */
int main(void)
{
    harness h;

    need(open_harness(&h, open_backend("cpu")));
    for (const corruption *c = corruptions; c < corruptions + COUNT(corruptions); c++) {
        check(&h, c, ANYBLAS_F64, 9), check(&h, c, ANYBLAS_C64, 9);
        check(&h, c, ANYBLAS_F64, 100);
    }
    close_harness(&h), anyblas_close(h.ctx);
    return done();
}
