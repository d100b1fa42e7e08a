/* Each function gives the same bits every time, on the host and in buffers. */
#include "tests/support/backends.h"
#include "tests/support/tap.h"
#include "verify/harness.h"

#include <stdlib.h>
#include <string.h>

/* Runs a prepared trial again, and says whether it leaves what it did before. */
static bool is_same_again(harness *h, trial_run *a)
{
    void **images = a->outcomes[0].images, *earlier[OPERANDS] = {0};
    bool same = true;

    for (int i = A; i < OPERANDS; i++)
        if (images[i]) {
            const size_t bytes = bytes_of(&a->operands[i]);
            earlier[i] = images[i];
            images[i] = memcpy(allocate(1, bytes), a->operands[i].image, bytes);
        }
    execute_runs(h, a, 1);
    for (int i = A; i < OPERANDS; i++) {
        same &= !earlier[i] || !memcmp(earlier[i], images[i], bytes_of(&a->operands[i]));
        free(earlier[i]);
    }
    return same;
}

static bool repeats(harness *h, const routine *r, anyblas_type type, bool in_buffers)
{
    trial_run a = {r, .trial = fresh_trial(type, in_buffers)};
    trial *t = &a.trial;
    bool same = true;

    t->m = t->n = h->device.gpu ? 1100 : 150, t->k = 20, t->large = t->has_all_results = true;
    r->draw(t);
    t->memory = 0, t->singular = t->strict = false;
    for (int i = A; i < OPERANDS; i++)
        t->forms[i].on_device = in_buffers;
    prepare_run(h, &a);
    execute_runs(h, &a, 1);
    for (int i = 0; same && i < (h->device.gpu ? 20 : 2); i++)
        same = is_same_again(h, &a);
    return finish_run(h, &a, stderr) && same;
}

static void run(anyblas_context *ctx)
{
    const routine *r;
    harness h;

    need(open_harness(&h, ctx));
    for (int i = 0; (r = routine_at(i)); i++)
        for (int in_buffers = 0; r->sizes == SYSTEMS && in_buffers < 2; in_buffers++)
            ok(repeats(&h, r, ANYBLAS_F32, in_buffers) && repeats(&h, r, ANYBLAS_C64, in_buffers),
               "%s %s", r->name, in_buffers ? "in buffers" : "on the host");
    close_harness(&h);
}

int main(void)
{
    on_both_backends(run);
    return done();
}
